/** All that a guard could name in a project, whether or not an agent has it yet. */
import { flatMap, uniqueBy } from "../../base/collections";
import { memoByObject } from "../../base/memo";
import { callName, RUNTIME_TOOLS } from "../../platform/ravel";
import { toolsOf } from "../team/catalog";
import type { Project } from "../team/project";
import type { Agent } from "../team/team";
import { accessOf, inProcessTools } from "./access";
import type { GuardedTool } from "./guards";
import { safetyClassOf } from "./safety-class";

export interface GuardTargets {
  readonly agents: readonly Agent[];
  readonly tools: readonly GuardedTool[];
  /** False when a server that is not synced, or a file that was not read whole, may hold more tools. */
  readonly isComplete: boolean;
}

export const guardTargetsOf = memoByObject((project: Project): GuardTargets => {
  const agents = flatMap(project.teams, (team) => team.agents);
  const definitions = project.definitions();
  const tools: GuardedTool[] = [
    ...project.plugins.flatMap((plugin) =>
      [...toolsOf(plugin).byName.keys()].flatMap((name) => inProcessTools(plugin.owner, name)),
    ),
    ...flatMap(agents, (agent) => accessOf(agent).tools.filter(({ family }) => family === "mcp")),
    ...definitions.flatMap(({ id, operations }) =>
      operations.map(({ name, safety }) => ({ name, call: callName(id?.value ?? "", name), safety })),
    ),
    ...agents.slice(0, 1).flatMap((agent) => RUNTIME_TOOLS.flatMap(({ name }) => inProcessTools(agent, name))),
  ];
  return {
    agents,
    tools: uniqueBy(tools, (tool) => `${tool.call} ${safetyClassOf(tool).class}`),
    isComplete:
      project.plugins.every((plugin) => toolsOf(plugin).isComplete) &&
      definitions.every(({ isBroken }) => !isBroken) &&
      agents.every(
        (agent) => agent.config?.isComplete !== false && accessOf(agent).servers.every(({ isSynced }) => isSynced),
      ),
  };
});
