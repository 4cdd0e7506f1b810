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
  /** The old value. Absent if there was none. */
  readonly before?: unknown;
  /** The new value. Absent if there is none. */
  readonly after?: unknown;
}

export interface TargetResult {
  readonly id: string;
  /** `removed` is for an entry that a sync dropped from the lock, since its provider is gone. */
  readonly status: "ok" | "in-sync" | "drifted" | "failed" | "skipped" | "removed";
  readonly tools: readonly string[];
  /** How the contract differs from the lock: held when `drifted`, recorded when `in-sync`. */
  readonly changes: readonly ContractChange[];
  readonly warnings: readonly string[];
  readonly error?: string;
  /** The status with which an HTTP server refused the run. Only after a 401 can another credential help. */
  readonly httpStatus?: number;
  /** The line of a plugin at which it failed. Both numbers count from 1. */
  readonly location?: SourcePlace;
  /** This run wrote the provider's entry in the lock. */
  readonly recorded?: boolean;
  /** Only the definition's files were checked. Nothing ran, and no instance was asked. */
  readonly validatedOnly?: boolean;
}

export interface RunProgress {
  readonly done: number;
  readonly total: number;
  /** The providers that have started and not ended, in words: "crm and support:tracker". Empty when there are none. */
  readonly waitingFor: string;
}

export interface SourcePlace {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** `unknown` is for a provider whose lock cannot be read. */
export type ProviderState =
  "unknown" | "never-synced" | "in-sync" | "stale" | "drifted" | "failed" | "disabled" | "deleted";

export interface ProviderStatus {
  readonly id: string;
  readonly state: ProviderState;
  /** The latest test or sync on this machine. `time` is in ISO 8601. */
  readonly lastRun?: { readonly kind: "test" | "sync"; readonly time: string };
  /** Why that run failed. */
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
  /** Of the configuration that it was read from, which may have been edited since. */
  readonly fingerprint: string;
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
