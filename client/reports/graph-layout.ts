import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel } from "@dagrejs/dagre";

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface GraphLayout extends Size {
  /** The top left corner of each box. */
  readonly corners: readonly Point[];
  /** An SVG path for each link. */
  readonly paths: readonly string[];
}

/** Places boxes so that dependencies lie below what needs them. A link's ends are indexes into the boxes. */
export function layOut(boxes: readonly Size[], links: readonly { from: number; to: number }[]): GraphLayout {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  const frame: GraphLabel = { nodesep: 24, ranksep: 48, marginx: 8, marginy: 8 };
  graph.setGraph(frame);
  const placed = boxes.map((box): NodeLabel => ({ ...box }));
  placed.forEach((box, index) => graph.setNode(String(index), box));
  const routes = links.map(({ from, to }) => {
    const route: EdgeLabel = {};
    graph.setEdge(String(from), String(to), route);
    return route;
  });
  layout(graph);
  return {
    width: frame.width ?? 0,
    height: frame.height ?? 0,
    corners: placed.map(({ x = 0, y = 0, width, height }) => ({ x: x - width / 2, y: y - height / 2 })),
    paths: routes.map(({ points = [] }) => smoothPath(points)),
  };
}

/** Each bend becomes the control point of a curve. */
function smoothPath(points: readonly Point[]): string {
  const spell = ({ x, y }: Point): string => `${x.toFixed(1)} ${y.toFixed(1)}`;
  return points
    .map((point, index) => {
      const next = points[index + 1];
      if (index === 0 || !next) return `${index === 0 ? "M" : "L"}${spell(point)}`;
      return `Q${spell(point)} ${spell({ x: (point.x + next.x) / 2, y: (point.y + next.y) / 2 })}`;
    })
    .join("");
}
