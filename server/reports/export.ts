import type { ExportProblem, ExportResult } from "../../schemas/protocol/export";
import { groupBy } from "../base/collections";
import type { Location } from "../base/location";
import { list, quote } from "../base/wording";
import { bodyOf, uuidOf, withUuids } from "../model/definitions/body";
import { type Dependency, dependencyGraph, type PluginNode } from "../model/definitions/dependencies";
import { type CheckFinding, obstacleFinder, whyNeverCreated } from "../model/definitions/obstacles";
import type { Project } from "../model/team/project";
import type { DefinitionDocument } from "../readers/definition";
import { readIds } from "./export-ids";

type LocatedExportProblem = ExportProblem<Location>;

export interface ExportRequest {
  readonly project: Project;
  readonly findings: readonly CheckFinding[];
  readonly includes: (path: string) => boolean;
  /** The path of the file that maps ids to UUIDs. */
  readonly ids: string | undefined;
  /** Only the definitions that have no UUID yet and whose dependencies all have one. */
  readonly isNext: boolean;
}

/** RevoEngine's create bodies. It gives all that was asked for or nothing, so that no push stops halfway. */
export function exportDefinitions(request: ExportRequest): ExportResult<Location> {
  const { project, findings, includes, isNext } = request;
  const { ids, problems: idProblems } = readIds(project, request.ids);
  const isWanted = ({ path, state, id }: DefinitionDocument): boolean =>
    includes(path) && state !== "deleted" && !(isNext && id && ids.has(id.value));
  const faults = [...idProblems, ...project.definitions().filter(isWanted).flatMap(obstacleFinder(project, findings))];
  if (faults.length > 0) return refuse(faults);

  const nodes = dependencyGraph(project)
    .components.flat()
    .flatMap((node) => (node.definition && isWanted(node.definition) ? [{ node, definition: node.definition }] : []));
  const unmapped = ({ edges }: PluginNode): Dependency[] => edges.filter(({ id }) => !uuidOf(id.value, ids));
  const ready = nodes.filter(({ node }) => unmapped(node).length === 0);
  const waiting = nodes.map(({ node }) => node).filter((node) => unmapped(node).length > 0);
  const missing = waiting.flatMap(unmapped);
  if (waiting.length > 0 && !(isNext && ready.length > 0)) return refuse(missingUuids(missing));
  const hopeless = missing.filter(({ to }) => whyNeverCreated(to) !== undefined);
  if (hopeless.length > 0) return refuse(missingUuids(hopeless));
  return {
    plugins: ready.map(({ definition }) => withUuids(bodyOf(project, definition), ids)),
    waiting: waiting.map(({ id }) => id.value),
    problems: [],
  };
}

function refuse(problems: readonly LocatedExportProblem[]): ExportResult<Location> {
  return { plugins: [], waiting: [], problems };
}

function missingUuids(edges: readonly Dependency[]): LocatedExportProblem[] {
  return [...groupBy(edges, ({ id }) => id.value).values()].map((group) => {
    const [{ id, to }] = group;
    const dependents = list([...new Set(group.map(({ from }) => quote(from.id.value)))]);
    const message = `${quote(id.value)} has no UUID, and is a dependency of ${dependents}. ${whyNeverCreated(to) ?? ""}`;
    return { at: id.at, message: message.trim(), needsUuid: true };
  });
}
