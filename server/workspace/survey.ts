import ignore, { type Ignore } from "ignore";
import { flatMap } from "../base/collections";
import { child, isWithin, nameOf, parentOf, relative, upward } from "../base/paths";
import type { Sources } from "../model/team/sources";
import { FILES } from "../platform/files";
import { canHoldAgent } from "../platform/ravel";
import { FORMATS, formatsAt } from "../readers/formats";
import type { Files } from "./files";

/** A folder that holds, or leads to, a file with one of our names. */
export interface Folder {
  readonly path: string;
  readonly files: readonly string[];
  readonly children: readonly Folder[];
  /** The symbolic links in an agent's folder that lead to another `agent.md`. Ravel does not follow them. */
  readonly linkedAgents: readonly string[];
  readonly failure?: string;
}

const NEVER_SEARCHED = new Set(["node_modules", ".git", FILES.ravelState, FILES.stateFolder]);
const EXACT_NAMES = new Set<string>([FILES.agent, FILES.tools, FILES.plugin]);
const MARKERS = new Set([
  FILES.package,
  FILES.settings,
  ...[...formatsAt("agent"), ...formatsAt("team")].map((id) => FORMATS[id].name),
]);

type IgnoreTest = (folder: string) => boolean;

/**
 * Lists the files below `root` that may be ours, by name alone. Ignored folders are skipped, except those that
 * Ravel would read as part of a team and those on the way to a path that the user asked for. A link to a
 * folder is followed only on the way to such a path.
 */
export function survey(files: Files, sources: Sources, root: string, asked: readonly string[]): Folder {
  const isAgent = (folder: string): boolean => files.list(folder).files.includes(FILES.agent);
  const isOnTheWay = (folder: string): boolean => asked.some((target) => isWithin(folder, target));
  // A folder that was asked for through a link is listed under that name alone.
  const reachedByLink = asked.flatMap((folder) => (files.realPath(folder) === folder ? [] : files.realPath(folder)));

  function ignoreTests(folder: string): IgnoreTest[] {
    const names = files.list(folder).files;
    const settings = names.includes(FILES.settings) ? sources.settings(child(folder, FILES.settings)) : undefined;
    return settings ? [(path) => settings.ignores(path)] : [];
  }

  function gitRules(folder: string): [string, Ignore][] {
    if (!files.list(folder).files.includes(".gitignore")) return [];
    return [[folder, ignore().add(files.read(child(folder, ".gitignore"))?.text ?? "")]];
  }

  function visit(path: string, outerTests: IgnoreTest[], outerRules: [string, Ignore][]): Folder {
    const { files: names, folders: realFolders, links = [], failure } = files.list(path);
    const isAgentHere = names.includes(FILES.agent);
    const folders =
      links.length === 0 || isAgentHere
        ? realFolders
        : [...realFolders, ...links.filter((name) => isOnTheWay(child(path, name)))];
    const tests = folders.length > 0 ? [...outerTests, ...ignoreTests(path)] : [];
    const rules = folders.length > 0 ? [...outerRules, ...gitRules(path)] : [];
    const children = flatMap(folders, (name) => {
      const folder = child(path, name);
      const isRead =
        isAgentHere &&
        !NEVER_SEARCHED.has(name) &&
        (name === FILES.processFolder || (canHoldAgent(name) && isAgent(folder)));
      const isIgnored =
        !isRead && (NEVER_SEARCHED.has(name) || isGitIgnored(rules, folder) || tests.some((test) => test(folder)));
      if ((isIgnored || reachedByLink.includes(folder)) && !isOnTheWay(folder)) return [];
      const found = visit(folder, tests, isIgnored ? [] : rules);
      return found.files.length > 0 || found.children.length > 0 || found.failure ? [found] : [];
    });
    const linked = isAgentHere ? links.map((name) => child(path, name)) : [];
    return {
      path,
      files: names.filter(mayBeOurs),
      children: [...children, ...linked.filter((link) => nameOf(link) === FILES.processFolder).map(linkedProcesses)],
      linkedAgents: linked.filter((link) => canHoldAgent(nameOf(link)) && isAgent(link)),
      failure,
    };
  }

  /** Ravel follows this one link to a folder, and looks no deeper. */
  function linkedProcesses(path: string): Folder {
    const names = files.list(path).files.filter((name) => name.endsWith(FILES.processSuffix));
    return { path, files: names, children: [], linkedAgents: [] };
  }

  const above = upward(root);
  const inRepository = above.slice(1, above.findIndex((folder) => isGitRoot(files, folder)) + 1).reverse();
  const outerRules = inRepository.flatMap(gitRules);
  const isRootIgnored = above.some((folder) => folder !== parentOf(folder) && isGitIgnored(outerRules, folder));
  return visit(root, [], isRootIgnored ? [] : outerRules);
}

export function isGitRoot(files: Files, folder: string): boolean {
  const { files: names, folders } = files.list(folder);
  return folders.includes(".git") || names.includes(".git");
}

/** Whether a file of this name can be the reason to claim a folder. */
export function isSearchedFor(name: string): boolean {
  return (
    EXACT_NAMES.has(name.toLowerCase()) || name.endsWith(FILES.definitionSuffix) || name.endsWith(FILES.processSuffix)
  );
}

function mayBeOurs(name: string): boolean {
  return isSearchedFor(name) || MARKERS.has(name) || name.endsWith(FILES.callsSuffix);
}

/** As in git, the nearest `.gitignore` with a matching rule decides. */
function isGitIgnored(rules: readonly [string, Ignore][], folder: string): boolean {
  if (!ignore.isPathValid(nameOf(folder))) return false;
  for (const [base, patterns] of rules.toReversed()) {
    if (base === folder || !isWithin(base, folder)) continue;
    const { ignored, unignored } = patterns.test(`${relative(base, folder)}/`);
    if (ignored || unignored) return ignored;
  }
  return false;
}
