import type { Location } from "../base/location";
import { parentOf, relative } from "../base/paths";
import type { Project } from "../model/team/project";
import { allMentions, type Mention, type Written } from "./names/mentions";

export interface NamedSymbol {
  readonly name: string;
  readonly kind: "tool" | "action" | "plugin" | "server" | "agent" | "process";
  /** What it is and where, for a list in which many share a name. */
  readonly container: string;
  readonly at: Location;
}

const MOST_SYMBOLS = 500;

const KINDS: Partial<Record<Mention["kind"], NamedSymbol["kind"]>> = {
  tool: "tool",
  operation: "tool",
  action: "action",
  plugin: "plugin",
  server: "server",
  agent: "agent",
};

/** The names that hold the letters of `search` in order. Those that hold it whole come first. */
export function symbolsMatching(projects: readonly Project[], search: string): NamedSymbol[] {
  const wanted = search.toLowerCase();
  const isWhole = ({ name }: { name: string }): number => Number(name.toLowerCase().includes(wanted));
  return projects
    .flatMap((project) => declarationsIn(project).map((found) => ({ ...found, project })))
    .filter(({ name }) => name.trim() !== "" && hasInOrder(name.toLowerCase(), wanted.replaceAll(" ", "")))
    .sort((a, b) => isWhole(b) - isWhole(a))
    .slice(0, MOST_SYMBOLS)
    .flatMap(({ name, kind, places, project }) =>
      places()
        .slice(0, 1)
        .map((at) => ({ name, kind, at, container: `${kind} in ${relative(project.root, parentOf(at.path)) || "."}` })),
    );
}

function declarationsIn(project: Project): (Written & Pick<NamedSymbol, "kind">)[] {
  const processNames = project.teams
    .flatMap((team) => team.agents.flatMap((agent) => agent.processes))
    .flatMap(({ root }) => root.get("name").text() ?? []);
  return [
    ...allMentions(project).flatMap(({ kind, name, places }) =>
      KINDS[kind] ? { kind: KINDS[kind], name, places } : [],
    ),
    ...processNames.map((node) => ({ kind: "process" as const, name: node.value, places: () => [node.at] })),
  ];
}

function hasInOrder(name: string, letters: string): boolean {
  let next = 0;
  for (const letter of letters) {
    next = name.indexOf(letter, next) + 1;
    if (next === 0) return false;
  }
  return true;
}
