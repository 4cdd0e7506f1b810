/** The two trees, the status item and the dependency graph. */
import type { Overview, ViewName } from "../../schemas/protocol/views";
import type { ProviderState } from "../../schemas/runs";
import { statusOf } from "../model/contracts/provider-status";
import { providersOf } from "../model/contracts/providers";
import { nodesBelow, type TreeNode } from "../views/tree";
import { pluginsTree } from "../views/tree-plugins";
import { syncTree, unreadableFiles } from "../views/tree-sync";
import type { Engine } from ".";
import { instanceRows } from "./last-reading";

export { graphView } from "../views/graph";
export type { TreeNode };

const TREES = { sync: syncTree, plugins: pluginsTree };

/** The children of the row at `path`, which is empty for the top of the tree. */
export function treeNodes(engine: Engine, view: ViewName, path: readonly string[]): readonly TreeNode[] {
  const now = Date.now();
  return nodesBelow(
    [...TREES[view](engine.projects(), now), ...(view === "sync" ? instanceRows(engine, now) : [])],
    path,
  );
}

export function overviewOf(engine: Engine): Overview {
  const projects = engine.projects();
  const statuses = projects.flatMap(providersOf).map((provider) => statusOf(provider));
  const amount = (wanted: ProviderState): number => statuses.filter(({ state }) => state === wanted).length;
  return {
    projects: projects.length,
    providers: statuses.length - amount("disabled") - amount("deleted"),
    inSync: amount("in-sync"),
    drifted: amount("drifted") + statuses.filter(({ state, pending }) => state === "failed" && pending).length,
    failed: amount("failed"),
    unreadableFiles: projects.flatMap(unreadableFiles).length,
  };
}
