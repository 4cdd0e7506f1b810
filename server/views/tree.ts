import type { Appearance, Target } from "../../schemas/protocol/common";
import type { Location } from "../base/location";
import { getOrAdd } from "../base/memo";
import { nameOf, parentOf } from "../base/paths";
import { count } from "../base/wording";
import type { Provider } from "../model/contracts/providers";
import type { Project } from "../model/team/project";

/** More rows than this are split into pages, so that opening a row never builds thousands. */
const PAGE_SIZE = 200;

/** In the order in which a view lists them. */
export const KINDS = {
  package: { noun: "package", icon: "package" },
  skill: { noun: "skill", icon: "book" },
  mcp_server: { noun: "MCP server", icon: "server" },
  tools: { noun: "component tools", icon: "tools" },
  source: { noun: "plugin", icon: "plug" },
};

/** One row of a view. What lies below it is built only when it is opened. */
export interface TreeNode extends Appearance {
  /** Tells it from its siblings. */
  readonly key: string;
  readonly at?: Location;
  readonly target?: Target;
  readonly tags?: readonly string[];
  readonly children?: () => readonly TreeNode[];
  readonly isExpanded?: boolean;
}

/** The rows below the one at `path`. None when that row is gone. */
export function nodesBelow(top: readonly TreeNode[], path: readonly string[]): TreeNode[] {
  return path.reduce(
    (nodes, key) => withUniqueKeys(nodes.find((node) => node.key === key)?.children?.() ?? []),
    withUniqueKeys(top),
  );
}

/** A user may well write one name twice, and VS Code refuses a whole list for one repeated id. */
function withUniqueKeys(nodes: readonly TreeNode[]): TreeNode[] {
  const seen = new Map<string, TreeNode[]>();
  return nodes.map((node) => {
    const place = getOrAdd(seen, node.key, () => []).push(node);
    return place === 1 ? node : { ...node, key: `${node.key}\n${place}` };
  });
}

/** A row for each item or, when there are many, a row for each page of them. */
export function paged<T>(items: readonly T[], nodeOf: (item: T) => TreeNode): TreeNode[] {
  if (items.length <= PAGE_SIZE) return items.map(nodeOf);
  return Array.from({ length: Math.ceil(items.length / PAGE_SIZE) }, (_, page): TreeNode => {
    const start = page * PAGE_SIZE;
    const onPage = items.slice(start, start + PAGE_SIZE);
    const ends = [...onPage.slice(0, 1), ...onPage.slice(1).slice(-1)];
    return {
      key: `page ${page}`,
      label: ends.map((item) => nodeOf(item).label).join(" … "),
      description: `${start + 1}–${start + onPage.length}`,
      icon: "list-flat",
      children: () => onPage.map(nodeOf),
    };
  });
}

/** The folder that tells a project from another of the same name. Undefined when its name is enough. */
export function folderAmong(projects: readonly Project[], { root }: Project): string | undefined {
  const hasNamesake = projects.some((other) => other.root !== root && nameOf(other.root) === nameOf(root));
  return hasNamesake ? parentOf(root) : undefined;
}

/** Joins the parts that are there. */
export function joined(separator: " · " | "\n\n", ...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(separator);
}

export function targetOf({ project, id }: Provider): Target {
  return { project: project.root, provider: id };
}

export function ageOf(time: string | number, now: number): string {
  const minutes = Math.floor((now - new Date(time).getTime()) / 60_000);
  if (!(minutes >= 1)) return "just now";
  if (minutes < 60) return `${minutes} min ago`;
  const hours = Math.floor(minutes / 60);
  return `${hours < 24 ? count(hours, "hour") : count(Math.floor(hours / 24), "day")} ago`;
}
