import * as z from "zod";
import { dependenciesSchema, safetySchema } from "./safety";

const toolSchema = z.object({
  name: z.string().describe("The name that grants and the tool's action use. Letters, digits, `_` and `-`, no `__`."),
  description: z.string().describe("What the tool does. The model reads it."),
  schema: z.record(z.string(), z.unknown()).describe("The parameters, as a raw zod shape: not `z.object(…)`."),
  handler: z.function().describe("Runs when the policy is `auto`, and never under `ask`. It must return a value."),
  safety: safetySchema.optional().describe("What a call does. Plugwright checks it against the grants and the code."),
});

const actionSchema = z.object({
  name: z.string().describe("The name of the tool whose approved calls it carries out. Unique in the whole team."),
  handler: z.function().describe("Runs on approval, with the model's raw input. Returns `{ ok, result?, error? }`."),
});

/** The default export of `plugin.ts`, for completion and hover. The evaluator, not this schema, judges a plugin. */
export const pluginSchema = z.object({
  name: z.string().describe("The plugin's name. Other plugins depend on it by this name."),
  version: z.string().optional().describe("The plugin's version."),
  env: z.array(z.string()).optional().describe("The keys that a tool may read from `ctx.env`."),
  tools: z.array(toolSchema).optional().describe("Tools for this agent, and for those below it that have no plugin."),
  actions: z.array(actionSchema).optional().describe("What runs when a person approves a call that is granted `ask`."),
  safety: safetySchema.optional().describe("Defaults for the safety of every tool. A tool's own fields win."),
  dependencies: dependenciesSchema.optional(),
});
