import * as z from "zod";

export const ravelJsonSchema = z.strictObject({
  name: z.string().min(1).optional().describe("The team's name."),
  description: z.string().optional().describe("What the team does."),
  runtimeVersion: z
    .string()
    .min(1)
    .optional()
    .describe("The Ravel version that the team is written for: `^0.7`, `~0.7.0` or exact. A mismatch only warns."),
});
