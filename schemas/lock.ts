import * as z from "zod";

export const LOCK_VERSION = 1;

const jsonObject = z.record(z.string(), z.unknown());

export const toolContractSchema = z.looseObject({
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
});
export type ToolContract = z.infer<typeof toolContractSchema>;

export const contractSchema = z.strictObject({
  tools: z.array(toolContractSchema).describe("Whole tool definitions, sorted by name."),
  actions: z.array(z.string()).optional().describe("The names of a plugin's actions."),
  instructions: z.string().optional().describe("What a server tells the model about itself."),
  invisible: z.array(z.string()).optional().describe("The tools that Ravel's client will not see."),
});
export type Contract = z.infer<typeof contractSchema>;

export const lockEntrySchema = z.strictObject({
  fingerprint: z.string().describe("A hash of the configuration or code that the contract was read from."),
  contract: contractSchema,
});
export type LockEntry = z.infer<typeof lockEntrySchema>;

export const lockSchema = z.strictObject({
  version: z.literal(LOCK_VERSION).describe("The format version."),
  providers: z.record(z.string(), lockEntrySchema).describe("The accepted contracts, by provider id."),
});
export type Lock = z.infer<typeof lockSchema>;
