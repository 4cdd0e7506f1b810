/** What try reports, to the command line as JSON and to the editor alike. */
import type { SavedRequest } from "./calls";
import type { SourcePlace } from "./runs";
import type { Policy } from "./tools-json";

export interface TryPlan {
  readonly tool: string;
  /** The name under which the call reaches the policy. */
  readonly call: string;
  /** Its path from the team's root, which is empty for the root. Absent for a definition's tool. */
  readonly agent?: string;
  /** The id of the RevoEngine definition whose tool it is. */
  readonly definition?: string;
  readonly policy: Policy;
  /** A sentence on which grant or default sets the policy. */
  readonly reason: string;
  /** Absent when the policy is `deny`, since nothing is started then. */
  readonly inputSchema?: Record<string, unknown>;
  readonly sample: Record<string, unknown>;
  /** Why running it needs a confirmation. Absent for a tool that is known to be read-only. */
  readonly confirmation?: string;
  /** What runs, or for a proposal what approval would run. */
  readonly runs?: { readonly kind: "handler" | "action" | "server"; readonly provider: string };
}

export interface TryRequest {
  /** The plan's sample if absent. */
  readonly input?: unknown;
  /** Approves the proposal of an `ask` tool. */
  readonly approve?: boolean;
  /** Ravel has made the proposal already, so approval runs its action whatever the grant has become. */
  readonly isProposed?: boolean;
  /** Runs a tool that is not declared read-only, and holds nothing back. */
  readonly allowWrites?: boolean;
  /** Runs any tool under the guard. `allowWrites` then allows files and subprocesses, and no more requests. */
  readonly dryRun?: boolean;
}

export interface TryResult extends Pick<
  TryPlan,
  "tool" | "call" | "agent" | "definition" | "policy" | "reason" | "runs"
> {
  readonly status: "ok" | "failed" | "held" | "denied" | "proposed" | "invalid-input" | "needs-confirmation";
  readonly input: unknown;
  readonly dryRun?: boolean;
  readonly result?: unknown;
  readonly error?: string;
  /** The call failed because it was cancelled. `observed` has what it did until then. */
  readonly isCancelled?: boolean;
  readonly location?: SourcePlace;
  /** What led to `error`, the nearest cause first. */
  readonly causes?: readonly string[];
  /** The calls in the author's own files that `error` passed through, the innermost first. */
  readonly stack?: readonly StackFrame[];
  /** The call did not end by itself: it was cancelled or timed out, or its process or server failed. */
  readonly isInterrupted?: boolean;
  readonly startedAt?: string;
  readonly durationMs?: number;
  readonly resultBytes?: number;
  readonly limits: { readonly timeoutMs?: number; readonly resultMaxBytes?: number };
  /** Absent for an MCP server, whose effects cannot be seen. */
  readonly observed?: Observations;
  /** The request that was held back and not sent. The call ended there. */
  readonly held?: SeenRequest;
  /** The entry under `routes` in `plugwright.json` that would let that request through, if it may only read. */
  readonly route?: string;
  /** The file, program or connection that was held back. The call ended there. It completes "It tried to …". */
  readonly refused?: string;
  /** `refused` is a file or a program, and not a connection. */
  readonly isLocal?: boolean;
  /** What was held back came after the call had returned. */
  readonly isLate?: boolean;
  /** The status with which an MCP server refused the call. */
  readonly httpStatus?: number;
  /** Where the run went beyond the tool's declaration or limits. */
  readonly violations: readonly string[];
  readonly warnings: readonly string[];
}

export interface StackFrame extends SourcePlace {
  readonly function?: string;
}

export interface Observations {
  readonly memoryWrites: readonly MemoryWrite[];
  /** Those that were let through. */
  readonly requests: readonly SeenRequest[];
  readonly otherEffects: readonly OtherEffect[];
  /** What installed packages were refused, and did without. Each completes "It tried to …". */
  readonly heldBack?: readonly string[];
  /** The project's variables that it read, with secrets masked. */
  readonly env: Readonly<Record<string, string>>;
}

/** What a call did past HTTP and memory. */
export interface OtherEffect {
  readonly kind: "connection" | "file-read" | "file-write" | "program";
  /** Completes "It tried to …", as `start "git"` does. */
  readonly summary: string;
  /** Of a file that was read. */
  readonly path?: string;
}

export interface MemoryWrite {
  readonly scope: "agent" | "team" | "org";
  readonly key: string;
  /** A text, or the JSON value in it. */
  readonly value: unknown;
}

/** With no `status`, it got no answer. */
export interface SeenRequest extends SavedRequest {
  /** It is not known to read. */
  readonly mayWrite?: boolean;
  /** It was sent after the call had returned. */
  readonly isLate?: boolean;
  /** Its answer's place among those that the call got, from 0. */
  readonly answerOrder?: number;
  /** Why its body, or its answer's, is left out. */
  readonly omitted?: string;
}
