/** What a plugin's process is asked, what it reports meanwhile, and its replies. It takes one request at a time. */
import type { SavedRequest } from "../../../schemas/calls";
import type { Contract } from "../../../schemas/lock";
import type { DeclaredRoutes } from "../../../schemas/settings";
import type { MemoryWrite, OtherEffect, SeenRequest, TryResult } from "../../../schemas/try";
import type { Variables } from "../processes/environment";
import type { MemoryContents } from "./ravel/memory";

/** A check and a call are about the plugin as it was last loaded. */
export type HostRequest = HostLoad | HostCheck | HostCall | { readonly kind: "exit" };

export interface HostReplies {
  readonly load: Loaded | { readonly stop: Stop };
  readonly check: { readonly faults: readonly string[] };
  readonly call: CallOutcome;
}

/** The process gets this as its argument, so that it can make ready while the plugin's code is still being read. */
export interface HostSetup {
  readonly path: string;
  readonly teamFolder: string;
  /** This Node cannot run module hooks in the main thread. */
  readonly hooksNeedThread: boolean;
  /** Which zod stands in if the team has none installed. */
  readonly zodMajor: 3 | 4;
}

/** Begins a call, or a test. A load runs the author's own modules anew. Installed packages are loaded once. */
export interface HostLoad {
  readonly kind: "load";
  /** The team is known to run a Ravel that refuses the forms on its website. */
  readonly refusesWebsiteForms: boolean;
  /** Of the plugin's tools, load this one alone: a faulty schema harms only an agent that is granted its tool. */
  readonly onlyTool?: string;
  /** Go on with the modules of the last load, and their state, as Ravel does from call to call. */
  readonly keepsModules?: boolean;
  /** Without them nothing is guarded, as in a test or a sync. */
  readonly conditions?: Conditions;
  readonly waitsForDebugger?: boolean;
}

/** What the plugin may do, from its load until its process has nothing left to do. */
export interface Conditions {
  /** With `reads`, any other request or connection is held back, and ends the call. */
  readonly sends: "all" | "reads";
  readonly routes: DeclaredRoutes;
  /** Whether it may write files outside `scratch`, start processes and run native code. */
  readonly allowsLocalEffects: boolean;
  readonly scratch: Scratch;
  readonly recording?: Recording;
}

/** The folders that last for one run: `ctx.cwd`, and the one for temporary files. */
export type Scratch = Readonly<Record<"cwd" | "temporary", string>>;

/** Stands in for the network, the clock, randomness and the environment. */
export interface Recording {
  readonly requests: readonly SavedRequest[];
  /** A request that matches none gets the next answer to the same method. */
  readonly isLenient: boolean;
  readonly timeMs: number;
  /** Makes the clock run otherwise than in a replay, to find what depends on it. */
  readonly drift?: { readonly perReadMs: number; readonly perAnswerMs: number };
  readonly seed: string;
  readonly env: Readonly<Record<string, string>>;
}

/** Holds an input against the schema of `onlyTool`. */
export interface HostCheck {
  readonly kind: "check";
  readonly input: unknown;
}

export interface HostCall {
  readonly kind: "call";
  readonly role: "tool" | "action";
  readonly name: string;
  readonly input: unknown;
  readonly nodeId: string;
  readonly managerNodeId: string;
  readonly memory: MemoryContents;
  /** The agent's values, of which a tool gets those that the plugin declares. */
  readonly variables: Variables;
}

export interface Failure extends Pick<TryResult, "location" | "causes" | "stack"> {
  readonly error: string;
}

/** What a call was ended at. */
export type Stop = Pick<TryResult, "held" | "refused" | "isLocal" | "isLate">;

export interface CallOutcome extends Partial<Failure>, Stop, Pick<TryResult, "isCancelled" | "isInterrupted"> {
  readonly result?: unknown;
  /** What is wrong with the result, whatever the tool declares. */
  readonly violations?: readonly string[];
  readonly durationMs: number;
  readonly memory?: MemoryContents;
}

export interface Loaded {
  /** As the model gets it. */
  readonly contract: Contract;
  /** With the descriptions and bounds of zod 4 schemas, which the model does not get. */
  readonly writtenContract: Contract;
  readonly warnings: readonly string[];
}

/** Reported as it happens, so that it is known even if the process never replies. */
export type HostEvent =
  | { readonly event: "warning"; readonly text: string }
  | { readonly event: "inspector"; readonly url: string }
  /** A later event with the same id adds to the request. */
  | { readonly event: "request"; readonly id: number; readonly request: Partial<SeenRequest> }
  | { readonly event: "memory"; readonly write: MemoryWrite }
  | { readonly event: "effect"; readonly effect: OtherEffect }
  /** An installed package was refused something, and the call went on. */
  | { readonly event: "held-back"; readonly attempt: string }
  | { readonly event: "env"; readonly name: string; readonly isCopied: boolean };

export type HostReply = { readonly reply: HostReplies[keyof HostReplies] } | { readonly failure: Failure };

/** Wrapped, since the plugin can send messages too. */
export interface HostMessage {
  readonly plugwright: HostEvent | HostReply;
}

/** In the URL of one of the author's modules, it tells one load from the next. */
export const LOAD_PARAMETER = "plugwright-load";

/** The global function through which a module made by the hooks reaches its stand-in. */
export const STAND_IN_REGISTRY = "__plugwrightStandIn";
