/** Which tools each agent may call, under which policy, and why; and which tools each definition gives. */
import type { AccessTable } from "../../schemas/access-table";
import { isWithin, parentOf } from "../base/paths";
import { reachOf } from "../model/access/reach";
import { isServerWithin } from "../model/servers/server-uses";
import { type SourceServer, sourceServersOf } from "../model/servers/source-servers";
import { agentAccess } from "../reports/access";
import type { Labels } from "../reports/access-cells";
import { accessTable } from "../reports/access-table";
import { type DefinitionAccess, definitionAccess } from "../reports/definition-access";
import { definitionTable } from "../reports/definition-table";
import { reachTable } from "../reports/reach-table";
import { serverTable } from "../reports/server-table";
import type { Agent, Engine, Location } from ".";

export { reachOf };
export { safetyClassOf } from "../model/access/safety-class";
export type { CodeVerdict } from "../model/access/verdicts";
export { type DefinitionTool, type DefinitionTools } from "../model/definitions/tools";
export { fieldOf } from "../readers/definition";
export { serverVerdictsOf } from "../model/servers/server-verdicts";
export { isWhollyListed, type SourceServer } from "../model/servers/source-servers";
export { writtenHints } from "../readers/facts/server";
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

/** The servers that have a file in the paths that were asked for, or that an agent or a definition there uses. */
export function serversAskedAbout(engine: Engine): SourceServer[] {
  const folders = foldersAskedAbout(engine);
  const isAskedAbout = (path: string): boolean => folders.some((folder) => isWithin(folder, path));
  return engine
    .projects()
    .flatMap((project) => sourceServersOf(project).filter((server) => isServerWithin(server, isAskedAbout)));
}

/** The agents' tables, then the definitions' and the servers'. Each is made only when it is taken. */
export function* accessTables(engine: Engine, labels: Labels): Generator<AccessTable<Location>> {
  for (const agent of agentsAskedAbout(engine)) {
    const table = accessTable(agentAccess(agent), labels);
    const reach = reachOf(agent);
    yield table;
    if (reach.length > 0) yield reachTable(table.agent, reach);
  }
  for (const access of definitionsAskedAbout(engine)) yield definitionTable(access, labels);
  for (const server of serversAskedAbout(engine)) yield serverTable(server, labels);
}

/** How a table names paths and places. `shown` shortens a path as the front end's user would write it. */
export function accessLabels(engine: Engine, shown: (path: string) => string): Labels {
  return { path: shown, place: (at) => `${shown(at.path)}:${engine.rangeOf(at).start.line + 1}` };
}
