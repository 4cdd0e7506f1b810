import * as z from "zod";

export const LOCK_VERSION = 1;

/** Stands where a secret was taken out of a contract or a message. */
export const REDACTED = "[redacted]";

const jsonObject = z.record(z.string(), z.unknown());
const names = z.array(z.string()).optional();

const toolContractSchema = z.looseObject({
  name: z.string(),
  description: z.string().optional(),
  inputSchema: jsonObject.optional(),
  outputSchema: jsonObject.optional(),
  annotations: z
    .looseObject({
      readOnlyHint: z.boolean().optional(),
      destructiveHint: z.boolean().optional(),
      idempotentHint: z.boolean().optional(),
      openWorldHint: z.boolean().optional(),
    })
    .optional(),
  safety: z.unknown().optional().describe("What a plugin or a definition declares for the tool."),
});
export type ToolContract = z.infer<typeof toolContractSchema>;

export const contractSchema = z.strictObject({
  tools: z.array(toolContractSchema).describe("Whole tool definitions, sorted by name."),
  actions: names.describe("The names of a plugin's actions."),
  env: names.describe("The env keys that a plugin declares."),
  dependencies: names.describe("The ids that a plugin, skill or package depends on."),
  content: z.string().optional().describe("A hash of a skill's or package's instructions."),
  instructions: z.string().optional().describe("What a server tells the model about itself."),
  malformed: names.describe("The tools whose definition breaks the MCP schema."),
  invisible: names.describe("The tools that Ravel's client will not see."),
  invisibleBecause: z.enum(["paged", "null-cursor", "malformed-tool", "no-capability"]).optional(),
});
export type Contract = z.infer<typeof contractSchema>;

const lockEntrySchema = z.strictObject({
  fingerprint: z.string().describe("A hash of the configuration or code that the contract was read from."),
  contract: contractSchema,
});
export type LockEntry = z.infer<typeof lockEntrySchema>;

const sharedEntrySchema = z.strictObject({
  sameAs: z.string().describe("The id of a provider with the same fingerprint and contract."),
});

export const lockSchema = z.strictObject({
  version: z.literal(LOCK_VERSION).describe("The format version."),
  providers: z
    .record(z.string(), z.union([lockEntrySchema, sharedEntrySchema]))
    .describe("The accepted contracts, by provider id."),
});
export type Lock = z.infer<typeof lockSchema>;
