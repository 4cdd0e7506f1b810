import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import {
  objectFromShape,
  safeParseAsync,
  type ZodRawShapeCompat,
} from "@modelcontextprotocol/sdk/server/zod-compat.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import type { ToolContract } from "../../../schemas/lock";
import { compareText, isRecord } from "../../base/collections";
import { quote } from "../../base/wording";
import { pick } from "../environment";
import { FOREVER_MS } from "../run";
import { realNow } from "./clock";
import { failureOf } from "./failure";
import { MemoryStore } from "./memory";
import { modelSchemaOf } from "./model-schema";
import { isZodType, type LoadedPlugin, type PluginTool } from "./plugin-shape";
import type { CallOutcome, Failure, HostCall, Loaded } from "./protocol";
import { json } from "./ravel-stand-in";
import type { Watch } from "./watch";

type Answer = Pick<CallOutcome, "result"> & Partial<Failure>;

/** Serves a plugin's tools through a real MCP server, as Ravel does, and lists them. */
export async function contractsOf(plugin: LoadedPlugin): Promise<Omit<Loaded, "warnings">> {
  const { tools = [], actions = [] } = plugin;
  const listed =
    tools.length > 0 ? (await (await clientFor(tools, () => Promise.resolve(json(null)))).listTools()).tools : [];
  const safety = new Map(tools.map((tool) => [tool.name, mergedSafety(plugin, tool)]));
  const writtenContract = {
    tools: listed
      .map((tool): ToolContract => ({ ...tool, safety: safety.get(tool.name) }))
      .sort((a, b) => compareText(a.name, b.name)),
    actions: namesIn(actions.map(({ name }) => name)),
    env: namesIn(plugin.env),
    dependencies: namesIn(plugin.dependencies),
  };
  const forModel = new Map(tools.map(({ name, schema }) => [name, modelSchemaOf(schema)]));
  const contract = {
    ...writtenContract,
    tools: writtenContract.tools.map((tool) => ({ ...tool, inputSchema: forModel.get(tool.name) ?? tool.inputSchema })),
  };
  return { contract, writtenContract };
}

/** Under Ravel only the tool's own zod schema judges an input, so coercions count and extra keys are dropped. */
export async function faultsOf(tool: PluginTool | undefined, input: unknown): Promise<string[]> {
  if (!tool?.schema || isZodType(tool.schema)) return [];
  const parsed = await safeParseAsync(objectFromShape(tool.schema as ZodRawShapeCompat), input);
  if (parsed.success) return [];
  const { issues } = parsed.error as { issues: { path: PropertyKey[]; message: string }[] };
  return issues.map(({ path, message }) => `${quote(path.join("."))}: ${message}`);
}

async function clientFor(
  tools: readonly PluginTool[],
  handle: (tool: PluginTool, input: unknown) => Promise<CallToolResult>,
): Promise<Client> {
  const identity = { name: "plugin", version: "1.0.0" };
  const [server, client] = [new McpServer(identity), new Client(identity)];
  for (const tool of tools) {
    const inputSchema = (tool.schema ?? {}) as ZodRawShapeCompat;
    server.registerTool(tool.name, { description: tool.description, inputSchema }, (input) => handle(tool, input));
  }
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([server.connect(far), client.connect(near)]);
  return client;
}

function mergedSafety({ safety: general }: LoadedPlugin, { safety: own }: PluginTool): unknown {
  const policies = [general?.approvalPolicy, own?.approvalPolicy].filter(isRecord);
  const approvalPolicy = policies.length > 0 ? { ...policies[0], ...policies[1] } : undefined;
  return (general ?? own) && { ...general, ...own, approvalPolicy };
}

function namesIn(value: unknown): string[] {
  return Array.isArray(value) ? [...new Set(value.filter((item) => typeof item === "string"))].sort() : [];
}

export async function callIn(plugin: LoadedPlugin, call: HostCall, watch: Watch): Promise<CallOutcome> {
  const { nodeId, managerNodeId, cwd } = call;
  const memory = MemoryStore.holding(call.memory);
  const context = { memory, nodeId, managerNodeId, cwd, teamScope: { kind: "team", managerNodeId } };
  memory.onWrite = (write) => watch.report({ event: "memory", write });
  watch.workFolder = cwd;
  const started = realNow();
  const answering = watch.run(() => (call.role === "tool" ? callTool : callAction)(plugin, call, context));
  // The call ends where it is stopped, whether the code then catches the error, tries again or waits.
  const answer = await Promise.race([watch.stopped, answering.catch(failureOf)]);
  const durationMs = Math.round(realNow() - started);
  await watch.settled();
  return { ...answer, ...watch.stop, durationMs, memory: MemoryStore.contentsOf(memory) };
}

/** The server applies the tool's schema, with its defaults and transforms. */
async function callTool(plugin: LoadedPlugin, { name, input, variables }: HostCall, context: object): Promise<Answer> {
  const env = pick(variables, namesIn(plugin.env));
  let failure: Failure | undefined;
  const client = await clientFor(plugin.tools ?? [], async (tool, parsed) => {
    try {
      const value = await tool.handler(parsed, { ...context, env });
      if (value === undefined)
        throw new Error("The handler returned nothing, so the model gets an error after the work is done.");
      return isRecord(value) && Array.isArray(value.content) ? (value as CallToolResult) : json(value);
    } catch (error) {
      failure = failureOf(error);
      throw error;
    }
  });
  const result = await client.callTool({ name, arguments: input as Record<string, unknown> }, undefined, {
    timeout: FOREVER_MS,
  });
  return failure ?? { result };
}

/** An action gets the input raw, and no `env`. */
async function callAction({ actions }: LoadedPlugin, { name, input }: HostCall, context: object): Promise<Answer> {
  const action = actions?.find((each) => each.name === name);
  if (!action) return { error: `No action is named ${quote(name)}, so the approved proposal fails.` };
  const result = await action.handler(input, context);
  if (!isRecord(result) || !("ok" in result)) {
    return { result, error: 'The action ran but returned no "ok", so Ravel counts the proposal as failed.' };
  }
  const reason = typeof result.error === "string" ? result.error : "The action returned ok: false.";
  return result.ok ? { result } : { result, error: reason };
}
