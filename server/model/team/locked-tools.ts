import type { ToolContract } from "../../../schemas/lock";
import { memoByObject } from "../../base/memo";
import { DataNode, type Locator } from "../../readers/data";
import { readSafety, type Safety } from "../../readers/safety";
import { startOf } from "../../base/location";
import { currentContract, entryIdOf, pluginProvider, type Provider } from "../contracts/providers";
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
