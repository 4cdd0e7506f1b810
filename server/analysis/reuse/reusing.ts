/** Reads a tool, or follows its handler, again only if an edit changed something that it used. */
import * as ts from "typescript";
import type { ActionFacts, HandlerFacts } from "../../readers/plugin-facts";
import type { Footprint } from "../evaluator/machine";
import { findProperty } from "../evaluator/members";
import type { Value } from "../evaluator/values";
import { type HandlerCall, traceHandler } from "../handlers/trace";
import type { ItemResult, ItemSource, ListedItem, Tracer } from "../plugin-item";
import { Changes } from "./changes";
import type { KeptItem, KeptLoad } from "./kept-load";
import { Places } from "./places";

/** Notes each item in `load`, and takes from `earlier` what still holds. */
export class ReusingSource implements ItemSource {
  private readonly changes: Changes;

  constructor(
    private readonly load: KeptLoad,
    private readonly earlier: KeptLoad,
  ) {
    this.changes = new Changes(earlier, load);
  }

  resultOf<Facts extends ActionFacts>(item: ListedItem, read: (trace: Tracer) => ItemResult<Facts>): ItemResult<Facts> {
    const { machine, items, texts } = this.load;
    const kept = this.earlier.items[item.role].get(item.name);
    if (kept && this.isUnchanged(kept, item) && kept.reading.places.moveTo(texts)) {
      items[item.role].set(item.name, { item, reading: kept.reading });
      return kept.reading.result as ItemResult<Facts>;
    }
    const footprint: Footprint = { uses: new Set(), isIncomplete: false };
    machine.footprint = footprint;
    const result = read((call) => (kept && this.keptHandler(kept, call, footprint)) ?? traceHandler(machine, call));
    machine.footprint = undefined;
    const reading = { result, uses: [...footprint.uses], places: new Places(result, texts) };
    if (!footprint.isIncomplete) items[item.role].set(item.name, { item, reading });
    return result;
  }

  private isUnchanged({ item: { value, defaults }, reading }: KeptItem, now: ListedItem): boolean {
    const { comparison } = this.changes;
    return (
      comparison.areSame([value, defaults.value], [now.value, now.defaults.value]) &&
      comparison.places(defaults.key, now.defaults.key) &&
      this.changes.leaveAlone(reading.uses)
    );
  }

  /** For a tool that was edited, but whose handler does what it did. */
  private keptHandler({ item, reading }: KeptItem, call: HandlerCall, footprint: Footprint): HandlerFacts | undefined {
    const { handler, owner, shape } = call;
    if (handler.kind !== "function") return undefined;
    const { comparison } = this.changes;
    const was = (key: string): Value | undefined => findProperty(item.value, key)?.value;
    const isSame =
      comparison.areSame([was("handler"), shape && was("schema")], [handler, shape]) &&
      // An arrow function cannot see its tool as `this`.
      (ts.isArrowFunction(handler.node) || comparison.areSame([item.value], [owner])) &&
      this.changes.leaveAlone(reading.uses);
    // A copy, since the earlier load may be kept as it is.
    const facts = isSame ? structuredClone(reading.result.facts?.handler) : undefined;
    if (!facts || !new Places(facts, reading.places.texts).moveTo(this.load.texts)) return undefined;
    for (const use of reading.uses) footprint.uses.add(use);
    return facts;
  }
}
