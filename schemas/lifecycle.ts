/** What the client and the server exchange to create, attach, disable, enable, delete and restore a plugin. */
import * as z from "zod";
import { kindSchema } from "./definition";
import { type Appearance, targetSchema } from "./messages";
import { type Policy, policySchema } from "./tools-json";

/** The answer to a request for a change. The client applies it, so that the user can undo it. */
export interface Proposal<Edit> {
  readonly edit: Edit;
  /** The URI of the file to open afterwards. */
  readonly show: string;
  /** What was done, in the past tense. */
  readonly summary: string;
  /** What the user should confirm first. */
  readonly caution?: string;
  /** What Disable changed, for the client to give back to Enable. */
  readonly formerGrants?: readonly FormerGrant[];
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

/** A request with a `Draft`, answered with the `Home`s that it could have. */
export const HOMES = "plugwright/homes";
export interface Home extends Appearance {
  readonly folder: string;
}

/** A request, answered with a `Proposal`. */
export const CREATE = "plugwright/create";
export const createParamsSchema = draftSchema.extend({ folder: z.string() });

export const activityVerbSchema = z.enum(["disable", "enable", "delete", "restore"]);
export type ActivityVerb = z.infer<typeof activityVerbSchema>;

/** A request, answered with a `Choice` for each provider that fits the target and that the verb applies to. */
export const SUBJECTS = "plugwright/subjects";
export const subjectsParamsSchema = z.object({
  verb: z.enum(["attach", ...activityVerbSchema.options]),
  target: targetSchema,
});
export type LifecycleVerb = z.infer<typeof subjectsParamsSchema>["verb"];

/** A request with a provider's `Target`, answered with a `Choice` for each agent that could have it. */
export const RECIPIENTS = "plugwright/recipients";

/** A request with a `Target` of a provider and an agent, answered with `Offer`s; with null if a sync must come first. */
export const OFFERS = "plugwright/offers";
export interface Offer {
  readonly tool: string;
  readonly policy: Policy;
  readonly reason: string;
  readonly description: string | undefined;
  /** Without one, an approved call fails. */
  readonly hasAction: boolean;
}

/** A request, answered with a `Proposal`. */
export const ATTACH = "plugwright/attach";
export const attachParamsSchema = z.object({
  target: targetSchema,
  policies: z.array(z.object({ tool: z.string(), policy: policySchema })),
});

const formerGrantSchema = z.object({
  /** The path of the agent's folder. */
  agent: z.string(),
  name: z.string(),
  /** Absent when there was no grant of this name. */
  policy: policySchema.optional(),
});
export type FormerGrant = z.infer<typeof formerGrantSchema>;

/** A request, answered with a `Proposal`. */
export const SET_ACTIVITY = "plugwright/setActivity";
export const activityParamsSchema = z.object({
  verb: activityVerbSchema,
  target: targetSchema,
  formerGrants: z.array(formerGrantSchema).default([]),
});
