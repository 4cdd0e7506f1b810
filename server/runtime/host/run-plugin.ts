import { setImmediate } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { ZodRawShapeCompat } from "@modelcontextprotocol/sdk/server/zod-compat.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import type { ToolContract } from "../../../schemas/lock";
import { compareText, isRecord } from "../../base/collections";
import { quote } from "../../base/wording";
import { pick } from "../environment";
import { FOREVER_MS } from "../run";
import { failureOf } from "./failure";
import { MemoryStore } from "./memory";
import { watchRequests } from "./requests";
import { type LoadedPlugin, pluginFrom, type PluginTool } from "./plugin-shape";
import type { CallOutcome, Failure, HostCall, HostRequest, Loaded } from "./protocol";
import { json } from "./ravel-stand-in";

type Answer = Pick<CallOutcome, "result" | "isInputRefused"> & Partial<Failure>;

/** Serves a plugin's tools through a real MCP server, as Ravel does, lists them, and makes the call if there is one. */
export async function runPlugin(exported: unknown, request: HostRequest): Promise<Loaded> {
  const { plugin, warnings } = pluginFrom(exported, request);
  const { call } = request;
  const { tools = [], actions = [] } = plugin;
  const listed =
    tools.length > 0 ? (await (await clientFor(tools, () => Promise.resolve(json(null)))).listTools()).tools : [];
  const safety = new Map(tools.map((tool) => [tool.name, mergedSafety(plugin, tool)]));
  const contract = {
    tools: listed
      .map((tool): ToolContract => ({ ...tool, safety: safety.get(tool.name) }))
      .sort((a, b) => compareText(a.name, b.name)),
    actions: namesIn(actions.map(({ name }) => name)),
    env: namesIn(plugin.env),
    dependencies: namesIn(plugin.dependencies),
  };
  return { contract, warnings, outcome: call && (await observedCall(plugin, call)) };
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

async function observedCall(plugin: LoadedPlugin, call: HostCall): Promise<CallOutcome> {
  const { nodeId, managerNodeId, cwd } = call;
  const memory = new MemoryStore();
  const context = { memory, nodeId, managerNodeId, cwd, teamScope: { kind: "team", managerNodeId } };
  const requests = watchRequests(call.allowWrites);
  process.chdir(cwd);
  const started = performance.now();
  const answering = (call.role === "tool" ? callTool : callAction)(plugin, call, context).catch(failureOf);
  const holding = requests.held.then((held) => ({ held }));
  // The call ends at a held request, whether the code then catches the error, tries again or waits.
  const answer = await Promise.race([holding, answering]);
  const durationMs = Math.round(performance.now() - started);
  // A request that the code did not await may be only just starting.
  const late = "held" in answer ? {} : await Promise.race([holding, setImmediate({})]);
  return { ...answer, ...late, durationMs, observed: { memoryWrites: memory.writes, requests: requests.sent } };
}

/** The server applies the tool's schema, with its defaults and transforms. */
async function callTool(plugin: LoadedPlugin, { name, input, variables }: HostCall, context: object): Promise<Answer> {
  const env = pick(variables, namesIn(plugin.env));
  let failure: Failure | undefined;
  let isInputRefused = true;
  const client = await clientFor(plugin.tools ?? [], async (tool, parsed) => {
    isInputRefused = false;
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
  return failure ?? { result, isInputRefused };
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
