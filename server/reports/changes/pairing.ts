/** Finds each team, agent and definition of one revision in the other, also after a move. */
import { groupBy } from "../../base/collections";
import { once } from "../../base/memo";
import { child } from "../../base/paths";
import type { Agent, Team } from "../../model/team/team";
import { FILES } from "../../platform/files";
import type { AgentPair } from "./agent";
import { both, type Difference, type Revision, type Versions } from "./change";
import type { PlacedDefinition } from "./definition";
import { stillThere, unreadable } from "./unreadable";

export type Pair<T> = Versions<T | undefined>;

/** Pairs by each key in turn. A key that two unpaired items of one side share pairs neither. */
function pairUp<T>(sides: Versions<readonly T[]>, keys: readonly ((item: T) => string | undefined)[]): Pair<T>[] {
  const earlier = new Map<T, T>();
  let left = sides;
  for (const keyOf of keys) {
    if (left.before.length === 0 || left.after.length === 0) break;
    const groups = both(left, (items) => groupBy(items, keyOf));
    for (const [key, [item, another]] of groups.after) {
      const [match, anotherMatch] = groups.before.get(key) ?? [];
      if (key !== undefined && match && !another && !anotherMatch) earlier.set(item, match);
    }
    const paired = new Set([...earlier.keys(), ...earlier.values()]);
    left = both(left, (items) => items.filter((item) => !paired.has(item)));
  }
  return [
    ...sides.after.map((after) => ({ before: earlier.get(after), after })),
    ...left.before.map((before) => ({ before, after: undefined })),
  ];
}

export function pairTeams(revisions: Versions<Revision>, isAskedAbout: (team: Team) => boolean): Pair<Team>[] {
  const teams = both(revisions, ({ projects }) => projects.flatMap((project) => project.teams));
  // A team that is still where it was, outside the paths that were asked for, has not moved into them.
  const isCandidate = (team: Team): boolean => isAskedAbout(team) || !revisions.after.sources.text(rootFileOf(team));
  return pairUp({ before: teams.before.filter(isCandidate), after: teams.after.filter(isAskedAbout) }, [
    ({ folder }) => folder,
    ({ root }) => nameOf(root),
    ({ agents }) => (agents.length > 1 ? agents.map(({ id }) => id).join("\0") : undefined),
  ]);
}

export function pairAgents(teams: Pair<Team>): AgentPair[] {
  const all = both(teams, (team) => team?.agents ?? []);
  const namesakes = both(all, (agents) => once(() => groupBy(agents, nameOf)));
  const ownName = (agent: Agent): string | undefined => {
    const sharers = namesakes[agent.team === teams.after ? "after" : "before"]().get(nameOf(agent));
    return sharers?.length === 1 ? nameOf(agent) : undefined;
  };
  const pairs = pairUp(all, [({ id }) => id, ownName]);
  const pairOf = once(() => new Map(pairs.flatMap((pair) => [pair.before, pair.after].map((agent) => [agent, pair]))));
  return pairs.flatMap((agents) => {
    const agent = agents.after ?? agents.before;
    if (!agent) return [];
    const users = agents.before && agents.after ? agents : agent.plugin && pairOf().get(agent.plugin.owner);
    return { agent, agents, plugins: both(users ?? agents, (user) => user?.plugin) };
  });
}

export function pairDefinitions(
  revisions: Versions<Revision>,
  isAskedAbout: (path: string) => boolean,
): Pair<PlacedDefinition>[] {
  const { before, after } = both(revisions, ({ projects }) =>
    projects.flatMap((project) => project.definitions().map((definition) => ({ project, definition }))),
  );
  const known = new Set(after.map(({ definition }) => definition.path));
  const isCandidate = ({ definition: { path } }: PlacedDefinition): boolean =>
    known.has(path) || isAskedAbout(path) || !revisions.after.sources.text(path);
  const isHalfRead = new Set(
    [...before, ...after]
      .filter(({ definition }) => definition.isBroken || !definition.id)
      .map(({ definition }) => definition.path),
  );
  return pairUp({ before: before.filter(isCandidate), after }, [
    ({ definition: { id, path } }) => (isHalfRead.has(path) ? path : `${path}\0${id?.value ?? ""}`),
    ({ project, definition }) => definition.id && `${project.root}\0${definition.id.value}`,
    ({ definition }) => definition.id?.value,
  ]).filter((pair) => [pair.before, pair.after].some((each) => each && isAskedAbout(each.definition.path)));
}

/** Why a team that only one revision shows may be in the other too. */
export function hiddenTeam(revisions: Versions<Revision>, { before, after }: Pair<Team>): Difference[] {
  if (before && after) return [];
  const other = revisions[after ? "before" : "after"];
  const broken = (after ?? before)?.agents
    .map(({ config }) => config && other.sources.tools(config.path))
    .find((config) => config?.isBroken);
  if (broken) return unreadable(after ? { before: broken, after: undefined } : { before: undefined, after: broken });
  const isPartOfAnother = (team: Team): boolean =>
    other.projects.some(({ teams }) => teams.some(({ agents }) => agents.some(({ folder }) => folder === team.folder)));
  return before && other.sources.text(rootFileOf(before)) && !isPartOfAnother(before)
    ? [stillThere("team", rootFileOf(before))]
    : [];
}

export function hiddenDefinition(
  revisions: Versions<Revision>,
  { before, after }: Pair<PlacedDefinition>,
): Difference[] {
  const path = (after ?? before)?.definition.path;
  const other = revisions[after ? "before" : "after"];
  const document = path === undefined || (before && after) ? undefined : other.sources.definition(path);
  if (!document || other.projects.some(({ layout }) => layout.definitions.includes(document.path))) return [];
  if (document.isBroken)
    return unreadable(after ? { before: document, after: undefined } : { before: undefined, after: document });
  return before ? [stillThere("definition", document.path)] : [];
}

function rootFileOf({ folder, root }: Team): string {
  return child(folder, root.layout.files.includes(FILES.agent) ? FILES.agent : FILES.plugin);
}

function nameOf(agent: Agent): string | undefined {
  return agent.document?.root.get("name").text()?.value;
}
