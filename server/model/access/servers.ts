import type { Contract, ToolContract } from "../../../schemas/lock";
import { uniqueBy } from "../../base/collections";
import { callName, sanitizeName, sanitizeToolName } from "../../platform/ravel";
import type { DefinitionDocument } from "../../readers/definition";
import type { Safety } from "../../readers/safety";
import { type ServerToolFacts, writtenHints } from "../../readers/facts/server";
import type { ServerConfig } from "../../readers/tools-json";
import { currentContract, lockEntryOf, type ServerProvider, serverProvider } from "../contracts/providers";
import { serverToolsOf, sourceOfServer, type SourceServer } from "../servers/source-servers";
import type { Agent } from "../team/team";

/** An MCP server in one agent's `tools.json`, with what the project knows about it. */
export interface Server {
  readonly name: string;
  readonly provider: ServerProvider;
  /** The `mcp_server` definition of the same id, which declares the safety of its tools. */
  readonly definition: DefinitionDocument | undefined;
  /** Its code, if that lies in the project. */
  readonly source: SourceServer | undefined;
  /** The last accepted contract, even if it is stale. */
  readonly contract: Contract | undefined;
  /** The contract is current, so it lists every tool. */
  readonly isSynced: boolean;
}

export interface ServerTool {
  readonly name: string;
  readonly contract: ToolContract | undefined;
}

export function serverOf(agent: Agent, config: ServerConfig): Server {
  const provider = serverProvider(agent, config);
  const definition = agent.team.project.definitionWithId(config.name);
  return {
    name: config.name,
    provider,
    definition: definition?.kind === "mcp_server" && !definition.isBroken ? definition : undefined,
    source: sourceOfServer(agent, config),
    contract: lockEntryOf(provider)?.contract,
    isSynced: currentContract(provider) !== undefined,
  };
}

/** Until a sync, the names in its source, in its definition and in grants written in full stand in for the server's list. */
export function toolsOn(server: Server, grantNames: readonly string[]): ServerTool[] {
  const tools = (server.contract?.tools ?? []).map((contract): ServerTool => ({ name: contract.name, contract }));
  if (server.isSynced) return tools;
  const written = server.source ? serverToolsOf(server.source).keys() : [];
  const prefix = callName(server.name, "");
  const granted = grantNames.filter(
    (name) => name.startsWith(prefix) && name !== prefix && name === sanitizeName(name),
  );
  const named = [
    ...written,
    ...(server.definition?.operations.map(({ name }) => name) ?? []),
    ...granted.map((name) => name.slice(prefix.length)),
  ];
  const listed = new Set(tools.map(({ name }) => sanitizeToolName(name)));
  const unlisted = uniqueBy(named, sanitizeToolName).filter((name) => !listed.has(sanitizeToolName(name)));
  return [...tools, ...unlisted.map((name) => ({ name, contract: undefined }))];
}

export function declaredSafety(definition: DefinitionDocument, tool: string): Safety {
  return definition.operations.find(({ name }) => name === tool)?.safety ?? definition.defaultSafety;
}

/** A tool that may be a server's. */
export interface ToolOnServer {
  readonly name?: string;
  readonly server?: Server;
  readonly contract?: ToolContract;
}

/** What the server's source says of the tool. */
export function sourceOfTool({ server, name = "" }: ToolOnServer): ServerToolFacts | undefined {
  return server?.source && serverToolsOf(server.source).get(name);
}

/** The hints in the source are newer than those of the last sync. */
export function hintsOfTool(tool: ToolOnServer): Pick<ToolContract, "annotations"> | undefined {
  const source = sourceOfTool(tool);
  return source?.safety.mutationIntent ? { annotations: writtenHints(source.annotations) } : tool.contract;
}
