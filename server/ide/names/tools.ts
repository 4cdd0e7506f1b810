/** How the names of tools, actions, grants and approvals lead to each other. */
import { accessOf, type ToolAccess, outcomeOfGrant } from "../../model/access/access";
import { actionNamed } from "../../model/team/actions";
import { agentsMatching } from "../../model/team/process-owners";
import type { Agent, Plugin } from "../../model/team/team";
import { bareName, pluginCall, RUNTIME_SERVERS, runtimeToolFor } from "../../platform/ravel";
import type { DataDocument } from "../../readers/document";
import type { ActionFacts, ToolFacts } from "../../readers/facts/code";
import type { Grant } from "../../readers/tools-json";

export interface Declared<Item = ActionFacts> {
  readonly plugin: Plugin;
  readonly item: Item;
}

/** The tools of the agent's plugin that a name means, granted or not. It holds while a file is half typed. */
export function pluginToolsNamed(agent: Agent, name: string): Declared<ToolFacts>[] {
  const { plugin } = agent;
  const items = plugin?.facts.tools.items.filter((item) => namesPluginTool(agent, name, item.name.value)) ?? [];
  return plugin ? items.map((item) => ({ plugin, item })) : [];
}

function namesPluginTool(agent: Agent, name: string, tool: string): boolean {
  const call = pluginCall(tool);
  if (name === tool || name === bareName(call)) return true;
  // If the agent has an MCP server with the name of Ravel's plugin server, the full name may mean that server's tool.
  return name === call && !accessOf(agent).servers.some((server) => server.name === RUNTIME_SERVERS.plugin);
}

/** The tools of any family that the agent has under this name. A built-in answers to any letter case. */
export function toolsNamed(agent: Agent, name: string): ToolAccess[] {
  const builtin = runtimeToolFor(name)?.name;
  return accessOf(agent).tools.filter(
    (tool) => [tool.name, tool.call, bareName(tool.call)].includes(name) || tool.call === builtin,
  );
}

/** The tools that a grant matches, or was plainly meant to. */
export function toolsOfGrant(agent: Agent, grant: Grant): readonly ToolAccess[] {
  const outcome = outcomeOfGrant(agent, grant);
  if (outcome?.kind === "misspelt") return [outcome.tool];
  return outcome?.kind === "effective" ? outcome.tools : toolsNamed(agent, grant.name.value);
}

export function grantsOfTool(plugin: Plugin, tool: string): { agent: Agent; grant: Grant }[] {
  return plugin.users.flatMap((agent) =>
    (agent.config?.grants ?? [])
      .filter((grant) => namesPluginTool(agent, grant.name.value, tool))
      .map((grant) => ({ agent, grant })),
  );
}

/** The action that was written for a plugin's tool: the plugin's own, else another plugin's that the tool relies on. */
export function actionsOfTool(plugin: Plugin, tool: string): Declared[] {
  const own = declaredIn(plugin, "actions", tool);
  const backing = actionNamed(plugin.team, tool);
  if (own.length > 0 || backing.kind !== "plugin") return own;
  const isGated = grantsOfTool(plugin, tool).some(({ grant }) => grant.policy === "ask");
  const isForAnother = declaredIn(backing.plugin, "tools", tool).length > 0;
  return isGated || !isForAnother ? declaredIn(backing.plugin, "actions", tool) : [];
}

export function toolsOfAction(plugin: Plugin, action: string): Declared<ToolFacts>[] {
  return plugin.team.plugins.flatMap((other) => {
    const tools = declaredIn(other, "tools", action);
    return tools.length > 0 && actionsOfTool(other, action).some((found) => found.plugin === plugin) ? tools : [];
  });
}

/** The calls whose approval runs this plugin's action. */
export function callsBackedBy(plugin: Plugin, action: string): ToolAccess[] {
  const backing = actionNamed(plugin.team, action);
  if (backing.kind !== "plugin" || backing.plugin !== plugin) return [];
  return plugin.team.agents.flatMap((agent) =>
    accessOf(agent).tools.filter((tool) => tool.policy === "ask" && bareName(tool.call) === action),
  );
}

export function declaredIn<Key extends "tools" | "actions">(
  plugin: Plugin,
  key: Key,
  name: string,
): Declared<Plugin["facts"][Key]["items"][number]>[] {
  return plugin.facts[key].items.filter((item) => item.name.value === name).map((item) => ({ plugin, item }));
}

/** The agents that may work on a process: its owner and participants, and all below them. */
export function agentsOfProcess(holder: Agent, root: DataDocument["root"]): Agent[] {
  const names = [root.get("owner"), ...root.get("participants").items()].flatMap((node) => node.text() ?? []);
  const named = names.flatMap(({ value }) => agentsMatching(holder, value));
  return [...new Set((named.length > 0 ? named : [holder]).flatMap((agent) => agent.subtree()))];
}

/** The agents whose tool an entry of `approvals` means: the nearest to the process that have one of that name. */
export function agentsOfApproval(holder: Agent, { root }: DataDocument, name: string): Agent[] {
  const circles = [agentsOfProcess(holder, root), holder.subtree()];
  const candidates = [toolsNamed, pluginToolsNamed].flatMap((find) =>
    circles.map((agents) => agents.filter((agent) => find(agent, name).length > 0)),
  );
  return candidates.find((agents) => agents.length > 0) ?? [];
}
