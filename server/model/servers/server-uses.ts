/** Who uses the tools of a server whose source is in the project. */
import { flatMap, groupBy } from "../../base/collections";
import { memoByObject } from "../../base/memo";
import { accessOf, type ToolAccess } from "../access/access";
import type { Agent } from "../team/team";
import { definitionsOfServer } from "./server-verdicts";
import { sourceOfServer, type SourceServer } from "./source-servers";

const agentsOf = memoByObject((server: SourceServer): Agent[] =>
  flatMap(server.project.teams, ({ agents }) =>
    agents.filter((agent) => agent.config?.servers.some((config) => sourceOfServer(agent, config) === server)),
  ),
);

/** By tool name, the tool as each agent has it. */
export const usesOfServer = memoByObject((server: SourceServer): ReadonlyMap<string, readonly ToolAccess[]> => {
  const tools = flatMap(agentsOf(server), (agent) =>
    accessOf(agent).tools.filter((tool) => tool.server?.source === server),
  );
  return groupBy(tools, ({ name }) => name);
});

/** Whether one of its files, or an agent or a definition that uses it, lies in the paths. */
export function isServerWithin(server: SourceServer, isWithin: (path: string) => boolean): boolean {
  return (
    server.facts.modules.some(isWithin) ||
    definitionsOfServer(server).some(({ path }) => isWithin(path)) ||
    agentsOf(server).some(({ config }) => config && isWithin(config.path))
  );
}
