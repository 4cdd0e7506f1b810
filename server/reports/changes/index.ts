/** Who can now do what they could not before: the facts behind `access --base` and Show Access Changes. */
import { flatMap, uniqueBy } from "../../base/collections";
import { startOf } from "../../base/location";
import { isWithin, nameOf } from "../../base/paths";
import { quote } from "../../base/wording";
import type { Project } from "../../model/team/project";
import { oneLine } from "../access-cells";
import { AgentComparison, type AgentPair } from "./agent";
import { type AccessChange, both, type Difference, DIRECTIONS, type Revision, type Versions } from "./change";
import { definitionChanges } from "./definition";
import { hiddenDefinition, hiddenTeam, pairAgents, pairDefinitions, pairTeams } from "./pairing";
import { type SafetyRules, settingsDifferences } from "./settings";
import { pairServers, sourceServerChanges } from "./source-servers";
import { unknown, unreadable } from "./unreadable";

export interface AccessComparison {
  /** Wider first. */
  readonly changes: readonly AccessChange[];
  /** Whether each revision has a team, a definition or a server in the paths that were asked for. */
  readonly hasAnything: Versions<boolean>;
}

export function compareAccess(
  revisions: Versions<Revision>,
  paths: readonly string[],
  safetyRules: SafetyRules,
): AccessComparison {
  const isAskedAbout = (path: string): boolean => paths.some((asked) => isWithin(asked, path));
  const overlaps = ({ folder }: { readonly folder: string }): boolean =>
    isAskedAbout(folder) || paths.some((asked) => isWithin(folder, asked));
  const isInScope = ({ agents: { before, after } }: AgentPair): boolean =>
    [before, after].some((agent) => agent && isAskedAbout(agent.folder));
  const teams = pairTeams(revisions, overlaps)
    .map((pair) => ({ ...pair, agents: pairAgents(pair).filter(isInScope) }))
    .filter(({ agents }) => agents.length > 0);
  const definitions = pairDefinitions(revisions, isAskedAbout);
  const servers = pairServers(revisions, isAskedAbout);
  const comparison = new AgentComparison();

  const ofTeams = teams.flatMap((pair) => {
    const hidden = hiddenTeam(revisions, pair);
    return hidden.length > 0 ? hidden : flatMap(pair.agents, (each) => comparison.changes(each));
  });
  const ofDefinitions = definitions.flatMap((pair) => {
    const hidden = hiddenDefinition(revisions, pair);
    return hidden.length > 0 ? hidden : definitionChanges(pair);
  });
  const owners = [...teams, ...definitions, ...servers].map((pair) =>
    both<{ readonly project: Project } | undefined, Project | undefined>(pair, (each) => each?.project),
  );
  const ofProjects = projectPairs(revisions, owners).flatMap((pair) =>
    projectDifferences(pair, safetyRules, isAskedAbout),
  );

  const changes = [
    ...ofTeams,
    ...ofDefinitions,
    ...servers.flatMap((pair) => sourceServerChanges(pair, revisions.after)),
    ...uniqueBy(ofProjects, ({ message, at }) => `${at.path} ${message}`),
  ];
  return {
    changes: DIRECTIONS.flatMap((direction) => changes.filter((change) => change.direction === direction)).map(
      (change) => ({ ...change, message: oneLine(change.message) }),
    ),
    hasAnything: { before: owners.some(({ before }) => before), after: owners.some(({ after }) => after) },
  };
}

/** A team's project is another one once a nearer `plugwright.json` or lock appears, and the old guards then lapse. */
function projectPairs(
  revisions: Versions<Revision>,
  owners: readonly Versions<Project | undefined>[],
): Versions<Project | undefined>[] {
  const atRootOf = (project: Project | undefined, { projects }: Revision): Project | undefined =>
    projects.find(({ root }) => root === project?.root);
  const pairs = uniqueBy(owners, ({ before, after }) => `${before?.root ?? ""}\0${after?.root ?? ""}`);
  return pairs.map(({ before, after }) => ({
    before: before ?? atRootOf(after, revisions.before),
    after: after ?? atRootOf(before, revisions.after),
  }));
}

function projectDifferences(
  projects: Versions<Project | undefined>,
  safetyRules: SafetyRules,
  isAskedAbout: (path: string) => boolean,
): Difference[] {
  const { before, after } = projects;
  const closedFolders = (project: Project | undefined, isInBase: boolean): Difference[] =>
    (project?.layout.unreadableFolders ?? [])
      .filter(({ path }) => isAskedAbout(path))
      .map(({ path, reason }) =>
        unknown(`the folder ${quote(nameOf(path))} cannot be read (${reason})`, startOf(path), isInBase),
      );
  return [
    ...unreadable(both(projects, (project) => project?.lock)),
    ...closedFolders(before, true),
    ...closedFolders(after, false),
    ...(before && after ? settingsDifferences({ before, after }, safetyRules) : []),
  ];
}
