import { firstBy } from "../../base/collections";
import type { Located } from "../../base/location";
import { getOrAdd, memoByObject } from "../../base/memo";
import type { DefinitionKind } from "../../../schemas/definition";
import { isRegistryId } from "../../platform/revoengine";
import type { DefinitionDocument } from "../../readers/definition";
import { stronglyConnected } from "./graph";
import type { Project } from "../team/project";
import type { Plugin, Team } from "../team/team";

/** A definition or a `plugin.ts`, as something that can depend and be depended on. */
export interface PluginNode {
  /** A definition's `id` or a source's `name`. */
  readonly id: Located<string>;
  readonly kind: DefinitionKind | "source" | undefined;
  readonly state: DefinitionDocument["state"];
  readonly definition?: DefinitionDocument;
  readonly plugin?: Plugin;
  readonly edges: Dependency[];
}

export interface Dependency {
  readonly from: PluginNode;
  readonly id: Located<string>;
  /** Undefined when the id names nothing in the project. */
  readonly to: PluginNode | undefined;
}

export interface DependencyGraph {
  readonly nodes: readonly PluginNode[];
  /** False while a file that is half typed, or a name that is not known, may be what an id names. */
  readonly isComplete: boolean;
  /** The groups of nodes that all lead to each other, dependencies first. Most hold one node. */
  readonly components: readonly (readonly PluginNode[])[];
  isOnCycle(edge: Dependency): boolean;
}

export const dependencyGraph = memoByObject((project: Project): DependencyGraph => {
  const { plugins } = project;
  const definitions = project.definitions().flatMap(definitionNode);
  const sources = plugins.flatMap(sourceNode);
  const nodes = [...definitions, ...sources];

  const index = (some: readonly PluginNode[]): Map<string, PluginNode> => firstBy(some, (node) => node.id.value);
  const live = index(definitions.filter((node) => node.state !== "deleted"));
  const [deleted, anySource] = [index(definitions), index(sources)];
  const byTeam = new Map<Team, Map<string, PluginNode>>();
  const sourcesFor = ({ plugin }: PluginNode): Map<string, PluginNode> =>
    plugin
      ? getOrAdd(byTeam, plugin.team, () => index(sources.filter((node) => node.plugin?.team === plugin.team)))
      : anySource;
  for (const from of nodes) {
    for (const id of idsNamedBy(from)) {
      from.edges.push({ from, id, to: live.get(id.value) ?? sourcesFor(from).get(id.value) ?? deleted.get(id.value) });
    }
  }

  const components = stronglyConnected(nodes, targetsOf);
  const componentOf = new Map(components.flatMap((component) => component.map((node) => [node, component])));
  return {
    nodes,
    components,
    isComplete: nodes.length === project.definitions().length + plugins.length,
    isOnCycle: ({ from, to }) =>
      to !== undefined && from.state !== "deleted" && componentOf.get(from) === componentOf.get(to),
  };
});

/** What a deleted plugin once needed no longer counts. */
export function liveEdges(node: PluginNode): readonly Dependency[] {
  return node.state === "deleted" ? [] : node.edges;
}

export function targetsOf(node: PluginNode): PluginNode[] {
  return liveEdges(node).flatMap((edge) => edge.to ?? []);
}

/** A UUID names a plugin in the remote registry. */
export function isDangling({ id, to }: Dependency): boolean {
  return to === undefined && !isRegistryId(id.value);
}

function definitionNode(definition: DefinitionDocument): PluginNode[] {
  const { id, kind, state, isBroken } = definition;
  return id && !isBroken ? [{ id, kind, state, definition, edges: [] }] : [];
}

function sourceNode(plugin: Plugin): PluginNode[] {
  const { name, isBroken, safety } = plugin.facts;
  const state = safety.enabled?.value === false ? "disabled" : "active";
  return name && !isBroken ? [{ id: name, kind: "source", state, plugin, edges: [] }] : [];
}

function idsNamedBy({ definition, plugin }: PluginNode): readonly Located<string>[] {
  return (definition?.dependencies ?? plugin?.facts.dependencies.items ?? []).filter((id) => id.value !== "");
}
