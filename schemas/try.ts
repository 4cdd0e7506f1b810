/** What try reports, to the command line as JSON and to the editor alike. */
import type { SourcePlace } from "./runs";
import type { Policy } from "./tools-json";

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
  /** The call failed because it was cancelled. `observed` has what it did until then. */
  readonly isCancelled?: boolean;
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
