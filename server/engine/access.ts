/** Which tools each agent may call, under which policy, and why. */
import { isWithin, parentOf } from "../base/paths";
import type { Labels } from "../reports/access-table";
import type { Agent, Engine } from ".";

export type { JudgedTool } from "../model/access/verdicts";
export { type AgentAccess, agentAccess, type Decision } from "../reports/access";
export { accessMarkdown } from "../reports/access-markdown";
export { accessTable } from "../reports/access-table";
export { accessView } from "../reports/access-view";

/** The agents in the paths that were asked for. A file stands for the folder that it is in. */
export function agentsAskedAbout(engine: Engine): Agent[] {
  const folders = engine.paths.map((path) => (engine.files.read(path) ? parentOf(path) : path));
  return engine.agents().filter((agent) => folders.some((folder) => isWithin(folder, agent.folder)));
}

/** How a table names agents and places. `shown` shortens a path as the front end's user would write it. */
export function accessLabels(engine: Engine, shown: (path: string) => string): Labels {
  return {
    agent: ({ folder }) => shown(folder),
    place: (at) => `${shown(at.path)}:${engine.rangeOf(at).start.line + 1}`,
  };
}
