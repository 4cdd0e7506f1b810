/** Fixes for what keeps Ravel from loading a plugin or an agent. */
import { child, isWithin, relative } from "../../base/paths";
import { list, quote } from "../../base/wording";
import type { Plugin, Team } from "../../model/team/team";
import { FILES } from "../../platform/files";
import type { DataDocument } from "../../readers/document";
import type { LoadFault } from "../../readers/facts/code";
import type { Syntax } from "../../readers/syntax";
import { type Fix, fix, replace } from "../change";
import { createAgent, createPackage, foldersWithoutAgent, makeModule } from "../team-files";
import { namesIn } from "../text/code";
import { appendLines } from "../text/data";
import { codeAt, isShorthand, memberNamed } from "../text/editable";
import { merge } from "../text/objects";
import { styleOf } from "../text/style";

/** What other SDKs call the members of a tool. */
const OTHER_NAMES = {
  schema: ["inputSchema", "parameters", "input", "args"],
  handler: ["execute", "run", "call", "handle", "fn"],
};

export function makeLoadable(plugin: Plugin, { at, missingDefault, missingKey }: LoadFault): Fix[] {
  const { sources } = plugin.team.project;
  const file = sources.text(plugin.path);
  if (file && missingDefault !== undefined) {
    const line = `export default ${missingDefault}${styleOf(file).semicolon}`;
    const isDeclaredHere = new RegExp(`\\bexport (?:const|let) ${missingDefault.replaceAll("$", "\\$")}\\b`).test(
      file.text,
    );
    return isDeclaredHere
      ? fix(`Export ${quote(missingDefault)} as the default`, appendLines(sources, file.path, ["", line]))
      : [];
  }
  const { tools, actions } = plugin.facts;
  const item = codeAt(plugin, [...tools.items, ...actions.items].find(({ name }) => name.at === at)?.literal);
  if (!item || (missingKey !== "schema" && missingKey !== "handler")) return [];
  const other = OTHER_NAMES[missingKey].map((name) => memberNamed(item.node, name)).find(Boolean);
  // With an empty schema, a handler that uses its input would load, and then get nothing.
  if (!other?.key)
    return missingKey === "schema" && !usesInput(item.node)
      ? fix("Add an empty schema", merge(item, { schema: {} }, ["handler"]))
      : [];
  const renamed = replace(other.key, isShorthand(other) ? `${missingKey}: ${other.key.value}` : missingKey);
  return fix(`Change "${other.key.value}" to "${missingKey}"`, [renamed]);
}

function usesInput(tool: Syntax): boolean {
  const member = memberNamed(tool, "handler");
  const handler = member?.kind === "property" ? member.children[0] : member;
  if (handler?.kind !== "function") return true;
  const [input, body] = [handler.children.slice(0, -1)[0], handler.children.at(-1)];
  return input !== undefined && body !== undefined && [...namesIn(input)].some((name) => namesIn(body).has(name));
}

/** Makes an agent of each folder from the team's root down to this one. */
export function createAgents(team: Team, folder: string): Fix[] {
  const missing = foldersWithoutAgent(team.project.sources, team.folder, folder) ?? [];
  const names = missing.map((each) => relative(team.folder, child(each, FILES.agent)));
  return fix(`Create ${list(names)}`, ...missing.map(createAgent));
}

/** A `package.json` above the team is another project's, so the team gets its own. */
export function provideModule({ folder, project }: Team, manifest: DataDocument | undefined): Fix[] {
  const change = manifest ? fix('Set "type" to "module"', makeModule(project.sources, manifest.path)) : [];
  const isOwn = manifest !== undefined && isWithin(folder, manifest.path);
  return isOwn ? change : [...fix("Create a package.json for the team", createPackage(folder)), ...change];
}
