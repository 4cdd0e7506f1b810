import { OVERVIEW, type Row, ROWS } from "../../schemas/protocol/views";
import { maskSecrets, printable } from "../engine";
import { overviewOf, type TreeNode, treeNodes } from "../engine/views";
import type { Service, Session } from "./session";

export const serveViews: Service = (session) => {
  const { connection, engine } = session;
  session.answer(ROWS, ({ view, path }) => treeNodes(engine, view, path).map((node) => rowOf(session, node, path)));
  connection.onRequest(OVERVIEW, () => overviewOf(engine));
  return {};
};

function rowOf(session: Session, node: TreeNode, parent: readonly string[]): Row {
  const { key, label, description, tooltip, icon, tone, at, target, tags = [], children, isExpanded } = node;
  const shown = (text: string): string => printable(maskSecrets(text));
  return {
    ...target,
    ...(at && session.locationOf(at)),
    path: [...parent, key],
    label: shown(label).replace(/\s+/g, " "),
    description: description && shown(description).replace(/\s+/g, " "),
    tooltip: tooltip && shown(tooltip),
    icon,
    tone,
    tags,
    fold: children && (isExpanded ? "expanded" : "collapsed"),
  };
}
