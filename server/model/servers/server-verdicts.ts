/** Holds each tool of an MCP server against its hints and its definition, as `access/verdicts.ts` does for a plugin. */
import { memoByObject } from "../../base/memo";
import type { DefinitionDocument } from "../../readers/definition";
import type { Safety } from "../../readers/safety";
import type { ServerToolFacts } from "../../readers/facts/server";
import { declaredSafety } from "../access/servers";
import { codeOf } from "../access/tool-code";
import { type CodeVerdict, judgeCode } from "../access/verdicts";
import type { Project } from "../team/project";
import { serverToolsOf, sourcesNamed, type SourceServer } from "./source-servers";

/**
 * The code is held against the definition's intent if there is one, and else against the hints. Contradicting either
 * counts.
 */
export interface JudgedServerTool extends CodeVerdict {
  readonly server: SourceServer;
  readonly name: string;
  readonly facts: ServerToolFacts;
  readonly byHints: CodeVerdict;
  readonly byDefinitions: readonly (CodeVerdict & { readonly definition: DefinitionDocument })[];
}

/** By name. Empty while the server has a syntax error. */
export const serverVerdictsOf = memoByObject(
  (server: SourceServer): ReadonlyMap<string, JudgedServerTool> =>
    new Map([...serverToolsOf(server)].map(([name, facts]) => [name, judgeServerTool(server, facts)])),
);

/** For one tool, which spares following the others' handlers. */
export function serverVerdictOf(server: SourceServer | undefined, name: string): JudgedServerTool | undefined {
  const facts = server && serverToolsOf(server).get(name);
  return facts && judgeServerTool(server, facts);
}

/** The same for a tool of an `mcp_server` definition. */
export function verdictBehind(
  project: Project,
  { id, kind }: DefinitionDocument,
  name: string,
): JudgedServerTool | undefined {
  const tools = sourcesNamed(project, kind === "mcp_server" ? id?.value : undefined).flatMap(
    (server) => serverVerdictOf(server, name) ?? [],
  );
  return tools.find(({ verdict }) => verdict !== "verified") ?? tools[0];
}

export const definitionsOfServer = memoByObject(({ ids, project }: SourceServer): DefinitionDocument[] =>
  ids.flatMap((id) => {
    const definition = project.definitionWithId(id);
    return definition?.kind === "mcp_server" && !definition.isBroken && definition.state !== "deleted"
      ? definition
      : [];
  }),
);

function judgeServerTool(server: SourceServer, facts: ServerToolFacts): JudgedServerTool {
  const { value: name, at } = facts.name;
  const judge = (safety: Safety): CodeVerdict => judgeCode(safety, [codeOf("handler", facts, at)], at);
  const byHints = judge(facts.safety);
  const byDefinitions = definitionsOfServer(server).map((definition) => ({
    ...judge(declaredSafety(definition, name)),
    definition,
  }));
  const all = [...byDefinitions.filter(({ verdict }) => verdict !== "undeclared"), byHints];
  const deciding = all.find(({ verdict }) => verdict === "contradicted") ?? all[0] ?? byHints;
  return { ...deciding, server, name, facts, byHints, byDefinitions };
}
