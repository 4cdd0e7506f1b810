/** Which tools each agent may call, under which policy, and why; and which tools each definition gives. */
import type { AccessTable } from "../../schemas/access-table";
import { isWithin, parentOf } from "../base/paths";
import { agentAccess } from "../reports/access";
import type { Labels } from "../reports/access-cells";
import { accessTable } from "../reports/access-table";
import { type DefinitionAccess, definitionAccess } from "../reports/definition-access";
import { definitionTable } from "../reports/definition-table";
import type { Agent, Engine, Location } from ".";

export { safetyClassOf } from "../model/access/safety-class";
export type { CodeVerdict } from "../model/access/verdicts";
export { type DefinitionTool, type DefinitionTools, fieldOf } from "../model/definitions/tools";
export { type AgentAccess, agentAccess, type Decision } from "../reports/access";
export { accessMarkdown } from "../reports/access-markdown";
export { accessView } from "../reports/access-view";
export { type DefinitionAccess, isUngated } from "../reports/definition-access";

/** The agents in the paths that were asked for. A file other than a definition stands for the folder that it is in. */
export function agentsAskedAbout(engine: Engine): Agent[] {
  const folders = foldersAskedAbout(engine);
  return engine.agents().filter((agent) => folders.some((folder) => isWithin(folder, agent.folder)));
}

export function foldersAskedAbout(engine: Engine): string[] {
  const isDefinition = (path: string): boolean => engine.placeOf(path)?.role.kind === "definition";
  return engine.paths.map((path) => (engine.files.read(path) && !isDefinition(path) ? parentOf(path) : path));
}

export function* definitionsAskedAbout(engine: Engine): Generator<DefinitionAccess> {
  for (const project of engine.projects()) {
    for (const definition of project.definitions())
      if (engine.isAskedAbout(definition.path)) yield definitionAccess(project, definition);
  }
}

/** The agents' tables, then the definitions'. Each is made only when it is taken. */
export function* accessTables(engine: Engine, labels: Labels): Generator<AccessTable<Location>> {
  for (const agent of agentsAskedAbout(engine)) yield accessTable(agentAccess(agent), labels);
  for (const access of definitionsAskedAbout(engine)) yield definitionTable(access, labels);
}

/** How a table names paths and places. `shown` shortens a path as the front end's user would write it. */
export function accessLabels(engine: Engine, shown: (path: string) => string): Labels {
  return { path: shown, place: (at) => `${shown(at.path)}:${engine.rangeOf(at).start.line + 1}` };
}
