import type { ExportProblem, ExportResult } from "../../schemas/protocol/export";
import type { Severity } from "../../schemas/settings";
import { groupBy } from "../base/collections";
import { type Location, startOf } from "../base/location";
import { list, quote } from "../base/wording";
import { contentFileOf } from "../model/definitions/content";
import { type Dependency, dependencyGraph, type PluginNode } from "../model/definitions/dependencies";
import type { Project } from "../model/team/project";
import { isRegistryId } from "../platform/revoengine";
import type { DefinitionDocument } from "../readers/definition";
import { type Ids, readIds } from "./export-ids";

type LocatedExportProblem = ExportProblem<Location>;

export interface ExportRequest {
  readonly project: Project;
  readonly findings: readonly (LocatedExportProblem & { readonly code: string; readonly severity: Severity })[];
  readonly includes: (path: string) => boolean;
  /** The path of the file that maps ids to UUIDs. */
  readonly ids: string | undefined;
  /** Only the definitions that have no UUID yet and whose dependencies all have one. */
  readonly isNext: boolean;
}

/** RevoEngine's create bodies. It gives all that was asked for or nothing, so that no push stops halfway. */
export function exportDefinitions(request: ExportRequest): ExportResult<Location> {
  const { project, includes, isNext } = request;
  const { ids, problems: idProblems } = readIds(project, request.ids);
  const isWanted = ({ path, state, id }: DefinitionDocument): boolean =>
    includes(path) && state !== "deleted" && !(isNext && id && ids.has(id.value));
  const faults = [...idProblems, ...faultsIn(project.definitions().filter(isWanted), request)];
  if (faults.length > 0) return refuse(faults);

  const nodes = dependencyGraph(project)
    .components.flat()
    .flatMap((node) => (node.definition && isWanted(node.definition) ? [{ node, definition: node.definition }] : []));
  const unmapped = ({ edges }: PluginNode): Dependency[] => edges.filter(({ id }) => !uuidOf(id.value, ids));
  const ready = nodes.filter(({ node }) => unmapped(node).length === 0);
  const waiting = nodes.map(({ node }) => node).filter((node) => unmapped(node).length > 0);
  const missing = waiting.flatMap(unmapped);
  if (waiting.length > 0 && !(isNext && ready.length > 0)) return refuse(missingUuids(missing));
  const hopeless = missing.filter(({ to }) => whyNeverCreated(to) !== "");
  if (hopeless.length > 0) return refuse(missingUuids(hopeless));
  return {
    plugins: ready.map(({ definition }) => createBody(project, definition, ids)),
    waiting: waiting.map(({ id }) => id.value),
    problems: [],
  };
}

function refuse(problems: readonly LocatedExportProblem[]): ExportResult<Location> {
  return { plugins: [], waiting: [], problems };
}

/** A project may turn a rule off, and then answers for it. A file that cannot be read has no body in any case. */
function faultsIn(
  definitions: readonly DefinitionDocument[],
  { project, findings }: ExportRequest,
): LocatedExportProblem[] {
  const blocking = findings.filter(({ severity, code }) => severity === "error" || code === "inline-secret");
  const byFile = groupBy(blocking, ({ at }) => at.path);
  return definitions.flatMap((definition): LocatedExportProblem[] => {
    const content = contentFileOf(project, definition);
    const found = [definition.path, content?.path].flatMap((path) => (path ? (byFile.get(path) ?? []) : []));
    if (found.length > 0) return found.map(({ at, code, message }) => ({ at, message: `${message} (${code})` }));
    if (content?.fault) return [{ at: content.node.at, message: `The content file ${content.fault}.` }];
    if (definition.id && !definition.isBroken) return [];
    return definition.problems.length > 0
      ? definition.problems.map(({ at, message }) => ({ at, message }))
      : [{ at: startOf(definition.path), message: "The definition has no id." }];
  });
}

function missingUuids(edges: readonly Dependency[]): LocatedExportProblem[] {
  return [...groupBy(edges, ({ id }) => id.value).values()].map((group) => {
    const [{ id, to }] = group;
    const dependents = list([...new Set(group.map(({ from }) => quote(from.id.value)))]);
    const message = `${quote(id.value)} has no UUID, and is a dependency of ${dependents}.${whyNeverCreated(to)}`;
    return { at: id.at, message, needsUuid: true };
  });
}

function whyNeverCreated(target: PluginNode | undefined): string {
  if (!target) return " No definition has that id.";
  if (target.plugin) return " It is a plugin.ts, which is never exported.";
  return target.state === "deleted" ? " It is deleted, so it is never exported." : "";
}

function uuidOf(id: string, ids: Ids): string | undefined {
  return ids.get(id) ?? (isRegistryId(id) ? id : undefined);
}

function createBody(project: Project, definition: DefinitionDocument, ids: Ids): Record<string, unknown> {
  const { root, guide, dependencies } = definition;
  const content = contentFileOf(project, definition)?.file?.text.replaceAll("\r\n", "\n");
  const resolved = (guide?.entries() ?? []).map(([key, { value }]): [string, unknown] => {
    if (key === "contentFile") return ["content", content];
    return [key, key === "pluginIds" ? [...new Set(dependencies.map((id) => uuidOf(id.value, ids)))] : value];
  });
  return Object.fromEntries(
    root
      .entries()
      .filter(([key]) => key !== "$schema" && key !== "deletedAt" && key !== "componentSource")
      .map(([key, { value }]) => [key, key === guide?.key ? Object.fromEntries(resolved) : value]),
  );
}
