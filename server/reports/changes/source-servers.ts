/** Changes to the tools of the MCP servers whose source lies in the project. Any client of a server may call them. */
import { type JudgedServerTool, serverVerdictsOf } from "../../model/servers/server-verdicts";
import { describeHints } from "../../model/servers/server-words";
import { isServerWithin } from "../../model/servers/server-uses";
import { configuredEntry, type SourceServer, sourceServersOf } from "../../model/servers/source-servers";
import { type AccessChange, both, type Difference, type Revision, type Versions } from "./change";
import { inputInCode } from "./input";
import { describeCalls } from "./operations";
import { hasSameText, type Program, programDifferences } from "./outside-tools";
import { toolDifferences, type ToolProfile } from "./tool";
import { stillThere, unknown, unreadable } from "./unreadable";

export type ServerPair = Versions<SourceServer | undefined>;

/** By entry file or, after a move, by name. */
export function pairServers(revisions: Versions<Revision>, isAskedAbout: (path: string) => boolean): ServerPair[] {
  const { before, after } = both(revisions, ({ projects }) => projects.flatMap((project) => sourceServersOf(project)));
  const moved = before.filter(({ path }) => !after.some((server) => server.path === path));
  const kept = after.map((server) => ({
    before: before.find(({ path }) => path === server.path) ?? moved.find(({ name }) => name === server.name),
    after: server,
  }));
  const gone = moved.filter((server) => !kept.some((pair) => pair.before === server));
  return [...kept, ...gone.map((server) => ({ before: server, after: undefined }))].filter((pair) =>
    [pair.before, pair.after].some((server) => server && isServerWithin(server, isAskedAbout)),
  );
}

export function sourceServerChanges(servers: ServerPair, later: Revision): AccessChange[] {
  const server = (servers.after ?? servers.before)?.name;
  const faults = unreadable(both(servers, (each) => each?.facts));
  if (faults.length > 0) return faults.map((fault) => ({ ...fault, server }));
  if (servers.before && !servers.after && isHidden(servers.before, later))
    return [{ ...stillThere("server", servers.before.path), server }];
  const tools = both(servers, (each) => (each ? serverVerdictsOf(each) : new Map<string, JudgedServerTool>()));
  // A tool that is no longer listed may lie in a gap.
  const gone = servers.after?.facts.gaps[0] ? [] : tools.before.keys();
  const names = [...new Set([...tools.after.keys(), ...gone])];
  return [
    ...[...hiddenTools(servers), ...programDifferences(both(servers, (each) => each && programOf(each)))].map(
      (difference) => ({ ...difference, server }),
    ),
    ...names.flatMap((tool) =>
      differencesIn(both(tools, (all) => all.get(tool))).map((difference) => ({ ...difference, server, tool })),
    ),
  ];
}

/** A server that only an agent's command led to is gone with that command. */
function isHidden({ path, project, ids }: SourceServer, { sources, projects }: Revision): boolean {
  const wasListed =
    project.layout.servers.some(({ entry }) => entry === path) ||
    ids.some((id) => configuredEntry(project, id) === path);
  return (
    (wasListed || projects.some(({ settings }) => settings?.ignores(path))) && sources.serverEntries.isServer(path)
  );
}

function programOf({ facts, project }: SourceServer): Program {
  return { facts, items: facts.tools, sources: project.sources };
}

/** Any edit to a server whose list has a gap may add a tool there. */
function hiddenTools({ before, after }: ServerPair): Difference[] {
  const [gap] = after?.facts.gaps ?? [];
  if (!after || !gap) return [];
  return before && hasSameText(both({ before, after }, programOf))
    ? []
    : [unknown(`the server changed, and it may have more tools, because ${gap.message}`, gap.at, false)];
}

function differencesIn({ before, after }: Versions<JudgedServerTool | undefined>): readonly Difference[] {
  if (before && after) return toolDifferences(both({ before, after }, profileOf));
  if (after) {
    const message = `The server has this new tool (hints: ${describeHints(after.facts)}; ${after.byHints.verdict}).${reachOf(after)}`;
    return [{ direction: "wider", message, at: after.facts.name.at }];
  }
  const message = "The server no longer has this tool.";
  return before ? [{ direction: "narrower", message, at: before.facts.name.at, isInBase: true }] : [];
}

/** A sentence to append, with its leading space. */
function reachOf({ facts: { handler } }: JudgedServerTool): string {
  const deeds = describeCalls(handler ? [handler] : []);
  return deeds.length > 0 ? ` It ${deeds.join("; it ")}.` : "";
}

/** A definition's declaration is compared with the definition. */
function profileOf({ facts, code, byHints }: JudgedServerTool): ToolProfile {
  const { verdict } = byHints;
  return {
    at: () => facts.name.at,
    safety: facts.safety,
    input: inputInCode(facts.schema),
    code: { parts: code, verdict },
  };
}
