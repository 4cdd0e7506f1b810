import { CallToolResultSchema } from "@modelcontextprotocol/sdk/types.js";
import type { SavedStep } from "../../../schemas/calls";
import type { Observations, SeenRequest, TryResult } from "../../../schemas/try";
import { textOrJson } from "../../base/exact-json";
import { secrecyByName } from "../../base/secrets";
import { messageOf, quote } from "../../base/wording";
import type { ToolAccess } from "../../model/access/tools";
import { type DefinitionProvider, pluginProvider, type ServerProvider } from "../../model/contracts/providers";
import { backingOf } from "../../model/team/actions";
import { actionsOf } from "../../model/team/catalog";
import { envEntry, SYSTEM_KEYS } from "../../model/team/env";
import type { Agent, Plugin } from "../../model/team/team";
import { bareName } from "../../platform/ravel";
import { agentVariables, pick, processVariables } from "../environment";
import type { CallOutcome, HostCall, HostEvent } from "../host/protocol";
import { connectionOf } from "../mcp/connection";
import { inSession, UNTIMED } from "../mcp/session";
import { failureText, loadInto, redactorFor } from "../plugin";
import type { PluginProcess } from "../plugin-process";
import { FOREVER_MS } from "../run";
import { inWorkFolder } from "../state-folder";
import type { CallContext } from "./context";

export interface Called extends CallOutcome {
  readonly observed?: Observations;
  readonly warnings?: readonly string[];
}

export interface Callee {
  readonly runs: NonNullable<TryResult["runs"]>;
  call(input: unknown): Promise<Called>;
}

/** The code that Ravel would run for this call, or why there is none to run. `loaded` has the tool's plugin loaded. */
export function calleeOf(tool: ToolAccess, context: CallContext, loaded?: LoadedProcess): Callee | string {
  const { agent, server, policy } = tool;
  if (policy === "auto" && server) return onServer(server.provider, tool.name, context);
  const inPlugin = (plugin: Plugin, role: HostCall["role"], name: string): Callee => ({
    runs: { kind: role === "tool" ? "handler" : "action", provider: pluginProvider(plugin).id },
    call: (input) =>
      callPlugin(plugin, agent, { role, name, input }, context, plugin === agent.plugin ? loaded : undefined),
  });
  if (policy === "auto" && agent.plugin) return inPlugin(agent.plugin, "tool", tool.name);

  const name = bareName(tool.call);
  const backing = backingOf(tool);
  if (backing.kind === "office")
    return `On approval Ravel runs its own office action ${quote(name)}, which cannot be tried here.`;
  // Where the action's name shows only in a run, the likeliest plugin is loaded to find out.
  const unsure = [agent.plugin ?? [], agent.team.plugins].flat().find((plugin) => !actionsOf(plugin).isComplete);
  const owner = backing.kind === "plugin" ? backing.plugin : unsure;
  return owner ? inPlugin(owner, "action", name) : `No action is named ${quote(name)}, so an approved proposal fails.`;
}

export interface LoadedProcess {
  readonly process: PluginProcess;
  /** The variables that the plugin declares. */
  readonly env: readonly string[];
}

