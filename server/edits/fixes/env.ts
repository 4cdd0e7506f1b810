import type { Located } from "../../base/location";
import { list, quote } from "../../base/wording";
import type { Sources } from "../../model/team/sources";
import type { Agent, Plugin } from "../../model/team/team";
import type { EnvEntry } from "../../readers/env";
import type { Syntax } from "../../readers/syntax";
import { type Fix, fix, insert, preferred, replace, safeIf } from "../change";
import { mergeJson } from "../text/data";
import { codeAt, memberNamed } from "../text/editable";
import { addItems, removeItems } from "../text/lists";
import { merge } from "../text/objects";
import { styleOf } from "../text/style";

/** Not safe: it hands the key's value to every tool of the plugin. */
export function declareInPlugin(plugin: Plugin, key: string): Fix[] {
  const { env, literal } = plugin.facts;
  const title = `Add ${quote(key)} to the plugin's "env"`;
  const [keys, object] = [codeAt(plugin, env.literal), codeAt(plugin, literal)];
  if (keys?.node.kind === "array" && keys.node.path === literal?.path) return fix(title, addItems(keys, [key]));
  if (!object || (env.items.length > 0 && !memberNamed(object.node, "env"))) return [];
  return fix(title, merge(object, { env: [key] }, ["tools", "actions"]));
}

/** Safe: this list only tells an operator what the agent needs. */
export function declareForAgent({ config, team }: Agent, key: string): Fix[] {
  const edits = config && mergeJson(team.project.sources, config.root, { env: [key] }, ["mcpServers"]);
  return safeIf(true, fix(`Add ${quote(key)} to "env"`, edits));
}

export function removeExport(entry: EnvEntry | undefined): Fix[] {
  return entry
    ? preferred(fix('Remove "export" in .env', [replace(entry.at, entry.key.replace(/^export\s+/, ""))]))
    : [];
}

/** What follows a key: the "=" with its value, a gap, and the comment. */
const TRAILING_COMMENT = /^(\s*=(?:[ \t]*(?:"[^"\n]*"|'[^'\n]*')|.*?))([ \t]+)(#.*)/;

/** Not safe: the "#" may belong to the value. */
export function moveComment(sources: Sources, { at, misreading }: EnvEntry): Fix[] {
  const file = misreading === "trailing-comment" ? sources.text(at.path) : undefined;
  const [, kept, gap, comment] = TRAILING_COMMENT.exec(file?.text.slice(at.end) ?? "") ?? [];
  if (!file || kept === undefined || gap === undefined || comment === undefined) return [];
  const start = at.end + kept.length;
  return fix("Move the comment to a line of its own", [
    insert(at.path, at.start, comment + styleOf(file).eol),
    replace({ path: at.path, start, end: start + gap.length + comment.length }, ""),
  ]);
}

export function undeclare(plugin: Plugin, keys: readonly Located<string>[]): Fix[] {
  const declared = codeAt(plugin, plugin.facts.env.literal);
  const isUnwanted = ({ value }: Syntax): boolean => keys.some((key) => key.value === value);
  // A list in another module may serve other plugins too.
  if (declared?.node.path !== plugin.path || declared.node.children.filter(isUnwanted).length < keys.length) return [];
  return preferred(fix(`Remove ${list(keys.map(({ value }) => quote(value)))}`, removeItems(declared, isUnwanted)));
}
