import * as z from "zod";

export const policySchema = z.enum(["auto", "ask", "deny"]);
export type Policy = z.infer<typeof policySchema>;

const grantSchema = z.strictObject({
  name: z.string().min(1).describe("A tool's bare name, or `mcp__server__tool`. Letter case matters."),
  policy: policySchema
    .optional()
    .describe(
      "`auto` runs the handler. `ask` records a proposal, and approval runs the action of the same name. `deny` refuses. Without it the policy is `ask`, whatever `defaultPolicy` says.",
    ),
  description: z.string().optional().describe("A note for the person who approves."),
});

const stdioServerSchema = z.strictObject({
  type: z.literal("stdio").describe("How Ravel reaches the server."),
  command: z.string().min(1).describe("The program to start. It starts under `.ravel/`, not in the team's folder."),
  args: z.array(z.string()).optional().describe("Arguments. `${KEY}` is expanded from the root `.env` only."),
  env: z
    .array(z.string())
    .optional()
    .describe("Names of the keys to pass on from this agent's `.env` files. A list of names, not a map."),
});

const remoteServerSchema = z.strictObject({
  type: z.enum(["http", "sse"]).describe("How Ravel reaches the server."),
  url: z
    .string()
    .refine((url) => URL.canParse(url), "must be a URL as written, before any ${KEY} is expanded")
    .describe("The server's address. `${KEY}` is expanded from the root `.env` only."),
  headers: z
    .record(z.string(), z.string())
    .optional()
    .describe("Request headers. `${KEY}` in a value is expanded from this agent's `.env` files."),
});

export const toolsJsonSchema = z.strictObject({
  tools: z.array(grantSchema).optional().describe("Grants. The first one that matches a call sets its policy."),
  defaultPolicy: policySchema.optional().describe("The policy of a call that no grant matches. `ask` if absent."),
  builtins: z
    .enum(["readonly", "none"])
    .optional()
    .describe("`readonly`, the default, offers Read, Glob and Grep without a grant. `none` withholds them."),
  env: z.array(z.string()).optional().describe("Names of the env keys that this agent expects."),
  mcpServers: z
    .record(z.string(), z.discriminatedUnion("type", [stdioServerSchema, remoteServerSchema]))
    .optional()
    .describe("MCP servers by name. The agent is offered every tool of each."),
});
