import type { ToolContract } from "../../../schemas/lock";
import { memoByObject } from "../../base/memo";
import { DataNode, type Locator } from "../../readers/data";
import { readSafety, type Safety } from "../../readers/safety";
import { startOf } from "../../base/location";
import { currentContract, pluginProvider } from "../contracts/providers";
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
  const { project, id } = pluginProvider(plugin);
  return (path, part) => {
    const providers = project.sources.json(project.lockPath)?.root.get("providers");
    const holder = providers?.get(id).get("sameAs").text()?.value ?? id;
    const node = providers?.descend([holder, "contract", "tools", index, "safety", ...path]);
    return (part === "key" ? node?.keyAt : node?.at) ?? startOf(project.lockPath);
  };
}
