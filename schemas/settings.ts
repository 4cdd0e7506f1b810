import * as z from "zod";

const severitySchema = z.enum(["error", "warning", "info"]);
export type Severity = z.infer<typeof severitySchema>;

const levelSchema = z.enum([...severitySchema.options, "off"]);
export type Level = z.infer<typeof levelSchema>;
export const LEVELS: readonly Level[] = levelSchema.options;

const rulesSchema = z.record(z.string(), levelSchema).describe("A severity, or `off`, by rule code.");
const globsSchema = z.array(z.string().min(1));

const callEffectSchema = z.enum(["read", "write", "destructive"]);
export const CALL_EFFECTS = callEffectSchema.options;

const effectsSchema = z.record(
  z.string().min(1),
  z
    .record(z.string().min(1), callEffectSchema)
    .describe("By the end of the call's path, such as `invoices.void`. A `*` stands for any text within a name."),
);
export type DeclaredEffects = z.infer<typeof effectsSchema>;

const envSecrecySchema = z.enum(["secret", "public"]);
export type EnvSecrecy = z.infer<typeof envSecrecySchema>;
export const ENV_SECRECIES = envSecrecySchema.options;

export const settingsSchema = z.strictObject({
  $schema: z.string().optional().describe("The JSON Schema of this file."),
  rules: rulesSchema.optional(),
  overrides: z
    .array(
      z.strictObject({
        files: globsSchema.describe("Globs, relative to this file. A folder stands for everything in it."),
        rules: rulesSchema,
      }),
    )
    .optional()
    .describe("Severities for some paths. A later entry wins."),
  effects: effectsSchema.optional().describe("What the calls into a package do, by package. It counts as proof."),
  env: z
    .record(z.string().min(1), envSecrecySchema)
    .optional()
    .describe("Whether a variable's value is hidden in reports and in the lock, by the variable's name."),
  ignore: globsSchema.optional().describe("Globs of paths to leave alone, relative to this file."),
});
