import { flatMap, groupBy, isDefined, preorder } from "../base/collections";
import { child, isWithin, nameOf, outermost, parentOf, upward } from "../base/paths";
import type { ProjectLayout } from "../model/team/layout";
import { FILES } from "../platform/files";
import { canHoldAgent } from "../platform/ravel";
import { isThirdParty } from "../platform/ravel/specifiers";
import type { Claims } from "./claims";
import type { Files } from "./files";
import { type Folder, isGitRoot } from "./survey";
import { findTeams } from "./teams";

/** The folders to survey so that everything that bears on the given folders is seen. */
export function searchRoots(files: Files, claims: Claims, given: readonly string[]): string[] {
  return outermost(
    given.flatMap((folder) => [folder, markedRoot(files, folder), teamAround(files, claims, folder)].filter(isDefined)),
  );
}

/** Splits what was found below a search root among its projects. */
export function findProjects(files: Files, claims: Claims, top: Folder, given: readonly string[]): ProjectLayout[] {
  const folders = preorder(top);
  const rootOf = (folder: string): string => markedRoot(files, folder) ?? top.path;
  const endingIn = (suffix: string): string[] =>
    flatMap(folders, ({ path, files }) =>
      files.filter((name) => name.endsWith(suffix)).map((name) => child(path, name)),
    );
  const definitionPaths = endingIn(FILES.definitionSuffix).filter((path) => claims.isDefinition(path));
  const callsPaths = endingIn(FILES.callsSuffix).filter((path) => claims.isSavedCalls(path));
  const failures = flatMap(folders, ({ path, failure }) => (failure ? [{ path, reason: failure }] : []));
  const holding = (name: string): string[] =>
    flatMap(folders, ({ path, files }) => (files.includes(name) ? [path] : []));
  // An installed package counts only when it is asked for.
  const packages = holding(FILES.package).filter(
    (folder) => !isThirdParty(folder) || given.some((path) => isWithin(folder, path)),
  );
  const entries = flatMap(packages, (folder) => claims.serversIn(folder).map((entry) => ({ folder, entry })));
  const namingServers = holding(FILES.settings).filter((folder) => claims.namesServers(child(folder, FILES.settings)));

  const servers = groupBy(entries, ({ folder }) => rootOf(folder));
  const teams = groupBy(findTeams(top, claims), (team) => rootOf(team.root.folder));
  const definitions = groupBy(definitionPaths, (path) => rootOf(parentOf(path)));
  const calls = groupBy(callsPaths, (path) => rootOf(parentOf(path)));
  const unreadable = groupBy(failures, ({ path }) => rootOf(parentOf(path)));
  const roots = [...teams.keys(), ...definitions.keys(), ...servers.keys(), ...namingServers];
  // Settings that have only other projects below them still hold guards, which are checked like any others.
  const guarding = holding(FILES.settings).filter((folder) => roots.some((root) => isWithin(folder, root)));
  return [...new Set([...roots, ...guarding])].sort().map((root) => ({
    root,
    teams: teams.get(root) ?? [],
    definitions: definitions.get(root) ?? [],
    servers: servers.get(root) ?? [],
    calls: calls.get(root) ?? [],
    unreadableFolders: unreadable.get(root) ?? [],
  }));
}

/** The nearest folder with our settings or lock, else the nearest git repository. */
export function markedRoot(files: Files, start: string): string | undefined {
  const folders = upward(start);
  const isMarked = (folder: string): boolean =>
    [FILES.settings, FILES.lock].some((name) => files.list(folder).files.includes(name));
  return folders.find(isMarked) ?? folders.find((folder) => isGitRoot(files, folder));
}

/** The root of the outermost team that the folder lies in, across any gaps. */
function teamAround(files: Files, claims: Claims, start: string): string | undefined {
  const has = (folder: string, name: string): boolean => files.list(folder).files.includes(name);
  let root: string | undefined;
  for (const folder of upward(start)) {
    const parent = parentOf(folder);
    const continuesUp = parent !== folder && canHoldAgent(nameOf(folder)) && has(parent, FILES.agent);
    const isRoot = has(folder, FILES.agent)
      ? !continuesUp && claims.isTeam(folder)
      : (has(folder, FILES.plugin) && claims.isLonePlugin(child(folder, FILES.plugin))) ||
        claims.isRootWithoutAgent(folder);
    if (!isRoot) continue;
    root = folder;
    if (has(folder, FILES.package) || has(folder, FILES.manifest)) break;
  }
  return root;
}
