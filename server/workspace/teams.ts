import { flatMap, preorder } from "../base/collections";
import { child, isWithin, nameOf, parentOf } from "../base/paths";
import type { AgentLayout, Stray, TeamLayout } from "../model/team/layout";
import { FILES } from "../platform/files";
import { canHoldAgent } from "../platform/ravel";
import type { Claims } from "./claims";
import type { Folder } from "./survey";

const AGENT_FILES: readonly string[] = [FILES.agent, FILES.tools, FILES.plugin];

/** Sorts the surveyed folders into teams, their agents, and the files that Ravel would never reach. */
export function findTeams(top: Folder, claims: Claims): TeamLayout[] {
  const rooted = teamsBelow(top, claims, () => false);
  const lone = lonePlugins(top, rooted, claims);
  return lone.size === 0 ? rooted : teamsBelow(top, claims, (folder) => lone.has(child(folder.path, FILES.plugin)));
}

function teamsBelow(top: Folder, claims: Claims, hasLonePlugin: (folder: Folder) => boolean): TeamLayout[] {
  const teams: TeamLayout[] = [];
  const startsTeam = (folder: Folder): boolean => folder.files.includes(FILES.agent) && claims.isTeam(folder.path);
  const lacksRootAgent = (folder: Folder): boolean => hasLonePlugin(folder) || claims.isRootWithoutAgent(folder.path);
  const standsAlone = (folder: Folder): boolean =>
    (folder.files.includes(FILES.package) || folder.files.includes(FILES.manifest)) &&
    (startsTeam(folder) || lacksRootAgent(folder));

  function search(folder: Folder): void {
    const strays: Stray[] = [];
    if (startsTeam(folder)) teams.push({ root: chain(folder, strays), strays, isRootless: false });
    else if (lacksRootAgent(folder))
      teams.push({ root: agentAt(folder, looseAgents(folder)), strays, isRootless: true });
    else folder.children.forEach(search);
  }

  function chain(folder: Folder, strays: Stray[]): AgentLayout {
    noteStrays(folder, strays, undefined);
    strays.push(...folder.linkedAgents.map((gap) => ({ path: child(gap, FILES.agent), gap, isBehindLink: true })));
    const children = flatMap(folder.children, (inner) => {
      if (canHoldAgent(nameOf(inner.path)) && inner.files.includes(FILES.agent)) return [chain(inner, strays)];
      beyondChain(inner, strays, inner.path);
      return [];
    });
    return agentAt(folder, children);
  }

  function beyondChain(folder: Folder, strays: Stray[], gap: string): void {
    if (standsAlone(folder)) {
      search(folder);
      return;
    }
    noteStrays(folder, strays, gap);
    for (const inner of folder.children) beyondChain(inner, strays, gap);
  }

  function noteStrays(folder: Folder, strays: Stray[], gap: string | undefined): void {
    for (const name of folder.files) {
      const isInPlace = name.endsWith(FILES.processSuffix)
        ? gap === folder.path && nameOf(gap) === FILES.processFolder
        : !AGENT_FILES.includes(name.toLowerCase()) || (gap === undefined && AGENT_FILES.includes(name));
      const path = child(folder.path, name);
      if (!isInPlace && claims.isMeantForRavel(path)) strays.push({ path, gap });
    }
  }

  /** With no root agent there is no chain to follow, so every grant file below counts. */
  function looseAgents(folder: Folder): AgentLayout[] {
    return folder.children.flatMap((inner) => {
      if (standsAlone(inner)) {
        search(inner);
        return [];
      }
      const isAgent =
        hasLonePlugin(inner) ||
        (inner.files.includes(FILES.tools) && !claims.isToolCatalogue(child(inner.path, FILES.tools))) ||
        (inner.files.includes(FILES.agent) &&
          (claims.isMeantForRavel(child(inner.path, FILES.agent)) || claims.isTeam(inner.path)));
      return isAgent ? [agentAt(inner, looseAgents(inner))] : looseAgents(inner);
    });
  }

  search(top);
  return teams;
}

function agentAt({ path, files, children: folders }: Folder, children: AgentLayout[]): AgentLayout {
  const processes = folders.find((folder) => nameOf(folder.path) === FILES.processFolder);
  return {
    folder: path,
    files,
    processes:
      processes?.files
        .filter((name) => name.endsWith(FILES.processSuffix))
        .map((name) => child(processes.path, name)) ?? [],
    children,
  };
}

/** Ravel plugins with no `agent.md` yet. One that another plugin imports, or links to, is only a module. */
function lonePlugins(top: Folder, teams: readonly TeamLayout[], claims: Claims): Set<string> {
  const hasPlugin = ({ files }: Folder | AgentLayout): boolean => files.includes(FILES.plugin);
  const owners = teams.flatMap((team) => preorder(team.root).filter(hasPlugin));
  const loaded = new Set(owners.map(({ folder }) => child(folder, FILES.plugin)));
  const candidates = preorder(top)
    .filter(hasPlugin)
    .map(({ path }) => child(path, FILES.plugin))
    .filter((path) => !loaded.has(path) && claims.isLonePlugin(path));
  const imports = (importer: string, path: string): boolean =>
    importer !== path && claims.modulesOf(importer).includes(path);
  // Two lone plugins share a team when one lies below the other, and then either may build on the other.
  const isModule = (path: string): boolean =>
    [...loaded].some((importer) => imports(importer, path) || claims.realPath(importer) === claims.realPath(path)) ||
    candidates.some((importer) => !isWithin(parentOf(path), importer) && imports(importer, path));
  return new Set(candidates.filter((path) => !isModule(path)));
}
