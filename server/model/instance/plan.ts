/** What publish writes, and in which order. */
import type { PublishAction } from "../../../schemas/remote";
import { firstBy, groupBy } from "../../base/collections";
import { list, quote } from "../../base/wording";
import { FIELDS_BY_KIND, isRegistryId } from "../../platform/revoengine";
import { CLEARING_VALUES } from "../../platform/revoengine/api";
import type { DefinitionDocument } from "../../readers/definition";
import type { Note } from "../../readers/facts/code";
import { type Body, type Ids, withUuids } from "../definitions/body";
import { type Dependency, dependencyGraph, type PluginNode, targetsOf } from "../definitions/dependencies";
import { stronglyConnected } from "../definitions/graph";
import { type CheckFinding, obstacleFinder, whyNeverCreated } from "../definitions/obstacles";
import type { Project } from "../team/project";
import { DELETED, isWritable, type Wanted } from "./compare";
import { type Assessment, assessor } from "./status";
import type { Survey } from "./survey";

export interface PlannedWrite extends Assessment {
  readonly action: PublishAction;
  /** The top-level fields that an update sends. */
  readonly fields: readonly string[];
}

export interface PublishPlan {
  readonly writes: readonly PlannedWrite[];
  readonly unchanged: readonly Assessment[];
}

/** One definition for each id. A live one wins over a deleted one. */
export function currentDefinitions(project: Project): DefinitionDocument[] {
  return project.definitions().filter((each) => !each.id || project.definitionWithId(each.id.value) === each);
}

/** The definitions with all that they depend on, dependencies first. */
export function withDependencies(project: Project, definitions: readonly DefinitionDocument[]): DefinitionDocument[] {
  const nodes = nodesOf(project);
  const starts = definitions.flatMap((definition) => nodes.get(definition) ?? []);
  // What a deleted definition once needed still sets the order in which they are deleted.
  const next = (node: PluginNode): PluginNode[] => node.edges.flatMap(({ to }) => to ?? []);
  return stronglyConnected(starts, next).flatMap((component) => component.flatMap((node) => node.definition ?? []));
}

/** Like export's, but a deleted definition needs only its id, and each dependency must be able to get a UUID. */
export function publishObstacleFinder(
  project: Project,
  findings: readonly CheckFinding[],
): (definition: DefinitionDocument) => Note[] {
  const [obstaclesOf, nodes] = [obstacleFinder(project, findings), nodesOf(project)];
  return (definition) => {
    const node = nodes.get(definition);
    if (node?.state === "deleted") return [];
    const obstacles = obstaclesOf(definition);
    if (obstacles.length > 0) return obstacles;
    return (node?.edges ?? []).flatMap(({ id, to }) => {
      const reason = isRegistryId(id.value) && !to ? undefined : whyNeverCreated(to);
      return reason ? { at: id.at, message: `The dependency ${quote(id.value)} cannot be published. ${reason}` } : [];
    });
  };
}

/** The chosen definitions, and those of their dependencies that the instance has never had. */
export function definitionsToPublish(
  project: Project,
  chosen: readonly DefinitionDocument[],
  { counterparts }: Survey,
): DefinitionDocument[] {
  const nodes = nodesOf(project);
  const needed = new Set(chosen.flatMap((definition) => nodes.get(definition) ?? []));
  for (const node of needed)
    for (const target of targetsOf(node)) if (!counterparts.get(target.id.value)?.plugin) needed.add(target);
  const definitions = new Set([...needed].map(({ definition }) => definition));
  return withDependencies(project, chosen).filter((definition) => definitions.has(definition));
}

/** `definitions` come dependencies first. Deletions come last and the other way round, so nothing is left dangling. */
export function planPublish(project: Project, definitions: readonly DefinitionDocument[], survey: Survey): PublishPlan {
  const assess = assessor(project, survey);
  const inUse = dependencyGraph(project).nodes.filter(({ definition }) => definition?.state === "active");
  const dependents = groupBy(
    inUse.flatMap(({ edges }) => edges),
    ({ id }) => id.value,
  );
  const [writes, unchanged]: [PlannedWrite[], Assessment[]] = [[], []];
  for (const assessment of definitions.map((definition) => assess(definition))) {
    const { wanted, status } = assessment;
    const differing = wanted.isDeleted ? [] : status.differences.map(({ field }) => field);
    const fields = differing.filter((field) => isWritable(wanted, field));
    const action = actionFor(assessment, fields);
    const stranded = action === "delete" || action === "disable" ? dependents.get(wanted.id) : undefined;
    const notes = [...status.notes, ...(stranded ? [strandedNote(stranded)] : [])];
    if (action) writes.push({ ...assessment, status: { ...status, notes }, action, fields });
    else unchanged.push(assessment);
  }
  const deletions = writes.filter(({ action }) => action === "delete").reverse();
  return { writes: [...writes.filter(({ action }) => action !== "delete"), ...deletions], unchanged };
}

function strandedNote(edges: readonly Dependency[]): string {
  const ids = [...new Set(edges.map(({ from }) => quote(from.id.value)))];
  return `Agents will no longer be able to use ${list(ids)}, which ${ids.length > 1 ? "depend" : "depends"} on it.`;
}

function actionFor({ wanted, status }: Assessment, fields: readonly string[]): PublishAction | undefined {
  if (status.state === "not-published") return wanted.isDeleted ? undefined : "create";
  if (status.differences.some(({ field }) => field === DELETED)) return wanted.isDeleted ? "delete" : "restore";
  if (fields.length === 1 && fields[0] === "active") return wanted.body.active ? "enable" : "disable";
  return fields.length > 0 ? "update" : undefined;
}

export function createRequest({ body }: Wanted, ids: Ids): Body {
  return { ...withUuids(body, ids), active: body.active ?? false };
}

/** RevoEngine refuses the update if the plugin is no longer at `version`. A new kind must bring its required field. */
export function updateRequest({ wanted, fields }: PlannedWrite, ids: Ids, version: number): Body {
  const body = withUuids(wanted.body, ids);
  const sent = fields.includes("kind") ? [...fields, FIELDS_BY_KIND[wanted.kind].required] : fields;
  return { ...Object.fromEntries(sent.map((field) => [field, body[field] ?? CLEARING_VALUES.get(field)])), version };
}

function nodesOf(project: Project): ReadonlyMap<DefinitionDocument | undefined, PluginNode> {
  return firstBy(dependencyGraph(project).nodes, ({ definition }) => definition);
}
