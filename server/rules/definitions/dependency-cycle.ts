import { firstBy, groupBy } from "../../base/collections";
import { quote } from "../../base/wording";
import { removeDependency } from "../../edits/fixes/values";
import { type Dependency, dependencyGraph, liveEdges, type PluginNode } from "../../model/definitions/dependencies";
import { shortestPath } from "../../model/definitions/graph";
import { skillFile } from "../support/examples";
import type { Report, Rule } from "../support/rule";

/** Each edge looks this far for its way back, which keeps a huge or dense graph near linear. */
const SEARCH_BUDGET = 300;
const MOST_NAMES = 24;

export const dependencyCycle: Rule = {
  code: "dependency-cycle",
  severity: "error",
  summary: "Plugins depend on each other in a circle.",
  explanation:
    "None of them can be created first. Every edge of the cycle is marked, with the whole path unless that is very long. Remove one edge, or move what they share into a skill of its own.",
  example: {
    bad: { "triage.plugin.json": skillFile("triage", ["reply"]), "reply.plugin.json": skillFile("reply", ["triage"]) },
    good: { "reply.plugin.json": skillFile("reply") },
  },
  *project(project) {
    const graph = dependencyGraph(project);
    for (const component of graph.components) {
      const edges = component.flatMap(liveEdges).filter((edge) => graph.isOnCycle(edge));
      const outgoing = new Map(
        [...groupBy(edges, ({ from }) => from)].map(([node, own]) => [node, firstBy(own, ({ to }) => to)]),
      );
      for (const edge of edges)
        yield { ...describe(edge, outgoing, component.length), fixes: () => removeDependency(project, edge) };
    }
  },
};

type Outgoing = ReadonlyMap<PluginNode | undefined, ReadonlyMap<PluginNode | undefined, Dependency>>;

function describe({ from, id, to }: Dependency, outgoing: Outgoing, size: number): Report {
  const next = (node: PluginNode | undefined): Iterable<PluginNode | undefined> => {
    const targets = outgoing.get(node);
    return targets?.has(from) ? [from] : (targets?.keys() ?? []);
  };
  const back = shortestPath(to, from, next, SEARCH_BUDGET);
  const names = [from, ...(back ?? [to, undefined, from])].map((node) => (node ? quote(node.id.value) : "…"));
  if (names.length > MOST_NAMES) names.splice(MOST_NAMES / 2, names.length - MOST_NAMES, "…");
  const extent = back ? "" : ` (${size} plugins lead to each other)`;
  const onward = back && outgoing.get(to)?.get(back[1]);
  return {
    at: id.at,
    message: `This dependency is part of a cycle: ${names.join(" → ")}${extent}. Remove one of its edges.`,
    related: onward && [{ at: onward.id.at, message: "The cycle goes on here." }],
  };
}
