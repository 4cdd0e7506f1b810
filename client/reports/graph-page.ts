import type { GraphNode, GraphView } from "../../schemas/protocol/graph";
import { layOut, type Point, type Size } from "./graph-layout";
import { type Html, html, type Linker } from "./html";

const KINDS = { package: "package", skill: "skill", tools: "component", mcp_server: "MCP server", source: "plugin.ts" };
const STATES = {
  active: "",
  disabled: "disabled",
  deleted: "deleted",
  missing: "not found",
  remote: "on the instance",
};

const LONGEST_LABEL = 36;
/** In pixels, for the fonts in `media/report.css`. */
const BOX = { height: 46, padding: 14, labelCharacter: 7.9, captionCharacter: 6.2 };

export function graphPage<Place>(view: GraphView<Place>, link: Linker<Place>): Html {
  const { nodes, edges, total, isComplete } = view;
  const ends = new Set(edges.flatMap(({ from, to }) => [from, to]));
  const linked = nodes.filter((_, index) => ends.has(index));
  const loose = nodes.filter((_, index) => !ends.has(index));
  const tile = (node: GraphNode<Place>): Html => {
    const { width, height } = sizeOf(node);
    return html`<svg width="${width + 4}" height="${height + 4}">${box(node, { x: 2, y: 2 }, link)}</svg>`;
  };
  const notices = [
    total > nodes.length &&
      `This graph is too large to draw whole, so ${nodes.length} of ${total} plugins are shown. Filter by id to see another part.`,
    !isComplete && "A plugin is left out because its file has a syntax error or its name is not known.",
  ];
  return html`${notices.map((notice) => notice && html`<p class="notice">${notice}</p>`)}
  ${nodes.length === 0 && html`<p>There is no plugin to show.</p>`} ${linked.length > 0 && picture(view, linked, link)}
  ${
    loose.length > 0 &&
    html`<h2>No dependencies${total > nodes.length && " in this part"}</h2>
      <div class="tiles">${loose.map(tile)}</div>`
  }`;
}

function picture<Place>({ nodes, edges }: GraphView<Place>, linked: GraphNode<Place>[], link: Linker<Place>): Html {
  const rank = (index: number): number => linked.findIndex((node) => node === nodes[index]);
  const { width, height, corners, paths } = layOut(
    linked.map(sizeOf),
    edges.map(({ from, to }) => ({ from: rank(from), to: rank(to) })),
  );
  const arrows = edges.map(({ from, to, isOnCycle, at }, index) => {
    const title = `${nodes[from]?.id ?? ""} depends on ${nodes[to]?.id ?? ""}${isOnCycle ? ", in a cycle" : ""}`;
    return html`<g class="edge ${isOnCycle && "cycle"}" ${link(at)} aria-label="${title}">
      <title>${title}</title>
      <path class="reach" d="${paths[index]}" />
      <path class="line" d="${paths[index]}" marker-end="url(#${isOnCycle ? "cycle" : "plain"})" />
    </g>`;
  });
  const heads = ["plain", "cycle"].map(
    (id) =>
      html`<marker
        id="${id}"
        viewBox="0 0 10 10"
        refX="9"
        refY="5"
        markerWidth="10"
        markerHeight="10"
        markerUnits="userSpaceOnUse"
        orient="auto"
      >
        <path d="M0 1L10 5L0 9z" />
      </marker>`,
  );
  return html`<svg
    class="picture"
    width="${width}"
    height="${height}"
    viewBox="0 0 ${width} ${height}"
    role="group"
    aria-label="Dependency graph"
  >
    <defs>${heads}</defs>
    ${corners.map((corner, index) => linked[index] && box(linked[index], corner, link))} ${arrows}
  </svg>`;
}

function box<Place>(node: GraphNode<Place>, { x, y }: Point, link: Linker<Place>): Html {
  const { width, height } = sizeOf(node);
  const title = `${node.id}, ${captionOf(node)}`;
  const classes = html`node ${node.kind} ${node.state} ${node.isOnCycle && "cycle"}`;
  return html`<g class="${classes}" transform="translate(${x} ${y})" ${link(node.at)} aria-label="${title}">
    <title>${title}</title>
    <rect class="frame" width="${width}" height="${height}" rx="5" />
    <rect class="stripe" x="5" y="7" width="3" height="${height - 14}" rx="1.5" />
    <text class="label" x="${BOX.padding}" y="20">${labelOf(node)}</text>
    <text class="caption" x="${BOX.padding}" y="36">${captionOf(node)}</text>
  </g>`;
}

function sizeOf(node: GraphNode<unknown>): Size {
  // Ideographs and emoji take two columns.
  const columns = labelOf(node).replace(/[\u2e80-\ud7ff]/g, "..").length;
  const text = Math.max(columns * BOX.labelCharacter, captionOf(node).length * BOX.captionCharacter);
  return { width: Math.ceil(text) + 2 * BOX.padding, height: BOX.height };
}

function labelOf({ id }: GraphNode<unknown>): string {
  return id.length > LONGEST_LABEL ? `${id.slice(0, LONGEST_LABEL - 1)}…` : id;
}

/** States are spelt out, so that none rests on colour alone. */
function captionOf({ kind, state, isOnCycle }: GraphNode<unknown>): string {
  return [kind && KINDS[kind], STATES[state], isOnCycle && "in a cycle"].filter(Boolean).join(" · ");
}
