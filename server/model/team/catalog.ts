import { firstBy } from "../../base/collections";
import { memoByObject } from "../../base/memo";
import type { ActionFacts, Listing, ToolFacts } from "../../readers/facts/code";
import { currentContract, pluginProvider } from "../contracts/providers";
import type { Plugin } from "./team";

export interface Catalog<T> {
  /** The first item of each name. A name that only the lock knows has no facts. */
  readonly byName: ReadonlyMap<string, T | undefined>;
  /** False when the plugin may have further names. */
  readonly isComplete: boolean;
}

export const toolsOf = memoByObject((plugin: Plugin): Catalog<ToolFacts> =>
  catalog(plugin, plugin.facts.tools, () => currentContract(pluginProvider(plugin))?.tools.map(({ name }) => name)),
);

export const actionsOf = memoByObject((plugin: Plugin): Catalog<ActionFacts> =>
  catalog(plugin, plugin.facts.actions, () => currentContract(pluginProvider(plugin))?.actions),
);

function catalog<T extends ActionFacts>(
  plugin: Plugin,
  listing: Listing<T>,
  lockedNames: () => readonly string[] | undefined,
): Catalog<T> {
  if (plugin.facts.isBroken) return { byName: new Map(), isComplete: false };
  const byName = firstBy(listing.items, ({ name }) => name.value);
  const locked = listing.isComplete ? [] : lockedNames();
  if (!locked?.length) return { byName, isComplete: locked !== undefined };
  return { byName: new Map([...locked.map((name) => [name, undefined] as const), ...byName]), isComplete: true };
}
