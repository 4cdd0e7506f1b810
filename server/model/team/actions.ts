import { getOrAdd, memo, memoByKey, memoByObject, sameItems } from "../../base/memo";
import { bareName, OFFICE_ACTIONS } from "../../platform/ravel";
import type { ActionFacts } from "../../readers/facts/code";
import type { ToolAccess } from "../access/access";
import { actionsOf } from "./catalog";
import type { Plugin, Team } from "./team";

/** What runs when a person approves a proposal. */
export type Backing =
  | { readonly kind: "office" | "none" | "unknown" }
  | { readonly kind: "plugin"; readonly plugin: Plugin; readonly action: ActionFacts | undefined };

export function backingOf(tool: ToolAccess): Backing {
  return actionNamed(tool.agent.team, bareName(tool.call));
}

/** Actions share one namespace: office actions first, then plugins in tree order. */
export function actionNamed(team: Team, name: string): Backing {
  if (OFFICE_ACTIONS.includes(name)) return { kind: "office" };
  const { ownerOf, isComplete } = tableOf(team);
  const plugin = ownerOf(name);
  if (plugin) return { kind: "plugin", plugin, action: actionsOf(plugin).byName.get(name) };
  return { kind: isComplete() ? "none" : "unknown" };
}

/** For each of a plugin's actions, the plugin whose action of that name runs. A name being typed leaves no memo behind. */
export const actionOwners = memoByObject((plugin: Plugin): readonly (Plugin | undefined)[] => {
  const owners = tableOf(plugin.team).owners();
  return plugin.facts.actions.items.map(({ name }) => owners.get(name.value));
}, sameItems);

interface ActionTable {
  readonly owners: () => ReadonlyMap<string, Plugin>;
  readonly ownerOf: (name: string) => Plugin | undefined;
  readonly isComplete: () => boolean;
}

/** Not a memo: the table reads no file, and each edit would have one more cached result to check for every agent. */
const tables = new WeakMap<Team, ActionTable>();

function tableOf(team: Team): ActionTable {
  return getOrAdd(tables, team, () => createTable(team));
}

/** One memo for each name, so that editing a plugin rechecks only the agents that use an action which changed. */
function createTable(team: Team): ActionTable {
  const owners = memo(
    () =>
      new Map(
        team.plugins
          .toReversed()
          .flatMap((plugin) => [...actionsOf(plugin).byName.keys()].map((name) => [name, plugin])),
      ),
    (before, after) => before.size === after.size && [...before].every(([name, plugin]) => after.get(name) === plugin),
  );
  return {
    owners,
    ownerOf: memoByKey((name) => owners().get(name)),
    isComplete: memo(() => team.plugins.every((plugin) => actionsOf(plugin).isComplete)),
  };
}
