import { flatMap, groupBy } from "../../base/collections";
import { memoByObject } from "../../base/memo";
import { accessOf, type ToolAccess } from "./access";
import { bareName } from "../../platform/ravel";
import type { Plugin, Team } from "../team/team";

/** For each of a plugin's tools, the agents whose grants name it. */
export const usesOf = memoByObject((plugin: Plugin): ReadonlyMap<string, readonly ToolAccess[]> =>
  groupBy(
    flatMap(plugin.users, (agent) => accessOf(agent).tools.filter((tool) => tool.family === "plugin")),
    (tool) => tool.name,
  ),
);

/** False while one of its agents' `tools.json` may hide a grant. */
export function areUsesKnown(plugin: Plugin): boolean {
  return plugin.users.every((agent) => agent.config?.isComplete ?? true);
}

/** The tools, of any family and any agent, whose approval runs the action of this name. */
export function askedTools({ agents }: Team, action: string): ToolAccess[] {
  return flatMap(agents, (agent) =>
    accessOf(agent).tools.filter(({ policy, call }) => policy === "ask" && bareName(call) === action),
  );
}
