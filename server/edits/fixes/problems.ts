/** Fixes for what the readers find: broken syntax, and files that break their schema. */
import { quote } from "../../base/wording";
import { type Role, roleOf } from "../../model/team/file-roles";
import type { Project } from "../../model/team/project";
import type { Sources } from "../../model/team/sources";
import type { DataNode } from "../../readers/data";
import type { Problem } from "../../readers/document";
import { FORMATS } from "../../readers/formats";
import { keysOf, schemasAt } from "../../readers/schema-at";
import { type Fix, fix, preferred, replace, safeIf } from "../change";
import { removeJson } from "../text/data";
import { jsonAt } from "../text/editable";
import { setValue } from "../text/objects";
import { lineStart, startsLine } from "../text/style";
import { changeKey, changeText } from "./values";
import { convertServer } from "./servers";

export function correctSyntax(sources: Sources, { at, suggestion }: Problem): Fix[] {
  const file = sources.text(at.path);
  if (!file || file.obstacle) return [];
  const { path, text } = file;
  const marked = text.slice(at.start, at.end);
  if (path.endsWith(".md")) {
    const [opening = "---"] = /^\s*---[ \t]*(?=\r?\n)/.exec(text) ?? [];
    const edits = opening === "---" ? [] : [replace({ path, start: 0, end: opening.length }, "---")];
    return safeIf(true, fix('Start the file with exactly "---"', edits));
  }
  if (!path.endsWith(".json") || (file.hasByteOrderMark && at.end === 0)) return [];
  if (text.trim() === "") return suggestion ? fix(`Write ${suggestion}`, [replace(at, suggestion)]) : [];
  if (sources.json(path)?.isBroken) return [];
  if (marked === ",") return safeIf(true, fix("Remove this comma", [replace(at, "")]));
  if (!marked.startsWith("/")) return [];
  const lineEnd = startsLine(text, at.start) ? /^[ \t]*\r?\n/.exec(text.slice(at.end))?.[0] : undefined;
  const start = lineEnd ? lineStart(text, at.start) : text.slice(0, at.start).replace(/[ \t]+$/, "").length;
  return preferred(fix("Remove this comment", [replace({ path, start, end: at.end + (lineEnd?.length ?? 0) }, "")]));
}

export function correctConfig(project: Project, { at, node, suggestion }: Problem): Fix[] {
  const { sources } = project;
  if (!node) return [];
  const role = roleOf(project, at.path);
  const [section, name] = node.path;
  const server =
    role?.kind === "tools" && section === "mcpServers" && role.agent.config?.servers.find((each) => each.name === name);
  const isAtKey = node.exists && at.start === node.keyAt.start && at.start !== node.at.start;
  const respelt = (isAtKey ? changeKey : changeText)(sources, at, suggestion);
  const converted = server && !(isAtKey && suggestion) ? convertServer(role.agent, server) : [];
  if (converted.length + respelt.length > 0) return converted.length > 0 ? converted : respelt;
  if (role?.kind === "tools" && section === "tools" && node.path.length === 2) return spellOutGrant(sources, node);
  if (!isAtKey || !isUnknownKey(role, node)) return [];
  return safeIf(node.key === "$schema", fix(`Remove ${quote(String(node.key))}`, removeJson(sources, node)));
}

function isUnknownKey(role: Role | undefined, { parent, key }: DataNode): boolean {
  const structure = role && role.kind !== "source" ? FORMATS[role.kind].structure : undefined;
  const schema = structure?.syntax === "json" ? structure.schema : undefined;
  let root = parent;
  while (root?.parent) root = root.parent;
  const known = schema && parent && root ? keysOf(schemasAt(schema, parent, root)) : [];
  return known.length > 0 && !known.includes(String(key));
}

function spellOutGrant(sources: Sources, node: DataNode): Fix[] {
  const item = node.text() && jsonAt(sources, node.at);
  return item
    ? fix('Turn it into a grant with the policy "deny"', [setValue(item, { name: node.value, policy: "deny" })])
    : [];
}
