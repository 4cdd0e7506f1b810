/** What test, sync and try report, to the command line as JSON and to the editor alike. */
import type { Contract } from "./lock";
import type { Policy } from "./tools-json";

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

export interface TryPlan {
  readonly tool: string;
  /** The name under which the call reaches the policy. */
  readonly call: string;
  /** Its path from the team's root, which is empty for the root. */
  readonly agent: string;
  readonly policy: Policy;
  /** A sentence on which grant or default sets the policy. */
  readonly reason: string;
  /** Absent when the policy is `deny`, since nothing is started then. */
  readonly inputSchema?: Record<string, unknown>;
  readonly sample: Record<string, unknown>;
  /** Why running it needs a confirmation. Absent for a tool that is known to be read-only. */
  readonly confirmation?: string;
}

export interface TryRequest {
  /** The plan's sample if absent. */
  readonly input?: unknown;
  /** Approves the proposal of an `ask` tool. */
  readonly approve?: boolean;
  /** Runs a tool that is not known to be read-only, and holds back none of its requests. */
  readonly allowWrites?: boolean;
}

export interface TryResult extends Pick<TryPlan, "tool" | "call" | "agent" | "policy" | "reason"> {
  readonly status: "ok" | "failed" | "held" | "denied" | "proposed" | "invalid-input" | "needs-confirmation";
  readonly input: unknown;
  /** What ran, or for a proposal what approval would run. */
  readonly runs?: { readonly kind: "handler" | "action" | "server"; readonly provider: string };
  readonly result?: unknown;
  readonly error?: string;
  readonly location?: SourcePlace;
  readonly durationMs?: number;
  readonly resultBytes?: number;
  readonly limits: { readonly timeoutMs?: number; readonly resultMaxBytes?: number };
  /** Absent for an MCP server, whose effects cannot be seen. */
  readonly observed?: Observations;
  /** The request that was held back and not sent. The call ended there. */
  readonly held?: SeenRequest;
  /** Where the run went beyond the tool's declaration or limits. */
  readonly violations: readonly string[];
  readonly warnings: readonly string[];
}

export interface Observations {
  readonly memoryWrites: readonly { readonly scope: "agent" | "team" | "org"; readonly key: string }[];
  /** Those that were let through. */
  readonly requests: readonly SeenRequest[];
}

export interface SeenRequest {
  readonly method: string;
  /** It has no query, which may hold a credential. */
  readonly url: string;
}
