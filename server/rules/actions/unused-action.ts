import { memoByObject } from "../../base/memo";
import { didYouMean, nearMiss, quote } from "../../base/wording";
import { renameAction } from "../../edits/fixes/actions";
import { accessOf } from "../../model/access/access";
import { toolsOf } from "../../model/team/catalog";
import type { Agent } from "../../model/team/team";
import { bareName, runtimeToolFor } from "../../platform/ravel";
import { actionSource, pluginSource, toolSource } from "../support/examples";
import type { Rule } from "../support/rule";

export const unusedAction: Rule = {
  code: "unused-action",
  severity: "warning",
  summary: "An action never runs, because no tool has its name.",
  explanation:
    "An action runs only when a person approves a call of the same name, so this one never does. It is not reported while some tools are unknown, such as those of a server that was never synced.",
  example: {
    bad: { "plugin.ts": pluginSource({ tools: [toolSource("refund")], actions: [actionSource("refnud")] }) },
    good: { "plugin.ts": pluginSource({ tools: [toolSource("refund")], actions: [actionSource("refund")] }) },
  },
  *plugin(plugin) {
    const own = toolsOf(plugin).byName;
    for (const action of plugin.facts.actions.items) {
      const { name } = action;
      if (own.has(name.value) || runtimeToolFor(name.value)?.family === "office") continue;
      const { agentsByPlugin } = plugin.team;
      if (agentsByPlugin.map(callableNames).some((names) => !names || names.has(name.value))) continue;
      const users = agentsByPlugin.find(([first]) => first?.plugin === plugin);
      const meant = nearMiss(name.value, (users && callableNames(users)) ?? []);
      const advice = didYouMean(meant) || " Give it a tool's name, or remove it.";
      yield {
        at: name.at,
        message: `This action never runs, because no tool or grant is named ${quote(name.value)}.${advice}`,
        fixes: () => renameAction(plugin, action, meant),
      };
    }
  },
};

/** Undefined while there may be more. */
const callableNames = memoByObject((agents: readonly Agent[]): ReadonlySet<string> | undefined => {
  const catalog = agents[0]?.plugin && toolsOf(agents[0].plugin);
  if (catalog?.isComplete === false || agents.some(mayProposeMore)) return undefined;
  const names = new Set(catalog?.byName.keys());
  for (const agent of agents) {
    for (const grant of agent.config?.grants ?? []) names.add(grant.name.value);
    for (const tool of accessOf(agent).tools) names.add(tool.call);
  }
  return new Set([...names, ...[...names].map(bareName)]);
});

function mayProposeMore(agent: Agent): boolean {
  const access = accessOf(agent);
  return (
    agent.config?.isComplete === false ||
    (access.defaultRuling.policy === "ask" && access.servers.some((server) => !server.isSynced))
  );
}
