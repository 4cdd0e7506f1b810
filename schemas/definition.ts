import * as z from "zod";
import { behaviorFields, enabledField, limitFields } from "./safety";

export const kindSchema = z.enum(["tools", "mcp_server", "skill", "package"]);
export type DefinitionKind = z.infer<typeof kindSchema>;

const text = z.string().min(1);
const anyObject = z.record(z.string(), z.unknown());
const inputSchema = anyObject
  .optional()
  .describe("A JSON Schema of type `object`, with `additionalProperties: false` and a description on each property.");
const outputSchema = anyObject.optional().describe("A JSON Schema of the result.");
const sideEffectCategories = z.array(z.string()).optional().describe("Free-form labels for the side effects.");

const mcpToolSchema = z.strictObject({
  enabled: enabledField,
  deferLoading: z.boolean().optional().describe("Load the tool only when it is needed. This does not disable it."),
  alias: text.optional().describe("The exact name that the model sees."),
  ...behaviorFields,
});

const componentToolSchema = mcpToolSchema.extend({
  title: z.string().optional().describe("The tool's display name."),
  description: z.string().optional().describe("What the tool does. The model reads it."),
  entrypoint: text.optional().describe("Passed to the component. The tool's key if absent."),
  inputs: anyObject.optional().describe("Fixed values passed to the component."),
  popResult: text.optional().describe("The one named result of the component to return."),
  sideEffectCategories,
  inputSchema,
  outputSchema,
});

const secretId = text.optional().describe("The id of a RevoEngine Secret. Never the secret itself.");
const secretDataId = text.optional().describe("Pins one revision of the Secret. The active one if absent.");

const headerSchema = z.strictObject({
  name: text.describe("The header's name."),
  value: z.string().optional().describe("A literal value, for a header that is not sensitive."),
  prefix: z.string().optional().describe("Text put before the value, such as `Token `."),
  secretId,
  secretDataId,
  vault: z
    .strictObject({
      __revoBoundValue: z.literal("vault-v1").describe("Marks a vault reference."),
      name: text.max(256).describe("The vault entry's name."),
      scope: z.enum(["instance", "user", "organization"]).describe("Whose vault. Use `instance` for unattended work."),
      source: z.enum(["secret", "integration"]).describe("The kind of vault entry."),
      prefix: z.string().max(1024).describe("Text put before the value. May be empty."),
      suffix: z.string().max(1024).describe("Text put after the value. May be empty."),
    })
    .optional()
    .describe("Takes the value from the vault."),
});

const mcpServerSchema = z.strictObject({
  transport: z.enum(["streamable_http", "sse"]).describe("How RevoEngine reaches the server. It has no stdio."),
  url: z
    .string()
    .refine((url) => URL.canParse(url), "must be an absolute URL")
    .describe("The server's public HTTPS address."),
  networkAccess: z.literal("public").optional().describe("The network that the server is on."),
  manifestTtlMs: z.number().min(1000).optional().describe("How long the tool list is cached, in milliseconds."),
  connectTimeoutMs: z.number().min(1000).optional().describe("How long to wait for a connection, in milliseconds."),
  toolNamePrefix: text.optional().describe("Put before the name of each of the server's tools."),
  authMode: z.enum(["none", "bearer", "basic", "header"]).optional().describe("How to authenticate."),
  bearerSecretId: secretId,
  bearerSecretDataId: secretDataId,
  basicUsername: z.string().optional().describe("The user name for basic authentication."),
  basicPasswordSecretId: secretId,
  basicPasswordSecretDataId: secretDataId,
  headers: z.array(headerSchema).optional().describe("Request headers. A list, not a map."),
});

const skillSchema = z.strictObject({
  content: text.optional().describe("The instructions, in Markdown."),
  contentFile: text.optional().describe("A Markdown file in place of `content`, relative to this definition."),
  format: z.literal("markdown").optional().describe("The format of the content."),
  pluginIds: z
    .array(text)
    .optional()
    .describe("Dependencies: the `id` of a definition in this project, or a registry UUID. Never a package."),
  maxPromptTokens: z.number().min(256).max(32000).optional().describe("The content's token budget. 10000 if absent."),
});

const packageSchema = skillSchema.extend({
  externalId: text.describe("The package's public id, such as `com.example.desk`."),
  metadata: anyObject.optional().meta({ description: "Read-only.", deprecated: true }),
});

const defaultConfig = "Defaults for every tool. A tool's own fields win.";

export const definitionSchema = z.strictObject({
  $schema: z.string().optional().describe("The JSON Schema of this file. `export` drops it."),
  id: text.describe("The id by which other plugins name this one. Unique in the project."),
  name: text.describe("The display name."),
  kind: kindSchema.optional().describe("What this plugin is. `tools` if absent."),
  description: z.string().optional().describe("What the plugin is for."),
  routing: z
    .strictObject({
      title: z.string().optional().describe("A short title, in English."),
      summary: z.string().optional().describe("When to use the plugin, in English."),
    })
    .optional()
    .describe("Text that helps the model to choose this plugin."),
  category: z.string().optional().describe("A label for the catalogue."),
  metadata: anyObject.nullable().optional().describe("Your own data: at most 64 keys and 16 KiB, none starting `__`."),
  remoteId: z.string().optional().describe("The upstream id of a cloned plugin."),
  providerSource: z.enum(["tenant_plugin", "community_plugin"]).optional().describe("Where the plugin comes from."),
  executionMode: z.enum(["sync", "background"]).optional().describe("Whether the agent waits for the result."),
  componentId: text.optional().describe("The component that runs the tools."),
  componentSource: text
    .optional()
    .describe(
      "The component's source file or folder, relative to this definition. It is only checked, and never sent.",
    ),
  componentDigest: z.string().optional().describe("Pins the component's code. The latest if absent."),
  componentVersion: z.number().min(0).optional().describe("An older way to pin the component. Prefer the digest."),
  componentToolset: z
    .strictObject({
      defaultConfig: componentToolSchema.optional().describe(defaultConfig),
      tools: z.record(z.string(), componentToolSchema).optional().describe("The tools, by name."),
    })
    .optional()
    .describe("Several tools backed by one component."),
  mcpServer: mcpServerSchema.optional().describe("How to connect to the server."),
  mcpToolset: z
    .strictObject({
      defaultConfig: mcpToolSchema.optional().describe(defaultConfig),
      configs: z.record(z.string(), mcpToolSchema).optional().describe("Settings by the server's exact tool name."),
    })
    .optional()
    .describe("Safety and visibility of the server's tools."),
  skill: skillSchema.optional().describe("The skill's instructions and dependencies."),
  package: packageSchema.optional().describe("The package's instructions and contents."),
  inputSchema,
  outputSchema,
  ...behaviorFields,
  sideEffectCategories,
  ...limitFields,
  autoDiscovery: z.boolean().optional().describe("Lets agents find the plugin unasked. It authorizes nothing."),
  active: z.boolean().optional().describe("`false` disables the plugin."),
  deletedAt: z.string().nullable().optional().describe("When the plugin was soft-deleted. `export` leaves it out."),
});
