/** The tools that a definition gives an agent on RevoEngine. */
import type { ToolContract } from "../../../schemas/lock";
import { firstBy } from "../../base/collections";
import type { Location } from "../../base/location";
import type { DeclaredOperation, DefinitionDocument, ToolSettings } from "../../readers/definition";
import type { CodeVerdict } from "../access/verdicts";
import { currentContract, definitionProvider, lockEntryOf } from "../contracts/providers";
import { verdictBehind } from "../servers/server-verdicts";
import { serverToolsOf, sourcesNamed } from "../servers/source-servers";
import type { Project } from "../team/project";
import { componentVerdictsOf } from "./component-verdicts";

export interface DefinitionTool extends ToolSettings {
  readonly name: string;
  /** Its entry in the toolset, or else the server that lists it. */
  readonly at: Location;
  /** Both the tool and its definition are switched on. */
  readonly isEnabled: boolean;
  /** What its MCP server said of it in the accepted sync. */
  readonly contract?: ToolContract;
  /** Absent when its code is not in the project. */
  readonly judged?: CodeVerdict;
}

export interface DefinitionTools {
  readonly tools: readonly DefinitionTool[];
  /** Stands for the further tools that an MCP server may have, while no current sync lists them. */
  readonly unlisted?: DefinitionTool & { readonly state: "never-synced" | "stale" };
}

/** The name that stands for each tool of a server that no sync has listed. */
export const ANY_TOOL = "*";

export function toolsOfDefinition(project: Project, definition: DefinitionDocument): DefinitionTools {
  const { kind, operations, isBroken } = definition;
  if (isBroken || (kind !== "tools" && kind !== "mcp_server")) return { tools: [] };
  const declared = firstBy(operations, ({ name }) => name);
  const tool = (name: string): DefinitionTool => toolOf(definition, name, declared.get(name));
  if (kind === "tools") {
    const verdicts = componentVerdictsOf(project, definition);
    return { tools: [...declared.keys()].map((name) => ({ ...tool(name), judged: verdicts.get(name) })) };
  }

  const provider = definitionProvider(project, definition);
  const accepted = lockEntryOf(provider)?.contract;
  const contracts = firstBy(accepted?.tools ?? [], ({ name }) => name);
  const isSynced = currentContract(provider) !== undefined;
  const written = sourcesNamed(project, definition.id?.value).flatMap((server) => [...serverToolsOf(server).keys()]);
  const names = new Set([...contracts.keys(), ...(isSynced ? [] : [...declared.keys(), ...written])]);
  return {
    tools: [...names].map((name) => ({
      ...tool(name),
      contract: contracts.get(name),
      judged: verdictBehind(project, definition, name),
    })),
    unlisted: isSynced ? undefined : { ...anyToolOf(definition), state: accepted ? "stale" : "never-synced" },
  };
}

/** The terms for a tool that has no entry of its own. */
export function anyToolOf(definition: DefinitionDocument): DefinitionTool {
  return toolOf(definition, ANY_TOOL, undefined);
}

function toolOf(definition: DefinitionDocument, name: string, entry: DeclaredOperation | undefined): DefinitionTool {
  const { kind, root, defaultBlocks, defaultSafety, state } = definition;
  const { node = root, blocks = defaultBlocks, safety = defaultSafety } = entry ?? {};
  return {
    name,
    at: node !== root ? node.keyAt : kind === "tools" ? root.get("id").at : root.get("mcpServer").keyAt,
    blocks,
    safety,
    isEnabled: state === "active" && safety.enabled?.value !== false,
  };
}
