import type * as z from "zod";
import { pluginSchema } from "../../schemas/plugin";
import { behaviorFields } from "../../schemas/safety";
import { isRecord } from "../base/collections";
import type { Location } from "../base/location";
import type { Plugin } from "../model/team/team";
import type { Cursor } from "../readers/cursor";
import { DataNode, type DataPath } from "../readers/data";
import { frontmatterCursor, jsonCursor } from "../readers/data-cursor";
import { FORMATS } from "../readers/formats";
import type { PluginFacts } from "../readers/facts/code";
import { factsWith, type Query } from "./query";

/** A cursor whose node's path starts at the top of its format, wherever the code is written. */
export interface Position extends Cursor {
  /** Absent in code that is no part of the plugin object. */
  readonly schema?: z.ZodType;
  /** In code: the plugin, and its facts with the half-typed word taken out. */
  readonly source?: { readonly plugin: Plugin; readonly facts: PluginFacts };
}

const CURSORS = { json: jsonCursor, frontmatter: frontmatterCursor };

export function positionAt({ role, file, offset, host }: Query): Position | undefined {
  if (role.kind !== "source") {
    const { structure, isGenerated } = FORMATS[role.kind];
    if (!structure || isGenerated) return undefined;
    const cursor = CURSORS[structure.syntax](file, offset);
    return cursor && { ...cursor, schema: structure.schema };
  }
  const [plugin] = role.plugins;
  const cursor = file.path.endsWith(".json") ? undefined : host.parser.sourceCursor(file, offset);
  if (!cursor || !plugin) return undefined;
  const facts = factsWith(host, plugin, [cursor.marked]);
  const node = withinPlugin(cursor, facts);
  return { ...cursor, source: { plugin, facts }, ...(node && { node, schema: pluginSchema }) };
}

const TOOL: DataPath = ["tools", 0];
const ACTION: DataPath = ["actions", 0];

const PATHS_BY_CONTEXT = new Map<string | undefined, DataPath>([
  ["definePlugin", []],
  ["PluginDefinition", []],
  ["PluginTool", TOOL],
  ["PluginTool[]", ["tools"]],
  ["PluginAction", ACTION],
  ["PluginAction[]", ["actions"]],
]);

/** Finds the outermost literal around the cursor that is a known part of the plugin, and puts it in its place. */
function withinPlugin({ node, context }: Cursor, facts: PluginFacts): DataNode | undefined {
  const known: (readonly [Location | undefined, DataPath])[] = [
    [facts.literal, []],
    ...(["tools", "actions", "env", "dependencies"] as const).map((key) => [facts[key].literal, [key]] as const),
    ...facts.tools.items.map(({ literal }) => [literal, TOOL] as const),
    ...facts.actions.items.map(({ literal }) => [literal, ACTION] as const),
    ...facts.env.items.map(({ at }) => [at, ["env", 0]] as const),
    ...facts.dependencies.items.map(({ at }) => [at, ["dependencies", 0]] as const),
  ];
  const pathOf = ({ at: { path, start } }: DataNode): DataPath | undefined =>
    known.find(([literal]) => literal?.path === path && literal.start === start)?.[1];
  for (const holder of holdersOf(node)) {
    const base =
      pathOf(holder) ??
      // A list that is spread into one of the plugin's is known by its other items.
      holder
        .items()
        .map(pathOf)
        .find((path) => path?.length === 2)
        ?.slice(0, 1) ??
      (holder.parent ? undefined : PATHS_BY_CONTEXT.get(context)) ??
      (isSafetyBlock(holder) ? [...TOOL, "safety"] : undefined);
    if (!base) continue;
    const data = base.reduceRight((inner, key) => (typeof key === "number" ? [inner] : { [key]: inner }), holder.value);
    return new DataNode(() => holder.at, data).descend([...base, ...node.path.slice(holder.path.length)]);
  }
  return undefined;
}

/** From the outside in. */
function holdersOf({ parent }: DataNode): DataNode[] {
  return parent ? [...holdersOf(parent), parent] : [];
}

/** A block may be a constant or a factory's argument, so it is known by its keys or by the tool-like object it is in. */
function isSafetyBlock(node: DataNode): boolean {
  const isInTool = node.key === "safety" && node.parent?.get("name").exists === true;
  return isRecord(node.value) && (isInTool || Object.keys(behaviorFields).some((key) => node.get(key).exists));
}
