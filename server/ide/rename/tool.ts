import { uniqueBy } from "../../base/collections";
import { locationKey } from "../../base/location";
import { applyEdits, type Edit, insert } from "../../edits/change";
import { renameInDisabledFiles } from "../../edits/lifecycle/disabled-file";
import { setText } from "../../edits/text/data";
import { accessOf } from "../../model/access/access";
import { guardTargetsOf } from "../../model/access/guard-targets";
import { type GuardedTool, toolNames } from "../../model/access/guards";
import { toolsOf } from "../../model/team/catalog";
import { pluginProvider } from "../../model/contracts/providers";
import { stepsOf } from "../../model/calls/written-steps";
import type { Project } from "../../model/team/project";
import { Agent } from "../../model/team/team";
import { pluginCall } from "../../platform/ravel";
import type { DataNode } from "../../readers/data";
import type { Grant } from "../../readers/tools-json";
import { agentsOfApproval, type Declared, pluginToolsNamed } from "../names/tools";
import type { Query } from "../query";
import { guardEdits } from "./guards";
import { leftoverNotice } from "./leftovers";
import { computedName, type Renaming, requireReadable, requireSameCode, respellInCode } from "./renaming";
import {
  type Group,
  groupAround,
  requireFree,
  requireKnownAction,
  requireNoOtherUse,
  requireValid,
} from "./tool-group";

export function toolRenaming({ project, host }: Query, start: Declared): Renaming {
  const group = groupAround(project, start);
  const { name, tools, actions, grants } = group;
  const teams = [...new Set([...tools, ...actions].map(({ plugin }) => plugin.team))];
  const users = tools.flatMap(({ plugin }) => plugin.users);
  requireReadable(
    project,
    [...tools, ...actions].map(({ plugin }) => plugin.facts),
    name,
  );
  requireReadable(
    project,
    [
      ...users.map(({ config }) => config),
      ...project.savedCalls(),
      ...teams.flatMap(({ agents }) => agents.flatMap(({ processes }) => processes)),
    ],
    name,
  );
  const spellings = [...tools, ...actions].map(({ plugin, item }) => {
    if (!item.spelling) throw computedName(name, item.name.at);
    return { plugin, at: item.spelling };
  });
  requireNoOtherUse(group);
  requireKnownAction(group);
  const approvals = teams.flatMap((team) => team.agents.flatMap((holder) => approvalsOf(group, holder)));

  const inCode = (newName: string): Edit[] =>
    uniqueBy(spellings, ({ at }) => locationKey(at)).flatMap(({ plugin, at }) => respellInCode(plugin, at, newName));
  const inData = (newName: string): Edit[] => {
    const follow = (node: DataNode<string>): Edit[] =>
      setText(project.sources, node.at, node.value === pluginCall(name) ? pluginCall(newName) : newName) ?? [];
    return [
      ...grants.flatMap(({ agent, grant }) =>
        coversServerTool(agent, grant) ? twin(project, grant, follow(grant.name)) : follow(grant.name),
      ),
      ...[...approvals, ...savedCallsOf(project, group)].flatMap(follow),
      ...uniqueBy(tools, ({ plugin }) => plugin.path).flatMap(({ plugin }) =>
        renameInDisabledFiles(pluginProvider(plugin), newName, name),
      ),
    ];
  };
  const plugins = [...new Set([...tools, ...actions].map(({ plugin }) => plugin))];

  return {
    name,
    notice: () => leftoverNotice(project, name, plugins, [...inCode("_"), ...inData("_")]),
    editsFor(newName) {
      requireValid(newName);
      requireFree(group, newName);
      requireSameCode(host, project, inCode(newName), [name, newName]);
      return [...inCode(newName), ...inData(newName), ...(tools.length > 0 ? inGuards(project, group, newName) : [])];
    },
  };
}

function inGuards(project: Project, { name, tools }: Group, newName: string): Edit[] {
  const guarded = (each: string): GuardedTool => ({ name: each, call: pluginCall(each) });
  const others = project.plugins.filter((plugin) => !tools.some((tool) => tool.plugin === plugin));
  return guardEdits(project, {
    tools: [[guarded(name), guarded(newName)]],
    respell: (entry) => (entry === name ? newName : entry === pluginCall(name) ? pluginCall(newName) : undefined),
    isShared:
      project.guards().length > 0 &&
      (others.some((plugin) => toolsOf(plugin).byName.has(name)) ||
        !guardTargetsOf(project).isComplete ||
        guardTargetsOf(project).tools.some((tool) => tool.call !== pluginCall(name) && toolNames(tool).includes(name))),
  });
}

function savedCallsOf(project: Project, { name, tools }: Group): DataNode<string>[] {
  return stepsOf(project).flatMap(({ caller, tool }) => {
    if (!(caller instanceof Agent) || !tool || ![name, pluginCall(name)].includes(tool.value)) return [];
    return tools.some(({ plugin }) => plugin === caller.plugin) ? tool : [];
  });
}

function coversServerTool(agent: Agent, grant: Grant): boolean {
  return accessOf(agent).tools.some((tool) => tool.server && tool.grant === grant);
}

/** A bare grant that also sets the policy of a server's tool stays for that tool, behind a renamed copy. */
function twin({ sources }: Project, { node }: Grant, renames: readonly Edit[]): Edit[] {
  const { path, start, end } = node.at;
  const text = sources.text(path)?.text ?? "";
  const before = text.slice(0, start);
  const gap = before.slice(before.trimEnd().length) || " ";
  return [insert(path, start, `${applyEdits(text.slice(0, end), renames).slice(start)},${gap}`)];
}

/** An entry follows only if every plugin tool that it may mean is renamed. */
function approvalsOf({ name, tools }: Group, holder: Agent): DataNode<string>[] {
  return holder.processes.flatMap((process) =>
    process.root
      .get("approvals")
      .texts()
      .filter(({ value }) => {
        if (value !== name && value !== pluginCall(name)) return false;
        const meant = agentsOfApproval(holder, process, value).map((agent) => pluginToolsNamed(agent, value)[0]?.item);
        return meant.length > 0 && meant.every((item) => tools.some((tool) => tool.item === item));
      }),
  );
}
