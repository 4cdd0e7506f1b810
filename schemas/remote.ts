/** What the `remote` commands report, in the CLI's JSON and to the editor. */
import type { SecretRequest } from "./runs";

/** `differs` is a difference of which this machine has no history, so it cannot tell which side changed. */
export type InstanceState =
  "not-published" | "same" | "changed-here" | "changed-there" | "changed-both" | "differs" | "invalid";

export type ChangedSide = "here" | "there" | "both" | "unknown";

/** One top-level field. A side that does not set it is absent. */
export interface FieldDifference {
  readonly field: string;
  readonly changed: ChangedSide;
  readonly file?: unknown;
  readonly instance?: unknown;
}

export interface PluginStatus {
  readonly id: string;
  readonly state: InstanceState;
  readonly uuid?: string;
  readonly version?: number;
  /** Absent when the instance does not have the plugin. */
  readonly activity?: "active" | "disabled" | "deleted";
  readonly differences: readonly FieldDifference[];
  /** The fields that only the instance sets, such as its own defaults. Publish leaves them as they are. */
  readonly instanceOnly: readonly string[];
  readonly notes: readonly string[];
}

export interface StatusReport {
  readonly instance: string;
  readonly plugins: readonly PluginStatus[];
}

export type PublishAction = "create" | "update" | "enable" | "disable" | "delete" | "restore";

export interface PublishStep extends PluginStatus {
  readonly action: PublishAction;
  /** `unknown` is a write that was sent, and whose effect was not seen. */
  readonly outcome: "planned" | "done" | "failed" | "unknown";
  readonly error?: string;
  /** Of the request that failed, if the instance answered it. */
  readonly httpStatus?: number;
}

export interface PublishReport {
  readonly instance: string;
  /** In the order in which they run. */
  readonly steps: readonly PublishStep[];
  /** The definitions for which nothing is written. */
  readonly unchanged: readonly PluginStatus[];
}

/** The reply to a test or sync. Its shape is not published, so it is not judged. */
export interface ProbeReport {
  readonly instance: string;
  readonly id: string;
  readonly uuid: string;
  readonly kind: "test" | "sync";
  readonly httpStatus: number;
  readonly reply: unknown;
  readonly notes: readonly string[];
}

export interface AgentSummary {
  readonly agentId: string;
  readonly name: string;
}

/** `agent` is a name or a UUID. */
export type AttachPlace =
  { readonly list: "config" | "policy"; readonly agent: string } | { readonly list: "defaults" };

export interface AttachReport {
  readonly instance: string;
  readonly id: string;
  readonly uuid: string;
  readonly action: "attach" | "detach";
  readonly list: AttachPlace["list"];
  readonly agent?: AgentSummary;
  /** `done` is what was read back from the instance. */
  readonly outcome: "unchanged" | "planned" | "done";
  /** The list of plugin UUIDs. */
  readonly before: readonly string[];
  readonly after: readonly string[];
  readonly notes: readonly string[];
}

export interface PromptReport {
  readonly instance: string;
  readonly id: string;
  readonly uuid: string;
  readonly agent?: AgentSummary;
  /** `pending` waits for an approval or a clarification. `running` had not ended in the time allowed. */
  readonly outcome: "answered" | "pending" | "running" | "failed" | "no-answer";
  readonly threadId?: string;
  readonly runId?: string;
  readonly text?: string;
  readonly reply: unknown;
  readonly notes: readonly string[];
}

/** The variables that name the instance for the command line. The editor keeps the key under the same name. */
export const URL_VARIABLE = "REVO_URL";
export const TOKEN_VARIABLE = "REVO_TOKEN";

/** A definition's secrets are kept by a bare origin, so with this path no definition can ask for the key. */
export function keyRequest(origin: string): SecretRequest {
  return { origin: `${origin}/api`, binding: TOKEN_VARIABLE, purpose: "your API key", providerId: "RevoEngine" };
}
