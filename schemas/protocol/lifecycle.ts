/** What the client and the server exchange to create, attach, disable, enable, delete and restore a plugin. */
import type { WorkspaceEdit } from "vscode-languageserver-protocol";
import * as z from "zod";
import { kindSchema } from "../definition";
import { type Policy, policySchema } from "../tools-json";
import { type Appearance, type PickerItem, targetSchema } from "./common";
import { ServerRequest } from "./request";
import { runningSchema } from "./running";

/** The answer to a request for a change. The client applies it, so that the user can undo it. */
export interface Proposal<Edit> {
  readonly edit: Edit;
  /** The URI of the file to open afterwards. */
  readonly show?: string;
  /** What was done, in the past tense. */
  readonly summary: string;
  /** What the user should confirm first. */
  readonly caution?: string;
  /** The URIs of the files that the summary speaks for, edited or not. It holds only once they are saved. */
  readonly reads?: readonly string[];
  /** The summary speaks of findings. */
  readonly hasFindings?: boolean;
  readonly unsure?: RestoreQuestion;
  /** The path of a folder whose dependencies are not installed. */
  readonly installIn?: string;
}

/** A question from Enable. The answer goes back as `restoreUnsure`. */
export interface RestoreQuestion {
  readonly question: string;
  /** The tools in question, with the policies that they would get. */
  readonly tools: string;
  readonly suggestsRestore: boolean;
}

const PLUGIN_NAME = /^[A-Za-z][A-Za-z0-9]*(?:[-_][A-Za-z0-9]+)*$/;
export const LONGEST_PLUGIN_NAME = 64;

export const draftSchema = z.object({
  /** `source` is a `plugin.ts`. */
  kind: z.enum(["source", ...kindSchema.options]),
  name: z.string().regex(PLUGIN_NAME).max(LONGEST_PLUGIN_NAME),
  /** A server's URL, or a component's id. */
  address: z.string().optional(),
});
export type Draft = z.infer<typeof draftSchema>;

export interface Home extends Appearance {
  readonly folder: string;
}

/** The folders that a new plugin could go in. */
export const HOMES = new ServerRequest<typeof draftSchema, Home[]>("plugwright/homes", draftSchema);

const createParamsSchema = draftSchema.extend({ folder: z.string() });
export const CREATE = new ServerRequest<typeof createParamsSchema, Proposal<WorkspaceEdit>>(
  "plugwright/create",
  createParamsSchema,
);

export interface SetupFile {
  /** Its path from the folder. */
  readonly name: string;
  readonly isNew: boolean;
  readonly purpose: string;
}

const setUpParamsSchema = z.object({ folder: z.string() });

/** What `plugwright init` would do to a folder. */
export const SET_UP = new ServerRequest<typeof setUpParamsSchema, Proposal<WorkspaceEdit> & { files: SetupFile[] }>(
  "plugwright/setUp",
  setUpParamsSchema,
);

export const activityVerbSchema = z.enum(["disable", "enable", "delete", "restore"]);
export type ActivityVerb = z.infer<typeof activityVerbSchema>;

const subjectsParamsSchema = z.object({
  verb: z.enum(["attach", ...activityVerbSchema.options]),
  target: targetSchema,
});
export type LifecycleVerb = z.infer<typeof subjectsParamsSchema>["verb"];

/** The providers that fit the target and that the verb applies to. */
export const SUBJECTS = new ServerRequest<typeof subjectsParamsSchema, PickerItem[]>(
  "plugwright/subjects",
  subjectsParamsSchema,
);

/** The agents that a provider could be attached to. */
export const RECIPIENTS = new ServerRequest<typeof targetSchema, PickerItem[]>("plugwright/recipients", targetSchema);

export interface Offer {
  readonly tool: string;
  readonly policy: Policy;
  readonly reason: string;
  readonly description: string | undefined;
  /** Without one, an approved call fails. */
  readonly hasAction: boolean;
  /** The strictest guard on the tool. */
  readonly limit?: { readonly atMost: Policy; readonly reason: string };
}

/** The target names a provider and an agent. The answer is null if a sync must come first. */
export const OFFERS = new ServerRequest<typeof targetSchema, Offer[] | null>("plugwright/offers", targetSchema);

const attachParamsSchema = z.object({
  target: targetSchema,
  policies: z.array(z.object({ tool: z.string(), policy: policySchema })).readonly(),
});
export const ATTACH = new ServerRequest<typeof attachParamsSchema, Proposal<WorkspaceEdit>>(
  "plugwright/attach",
  attachParamsSchema,
);

/** A grant that Disable replaced, as release 0.1 stored it in VS Code. */
const formerGrantSchema = z.object({
  /** The path of the agent's folder. */
  agent: z.string(),
  name: z.string(),
  /** Absent when there was no grant of this name. */
  policy: policySchema.optional(),
});
export type FormerGrant = z.infer<typeof formerGrantSchema>;

const activityParamsSchema = z.object({
  verb: activityVerbSchema,
  target: targetSchema,
  formerGrants: z.array(formerGrantSchema).default([]),
  restoreUnsure: z.boolean().optional(),
});
export const SET_ACTIVITY = new ServerRequest<typeof activityParamsSchema, Proposal<WorkspaceEdit>>(
  "plugwright/setActivity",
  activityParamsSchema,
);

const fileParamsSchema = z.object({ uri: z.string() });

/** Whether the file is the code of a plugin in a team that Ravel has run. */
export const NEEDS_RESTART = new ServerRequest<typeof fileParamsSchema, boolean>(
  "plugwright/needsRestart",
  fileParamsSchema,
);

/** The folders of the `package.json` files that plugins go by. */
export const PACKAGES = new ServerRequest<typeof targetSchema, Home[]>("plugwright/packages", targetSchema);

export interface InstallResult {
  /** Such as "npm install". */
  readonly command: string;
  /** Why it failed. The log has the package manager's own output. */
  readonly error?: string;
}

const installParamsSchema = runningSchema.extend({ folder: z.string() });
export const INSTALL = new ServerRequest<typeof installParamsSchema, InstallResult>(
  "plugwright/install",
  installParamsSchema,
);
