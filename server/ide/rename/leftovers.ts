import { isDefined } from "../../base/collections";
import { list, quote } from "../../base/wording";
import { applyEdits, type Edit } from "../../edits/change";
import { descendants } from "../../edits/text/editable";
import { contentFileOf } from "../../model/definitions/content";
import type { Project } from "../../model/team/project";
import type { Plugin } from "../../model/team/team";
import { shortPath } from "../markdown";

/** Prose and types are the author's to reword, so a rename only says which files will still have the old name. */
export function leftoverNotice(
  project: Project,
  name: string,
  plugins: readonly Plugin[],
  edits: readonly Edit[],
): string | undefined {
  const textAfter = (path: string): string =>
    applyEdits(
      project.sources.text(path)?.text ?? "",
      edits.filter(({ at }) => at.path === path),
    );
  const users = plugins.flatMap((plugin) => plugin.users);
  const holders = [...new Set(users.flatMap((agent) => agent.lineage()))];
  const prose = [
    ...users.map(({ document }) => document?.path),
    ...holders.flatMap(({ processes }) => processes.map(({ path }) => path)),
    ...project
      .definitions()
      .flatMap((definition) =>
        definition.kind === "skill" || definition.kind === "package"
          ? [definition.path, contentFileOf(project, definition)?.file?.path]
          : [],
      ),
  ].filter(isDefined);
  const paths = [
    ...prose.filter((path) => mentions(textAfter(path), name)),
    ...plugins.flatMap((plugin) => plugin.facts.modules.filter((path) => isNamedInStrings(plugin, path, name, edits))),
  ];
  const files = [...new Set(paths)].map(shortPath);
  return files.length > 0
    ? `The old name ${quote(name)} is still in the text of ${list(files)}. Change it there by hand.`
    : undefined;
}

/** In a description, or as a type. Variables of that name are TypeScript's to rename. */
function isNamedInStrings({ facts, team }: Plugin, path: string, name: string, edits: readonly Edit[]): boolean {
  const file = team.project.sources.text(path);
  if (!file?.text.includes(name)) return false;
  return descendants(facts.outline(file)).some(({ kind, value, start, end }) => {
    const isEdited = edits.some(({ at }) => at.path === path && start <= at.start && at.end <= end);
    const isText = (kind === "string" || kind === "template") && !isEdited;
    return isText && (value === name || mentions(value ?? file.text.slice(start + 1, end - 1), name));
  });
}

/** A name that is also a plain word counts only as code. */
function mentions(prose: string, name: string): boolean {
  const text = /^[a-z]+$/i.test(name) ? (prose.match(/`[^`]+`/g)?.join() ?? "") : prose;
  return text.split(/[^\w-]+|__/).includes(name);
}
