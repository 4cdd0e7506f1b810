/** What a value holds when it is taken for a list. */
import { CALLBACK_ARGUMENTS } from "./callbacks";
import type { Machine } from "./machine";
import { memberOf } from "./origins";
import {
  type ArrayValue,
  GLOBAL,
  isStructure,
  join,
  optionsOf,
  step,
  UNFOLLOWED,
  UNKNOWN,
  unknownFrom,
  type Value,
} from "./values";

const MOST_VISITS = { loading: 2000, handler: 600, whenShort: 8 };

/** After a change that is not followed exactly, no item is certain any more. */
export function scramble(machine: Machine, array: ArrayValue, added: readonly Value[] = []): void {
  machine.watches.read(array);
  machine.change(
    array,
    "rest",
    machine.written(array, undefined, array.rest, join([...array.items, ...added, array.rest ?? UNKNOWN])),
  );
  machine.change(array, "items", []);
}

/** `list[index] = value`, as in a wrapper that replaces the last of its arguments. */
export function setItem(machine: Machine, array: ArrayValue, index: number, value: Value): void {
  const before = array.rest ? undefined : array.items[index];
  if (!before) scramble(machine, array, [value]);
  else
    machine.change(
      array,
      "items",
      array.items.with(index, machine.written(array, undefined, before, value, machine.isCertainFor(array))),
    );
}

/** What iterating over the value yields. */
export function itemsOf(machine: Machine, value: Value): ArrayValue {
  if (value.kind === "array") {
    machine.watches.read(value);
    // An empty list at module level is there for handlers to fill.
    const mayBeFilled = value.items.length === 0 && !value.rest && machine.outlivesHandler(value);
    return mayBeFilled ? machine.array([], UNKNOWN) : value;
  }
  if (value.kind === "object" && (value.prototype ?? value.hasImplicitCode)) return machine.array([], UNFOLLOWED);
  if (value.kind === "object" && value.contents) return value.contents();
  // An item of a package's result is that package's too, as it is when a callback gets it.
  if (value.kind === "external" && value.module !== GLOBAL) return machine.array([], step(value, "{}"));
  const handedBack = value.kind === "external" ? machine.library.handedBack(value, undefined) : [];
  if (value.kind !== "union") return machine.array([], join([memberOf(value, undefined), ...handedBack]));
  const items = value.options.flatMap((option) => possibleItems(itemsOf(machine, option)));
  const areAllLists = items.length > 0 && value.options.every(({ kind }) => kind === "array");
  return machine.array([], join(areAllLists ? items : [UNKNOWN, ...items]));
}

/** The list to loop over. A long one is followed once for all its items, so that the code after the loop is reached. */
export function itemsToVisit(machine: Machine, array: ArrayValue): ArrayValue {
  const most = !machine.isInHandler
    ? MOST_VISITS.loading
    : machine.isShortOfSteps
      ? MOST_VISITS.whenShort
      : MOST_VISITS.handler;
  if (array.items.length <= most) return array;
  machine.tick(array.items.length >> 2);
  const items = optionsOf(join(possibleItems(array)));
  return machine.array(
    [],
    join(
      items.every(({ kind }) => kind === "primitive" || kind === "unknown") && items.length > most
        ? [unknownFrom(...items)]
        : items,
    ),
  );
}

export function possibleItems({ items, rest }: ArrayValue): readonly Value[] {
  return rest ? [...items, rest] : items;
}

/** A spread list of unknown length fills several positions with what it may hold. */
export function spreadArguments(machine: Machine, list: Value): readonly Value[] {
  const { items, rest } = itemsOf(machine, list);
  if (!rest || optionsOf(rest).length === 0) return items;
  return [...items, ...Array<Value>(CALLBACK_ARGUMENTS).fill(join([UNKNOWN, rest]))];
}

/** What else a list may hold, in the parts to follow one at a time. */
export function restToVisit(machine: Machine, { rest }: ArrayValue): Value[] {
  if (!rest) return [];
  const options = optionsOf(rest);
  // While the plugin loads, tools are registered by such loops, and each name must stay with its own handler.
  const apart = machine.isInHandler ? [] : options.filter(isStructure);
  const others = apart.length > 0 ? options.filter((option) => !isStructure(option)) : options;
  return others.length > 0 || apart.length === 0 ? [...apart, join(others)] : apart;
}
