import type { GraphNode, GraphView } from "../../schemas/protocol/graph";
import { groupBy, uniqueBy } from "../base/collections";
import type { Located, Location } from "../base/location";
import { getOrAdd } from "../base/memo";
import { printable } from "../base/wording";
import {
  type Dependency,
  dependencyGraph,
  isDangling,
  liveEdges,
  type PluginNode,
} from "../model/definitions/dependencies";
import type { Project } from "../model/team/project";

/** Finding a place parses its file, so that waits until it is known what is shown. */
type Node = GraphNode<Located<string>>;

interface Edge {
  readonly from: Node;
  readonly to: Node;
  readonly isOnCycle: boolean;
  readonly at: Located<string>;
}

/** Past these a picture cannot be read, and laying it out holds up the editor. */
export const PICTURE_LIMITS = { nodes: 120, edges: 160 };

/** The plugins whose id holds `filter`, with all that they need and all that needs them. */
export function graphView(projects: readonly Project[], filter: string): GraphView<Location> {
  const graphs = projects.map(drawable);
  const nodes = graphs.flatMap((graph) => graph.nodes);
  const edges = graphs.flatMap((graph) => graph.edges);
  const [outgoing, incoming] = [groupBy(edges, ({ from }) => from), groupBy(edges, ({ to }) => to)];
  const around = (starts: readonly Node[]): Node[] =>
    nearestFirst(starts, [
      (node) => outgoing.get(node)?.map(({ to }) => to) ?? [],
      (node) => incoming.get(node)?.map(({ from }) => from) ?? [],
    ]);

  const sought = filter.trim().toLowerCase();
  const troubled = nodes.filter(({ isOnCycle, state }) => isOnCycle || (state !== "active" && state !== "remote"));
  const wanted = sought
    ? around(nodes.filter(({ id }) => id.toLowerCase().includes(sought)))
    : [...new Set([...around(troubled), ...nodes])];

  const shown = new Set<Node>();
  const shownEdges = new Set<Edge>();
  for (const node of wanted.slice(0, PICTURE_LIMITS.nodes)) {
    const isShown = (end: Node): boolean => end === node || shown.has(end);
    const links = [...(outgoing.get(node) ?? []), ...(incoming.get(node) ?? [])];
    const added = links.filter(({ from, to }) => isShown(from) && isShown(to));
    if (shownEdges.size + added.length > PICTURE_LIMITS.edges) break;
    shown.add(node);
    for (const edge of added) shownEdges.add(edge);
  }
  // The project's own order keeps the picture still while a plugin's state changes.
  const ordered = nodes.filter((node) => shown.has(node));
  return {
    nodes: ordered.map((node) => ({ ...node, at: node.at.at })),
    edges: edges
      .filter((edge) => shownEdges.has(edge))
      .map((edge) => ({ ...edge, at: edge.at.at, from: ordered.indexOf(edge.from), to: ordered.indexOf(edge.to) })),
    total: wanted.length,
    isComplete: projects.every((project) => dependencyGraph(project).isComplete),
  };
}

/** An id that names nothing in the project gets a node too, placed where it is first named. */
function drawable(project: Project): { nodes: Node[]; edges: Edge[] } {
  const graph = dependencyGraph(project);
  const drawn = new Map<PluginNode | string, Node>();
  const nodeOf = (node: PluginNode): Node =>
    getOrAdd(drawn, node, () => ({
      id: printable(node.id.value),
      kind: node.kind,
      state: node.state,
      isOnCycle: node.edges.some((edge) => graph.isOnCycle(edge)),
      at: node.id,
    }));
  const outsider = (edge: Dependency): Node =>
    getOrAdd(drawn, edge.id.value, () => ({
      id: printable(edge.id.value),
      state: isDangling(edge) ? "missing" : "remote",
      isOnCycle: false,
      at: edge.id,
    }));
  for (const node of graph.nodes) nodeOf(node);
  const edges = graph.nodes
    .flatMap((node) => uniqueBy(liveEdges(node), ({ id }) => id.value))
    .filter((edge) => graph.isComplete || !isDangling(edge))
    .map((edge) => ({
      from: nodeOf(edge.from),
      to: edge.to ? nodeOf(edge.to) : outsider(edge),
      isOnCycle: graph.isOnCycle(edge),
      at: edge.id,
    }));
  return { nodes: [...drawn.values()], edges };
}

/** Walks from the starts in each direction at the same pace, never turning from one direction to another. */
function nearestFirst(starts: readonly Node[], directions: readonly ((node: Node) => Node[])[]): Node[] {
  const found = new Set(starts);
  const walks = directions.map((next) => ({ next, seen: new Set(starts) }));
  const queue = starts.flatMap((node) => walks.map((walk) => ({ node, walk })));
  for (const { node, walk } of queue) {
    for (const neighbour of walk.next(node).filter((each) => !walk.seen.has(each))) {
      walk.seen.add(neighbour);
      found.add(neighbour);
      queue.push({ node: neighbour, walk });
    }
  }
  return [...found];
}
