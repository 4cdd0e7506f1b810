/** All that a guard could name in a project and in those below it, whether or not an agent has it yet. */
import { flatMap, uniqueBy } from "../../base/collections";
import { memoByObject } from "../../base/memo";
import { isWithin } from "../../base/paths";
import { RUNTIME_TOOLS } from "../../platform/ravel";
import type { DefinitionDocument } from "../../readers/definition";
import { asGuarded } from "../definitions/guards";
import { toolsOfDefinition } from "../definitions/tools";
import { toolsOf } from "../team/catalog";
import type { Project } from "../team/project";
import type { Agent } from "../team/team";
import { accessOf, inProcessTools } from "./access";
import type { GuardedTool } from "./guards";
import { safetyClassOf } from "./safety-class";

export interface GuardTargets {
  readonly agents: readonly Agent[];
  readonly definitions: readonly DefinitionDocument[];
  readonly tools: readonly GuardedTool[];
  /** False when a server that is not synced, or a file that was not read whole, may hold more tools. */
  readonly isComplete: boolean;
}

/** Those with anything below its root, itself included. */
export function projectsBelow(project: Project): Project[] {
  return project
    .neighbours()
    .filter(
      ({ root, innerSettingsFolders }) => isWithin(project.root, root) || innerSettingsFolders.includes(project.root),
    );
}

export const guardTargetsOf = memoByObject((project: Project): GuardTargets => {
  const projects = projectsBelow(project);
  const agents = projects.flatMap(({ teams }) => flatMap(teams, (team) => team.agents));
  const plugins = projects.flatMap((each) => each.plugins);
  const definitions = projects.flatMap((each) => each.definitions());
  const given = projects.flatMap((each) =>
    each.definitions().map((definition) => ({ definition, ...toolsOfDefinition(each, definition) })),
  );
  const tools: GuardedTool[] = [
    ...plugins.flatMap((plugin) =>
      [...toolsOf(plugin).byName.keys()].flatMap((name) => inProcessTools(plugin.owner, name)),
    ),
    ...flatMap(agents, (agent) => accessOf(agent).tools.filter(({ family }) => family === "mcp")),
    ...given.flatMap(({ definition, tools: some }) => some.map((tool) => asGuarded(definition, tool))),
    ...agents.slice(0, 1).flatMap((agent) => RUNTIME_TOOLS.flatMap(({ name }) => inProcessTools(agent, name))),
  ];
  return {
    agents,
    definitions,
    tools: uniqueBy(tools, (tool) => `${tool.call} ${safetyClassOf(tool).class}`),
    isComplete:
      plugins.every((plugin) => toolsOf(plugin).isComplete) &&
      given.every(({ definition, unlisted }) => !definition.isBroken && !unlisted) &&
      agents.every(
        (agent) => agent.config?.isComplete !== false && accessOf(agent).servers.every(({ isSynced }) => isSynced),
      ),
  };
});