async function callPlugin(
  plugin: Plugin,
  agent: Agent,
  call: Pick<HostCall, "role" | "name" | "input">,
  { options: given, processes, conditions, memory }: CallContext,
  loaded: LoadedProcess | undefined,
): Promise<Called> {
  const waitsForDebugger = given.onInspector !== undefined;
  const options = waitsForDebugger ? { ...given, timeoutMs: FOREVER_MS } : given;
  const process = waitsForDebugger ? processes.start(plugin) : (loaded?.process ?? processes.of(plugin));
  const load = { onlyTool: call.name, conditions, waitsForDebugger };
  const fresh = process === loaded?.process ? undefined : await loadInto(process, plugin, agent, load, options);
  const declared = fresh?.contract.env ?? loaded?.env ?? [];

  const variables = pick(conditions.recording?.env ?? agentVariables(agent), declared);
  const started = performance.now();
  const answer = await inWorkFolder(agent.team.folder, (cwd) =>
    process.ask({ kind: "call", ...call, ...identityOf(agent), variables, cwd, memory }, options),
  );
  const durationMs = Math.round(performance.now() - started);
  if (waitsForDebugger) await process.end();

  const names = process.events.flatMap((each) => (each.event === "env" ? each.name : []));
  const read = names.filter((name) => declared.includes(name) || isOfProject(name, plugin, agent));
  const env = { ...pick(processVariables(agent.team), read), ...(call.role === "tool" && variables) };
  const seen = { observed: { ...observationsIn(process.events), env }, warnings: fresh?.warnings };
  if ("reply" in answer) return { ...answer.reply, ...seen };
  const isCancelled = options.signal?.aborted || undefined;
  const failure = isCancelled ? { error: "Cancelled." } : answer.failure;
  const error = failureText(failure, process, redactorFor(plugin, agent));
  return { ...failure, ...seen, error, isCancelled, isInterrupted: true, durationMs };
}

export function identityOf(agent: Agent): Pick<HostCall, "nodeId" | "managerNodeId"> {
  const manager = agent.children.length > 0 ? agent : (agent.parent ?? agent);
  return { nodeId: agent.id, managerNodeId: manager.id };
}

/** Node and packages read much of the machine's environment, which has no place in a report. */
function isOfProject(variable: string, { facts, team }: Plugin, agent: Agent): boolean {
  if (SYSTEM_KEYS.has(variable) || !/^[a-z]\w+$/i.test(variable)) return false;
  const word = new RegExp(`\\b${variable}\\b`);
  return (
    envEntry(agent, variable) !== undefined ||
    secrecyByName(variable) === "secret" ||
    facts.modules.some((path) => word.test(team.project.sources.text(path)?.text ?? ""))
  );
}

function observationsIn(events: readonly HostEvent[]): Omit<Observations, "env"> {
  const requests = new Map<string, SeenRequest>();
  for (const each of events) {
    // An answer may come late, to a request of an earlier call.
    if (each.event === "request" && (requests.has(each.id) || each.request.method))
      requests.set(each.id, { ...requests.get(each.id), ...each.request } as SeenRequest);
  }
  return {
    memoryWrites: events.flatMap((each) => (each.event === "memory" ? each.write : [])),
    requests: [...requests.values()],
    otherEffects: events.flatMap((each) => (each.event === "effect" ? each.effect : [])),
  };
}

export function onServer(provider: ServerProvider | DefinitionProvider, name: string, context: CallContext): Callee {
  const { options, step } = context;
  return {
    runs: { kind: "server", provider: provider.id },
    call: async (input) => {
      if (step) return savedAnswer(step);
      let started: number | undefined;
      const durationMs = (): number => Math.round(performance.now() - (started ?? 0));
      return inSession(
        await connectionOf(provider, options),
        options,
        async ({ client, redactor }): Promise<Called> => {
          started = performance.now();
          const params = { name, arguments: input as Record<string, unknown> };
          const result = await client.request({ method: "tools/call", params }, CallToolResultSchema, UNTIMED);
          return { result: redactor.data(result), durationMs: durationMs() };
        },
      ).catch((error: unknown) => {
        if (started === undefined) throw error;
        const isCancelled = options.signal?.aborted || undefined;
        const cause = isCancelled ? "Cancelled." : messageOf(error);
        const text = `${cause}\nThe call was sent to the server, and may have taken effect.`;
        return { error: text, isCancelled, isInterrupted: true, durationMs: durationMs() };
      });
    },
  };
}

function savedAnswer({ status, result, error }: SavedStep): Called {
  const answer = result === undefined ? error : result;
  if (answer === undefined || (status !== "ok" && status !== "failed")) {
    const advice = "Save the call again with `plugwright try --save`.";
    return {
      error: `The call now reaches its server, and no answer is saved. ${advice}`,
      isInterrupted: true,
      durationMs: 0,
    };
  }
  return {
    result: { content: [{ type: "text", text: textOrJson(answer) }], isError: status === "failed" },
    durationMs: 0,
  };
}
