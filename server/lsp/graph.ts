import { GRAPH } from "../../schemas/protocol/graph";
import { graphView } from "../engine/views";
import type { Service } from "./session";

/** Show Dependency Graph. */
export const serveGraph: Service = (session) => {
  session.answer(GRAPH, ({ filter }) => {
    const view = graphView(session.engine.projects(), filter);
    return { ...view, nodes: session.placed(view.nodes), edges: session.placed(view.edges) };
  });
  return {};
};
