import * as z from "zod";

export const intentSchema = z.enum(["read", "write", "destructive", "external"]);
export const reversibilitySchema = z.enum(["reversible", "operator_reversible", "irreversible", "unknown"]);
/** From narrow to wide. */
export const scopeSchema = z.enum(["assistant_thread", "agent", "tenant", "external"]);
export const approvalModeSchema = z.enum(["none", "always", "conditional"]);
export const tierSchema = z.enum(["read", "write", "destructive", "external", "execute"]);

export type Intent = z.infer<typeof intentSchema>;
export type Reversibility = z.infer<typeof reversibilitySchema>;
export type TargetScope = z.infer<typeof scopeSchema>;
export type ApprovalMode = z.infer<typeof approvalModeSchema>;
export type Tier = z.infer<typeof tierSchema>;

/** How a plugin tool's code compares with its declaration. */
export const VERDICTS = ["verified", "contradicted", "unverified", "undeclared"] as const;
export type Verdict = (typeof VERDICTS)[number];

export const behaviorFields = {
  mutationIntent: intentSchema
    .optional()
    .describe("The most that a call does. `destructive` and `external` cover any effect."),
  reversibility: reversibilitySchema.optional().describe("Whether a call can be undone, and by whom."),
  targetScope: scopeSchema.optional().describe("The widest thing that a call touches."),
  approvalPolicy: z
    .strictObject({
      mode: approvalModeSchema.optional().describe("When a person must approve a call."),
      safetyTier: tierSchema.optional().describe("The class of risk shown to the approver. At least the intent."),
      condition: z
        .string()
        .max(2000)
        .optional()
        .describe("When approval is needed. Required if `mode` is `conditional`."),
    })
    .optional()
    .describe("The approval that a call needs. Under Ravel only an `ask` grant enforces it."),
  sideEffectSummary: z.string().optional().describe("What a call changes, in one sentence for the approver."),
};

export const limitFields = {
  timeoutMs: z.number().min(1000).optional().describe("The longest a call may take, in milliseconds. At least 1000."),
  resultMaxBytes: z.number().min(512).optional().describe("The largest result, in bytes. At least 512."),
};

export const enabledField = z.boolean().optional().describe("`false` declares that nobody should call it.");

/** The `safety` block of a tool or a plugin in `plugin.ts`. */
export const safetySchema = z.strictObject({ ...behaviorFields, ...limitFields, enabled: enabledField });

/** The keys that Plugwright adds to Ravel's plugin object. */
export const dependenciesSchema = z
  .array(z.string().min(1))
  .describe("Definitions by `id`, and other plugins by `name`.");
