/** Changes to the tools of the MCP servers whose source lies in the project. Any client of a server may call them. */
import { uniqueBy } from "../../base/collections";
import { type JudgedServerTool, serverVerdictsOf } from "../../model/servers/server-verdicts";
import { describeHints } from "../../model/servers/server-words";
import { isServerWithin } from "../../model/servers/server-uses";
import { type SourceServer, sourceServersOf } from "../../model/servers/source-servers";
import { type AccessChange, both, type Difference, type Revision, type Versions } from "./change";
import { inputInCode } from "./input";
import { toolDifferences, type ToolProfile } from "./tool";
import { unknown, unreadable } from "./unreadable";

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

export function sourceServerChanges(servers: ServerPair): AccessChange[] {
  const server = (servers.after ?? servers.before)?.name;
  const faults = unreadable(both(servers, (each) => each?.facts));
  if (faults.length > 0) return faults.map((fault) => ({ ...fault, server }));
  const tools = both(servers, (each) => (each ? serverVerdictsOf(each) : new Map<string, JudgedServerTool>()));
  const names = uniqueBy([...tools.after.keys(), ...tools.before.keys()], (name) => name);
  return [
    ...hiddenTools(servers).map((difference) => ({ ...difference, server })),
    ...names.flatMap((tool) =>
      differencesIn(both(tools, (all) => all.get(tool))).map((difference) => ({ ...difference, server, tool })),
    ),
  ];
}

/** Any edit to a server whose list has a gap may add a tool there. */
function hiddenTools({ before, after }: ServerPair): Difference[] {
  const [gap] = after?.facts.gaps ?? [];
  if (!after || !gap) return [];
  const textsOf = ({ facts, project }: SourceServer): string =>
    JSON.stringify(facts.modules.map((path) => project.sources.text(path)?.text));
  const isSame = before !== undefined && textsOf(before) === textsOf(after);
  return isSame
    ? []
    : [unknown(`the server changed, and it may have more tools, because ${gap.message}`, gap.at, false)];
}

function differencesIn({ before, after }: Versions<JudgedServerTool | undefined>): readonly Difference[] {
  if (before && after) return toolDifferences(both({ before, after }, profileOf));
  if (after) {
    const message = `The server has this new tool (hints: ${describeHints(after.facts)}; ${after.byHints.verdict}).`;
    return [{ direction: "wider", message, at: after.facts.name.at }];
  }
  const message = "The server no longer has this tool.";
  return before ? [{ direction: "narrower", message, at: before.facts.name.at, isInBase: true }] : [];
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
