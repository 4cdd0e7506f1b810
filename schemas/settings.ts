import * as z from "zod";
import { intentSchema } from "./safety";
import { policySchema } from "./tools-json";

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

const routesSchema = z.record(
  z
    .string()
    .regex(
      /^[A-Z]+ [^\s?#]+$/,
      'must be a method and an address with no query, such as "POST shop.example/api/search"',
    ),
  z.enum(["read"]).describe("The request changes nothing."),
);
export type DeclaredRoutes = z.infer<typeof routesSchema>;

const envSecrecySchema = z.enum(["secret", "public"]);
export type EnvSecrecy = z.infer<typeof envSecrecySchema>;
export const ENV_SECRECIES = envSecrecySchema.options;
const safetyClassSchema = z.enum([...intentSchema.options, "undeclared"]);
export type SafetyClassName = z.infer<typeof safetyClassSchema>;
export const SAFETY_CLASSES = safetyClassSchema.options;

const namesSchema = z.array(z.string().min(1).max(1000));

const guardSchema = z
  .strictObject({
    tools: namesSchema.optional().describe("Tool names or globs, such as `Bash`, `user_*` or `mcp__crm__*`."),
    class: safetyClassSchema
      .optional()
      .describe("The safety class that `plugwright access` shows. With `tools`, a tool must match both."),
    atMost: z.enum(policySchema.options).describe("The widest policy that an agent may have for these tools."),
    except: namesSchema
      .optional()
      .describe("The ids of the agents that this guard does not limit, or globs. `.` is the root agent."),
    reason: z.string().optional().describe("Why the guard exists. It is shown to whoever breaks it."),
  })
  .refine(
    (guard) => guard.class !== undefined || Boolean(guard.tools?.length),
    'needs "tools" or "class", to say which tools it limits',
  );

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
  routes: routesSchema
    .optional()
    .describe("Requests that only read, such as `POST shop.example/api/search`. A `*` stands for one segment."),
  env: z
    .record(z.string().min(1), envSecrecySchema)
    .optional()
    .describe("Whether a variable's value is hidden in reports and in the lock, by the variable's name."),
  servers: z
    .record(z.string().min(1), z.string().min(1).describe("The server's entry file, relative to this file."))
    .optional()
    .describe("Where the source of each MCP server starts, by its key in a `tools.json` or its definition's id."),
  guards: z.array(guardSchema).optional().describe("Standing limits on what agents may call."),
  ignore: globsSchema.optional().describe("Globs of paths to leave alone, relative to this file."),
});
