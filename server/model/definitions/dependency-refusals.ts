/** The refusals that follow from how plugins name each other. */
import { firstBy, groupBy, uniqueBy } from "../../base/collections";
import { locationKey } from "../../base/location";
import { memoByObject } from "../../base/memo";
import { relative } from "../../base/paths";
import { didYouMean, nearMiss, quote } from "../../base/wording";
import type { Project } from "../team/project";
import { type Dependency, dependencyGraph, isDangling, liveEdges, type PluginNode } from "./dependencies";
import { shortestPath } from "./graph";
import type { DefinitionRefusal } from "./refusal";

export interface DependencyRefusal extends DefinitionRefusal, Pick<Dependency, "from" | "id"> {
  /** The id that was probably meant. */
  readonly suggestion?: string;
}

/** Each dependency looks this far for its way back, which keeps a huge or dense graph near linear. */
const SEARCH_BUDGET = 300;
const MOST_NAMES = 24;
/** A search for a near miss looks at every id, so only this many refusals get one. */
const MOST_SUGGESTIONS = 100;

export const dependencyRefusals = memoByObject((project: Project): ReadonlyMap<PluginNode, DependencyRefusal[]> =>
  groupBy(
    [cycles, nestedPackages, unknownDependencies, inactiveDependencies, duplicateIds].flatMap((find) => find(project)),
    ({ from }) => from,
  ),
);

export function cycles(project: Project): DependencyRefusal[] {
  const graph = dependencyGraph(project);
  return graph.components.flatMap((component) => {
    const edges = component.flatMap(liveEdges).filter((edge) => graph.isOnCycle(edge));
    const outgoing = new Map(
      [...groupBy(edges, ({ from }) => from)].map(([node, own]) => [node, firstBy(own, ({ to }) => to)]),
    );
    return edges.map((edge) => cycleThrough(edge, outgoing, component.length));
  });
}

type Outgoing = ReadonlyMap<PluginNode | undefined, ReadonlyMap<PluginNode | undefined, Dependency>>;

function cycleThrough({ from, id, to }: Dependency, outgoing: Outgoing, size: number): DependencyRefusal {
  const next = (node: PluginNode | undefined): Iterable<PluginNode | undefined> => {
    const targets = outgoing.get(node);
    return targets?.has(from) ? [from] : (targets?.keys() ?? []);
  };
  const back = shortestPath(to, from, next, SEARCH_BUDGET);
  const names = [from, ...(back ?? [to, undefined, from])].map((node) => (node ? quote(node.id.value) : "…"));
  if (names.length > MOST_NAMES) names.splice(MOST_NAMES / 2, names.length - MOST_NAMES, "…");
  const extent = back ? "" : ` (${size} plugins depend on each other)`;
  const onward = back && outgoing.get(to)?.get(back[1]);
  return {
    ...refusalAt({ from, id }, "dependency-cycle"),
    message: `This dependency is part of a cycle: ${names.join(" → ")}${extent}. Each plugin needs the next to exist first, so none can be created. Remove one of these dependencies.`,
    related: onward && [{ at: onward.id.at, message: "The cycle continues here." }],
  };
}

export function nestedPackages(project: Project): DependencyRefusal[] {
  return edgesOf(project).flatMap(({ from, id, to }) =>
    to?.kind === "package"
      ? {
          ...refusalAt({ from, id }, "nested-package"),
          message: `${quote(id.value)} is a package, and RevoEngine refuses a dependency on a package. Depend on the plugins inside it instead.`,
          related: [{ at: to.id.at, message: "The package is defined here." }],
        }
      : [],
  );
}

export function unknownDependencies(project: Project): DependencyRefusal[] {
  const { nodes, isComplete } = dependencyGraph(project);
  const ids = nodes.map((node) => node.id.value);
  const known = new Set(ids);
  return edgesOf(project)
    .filter(isDangling)
    .map((edge, index) => {
      const { value } = edge.id;
      const suggestion = index < MOST_SUGGESTIONS ? nearMiss(value, ids) : undefined;
      const advice = !isComplete
        ? " It may be in a file that could not be read: run `plugwright check` to find that file."
        : known.has(value)
          ? " Another team's plugin.ts has that name, but a plugin.ts can depend only on those of its own team."
          : didYouMean(suggestion) || " For a plugin that exists only in RevoEngine, give its UUID.";
      const message = `No plugin in this project has the id ${quote(value)}.${advice}`;
      return { ...refusalAt(edge, "unknown-dependency"), message, suggestion };
    });
}

export function inactiveDependencies(project: Project): DependencyRefusal[] {
  return edgesOf(project).flatMap(({ from, id, to }) =>
    from.state === "active" && to && to.state !== "active"
      ? {
          ...refusalAt({ from, id }, "inactive-dependency", "load"),
          message: `${quote(id.value)} is ${to.state}, so agents cannot use ${quote(from.id.value)}, which depends on it. ${to.state === "deleted" ? "Restore" : "Enable"} it, or remove the dependency.`,
          related: [{ at: to.id.at, message: `This plugin is ${to.state}.` }],
        }
      : [],
  );
}

export function duplicateIds(project: Project): DependencyRefusal[] {
  const live = dependencyGraph(project).nodes.filter(({ state }) => state !== "deleted");
  return [...groupBy(live, ({ id, plugin }) => `${plugin?.team.folder}\n${id.value}`).values()].flatMap((namesakes) => {
    // A plugin.ts that exports another one is the same plugin.
    const [first, second, ...more] = namesakes.length > 1 ? uniqueBy(namesakes, ({ id }) => locationKey(id.at)) : [];
    if (!first || !second) return [];
    return [first, second, ...more].map((node) => {
      const { at } = (node === first ? second : first).id;
      return {
        ...refusalAt({ from: node, id: node.id }, "duplicate-plugin"),
        message: `${quote(node.id.value)} is also the ${node.plugin ? "name" : "id"} of the plugin in ${quote(relative(project.root, at.path))}, so nothing can tell the two apart. Rename one of them.`,
        related: [{ at, message: "The other plugin is here." }],
      };
    });
  });
}

function edgesOf(project: Project): Dependency[] {
  return dependencyGraph(project).nodes.flatMap(liveEdges);
}

function refusalAt(
  { from, id }: Pick<Dependency, "from" | "id">,
  code: string,
  stage: DefinitionRefusal["stage"] = "create",
): Omit<DependencyRefusal, "message"> {
  return { code, stage, from, id, at: id.at };
}
