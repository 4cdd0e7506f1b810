import { list, quote } from "../../base/wording";
import { contractChanges } from "../../model/contracts/contract-diff";
import { isModulePackage, nearestPackage, runtimeAge } from "../../model/team/runtime";
import type { Agent, Plugin } from "../../model/team/team";
import { portable, refuseDeepTool } from "../providers/contract";
import { processVariables } from "../processes/environment";
import type { Failure, HostEvent, HostLoad, HostReplies, Loaded } from "../host/protocol";
import { nodeFor } from "./node";
import { PluginProcess } from "./plugin-process";
import { Redactor } from "../masking/redactor";
import { ProviderError, type RunOptions } from "../run";
import { secretsAround } from "../masking/known-secrets";

const LONGEST_ERROR = 1_500;

/** Loads a plugin in a child process as Ravel would, and lists its tools. */
export async function loadPlugin(plugin: Plugin, options: RunOptions): Promise<Loaded> {
  const { team, owner } = plugin;
  const process = new PluginProcess(await nodeFor(team.folder, options), plugin, processVariables(team));
  // With no guard, nothing stops the load.
  const loaded = (await loadInto(process, plugin, owner, {}, options).finally(() => process.end())) as Loaded;
  return { ...loaded, warnings: [...loaded.warnings, ...process.printed(redactorFor(plugin, owner))] };
}

/** As `loadPlugin`, in a process that stays for what comes next. */
export async function loadInto(
  process: PluginProcess,
  plugin: Plugin,
  caller: Agent,
  more: Pick<HostLoad, "onlyTool" | "conditions" | "keepsModules" | "waitsForDebugger">,
  options: RunOptions,
): Promise<HostReplies["load"]> {
  const { team } = plugin;
  const packageJson = nearestPackage(team.project.sources, plugin.owner.folder);
  if (!packageJson)
    throw new ProviderError('Ravel skips this plugin: it is in no package. Add a package.json with "type": "module".');
  if (!isModulePackage(packageJson)) {
    throw new ProviderError('Ravel skips this plugin: the nearest package.json lacks "type": "module".');
  }
  const request: HostLoad = { kind: "load", refusesWebsiteForms: runtimeAge(team) === "known", ...more };
  const answer = await process.ask(request, options);
  options.signal?.throwIfAborted();
  const redactor = redactorFor(plugin, caller);
  if ("failure" in answer)
    throw new ProviderError(failureText(answer.failure, process, redactor), answer.failure.location);

  const { reply } = answer;
  if ("stop" in reply) return reply;
  reply.contract.tools.forEach(refuseDeepTool);
  const contract = portable(redactor.contract(reply.contract), team.project.root);
  return {
    contract,
    warnings: [
      ...redactor.data(reply.warnings),
      ...redactor.data(warningsIn(process.events)),
      ...redactor.warnings(),
      ...unseenByModel(reply),
    ],
    writtenContract: portable(redactor.contract(reply.writtenContract), team.project.root),
  };
}

export function warningsIn(events: readonly HostEvent[]): string[] {
  return [...new Set(events.flatMap((each) => (each.event === "warning" ? each.text : [])))];
}

function declaredVariables(plugin: Plugin): string[] {
  return plugin.facts.env.items.map(({ value }) => value);
}

export function redactorFor(plugin: Plugin, caller: Agent): Redactor {
  return new Redactor(secretsAround(caller, declaredVariables(plugin)));
}

/** For a failure that ended the process, whose last output may hold the cause. */
export function failureText({ error }: Failure, process: PluginProcess, redactor: Redactor): string {
  return [redactor.message(error).slice(0, LONGEST_ERROR), ...process.printed(redactor)].join("\n");
}

function unseenByModel({ contract, writtenContract }: Loaded): string[] {
  const tools = new Set(contractChanges(writtenContract, contract).flatMap(({ tool }) => tool ?? []));
  if (tools.size === 0) return [];
  return [
    `With zod 4, Ravel does not give the model the parameter descriptions and bounds of ${list([...tools].map(quote))}. To keep them, import zod from "zod/v3".`,
  ];
}
