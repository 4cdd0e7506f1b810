import { isDefined } from "../../base/collections";
import { memoByObject } from "../../base/memo";
import { child } from "../../base/paths";
import type { Document } from "../../readers/document";
import { type FormatId, type FormatIdAt, FORMATS, formatsAt } from "../../readers/formats";
import { type SourceServer, sourceServersOf } from "../servers/source-servers";
import type { Project } from "./project";
import type { Sources } from "./sources";
import type { Agent, Plugin, Team } from "./team";

/** What a file is to its project. */
export type Role =
  | PlacedRole
  /** A module that these plugins and MCP servers load. */
  | { readonly kind: "source"; readonly plugins: readonly Plugin[]; readonly servers: readonly SourceServer[] };

/** The role of a file that gets it from its name and from where it lies. */
type PlacedRole =
  | { readonly kind: FormatIdAt<"agent" | "processes">; readonly agent: Agent }
  | { readonly kind: FormatIdAt<"team">; readonly team: Team }
  | { readonly kind: FormatIdAt<"project" | "anywhere"> };

export type PlacedFile = readonly [path: string, role: PlacedRole];

export function roleOf(project: Project, path: string): Role | undefined {
  const placed = placedFiles(project).get(path);
  if (placed) return placed;
  const plugins = project.plugins.filter((plugin) => plugin.facts.modules.includes(path));
  const servers = sourceServersOf(project).filter((server) => server.facts.modules.includes(path));
  return plugins.length + servers.length > 0 ? { kind: "source", plugins, servers } : undefined;
}

/** Every file that the check of a project reads. */
export function filesOf(project: Project): string[] {
  const placed = [...placedFiles(project)].filter(
    ([path, { kind }]) => FORMATS[kind].place !== "project" || project.sources.text(path),
  );
  const modules = [...project.plugins, ...sourceServersOf(project)].flatMap(({ facts }) => facts.modules);
  return [...new Set([...placed.map(([path]) => path), ...modules])];
}

const AGENT_FORMATS = formatsAt("agent");

export function agentFiles(agent: Agent): PlacedFile[] {
  return [
    ...presentIn(agent, AGENT_FORMATS).map((kind): PlacedFile => [pathIn(agent.folder, kind), { kind, agent }]),
    ...agent.layout.processes.map((path): PlacedFile => [path, { kind: "process", agent }]),
  ];
}

export function teamFiles(team: Team): PlacedFile[] {
  return presentIn(team.root, formatsAt("team")).map((kind) => [pathIn(team.folder, kind), { kind, team }]);
}

/** Those at the root need not exist. */
export function projectFiles({ root, layout, innerSettings }: Project): PlacedFile[] {
  return [
    ...formatsAt("project").map((kind): PlacedFile => [pathIn(root, kind), { kind }]),
    ...innerSettings.map(({ path }): PlacedFile => [path, { kind: "settings" }]),
    ...layout.calls.map((path): PlacedFile => [path, { kind: "calls" }]),
  ];
}

export function documentsIn(sources: Sources, files: readonly PlacedFile[]): Document[] {
  return files.map(([path, { kind }]) => sources[kind](path)).filter(isDefined);
}

function presentIn<Id extends FormatId>({ layout }: Agent, ids: readonly Id[]): Id[] {
  return ids.filter((id) => layout.files.includes(FORMATS[id].name));
}

function pathIn(folder: string, id: FormatId): string {
  return child(folder, FORMATS[id].name);
}

const placedFiles = memoByObject(
  (project: Project): ReadonlyMap<string, PlacedRole> =>
    new Map([
      ...project.teams.flatMap((team) => [...team.agents.flatMap(agentFiles), ...teamFiles(team)]),
      ...project.layout.definitions.map((path): PlacedFile => [path, { kind: "definition" }]),
      ...projectFiles(project),
    ]),
);
