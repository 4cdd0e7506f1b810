import { OVERVIEW, type Overview, type Row, ROWS, rowsParamsSchema } from "../../schemas/messages";
import type { ProviderState } from "../../schemas/runs";
import { maskSecrets } from "../base/secrets";
import { printable } from "../base/wording";
import { nodesBelow, type TreeNode } from "../views/tree";
import { pluginsTree } from "../views/tree-plugins";
import { syncTree } from "../views/tree-sync";
import { statusOf } from "../model/contracts/provider-status";
import { providersOf } from "../model/contracts/providers";
import type { Service, Session } from "./session";

const TREES = { sync: syncTree, plugins: pluginsTree };

export const serveViews: Service = (session) => {
  const { connection, engine } = session;

  connection.onRequest(ROWS, (params: unknown): Row[] => {
    const { view, path } = rowsParamsSchema.parse(params);
    return nodesBelow(TREES[view](engine.projects(), Date.now()), path).map((node) => rowOf(session, node, path));
  });

  connection.onRequest(OVERVIEW, (): Overview => {
    const projects = engine.projects();
    const states = projects.flatMap(providersOf).map((provider) => statusOf(provider).state);
    const amount = (wanted: ProviderState): number => states.filter((state) => state === wanted).length;
    return {
      projects: projects.length,
      providers: states.length,
      inSync: amount("in-sync"),
      drifted: amount("drifted"),
      failed: amount("failed"),
    };
  });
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
