import { isDeepStrictEqual } from "node:util";
import type { ToolContract } from "../../../schemas/lock";
import { isRecord } from "../../base/collections";
import { memoByObject } from "../../base/memo";
import { DataNode, type Locator } from "../../readers/data";
import type { Parameter, ToolFacts } from "../../readers/facts/code";
import { readSafety, type Safety } from "../../readers/safety";
import { startOf } from "../../base/location";
import { currentContract, entryIdOf, lockEntryOf, pluginProvider, type Provider } from "../contracts/providers";
import type { Plugin } from "./team";

/** What the last sync recorded for a tool. It stands in where the tool's source cannot be read. */
export interface LockedTool {
  readonly contract: ToolContract;
  readonly safety: Safety;
}

/** By name. Empty once the plugin has changed since that sync. */
export const lockedToolsOf = memoByObject((plugin: Plugin): ReadonlyMap<string, LockedTool> => {
  const tools = currentContract(pluginProvider(plugin))?.tools ?? [];
  return new Map(
    tools.map((contract, index) => {
      const block = new DataNode(safetyLocator(plugin, index), contract.safety);
      return [contract.name, { contract, safety: readSafety([block]) }];
    }),
  );
});

/** Whether the source shows the very tools and actions that the lock has, however its code has changed. */
export function hasLockedTools(plugin: Plugin): boolean {
  const { tools, actions } = plugin.facts;
  const locked = lockEntryOf(pluginProvider(plugin))?.contract;
  if (!locked || !tools.isComplete || !actions.isComplete || tools.items.length !== locked.tools.length) return false;
  const names = actions.items.map(({ name }) => name.value);
  return (
    isDeepStrictEqual(new Set(names), new Set(locked.actions)) &&
    tools.items.every((tool) => locked.tools.some((each) => each.name === tool.name.value && isAsLocked(tool, each)))
  );
}

function isAsLocked({ name, description, schema, safety }: ToolFacts, locked: ToolContract): boolean {
  const { properties = {}, required = [] } = locked.inputSchema ?? {};
  const valuesOf = (declared: Safety): unknown[] =>
    Object.values(declared).map((field: unknown) => (field instanceof DataNode ? (field.value as unknown) : field));
  const isLockedParameter = ({ name: key, isOptional, description: text, accepts }: Parameter): boolean => {
    const property = isRecord(properties) ? properties[key] : undefined;
    return (
      isRecord(property) &&
      property.description === text &&
      Array.isArray(required) &&
      required.includes(key) !== isOptional &&
      isDeepStrictEqual(checksOf(property), checksOf(accepts.schema))
    );
  };
  return (
    schema.form === "shape" &&
    description?.value === locked.description &&
    isDeepStrictEqual(valuesOf(safety), valuesOf(readSafety([new DataNode(() => name.at, locked.safety)]))) &&
    Object.keys(properties ?? {}).length === schema.parameters.length &&
    schema.parameters.every(isLockedParameter)
  );
}

/** A schema without the keywords that only a run of zod writes, and with its `allOf` merged in. */
function checksOf(schema: unknown): unknown {
  if (!isRecord(schema)) return schema;
  const parts = [schema, ...(Array.isArray(schema.allOf) ? schema.allOf.filter(isRecord) : [])];
  const isCheck = ([key, value]: [string, unknown]): boolean =>
    !["allOf", "default", "additionalProperties", "enum" in schema && "type"].includes(key) &&
    !(key === "description" && typeof value === "string");
  const checks = parts.flatMap((part) => Object.entries(part)).filter(isCheck);
  return Object.fromEntries(checks.map(([key, value]) => [key, checksOf(value)]));
}

function safetyLocator(plugin: Plugin, index: number): Locator {
  const provider = pluginProvider(plugin);
  return (path, part) => {
    const node = toolsInLock(provider)?.descend([index, "safety", ...path]);
    return (part === "key" ? node?.keyAt : node?.at) ?? startOf(provider.project.lockPath);
  };
}

/** Where the lock lists a provider's tools. Servers that are configured alike share one entry, and so one place. */
export function toolsInLock(provider: Provider): DataNode | undefined {
  const { sources, lockPath, lock } = provider.project;
  const id = lock?.writtenUnder.get(entryIdOf(provider, lock.entries)) ?? provider.id;
  return sources.json(lockPath)?.root.descend(["providers", id, "contract", "tools"]);
}
