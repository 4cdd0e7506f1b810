/** What a step's caller can call, as far as that is known without a run. */
import type { Policy } from "../../../schemas/tools-json";
import { accessOf } from "../access/access";
import { lifecycleStateOf } from "../contracts/provider-status";
import { pluginProvider } from "../contracts/providers";
import { toolsOfDefinition } from "../definitions/tools";
import { toolsOf } from "../team/catalog";
import { Agent } from "../team/team";
import type { Caller } from "./callers";
import { candidatesFor } from "./candidates";
import { definitionRuling, toolWithAlias } from "./definition-ruling";

/** As a step names them. */
export function callableNames(caller: Caller): string[] {
  if (!(caller instanceof Agent))
    return toolsOfDefinition(caller.project, caller.definition).tools.map(({ name }) => name);
  const ofServers = accessOf(caller).tools.flatMap(({ server, call }) => (server ? call : []));
  return [...(caller.plugin ? toolsOf(caller.plugin).byName.keys() : []), ...ofServers];
}

/** `missing` when the caller is known to have no such tool, and undefined when only a run could tell. */
export function policyOfCall(caller: Caller, name: string): Policy | "missing" | undefined {
  if (!(caller instanceof Agent)) {
    const { project, definition } = caller;
    if (definition.isBroken) return undefined;
    const tool = toolWithAlias(definition, name);
    const { tools, unlisted } = toolsOfDefinition(project, definition);
    return unlisted || tools.some((each) => each.name === tool) ? definitionRuling(definition, tool).policy : "missing";
  }
  const { config, plugin } = caller;
  if (config?.isComplete === false || plugin?.facts.isBroken) return undefined;
  const [only, other] = candidatesFor(caller, name).filter(({ server, contract }) => !server?.isSynced || contract);
  if (only) return other ? undefined : only.policy;
  return plugin && !toolsOf(plugin).isComplete ? undefined : "missing";
}

/** Its whole plugin or server is disabled, which is meant to deny it for a while. */
export function isSwitchedOff(caller: Caller, name: string): boolean {
  const provider =
    caller instanceof Agent
      ? (candidatesFor(caller, name)[0]?.server?.provider ?? (caller.plugin && pluginProvider(caller.plugin)))
      : caller;
  return provider !== undefined && lifecycleStateOf(provider) !== "active";
}
