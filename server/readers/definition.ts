import { type DefinitionKind, definitionSchema, kindSchema } from "../../schemas/definition";
import { isRecord } from "../base/collections";
import type { DataNode } from "./data";
import { definitionProblems } from "./definition-constraints";
import type { DataDocument, TextFile } from "./document";
import { readJson } from "./json";
import { readSafety, type Safety } from "./safety";
import { type Format, validated } from "./validate";

/** How a tool is configured. */
export interface ToolSettings {
  /** From the most general to the most specific, which wins: the definition, its `defaultConfig`, the tool's entry. */
  readonly blocks: readonly DataNode[];
  readonly safety: Safety;
}

export interface DeclaredOperation extends ToolSettings {
  readonly name: string;
  /** Its entry in the toolset, or the whole definition when that is a single tool. */
  readonly node: DataNode;
}

export interface DefinitionDocument extends DataDocument {
  readonly id: DataNode<string> | undefined;
  /** Undefined when the file gives one that is not a kind. */
  readonly kind: DefinitionKind | undefined;
  readonly state: "active" | "disabled" | "deleted";
  /** The `skill` or `package` block. */
  readonly guide: DataNode | undefined;
  readonly dependencies: readonly DataNode<string>[];
  readonly operations: readonly DeclaredOperation[];
  /** Applies to each tool that has no entry of its own. */
  readonly defaultSafety: Safety;
  readonly defaultBlocks: ToolSettings["blocks"];
}

const FORMAT: Format = {
  schema: definitionSchema,
  allowsUnknownKeys: true,
  advice: ({ key, value }) =>
    key === "transport" && value === "stdio" ? "RevoEngine cannot start a process: serve it over HTTPS." : undefined,
};

export function readDefinition(file: TextFile): DefinitionDocument {
  const document = validated(readJson(file, null), FORMAT);
  const { root, isBroken } = document;
  const id = root.get("id").text();
  const kind = root.get("kind").exists ? root.get("kind").oneOf(kindSchema.options)?.value : "tools";
  const guide = kind === "skill" || kind === "package" ? root.get(kind) : undefined;
  const toolset = root.get(kind === "mcp_server" ? "mcpToolset" : "componentToolset");
  const defaults = settingsIn([root, toolset.get("defaultConfig")]);
  const entries = toolset.get(kind === "mcp_server" ? "configs" : "tools").entries();
  const operations = entries.map(([name, node]) => ({ name, node, ...settingsIn([...defaults.blocks, node]) }));
  const isSingleTool = kind === "tools" && operations.length === 0 && id !== undefined;
  const safetyBlocks = [...defaults.blocks, ...entries.map(([, node]) => node)];
  const further = isBroken || !isRecord(root.value) ? [] : definitionProblems(root, kind, safetyBlocks);
  return {
    ...document,
    problems: [...document.problems, ...further],
    id,
    kind,
    state: root.get("deletedAt").text() ? "deleted" : root.get("active").value === false ? "disabled" : "active",
    guide,
    dependencies: guide?.get("pluginIds").texts() ?? [],
    operations: isSingleTool ? [{ name: id.value, node: root, ...defaults }] : operations,
    defaultSafety: defaults.safety,
    defaultBlocks: defaults.blocks,
  };
}

function settingsIn(blocks: readonly DataNode[]): ToolSettings {
  return { blocks, safety: readSafety(blocks) };
}

/** The most specific value of a field. */
export function fieldOf({ blocks }: ToolSettings, key: string): DataNode | undefined {
  return blocks.map((block) => block.get(key)).findLast(({ exists }) => exists);
}
