import { didYouMean, nearMiss, quote } from "../../base/wording";
import { changeText } from "../../edits/fixes/values";
import { accessOf } from "../../model/access/access";
import { guardTargetsOf } from "../../model/access/guard-targets";
import { agentNames, guardCovers, toolNames } from "../../model/access/guards";
import { withProvenClass } from "../../model/access/proven-class";
import type { Project } from "../../model/team/project";
import type { Agent } from "../../model/team/team";
import type { Guard } from "../../readers/guards";
import { jsonFile } from "../support/examples";
import type { Report, Reports, Rule } from "../support/rule";

export const unusedGuard: Rule = {
  code: "unused-guard",
  severity: "warning",
  needsCode: true,
  summary: "A guard names a tool or an agent that the project does not have.",
  explanation:
    "A misspelt or renamed tool leaves the [guard](settings.md#guards) protecting nothing. A tool counts even if no agent is granted it. This is `info` when the guard names a class that no tool has yet, or when a server that is not synced may have the tool.",
  example: {
    bad: { "plugwright.json": jsonFile({ guards: [{ tools: ["bash"], atMost: "deny" }] }) },
    good: { "plugwright.json": jsonFile({ guards: [{ tools: ["Bash"], atMost: "deny" }] }) },
  },
  project: (project) =>
    [project.settings, ...project.innerSettings]
      .flatMap((settings) => settings?.guards ?? [])
      .flatMap((guard) => [...unknownTools(project, guard), ...unknownAgents(project, guard)]),
};

function unknownTools(project: Project, guard: Guard): Report[] {
  const { agents, tools, isComplete } = guardTargetsOf(project);
  const unmatched = guard.tools?.entries.filter((glob) => !tools.some((tool) => glob.matches(toolNames(tool)))) ?? [];
  const coversCodeOf = (agent: Agent): boolean =>
    accessOf(agent).tools.some((tool) => guardCovers(guard, withProvenClass(tool)));
  if (unmatched.length === 0 && !tools.some((tool) => guardCovers(guard, tool)) && !agents.some(coversCodeOf)) {
    const message = guard.class
      ? `No tool${guard.tools ? " of these names" : ""} is known to have the class "${guard.class.value}", so this guard limits nothing yet.`
      : 'The entries that start with "!" leave no tool for this guard to limit. Name the tools too, or add "*".';
    return [
      { at: (guard.class ?? guard.node.get("tools")).anchor, message, severity: guard.tools ? "warning" : "info" },
    ];
  }
  return unmatched.map(({ node }) => {
    const meant = nearMiss(node.value, new Set(tools.flatMap(toolNames)));
    const message = isComplete
      ? `No tool matches ${quote(node.value)}, so this entry has no effect.${didYouMean(meant) || " Correct it or remove it."}`
      : `No known tool matches ${quote(node.value)}, but not every tool is known.${didYouMean(meant) || " Run Sync to list the rest."}`;
    return {
      at: node.at,
      message,
      severity: isComplete ? "warning" : "info",
      fixes: () => changeText(project.sources, node.at, meant),
    };
  });
}

function* unknownAgents(project: Project, guard: Guard): Reports {
  const { except } = guard;
  if (except.entries.length === 0) return;
  const { agents, definitions } = guardTargetsOf(project);
  const names = [
    ...agents.flatMap((agent) => agentNames(agent, guard)),
    ...definitions.flatMap(({ id }) => id?.value ?? []),
  ];
  for (const { node } of except.entries.filter((glob) => !glob.matches(names))) {
    const meant = nearMiss(node.value, names) ?? names.find((name) => name.endsWith(`/${node.value}`));
    const advice = didYouMean(meant) || " An agent's id is its folder's path in the team, or \".\" for the root.";
    yield {
      at: node.at,
      message: `No agent matches ${quote(node.value)}, so this exception has no effect.${advice}`,
      fixes: () => changeText(project.sources, node.at, meant),
    };
  }
}
