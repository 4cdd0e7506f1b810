import { isDeepStrictEqual } from "node:util";
import * as ts from "typescript";
import { getOrAdd } from "../../base/memo";
import type { HandlerFacts } from "../../readers/plugin-facts";
import type { Machine, Use } from "../evaluator/machine";
import { findProperty } from "../evaluator/members";
import { type ObjectValue, primitive, type Value } from "../evaluator/values";
import type { HandlerCall } from "../handlers/trace";
import type { ListedItem } from "../plugin-item";
import { LoadComparison } from "./comparison";
import type { KeptLoad, ItemReading } from "./kept-load";
import { Places } from "./places";

/** What differs between two loads of a plugin. */
export class Changes {
  private readonly comparison = new LoadComparison();
  private readonly bearsOnAll: boolean;
  private readonly verdicts = new Map<Use, boolean>();

  constructor(
    private readonly before: KeptLoad,
    private readonly now: KeptLoad,
  ) {
    const patchesOf = ({ patches }: Machine): Value[] =>
      [...patches].flatMap(([holder, patch]) => [typeof holder === "string" ? primitive(holder) : holder, patch]);
    this.bearsOnAll =
      !isDeepStrictEqual(before.machine.library.declaredEffects, now.machine.library.declaredEffects) ||
      !this.comparison.areSame(patchesOf(before.machine), patchesOf(now.machine));
  }

  /** The earlier reading of an item, moved to where it lies now, if to read it again would give the same. */
  movedReading({ role, name, value, defaults }: ListedItem): ItemReading | undefined {
    const kept = this.before.items[role].get(name);
    if (!kept) return undefined;
    const { item, reading } = kept;
    const isSame =
      this.comparison.areSame([item.value, item.defaults.value], [value, defaults.value]) &&
      this.comparison.isSamePlace(item.defaults.key, defaults.key) &&
      this.leaveAlone(reading.uses);
    const isMoved = isSame && reading.places.moveTo(this.now.texts);
    // When text is duplicated, the locations may go to one copy and the nodes to the other.
    return isMoved && reading.result.facts?.literal?.end === value.literal?.end ? reading : undefined;
  }

  /** The earlier facts of a handler, where they lie now, if it does what it did. */
  copyOfHandler({ role, name }: ListedItem, { handler, owner, shape }: HandlerCall): HandlerFacts | undefined {
    const kept = this.before.items[role].get(name);
    if (!kept || handler.kind !== "function") return undefined;
    const { item, reading } = kept;
    const was = (key: string): Value | undefined => findProperty(item.value, key)?.value;
    const isSame =
      this.comparison.areSame([was("handler"), role === "tool" ? was("schema") : undefined], [handler, shape]) &&
      // An arrow function cannot see its tool as `this`.
      (ts.isArrowFunction(handler.node) || this.comparison.areSame([item.value], [owner])) &&
      this.leaveAlone(reading.uses);
    const facts = isSame ? structuredClone(reading.result.facts?.handler) : undefined;
    const isMoved = facts && new Places(facts, reading.places.texts).moveTo(this.now.texts);
    if (!isMoved || facts.at.start !== handler.node.getStart()) return undefined;
    for (const use of reading.uses) this.now.machine.noteUse(use.kind, use.path, use.name);
    return facts;
  }

  private leaveAlone(uses: readonly Use[]): boolean {
    return !this.bearsOnAll && uses.every((use) => getOrAdd(this.verdicts, use, this.isUnchanged));
  }

  private readonly isUnchanged = ({ kind, path, name }: Use): boolean => {
    const { before, now, comparison } = this;
    switch (kind) {
      case "variable": {
        const [was, is] = [before.scopes.get(path), now.scopes.get(path)];
        return (
          was?.isReassignable(name) === is?.isReassignable(name) &&
          comparison.areSame([was?.read(name)], [is?.read(name)])
        );
      }
      case "export":
      case "exports": {
        const [was, is] = comparison.namespaces.get(path) ?? [];
        if (!was || !is) return false;
        const names = kind === "export" ? [name] : [...was.properties.keys(), ...is.properties.keys()];
        const exportsOf = ({ properties }: ObjectValue): (Value | undefined)[] =>
          names.map((each) => properties.get(each)?.value);
        return comparison.areSame(exportsOf(was), exportsOf(is));
      }
      case "assignments": {
        const [were, are] = [before.machine.assignmentsTo(name), now.machine.assignmentsTo(name)];
        return (
          were.length === are.length &&
          were.every(({ within }, index) => comparison.isSameCode(within, are[index]?.within))
        );
      }
    }
  };
}
