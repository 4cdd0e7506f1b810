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
  const earlier = last ?? load;
  // Half-typed code may hide most tools, which the next edit brings back.
  const isHalfTyped = [...loader.reached.values()].some((syntax) => syntax?.errors.length);
  lastLoads.set(identity, isHalfTyped ? earlier : load);
  return keeping(load, new Changes(earlier, load));
}

/** Takes copies of the handlers that still hold, and leaves the facts of the earlier load as they are. */
function borrowing(machine: Machine, changes: Changes | undefined): ItemSource {
  return {
    resultOf: (item, read) => read((call) => changes?.copyOfHandler(item, call) ?? traceHandler(machine, call)),
  };
}

/** Takes over the whole items that still hold, and notes every item in `load`. */
function keeping({ machine, items, texts }: KeptLoad, changes: Changes): ItemSource {
  return {
    resultOf<Facts extends ActionFacts>(item: ListedItem, read: (trace: Tracer) => ItemResult<Facts>) {
      const unchanged = changes.unchangedReading(item);
      if (unchanged?.places.moveTo(texts)) {
        items[item.role].set(item.name, { item, reading: unchanged });
        return unchanged.result as ItemResult<Facts>;
      }
      const footprint: Footprint = { uses: new Set(), isIncomplete: false };
      machine.footprint = footprint;
      const result = borrowing(machine, changes).resultOf(item, read);
      machine.footprint = undefined;
      const reading = { result, uses: [...footprint.uses], places: new Places(result, texts) };
      if (!footprint.isIncomplete) items[item.role].set(item.name, { item, reading });
      return result;
    },
  };
}
