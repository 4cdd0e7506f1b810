import { isDeepStrictEqual } from "node:util";
import type { Location } from "../../base/location";
import { child, isWithin, relative } from "../../base/paths";
import { roleOf } from "../../model/team/file-roles";
import type { Project } from "../../model/team/project";
import { FILES } from "../../platform/files";
import { type Edit, type Fix, fix, insert, type Step } from "../change";
import { commentAbove, lineBefore } from "../text/code";
import { mergeJson, mergeJsonFile } from "../text/data";
import { codeAt, type Editable } from "../text/editable";
import { lineStart } from "../text/style";

const DIRECTIVE = "plugwright-disable-next-line";

/** For one line where the file can hold a comment, else for the whole file. */
export function silence(project: Project, code: string, at: Location): Fix[] {
  const role = roleOf(project, at.path);
  const owner = role?.kind === "source" ? (role.plugins[0] ?? role.servers[0]) : undefined;
  const source = owner && !at.path.endsWith(".json") ? codeAt(owner, at) : undefined;
  const [onLine] = fix(`Silence ${code} on this line`, source && directiveFor(source, code, at));
  return onLine ? [onLine] : fix(`Silence ${code} in this file`, override(project, code, at.path));
}

function directiveFor(source: Editable, code: string, at: Location): Edit[] | undefined {
  const before = lineBefore(source.text, at.start);
  const column = before.indexOf(`${DIRECTIVE} `);
  if (column < 0) return commentAbove(source, at, `${DIRECTIVE} ${code}`);
  const offset = lineStart(source.text, at.start) - before.length + column + DIRECTIVE.length;
  return [insert(at.path, offset, ` ${code},`)];
}

/** The settings go to the project's root. Anywhere else they would move that root, and with it the lock. */
function override({ root, sources, settings }: Project, code: string, path: string): Step {
  if (!isWithin(root, path) || path === root) return undefined;
  // A glob has no escape that works on every platform, so each special character becomes "any one character".
  const files = [relative(root, path).replace(/[*?[\]{}()!+@|\\"]/g, "?")];
  const rules = { [code]: "off" };
  const last = settings?.isBroken ? undefined : settings?.root.get("overrides").items().at(-1);
  return last && isDeepStrictEqual(last.get("files").value, files)
    ? mergeJson(sources, last, { rules })
    : mergeJsonFile(sources, child(root, FILES.settings), { overrides: [{ files, rules }] });
}
