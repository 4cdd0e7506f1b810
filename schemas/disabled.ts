/** `plugwright.disabled.json`: the policies that Disable replaced in the `tools.json` beside it. */
import * as z from "zod";
import { policySchema } from "./tools-json";

export const DISABLED_VERSION = 1;

const formerPolicySchema = z.strictObject({
  name: z.string().describe("The tool's name."),
  policy: policySchema.describe("The policy that it had. Enable gives it no wider one."),
  setBy: z
    .enum(["short-name", "full-name", "default"])
    .describe("What set that policy: a grant of the tool's name, a grant of mcp__server__tool, or the default."),
  fingerprint: z.string().optional().describe("A hash of its description, which identifies it after a rename."),
  risky: z.boolean().optional().describe("It was already known to be destructive or to need approval."),
  unsure: z
    .boolean()
    .optional()
    .describe("It stayed denied when other tools were allowed by hand, so Enable asks before it allows this one."),
});
export type FormerPolicy = z.infer<typeof formerPolicySchema>;

const disabledEntrySchema = z.strictObject({
  kind: z
    .enum(["plugin", "server", "definition"])
    .describe("What was disabled: the agent's plugin.ts, a server in its tools.json, or that server's definition."),
  name: z.string().describe("The name of the plugin or server."),
  fingerprint: z.string().optional().describe("A hash of a server's address, which identifies it after a rename."),
  tools: z.array(formerPolicySchema).describe("The tools that Disable denied. Remove one to keep it denied."),
});
export type DisabledEntry = z.infer<typeof disabledEntrySchema>;

export const disabledFileSchema = z.strictObject({
  version: z.literal(DISABLED_VERSION).describe("The format version."),
  disabled: z.array(disabledEntrySchema).describe("What is disabled for this agent."),
});
