import type { SavedStep } from "../../../schemas/calls";
import type { Observations, SeenRequest, TryResult } from "../../../schemas/try";
import { textOrJson } from "../../base/exact-json";
import { secrecyByName } from "../../base/credential-names";
import { quote } from "../../base/wording";
import type { ToolAccess } from "../../model/access/tools";
import { type DefinitionProvider, pluginProvider, type ServerProvider } from "../../model/contracts/providers";
import { backingOf } from "../../model/team/actions";
import { actionsOf } from "../../model/team/catalog";
import { envEntry, SYSTEM_KEYS } from "../../model/team/env";
import type { Agent, Plugin } from "../../model/team/team";
import { bareName } from "../../platform/ravel";
import { agentVariables, pick, processVariables } from "../processes/environment";
import type { CallOutcome, HostCall, HostEvent, Stop } from "../host/protocol";
import { failureText, redactorFor, warningsIn } from "../plugin/load";
import { FOREVER_MS } from "../run";
import type { CallContext } from "./context";
import { prepare, type Prepared } from "./load";

export interface Called extends CallOutcome, Pick<TryResult, "httpStatus"> {
  readonly isAtLoad?: boolean;
  readonly observed?: Observations;
  readonly warnings?: readonly string[];
}

export interface Callee {
  readonly runs: NonNullable<TryResult["runs"]>;
  call(input: unknown): Promise<Called>;
}

/** The code that Ravel would run for this call, or why there is none to run. `loaded` has the tool's plugin loaded. */
export function calleeOf(tool: ToolAccess, context: CallContext, loaded?: Prepared): Callee | string {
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

async function callPlugin(
  plugin: Plugin,
  agent: Agent,
  call: Pick<HostCall, "role" | "name" | "input">,
  given: CallContext,
  loaded: Prepared | undefined,
): Promise<Called> {
  const isDebugged = given.options.onInspector !== undefined;
  const context = isDebugged ? { ...given, options: { ...given.options, timeoutMs: FOREVER_MS } } : given;
  const { options, processes, conditions, memory } = context;
  const prepared = loaded && !isDebugged ? loaded : await prepare(plugin, agent, call.name, context, isDebugged);
  if ("stop" in prepared) return stoppedAtLoad(prepared.stop);
  const { process, contract, warnings } = prepared;
  const declared = contract.env ?? [];
  const modules = processes.modules.get(process);
  if (modules) modules.hasBeenCalled = true;

  const variables = pick(conditions.recording?.env ?? agentVariables(agent), declared);
  const started = performance.now();
  const answer = await process.ask({ kind: "call", ...call, ...identityOf(agent), variables, memory }, options);
  const durationMs = Math.round(performance.now() - started);

  const available = {
    ...(conditions.recording?.env ?? processVariables(agent.team)),
    ...(call.role === "tool" && variables),
  };
  const read = process.events.flatMap((each) =>
    each.event === "env" && each.name in available && (declared.includes(each.name) || isOfProject(each, plugin, agent))
      ? each.name
      : [],
  );
  const env = pick(available, read);
  const seen = {
    observed: { ...observationsIn(process.events), env },
    warnings: [...warnings, ...warningsIn(process.events)],
  };
  if ("reply" in answer) return { ...answer.reply, ...seen };
  const isCancelled = options.signal?.aborted || process.wasLeftByDebugger || undefined;
  const failure = options.signal?.aborted ? { error: "Cancelled." } : answer.failure;
  const error = failureText(failure, process, redactorFor(plugin, agent));
  return { ...failure, ...seen, error, isCancelled, isInterrupted: true, durationMs };
}

/** The outcome of a call whose plugin was stopped by the guard while it loaded. */
export function stoppedAtLoad(stop: Stop): Called {
  return {
    ...stop,
    isAtLoad: true,
    error: "The plugin was stopped while it loaded, so the tool did not run.",
    durationMs: 0,
  };
}

export function identityOf(agent: Agent): Pick<HostCall, "nodeId" | "managerNodeId"> {
  const manager = agent.children.length > 0 ? agent : (agent.parent ?? agent);
  return { nodeId: agent.id, managerNodeId: manager.id };
}

/** Node and packages read much of the machine's environment, which has no place in a report. */
function isOfProject(
  { name: variable, isCopied }: { name: string; isCopied: boolean },
  { facts, team }: Plugin,
  agent: Agent,
): boolean {
  if (SYSTEM_KEYS.has(variable) || !/^[a-z]\w+$/i.test(variable)) return false;
  const word = new RegExp(`\\b${variable}\\b`);
  return (
    envEntry(agent, variable) !== undefined ||
    (!isCopied && secrecyByName(variable) === "secret") ||
    facts.modules.some((path) => word.test(team.project.sources.text(path)?.text ?? ""))
  );
}

function observationsIn(events: readonly HostEvent[]): Omit<Observations, "env"> {
  const requests = new Map<number, SeenRequest>();
  let answers = 0;
  for (const each of events) {
    if (each.event !== "request") continue;
    const { status, failure } = each.request;
    const order = (status ?? failure) === undefined ? {} : { answerOrder: answers++ };
    requests.set(each.id, { ...requests.get(each.id), ...each.request, ...order } as SeenRequest);
  }
  const heldBack = events.flatMap((each) => (each.event === "held-back" ? each.attempt : []));
  return {
    memoryWrites: events.flatMap((each) => (each.event === "memory" ? each.write : [])),
    requests: [...requests.values()],
    otherEffects: events.flatMap((each) => (each.event === "effect" ? each.effect : [])),
    heldBack: heldBack.length > 0 ? heldBack : undefined,
  };
}

export function onServer(provider: ServerProvider | DefinitionProvider, name: string, context: CallContext): Callee {
  const { options, step } = context;
  return {
    runs: { kind: "server", provider: provider.id },
    call: async (input) => {
      // The MCP client is slow to load.
      return step ? savedAnswer(step) : (await import("./server-call")).callServer(provider, name, input, options);
    },
  };
}

/** In a replay, the saved answer stands in for the server. */
export function wasAnswered(step: SavedStep | undefined): boolean {
  return step?.status === "ok" || step?.status === "failed";
}

function savedAnswer(step: SavedStep): Called {
  const { status, result, error } = step;
  const answer = result === undefined ? error : result;
  if (answer === undefined || !wasAnswered(step)) {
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
