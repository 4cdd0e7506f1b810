/** The MCP servers whose source lies in a project. */
import { isDeepStrictEqual } from "node:util";
import { firstBy, flatMap, groupBy } from "../../base/collections";
import { type Location, locationKey } from "../../base/location";
import { getOrAdd, memoByObject } from "../../base/memo";
import { canonical, child, isWithin, nameOf } from "../../base/paths";
import { FILES } from "../../platform/files";
import { isThirdParty } from "../../platform/ravel/specifiers";
import type { ServerFacts, ServerToolFacts } from "../../readers/facts/server";
import type { ServerConfig } from "../../readers/tools-json";
import type { Project } from "../team/project";
import type { Agent } from "../team/team";

export class SourceServer {
  constructor(
    readonly project: Project,
    /** Its entry file. */
    readonly path: string,
  ) {}

  get facts(): ServerFacts {
    return this.project.sources.server(this.path);
  }

  /** What teams and definitions call it. */
  get ids(): string[] {
    return [...new Set((linksIn(this.project).get(this.path) ?? []).flatMap(({ id }) => id ?? []))];
  }

  get name(): string {
    const { layout, sources } = this.project;
    const folder = layout.servers.find(({ entry }) => entry === this.path)?.folder;
    const packageName = folder && sources.json(child(folder, FILES.package))?.root.get("name").text()?.value;
    return this.ids[0] ?? packageName ?? nameOf(folder ?? this.path);
  }
}

const CODE_FILE = /\.[cm]?[jt]sx?$/;
/** The argument after such a flag is loaded beside the server. */
const PRELOAD_FLAG = /^(?:-r|--require|--import|--loader)$/;

export const sourceServersOf = memoByObject((project: Project): readonly SourceServer[] =>
  [...linksIn(project).keys()].map((entry) => serverAt(project, entry)),
);

/** By name. Empty while the server has a syntax error. */
export const serverToolsOf = memoByObject(({ facts }: SourceServer): ReadonlyMap<string, ServerToolFacts> =>
  firstBy(facts.isBroken ? [] : facts.tools, ({ name }) => name.value),
);

/** Whether the hint that is written here speaks for several tools. */
export function isHintShared(server: SourceServer, hint: Location): boolean {
  return (toolsByHint(server).get(locationKey(hint))?.length ?? 0) > 1;
}

const toolsByHint = memoByObject(({ facts }: SourceServer) =>
  groupBy(facts.tools, ({ safety: { mutationIntent: hint } }) => hint && locationKey(hint.at)),
);

/** Whether `serverToolsOf` lists all its tools. */
export function isWhollyListed({ facts }: SourceServer): boolean {
  return !facts.isBroken && facts.gaps.length === 0;
}

/** The source of a server in an agent's `tools.json`. */
export function sourceOfServer(agent: Agent, config: ServerConfig): SourceServer | undefined {
  const { project } = agent.team;
  const entry = entryOf(agent, config);
  return entry === undefined ? undefined : serverAt(project, entry);
}

/** The sources of the servers that go by a definition's id. */
export function sourcesNamed(project: Project, id: string | undefined): SourceServer[] {
  return sourceServersOf(project).filter(({ ids }) => id !== undefined && ids.includes(id));
}

/** The file that `servers` in `plugwright.json` gives for an id, if there is such a file. */
export function configuredEntry({ settings, root, sources }: Project, id: string): string | undefined {
  const path = settings?.root.get("servers").get(id).text()?.value;
  return path === undefined ? undefined : sources.serverEntries.sourceOf(canonical(root, path));
}

const known = new WeakMap<Project, Map<string, SourceServer>>();

function serverAt(project: Project, entry: string): SourceServer {
  const servers = getOrAdd(known, project, () => new Map<string, SourceServer>());
  return getOrAdd(servers, entry, () => new SourceServer(project, entry));
}

/** By entry file, each way in which the project leads there. */
const linksIn = memoByObject((project: Project): ReadonlyMap<string, readonly { readonly id?: string }[]> => {
  const configured = (project.settings?.root.get("servers").entries() ?? []).map(([id]) => ({
    id,
    entry: configuredEntry(project, id),
  }));
  const started = flatMap(project.teams, ({ agents }) =>
    flatMap(
      agents,
      (agent) => agent.config?.servers.map((config) => ({ id: config.name, entry: entryOf(agent, config) })) ?? [],
    ),
  );
  const links = [...configured, ...started, ...project.layout.servers.map(({ entry }) => ({ id: undefined, entry }))];
  const isRead = (link: { entry: string | undefined }): boolean =>
    link.entry !== undefined && !project.settings?.ignores(link.entry);
  return groupBy(links.filter(isRead), ({ entry = "" }) => entry);
}, isDeepStrictEqual);

/** What a command runs comes before what the settings say. */
function entryOf(agent: Agent, config: ServerConfig): string | undefined {
  return startedFile(agent, config) ?? configuredEntry(agent.team.project, config.name);
}

function startedFile({ team }: Agent, { node, transport }: ServerConfig): string | undefined {
  if (transport !== "stdio") return undefined;
  const { root, sources } = team.project;
  const words = [...node.get("command").allTexts(), ...node.get("args").texts()].map(({ value }) => value);
  const script = words.find((word, index) => CODE_FILE.test(word) && !PRELOAD_FLAG.test(words[index - 1] ?? ""));
  if (script === undefined) return undefined;
  // Ravel resolves the path from wherever it is started, and a variable at its start stands for such a folder.
  const path = script.replace(/^\$\{[^}]*\}[\\/]/, "");
  return [team.folder, root]
    .map((folder) => sources.serverEntries.sourceOf(canonical(folder, path)))
    .find(
      (entry) =>
        entry !== undefined && isWithin(root, entry) && !isThirdParty(entry) && sources.serverEntries.isServer(entry),
    );
}
