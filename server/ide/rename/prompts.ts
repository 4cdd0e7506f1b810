import { isDefined } from "../../base/collections";
import { list, quote } from "../../base/wording";
import type { Sources } from "../../model/team/sources";
import type { Agent } from "../../model/team/team";
import { FRONTMATTER } from "../../platform/ravel";
import { shortPath } from "../markdown";

/** Prose is the author's to reword, so a rename only says where the model is still told the old name. */
export function promptNotice(sources: Sources, name: string, users: readonly Agent[]): string | undefined {
  const holders = [...new Set(users.flatMap((agent) => agent.lineage()))];
  const paths = [...users.map(({ document }) => document), ...holders.flatMap(({ processes }) => processes)]
    .map((document) => document && sources.text(document.path))
    .filter(isDefined)
    .filter(({ text }) => mentions(FRONTMATTER.exec(text)?.[3] ?? "", name))
    .map(({ path }) => shortPath(path));
  return paths.length > 0 ? `${quote(name)} is still named in the text of ${list(paths)}.` : undefined;
}

/** A name that is also a plain word counts only as code. */
function mentions(prose: string, name: string): boolean {
  const text = /^[a-z]+$/i.test(name) ? (prose.match(/`[^`]+`/g)?.join() ?? "") : prose;
  return text.split(/[^\w-]+|__/).includes(name);
}
