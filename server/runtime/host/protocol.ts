/** The one request that a plugin's process gets, and its one reply. */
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
  /** The tool's own schema refused the input, by a check that its JSON Schema lacks. */
  readonly isInputRefused?: boolean;
  readonly durationMs: number;
  readonly observed?: Observations;
  readonly held?: SeenRequest;
}

export interface Loaded {
  readonly contract: Contract;
  readonly warnings: readonly string[];
  readonly outcome?: CallOutcome;
}

/** Wrapped, since the plugin can send messages too. */
export interface HostMessage {
  readonly plugwright: Loaded | Failure;
}

/** The global function through which a module made by the hooks reaches its stand-in. */
export const STAND_IN_REGISTRY = "__plugwrightStandIn";
