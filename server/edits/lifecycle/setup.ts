/** The steps that take a folder to a checked state. Each is empty where all is right already. */
import { child, isWithin, nameOf, parentOf, relative } from "../../base/paths";
import { list } from "../../base/wording";
import { isGitIgnored, repositoryOf } from "../../model/team/git-ignore";
import { nearestPackage } from "../../model/team/runtime";
import type { Sources } from "../../model/team/sources";
import type { Plugin } from "../../model/team/team";
import { FILES } from "../../platform/files";
import { create, type Fix, fix } from "../change";
import { appendLines, yamlScalar } from "../text/data";
import { packageSetup } from "./package-setup";

/** What a new repository has before it has code. */
const SCAFFOLDING = /^(?:\.|readme|licen[cs]e|node_modules$|package(?:-lock)?\.json$|plugwright\.json$)/i;

export const WORKFLOW_FILE = ".github/workflows/plugwright.yml";
export const ACTION_PLACEHOLDER = "OWNER/REPOSITORY@COMMIT";

export function isAsGoodAsEmpty(sources: Sources, folder: string): boolean {
  const { folders, files } = sources.list(folder);
  return [...folders, ...files].every((name) => SCAFFOLDING.test(name));
}

/** Short, since it starts each sample tool's name. */
export function starterName(folder: string): string {
  return /[a-z][a-z\d]{0,20}(?:[-_][a-z\d]{1,20})?/.exec(nameOf(folder).toLowerCase())?.[0] ?? "notes";
}

/** None where it would change a `type` that the author wrote, or break a CommonJS file. */
export function setUpPackage({ owner, team, facts }: Plugin): Fix[] {
  const { sources } = team.project;
  const nearest = nearestPackage(sources, owner.folder)?.path;
  const home = nearest !== undefined && isWithin(team.folder, nearest) ? parentOf(nearest) : owner.folder;
  const importsZod = facts.modules.some((path) => /["']zod["'/]/.test(sources.text(path)?.text ?? ""));
  const { path, step, breaks, changesType } = packageSetup(sources, home, team, {
    zod: importsZod,
    types: false,
  });
  if (breaks !== undefined || (changesType && sources.json(path)?.root.get("type").exists)) return [];
  return fix(changesType ? 'Set "type" to "module", as Ravel needs' : "List the packages that the plugin needs", step);
}

/** `entries` are lines of a `.gitignore`, where a folder ends in a slash. */
export function setUpGitignore(sources: Sources, root: string, folder: string, entries: readonly string[]): Fix[] {
  const missing = entries.filter((entry) => !isGitIgnored(sources, root, child(folder, entry.replace(/\/$/, "/*"))));
  return fix(`Keep ${list(missing)} out of git`, appendLines(sources, child(folder, FILES.gitignore), missing));
}

export function setUpSettings(sources: Sources, root: string): Fix[] {
  const path = child(root, FILES.settings);
  return sources.text(path) ? [] : fix("Mark the project's root, and hold its settings", create(path, "{}\n"));
}

export function setUpWorkflow(sources: Sources, folder: string): Fix[] {
  const repository = repositoryOf(sources, folder) ?? folder;
  const path = child(repository, WORKFLOW_FILE);
  const text = `name: Plugwright
on: pull_request
permissions:
  contents: read
jobs:
  plugwright:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: ${ACTION_PLACEHOLDER} # Where you get Plugwright from.
        with:
          path: ${yamlScalar(relative(repository, folder) || ".")}
          fail-on: wider
`;
  const isTaken = sources.list(parentOf(path)).files.includes(nameOf(path));
  return isTaken ? [] : fix("Check each pull request, and fail one that widens access", create(path, text));
}
