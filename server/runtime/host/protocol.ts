/** The one request that a plugin's process gets, what it reports meanwhile, and its one reply. */
import type { Contract } from "../../../schemas/lock";
import type { SourcePlace } from "../../../schemas/runs";
import type { Observations, SeenRequest } from "../../../schemas/try";

export interface HostRequest {
  readonly path: string;
  readonly teamFolder: string;
  /** Which zod stands in if the team has none installed. */
  readonly zodMajor: 3 | 4;
  /** The team is known to run a Ravel that refuses the forms on its website. */
  readonly refusesWebsiteForms: boolean;
  readonly onlyTool?: string;
  /** An input to hold against the schema of `onlyTool`, which is not called. */
  readonly check?: { readonly input: unknown };
  readonly call?: HostCall;
}

export interface HostCall {
  readonly role: "tool" | "action";
  readonly name: string;
  readonly input: unknown;
  /** Without it, a PUT, PATCH or DELETE request is held back and ends the call. */
  readonly allowWrites: boolean;
  readonly nodeId: string;
  readonly managerNodeId: string;
  readonly cwd: string;
  /** The agent's values, of which a tool gets those that the plugin declares. */
  readonly variables: Readonly<Record<string, string | undefined>>;
}

export interface Failure {
  readonly error: string;
  readonly location?: SourcePlace;
}

export interface CallOutcome extends Partial<Failure> {
  readonly result?: unknown;
  readonly isCancelled?: boolean;
  readonly durationMs: number;
  readonly observed?: Observations;
  readonly held?: SeenRequest;
}

export interface Loaded {
  /** As the model gets it. */
  readonly contract: Contract;
  /** With the descriptions and bounds of zod 4 schemas, which the model does not get. */
  readonly writtenContract: Contract;
  /** Why the tool's schema refuses the input to check. */
  readonly inputFaults?: readonly string[];
  readonly warnings: readonly string[];
  readonly outcome?: CallOutcome;
}

/** Reported as it happens, so that it is known even if the process never replies. */
export type HostEvent =
  | { readonly event: "warning"; readonly text: string }
  | { readonly event: "called" }
  | { readonly event: "request"; readonly request: SeenRequest }
  | { readonly event: "memory"; readonly write: Observations["memoryWrites"][number] };

/** Wrapped, since the plugin can send messages too. */
export interface HostMessage {
  readonly plugwright: HostEvent | Loaded | Failure;
}

/** The global function through which a module made by the hooks reaches its stand-in. */
export const STAND_IN_REGISTRY = "__plugwrightStandIn";
