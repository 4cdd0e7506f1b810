import { memoByObject } from "../base/memo";
import { didYouMean, nearMiss, quote } from "../base/wording";
import { renameAction } from "../edits/fixes/actions";
import { accessOf } from "../model/access";
import { toolsOf } from "../model/catalog";
import type { Agent, Team } from "../model/team";
import { bareName, runtimeToolFor } from "../platform/ravel";
import { actionSource, pluginSource, toolSource } from "./support/examples";
import type { Rule } from "./support/rule";

export const unusedAction: Rule = {
  code: "unused-action",
  severity: "warning",
  summary: "No tool or grant has the action's name.",
  explanation:
    "An action runs only when a person approves a call of the same name, so this one never does. It is not reported while a tool that only a run or a sync would reveal could have the name.",
  example: {
    bad: { "plugin.ts": pluginSource({ tools: [toolSource("refund")], actions: [actionSource("refnud")] }) },
    good: { "plugin.ts": pluginSource({ tools: [toolSource("refund")], actions: [actionSource("refund")] }) },
  },
  *plugin(plugin) {
    const own = toolsOf(plugin).byName;
    for (const action of plugin.facts.actions.items) {
      const { name } = action;
      if (own.has(name.value) || runtimeToolFor(name.value)?.family === "office") continue;
      const names = callableNames(plugin.team);
      if (!names || names.has(name.value)) continue;
      const meant = nearMiss(name.value, [...own.keys(), ...names]);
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
const callableNames = memoByObject(({ plugins, agents }: Team): ReadonlySet<string> | undefined => {
  const mayProposeMore = (agent: Agent): boolean => {
    const access = accessOf(agent);
    return (
      agent.config?.isComplete === false ||
      (access.rulingFor("").policy === "ask" && access.servers.some((server) => !server.isSynced))
    );
  };
  if (plugins.some((plugin) => !toolsOf(plugin).isComplete) || agents.some(mayProposeMore)) return undefined;
  const names = [
    ...plugins.flatMap((plugin) => [...toolsOf(plugin).byName.keys()]),
    ...agents.flatMap((agent) => agent.config?.grants.map((grant) => grant.name.value) ?? []),
    ...agents.flatMap((agent) => accessOf(agent).tools.map((tool) => tool.call)),
  ];
  return new Set([...names, ...names.map(bareName)]);
});
