/** Reads a tool, or follows its handler, again only if an edit changed something that it used. */
import type { ActionFacts, PluginInputs } from "../../readers/plugin-facts";
import type { Footprint, Machine } from "../evaluator/machine";
import type { ModuleLoader } from "../evaluator/modules";
import { traceHandler } from "../handlers/trace";
import type { ItemResult, ItemSource, ListedItem, Tracer } from "../plugin-item";
import { Changes } from "./changes";
import { KeptLoad } from "./kept-load";
import { Places } from "./places";

const lastLoads = new WeakMap<object, KeptLoad>();

export function itemSource(machine: Machine, loader: ModuleLoader, { identity, isTrial }: PluginInputs): ItemSource {
  const last = lastLoads.get(identity);
  if (isTrial) return borrowing(machine, last && new Changes(last, new KeptLoad(machine)));
  // The loads of all the plugins of a large team would take too much memory.
  if (!loader.hasOpenFile()) {
    lastLoads.delete(identity);
    return borrowing(machine, undefined);
  }
  const load = new KeptLoad(machine);
  // Half-typed code may hide most tools, which the next edit brings back.
  const isHalfTyped = [...loader.reached.values()].some((syntax) => syntax?.errors.length);
  if (!isHalfTyped || !last) lastLoads.set(identity, load);
  return keeping(load, last && new Changes(last, load));
}

/** Takes copies of the handlers that still hold, and leaves the facts of the earlier load as they are. */
function borrowing(machine: Machine, changes: Changes | undefined): ItemSource {
  return {
    resultOf: (item, read) => read((call) => changes?.copyOfHandler(item, call) ?? traceHandler(machine, call)),
  };
}

/** Takes over the whole items that still hold, and notes every item in `load`. */
function keeping({ machine, items, texts, scopes }: KeptLoad, changes: Changes | undefined): ItemSource {
  return {
    resultOf<Facts extends ActionFacts>(item: ListedItem, read: (trace: Tracer) => ItemResult<Facts>) {
      const unchanged = changes?.movedReading(item);
      if (unchanged) {
        items[item.role].set(item.name, { item, reading: unchanged });
        return unchanged.result as ItemResult<Facts>;
      }
      const footprint: Footprint = { uses: new Set(), isIncomplete: false };
      machine.footprint = footprint;
      const result = borrowing(machine, changes).resultOf(item, read);
      machine.footprint = undefined;
      const reading = { result, uses: [...footprint.uses], places: new Places(result, texts) };
      // A getter of the plugin may have loaded further modules, whose edits are not followed.
      if (!footprint.isIncomplete && machine.moduleScopes.size === scopes.size)
        items[item.role].set(item.name, { item, reading });
      return result;
    },
  };
}
