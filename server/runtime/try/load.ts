import type { DeclaredRoutes } from "../../../schemas/settings";
import { partsOf } from "../../analysis/requests/routes";
import type { Agent, Plugin } from "../../model/team/team";
import { agentVariables, valueIn, type Variables } from "../processes/environment";
import type { Loaded, Stop } from "../host/protocol";
import { loadInto } from "../plugin/load";
import type { PluginProcess } from "../plugin/plugin-process";
import type { CallContext } from "./context";

/** A plugin's process, ready for one call. With `stop`, the guard stopped the plugin while it loaded. */
export type Prepared = { readonly process: PluginProcess } & (Loaded | { readonly stop: Stop });

/** Loads the plugin, or goes on with its modules as earlier calls left them. */
export async function prepare(
  plugin: Plugin,
  agent: Agent,
  name: string,
  { processes, conditions, options }: CallContext,
  waitsForDebugger = false,
): Promise<Prepared> {
  const variables = conditions.recording?.env ?? agentVariables(agent);
  let process = await processes.of(plugin);
  // A debugger is to see the modules load, unless their state matters.
  const earlier = processes.modules.get(process);
  if (waitsForDebugger && earlier && !earlier.hasBeenCalled) process = await processes.start(plugin);
  const modules = processes.modules.get(process);
  const keepsModules =
    modules !== undefined && Object.entries(modules.loadedWith).every(([key, value]) => variables[key] === value);
  const scratch = await processes.scratchOf(plugin.team);
  const routes = withValues(agent.team.project.settings?.routes ?? {}, variables);
  if (!keepsModules) processes.modules.delete(process);

  const request = { onlyTool: name, conditions: { ...conditions, routes, scratch }, keepsModules, waitsForDebugger };
  const loaded = await loadInto(process, plugin, agent, request, options);
  if (!keepsModules && !("stop" in loaded)) {
    const read = process.events.flatMap((each) => (each.event === "env" ? each.name : []));
    const loadedWith = Object.fromEntries(read.map((key) => [key, variables[key]]));
    processes.modules.set(process, { loadedWith, hasBeenCalled: false });
  }
  return { process, ...loaded };
}

/** Where the code takes an address from a variable, a route names it as `${NAME}`. */
function withValues(routes: DeclaredRoutes, variables: Variables): DeclaredRoutes {
  const expanded = (route: string): string =>
    route.replace(/\$\{(\w+)\}/g, (written, name: string) => {
      const value = valueIn(variables, name);
      if (!value || value.includes("*")) return written;
      const { host, path } = partsOf(value);
      return value.includes("://") ? host + path : value;
    });
  return Object.fromEntries(Object.entries(routes).map(([route, effect]) => [expanded(route), effect]));
}
