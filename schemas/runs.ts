/** What test and sync report, to the command line as JSON and to the editor alike. */
import type { Contract } from "./lock";

/** From the gravest to the mildest. */
export const IMPACTS = ["safety", "breaking", "review", "compatible"] as const;
export type Impact = (typeof IMPACTS)[number];

export interface ContractChange {
  /** Absent for a change to the provider as a whole. */
  readonly tool?: string;
  readonly impact: Impact;
  /** A sentence that names the tool itself. */
  readonly message: string;
}

export interface TargetResult {
  readonly id: string;
  readonly status: "ok" | "in-sync" | "drifted" | "failed" | "skipped";
  readonly tools: readonly string[];
  /** How the contract differs from the lock: held when `drifted`, recorded when `in-sync`. */
  readonly changes: readonly ContractChange[];
  readonly warnings: readonly string[];
  readonly error?: string;
  /** The line of a plugin at which it failed. Both numbers count from 1. */
  readonly location?: SourcePlace;
  /** This run wrote the provider's entry in the lock. */
  readonly recorded?: boolean;
}

export interface SourcePlace {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

export type ProviderState = "never-synced" | "in-sync" | "stale" | "drifted" | "failed" | "disabled" | "deleted";

export interface ProviderStatus {
  readonly id: string;
  readonly state: ProviderState;
  /** The latest test or sync on this machine. `time` is in ISO 8601. */
  readonly lastRun?: { readonly kind: "test" | "sync"; readonly time: string };
  /** Why that run failed, or else why the last sync did. */
  readonly error?: string;
  /** The last known good contract, from the lock. */
  readonly accepted?: Contract;
  readonly pending?: PendingContract;
}

export interface PendingContract {
  readonly contract: Contract;
  readonly changes: readonly ContractChange[];
  /** Identifies what was shown to the reviewer. Accepting needs it. */
  readonly digest: string;
}

/** A secret that a definition refers to. A value belongs to one origin and is never sent to another. */
export interface SecretRequest {
  /** Such as `https://mcp.example.com`. */
  readonly origin: string;
  /** The id of the Secret, or the name of the vault entry. */
  readonly binding: string;
  /** Such as "the bearer token". */
  readonly purpose: string;
  readonly providerId: string;
}

/** Starts the names of the variables that hold such secrets for the command line. No provider inherits them. */
export const SECRET_VARIABLE_PREFIX = "PLUGWRIGHT_SECRET_";
