import * as z from "zod";
import { policySchema } from "./tools-json";

export const CALLS_VERSION = 2;

/** As a whole value it matches any value, and inside a text any run of characters. */
export const ANY = "{{any}}";

const FREE = `\`${ANY}\` marks a part that is free to vary.`;

const bodyFields = {
  body: z.unknown().optional().describe("A JSON object or list as it is, and any other body as text."),
  bodyBase64: z.string().optional().describe("A body that is not text."),
};

const requestSchema = z.strictObject({
  method: z.string().min(1).describe("Such as `GET`."),
  url: z.string().min(1).describe(`The address, without its query. ${FREE}`),
  query: z
    .record(z.string(), z.union([z.string(), z.array(z.string())]))
    .optional()
    .describe(`The query's parameters, decoded. ${FREE}`),
  headers: z
    .record(z.string(), z.string())
    .optional()
    .describe("All headers but those that describe the client. If absent, none is compared."),
  ...bodyFields,
  status: z
    .int()
    .min(200)
    .max(599)
    .optional()
    .describe("The status of the answer. Without one, the request fails as if the network were down."),
  failure: z.string().optional().describe("With no `status`: the network error, such as `connect ECONNREFUSED`."),
  abandoned: z.boolean().optional().describe("With no `status`: no answer comes, and the code gives up waiting."),
  optional: z.boolean().optional().describe("The call need not send it, as when it has kept an earlier answer."),
  response: z
    .strictObject({
      headers: z.record(z.string(), z.string()).optional().describe("The answer's headers."),
      ...bodyFields,
      statusText: z.string().optional().describe("The words after the status, if they are not the usual ones."),
      chunks: z
        .array(z.int().min(1))
        .optional()
        .describe("The sizes in bytes of the pieces in which the body arrives."),
      delayMs: z.int().min(0).max(60_000).optional().describe("How long the answer takes to come."),
    })
    .optional()
    .describe("The answer that a replay gives to this request."),
});
export type SavedRequest = z.infer<typeof requestSchema>;

const memoryFields = {
  scope: z.enum(["agent", "team", "org"]).describe("Whose memory it is."),
  key: z.string().min(1).describe("The key in that memory."),
  value: z.unknown().describe("A text, or a value that memory holds as JSON."),
};

const envSchema = z.record(z.string().min(1), z.string());

const stepSchema = z
  .strictObject({
    name: z.string().min(1).optional().describe("What reports and the Testing view call this step."),
    agent: z.string().optional().describe("The calling agent's path from the team's root, or `.` for the root."),
    definition: z.string().min(1).optional().describe("In place of `agent`: the id of an `mcp_server` definition."),
    tool: z.string().min(1).describe("The tool's name, or `mcp__server__tool` for an agent's MCP tool."),
    input: z.unknown().optional().describe("The tool's input. The default is `{}`."),
    approve: z.boolean().optional().describe("A person approves the call, if its policy is `ask`."),
    dryRun: z.boolean().optional().describe("The call ends at its first request that is not known to read."),
    time: z.iso
      .datetime({ offset: true, error: 'must be a time such as "2026-01-31T09:00:00Z"' })
      .optional()
      .describe("What the clock shows when the step starts."),
    env: envSchema.optional().describe("Variables that differ from those at the top of the file."),
    policy: z.enum(policySchema.options).describe("The policy that the call must get."),
    status: z
      .enum(["ok", "failed", "held", "denied", "proposed", "invalid-input"])
      .describe("How the call must end, as `plugwright try` reports it."),
    heldBack: z
      .array(z.string())
      .optional()
      .describe('What an installed package may try and do without, such as `start "uname"`. It is always refused.'),
    requests: z
      .array(requestSchema)
      .optional()
      .describe("The HTTP requests that the call must send, in any order. Their answers come in this order."),
    memoryWrites: z
      .array(z.strictObject(memoryFields))
      .optional()
      .describe(`What the call must leave in each key that it writes. ${FREE}`),
    result: z.unknown().optional().describe(`What the call must return. For an MCP tool, the server's answer. ${FREE}`),
    error: z.string().optional().describe(`The message with which the call must fail. ${FREE}`),
  })
  .refine(
    ({ agent, definition }) => (agent === undefined) !== (definition === undefined),
    'needs either "agent" or "definition", to say who makes the call',
  );
export type SavedStep = z.infer<typeof stepSchema>;

export const callsSchema = z.strictObject({
  $schema: z.string().optional().describe("The JSON Schema of this file."),
  version: z.int().min(1).max(CALLS_VERSION).describe("The version of this format."),
  env: envSchema.optional().describe("The variables that the code gets in a replay, in place of any `.env`."),
  memory: z
    .array(
      z.strictObject({
        ...memoryFields,
        agent: z
          .string()
          .optional()
          .describe("The agent whose memory, or whose team's, it is. Default: the first step's."),
      }),
    )
    .optional()
    .describe("What memory holds before the first step."),
  steps: z
    .array(stepSchema)
    .describe("The calls, in order. Each starts with the memory and the module state that those before it left."),
});
export type SavedCalls = z.infer<typeof callsSchema>;
