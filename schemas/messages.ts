/** What the editor client and the language server say to each other beyond the standard protocol. */
import type { Range } from "vscode-languageserver-textdocument";
import * as z from "zod";
import type { ProviderState, TargetResult, TryResult } from "./runs";

/** The `initializationOptions`. Another editor sends none. */
export const clientOptionsSchema = z.object({
  /** The language ids in which the editor itself marks the syntax errors of open files. */
  builtInSyntax: z.array(z.string()).default([]),
  /** The client implements the `plugwright.*` commands. */
  hasCommands: z.boolean().default(false),
  /** Code may run and connections may open. */
  isTrusted: z.boolean().default(false),
});
export type ClientOptions = z.infer<typeof clientOptionsSchema>;

/** The one argument of a command. What it leaves open, the command asks for. */
export const targetSchema = z.object({
  /** A provider's id. */
  provider: z.string().optional(),
  /** The path of a project's root. */
  project: z.string().optional(),
  uri: z.string().optional(),
  tool: z.string().optional(),
  /** The path of an agent's folder. */
  agent: z.string().optional(),
});
export type Target = z.infer<typeof targetSchema>;

/** A request: publishes any findings that are due, then answers with a `Summary`. */
export const SUMMARY = "plugwright/summary";
/** A notification, with a `Summary`, after each check. */
export const CHECKED = "plugwright/checked";

export interface Summary {
  readonly teams: number;
  readonly definitions: number;
  readonly errors: number;
  readonly warnings: number;
}

/** A request for the `Row`s below one row of a view. */
export const ROWS = "plugwright/rows";
export const rowsParamsSchema = z.object({
  view: z.enum(["sync", "plugins"]),
  /** The parent's `path`; empty for the top. */
  path: z.array(z.string()),
});
export type ViewName = z.infer<typeof rowsParamsSchema>["view"];

/** How a row looks. Every text is plain. */
export interface Appearance {
  readonly label: string;
  readonly description?: string;
  readonly tooltip?: string;
  /** A codicon's name. */
  readonly icon: string;
  readonly tone?: "good" | "warning" | "bad" | "muted";
}

/** A row is the `Target` of the commands in its menu. */
export interface Row extends Appearance, Target {
  /** Identifies the row for as long as it exists. */
  readonly path: readonly string[];
  /** The menus in package.json choose their commands by these. */
  readonly tags: readonly string[];
  readonly fold?: "collapsed" | "expanded";
  /** Where in `uri` it is written. */
  readonly range?: Range;
}

/** A request, answered with an `Overview`. */
export const OVERVIEW = "plugwright/overview";
export interface Overview {
  readonly projects: number;
  readonly providers: number;
  readonly inSync: number;
  readonly drifted: number;
  readonly failed: number;
}

/** One answer to a question that a `Target` leaves open. */
export interface PickerItem extends Appearance {
  readonly target: Target;
}

/** A request with a `Target`, answered with a `ProviderChoice` for each provider that fits it. */
export const PROVIDERS = "plugwright/providers";
export interface ProviderChoice extends PickerItem {
  readonly state: ProviderState;
  readonly hasPending: boolean;
}

/** What every request that runs code or connects takes. Each can be cancelled, and is refused without trust. */
const runningSchema = z.object({ target: targetSchema, timeoutMs: z.number().positive().optional() });

/** A request: tests or syncs the providers that fit the target, and answers with a `RunReport`. */
export const RUN = "plugwright/run";
export const runParamsSchema = runningSchema.extend({
  kind: z.enum(["test", "sync"]),
  /** Names the `$/progress` notifications of this run, which carry a `RunProgress`. */
  progressToken: z.string().optional(),
});
export type RunKind = z.infer<typeof runParamsSchema>["kind"];

export interface RunProgress {
  readonly id: string;
  readonly done: number;
  readonly total: number;
}

export interface RunReport {
  readonly summary: string;
  readonly results: readonly TargetResult[];
}

/** A request to the client with a `SecretRequest`, answered with the secret, or with null. */
export const SECRET = "plugwright/secret";

/** A request with a provider's `Target`, answered with a `Review`, or with null when nothing awaits one. */
export const REVIEW = "plugwright/review";
export interface Review {
  /** The two contracts, as YAML. */
  readonly accepted: string;
  readonly pending: string;
  readonly digest: string;
  /** Such as "2 changes: 1 safety and 1 review". */
  readonly summary: string;
}

/** A request: records the contract that the `Review` with this digest showed. */
export const ACCEPT = "plugwright/accept";
export const acceptParamsSchema = z.object({ target: targetSchema, digest: z.string() });

/** A request with a `Target`, answered with a `Choice` of tool or, once it names one, of agent. */
export const TRY_CHOICES = "plugwright/tryChoices";
/** A request, answered with a `TryPlan`. */
export const TRY_PLAN = "plugwright/tryPlan";
/** A request, answered with a `TryReport`. */
export const TRY = "plugwright/try";
export const tryParamsSchema = runningSchema.extend({
  input: z.unknown().optional(),
  approve: z.boolean().optional(),
  allowWrites: z.boolean().optional(),
});

export interface TryReport extends TryResult {
  /** The result for a reader, as YAML. */
  readonly text: string;
}
