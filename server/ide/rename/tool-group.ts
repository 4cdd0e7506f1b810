import { uniqueBy } from "../../base/collections";
import { locationKey } from "../../base/location";
import { quote } from "../../base/wording";
import { actionNamed } from "../../model/team/actions";
import { toolsOf } from "../../model/team/catalog";
import type { Project } from "../../model/team/project";
import { toolNameFault } from "../../model/access/tool-name";
import type { Agent } from "../../model/team/team";
import { LONGEST_CALL_NAME, ORG_WRITE_FLAG, pluginCall, runtimeToolFor } from "../../platform/ravel";
import type { Grant } from "../../readers/tools-json";
import { shortPath } from "../markdown";
import {
  actionsOfTool,
  callsBackedBy,
  type Declared,
  declaredIn,
  grantsOfTool,
  toolsNamed,
  toolsOfAction,
} from "../names/tools";
import { Refusal } from "./renaming";

/** The tools and actions that must keep one name, and the grants of those tools. */
export interface Group {
  readonly name: string;
  readonly tools: readonly Declared[];
  readonly actions: readonly Declared[];
  readonly grants: readonly { readonly agent: Agent; readonly grant: Grant }[];
}

/** A tool brings its action, an action its tools, and a spelling in a shared module everything else that it names. */
export function groupAround(project: Project, start: Declared): Group {
  const name = start.item.name.value;
  const all = (key: "tools" | "actions"): Declared[] =>
    project.plugins.flatMap((plugin) => declaredIn(plugin, key, name));
  const [tools, actions] = [all("tools"), all("actions")];
  const spellingOf = ({ item }: Declared): string => locationKey(item.spelling ?? item.name.at);
  const reached = new Set([start.item]);
  // A set's iterator also visits what is added on the way.
  for (const item of reached) {
    const [tool, action] = [tools, actions].map((some) => some.find((each) => each.item === item));
    const spelling = spellingOf({ ...start, item });
    const linked = [
      ...(tool ? actionsOfTool(tool.plugin, name) : []),
      ...(action ? toolsOfAction(action.plugin, name) : []),
      ...[...tools, ...actions].filter((other) => spellingOf(other) === spelling),
    ];
    for (const other of linked) reached.add(other.item);
  }
  const isReached = ({ item }: Declared): boolean => reached.has(item);
  const grants = tools.filter(isReached).flatMap(({ plugin }) => grantsOfTool(plugin, name));
  return {
    name,
    tools: tools.filter(isReached),
    actions: actions.filter(isReached),
    grants: uniqueBy(grants, ({ grant }) => grant),
  };
}

/** The name of a built-in or a server's tool is not ours to change, so its action must keep it. */
export function requireNoOtherUse({ name, actions }: Group): void {
  const other = actions.flatMap(({ plugin }) => callsBackedBy(plugin, name)).find(({ family }) => family !== "plugin");
  if (other)
    throw new Refusal(
      `The action ${quote(name)} carries out approved calls to ${quote(other.call)}, so it must keep its name.`,
    );
}

/** An action whose name only a run would reveal would keep the old one, and approval would run nothing. */
export function requireKnownAction({ name, grants }: Group): void {
  const gated = grants.find(({ grant }) => grant.policy === "ask");
  const backing = gated && actionNamed(gated.agent.team, name);
  if (backing?.kind === "unknown" || (backing?.kind === "plugin" && !backing.action))
    throw new Refusal(
      `The action for ${quote(name)} could not be found for certain, because the code computes the names of some actions. Rename the tool by hand.`,
    );
}

export function requireValid(name: string): void {
  if (toolNameFault(name) === undefined) return;
  const most = LONGEST_CALL_NAME - pluginCall("").length;
  throw new Refusal(
    `A tool's name must have 1 to ${most} letters, digits, "_" or "-". It cannot start with "_" or contain "__".`,
  );
}

/** A tool with no action may take the name of an action with no tool, and the other way round: that mends a typo. */
export function requireFree({ tools, actions, grants }: Group, name: string): void {
  const refuse = (holder: string): never => {
    throw new Refusal(`The name ${quote(name)} is taken by ${holder}.`);
  };
  if (tools.length > 0 && (runtimeToolFor(name) ?? name === ORG_WRITE_FLAG)) refuse("one of Ravel's own tools");
  for (const { plugin } of tools) if (toolsOf(plugin).byName.has(name)) refuse(`a tool in ${shortPath(plugin.path)}`);
  for (const { plugin } of [...actions, ...tools]) {
    const backing = actionNamed(plugin.team, name);
    if (backing.kind === "office") refuse("one of Ravel's own actions");
    if (backing.kind === "plugin" && (actions.length > 0 || toolsOfAction(backing.plugin, name).length > 0))
      refuse(`an action in ${shortPath(backing.plugin.path)}`);
  }
  const isGranted = new Set(grants.map(({ agent }) => agent));
  for (const agent of tools.flatMap(({ plugin }) => plugin.users)) {
    const grant = agent.config?.grants.find((other) => other.name.value === name);
    const other = toolsNamed(agent, name).find(({ server }) => server);
    if (grant && (other ?? isGranted.has(agent))) refuse(`a grant in ${shortPath(grant.name.at.path)}`);
    if (other && isGranted.has(agent)) refuse(`${quote(other.call)}, which the renamed grant would then cover`);
  }
}
