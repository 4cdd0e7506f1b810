import * as ts from "typescript";
import { flatMap, isDefined } from "../../base/collections";
import { itemsOf, itemsToVisit, possibleItems, restToVisit, scramble } from "./items";
import type { Machine } from "./machine";
import { withOrigin } from "./origins";
import { repeatedly } from "./reruns";
import { concatenate } from "./strings";
import {
  type ArrayValue,
  isKnown,
  isSame,
  join,
  native,
  optionsOf,
  primitive,
  SOME_COUNT,
  step,
  stringOf,
  SYMBOL,
  truthOf,
  UNDEFINED,
  UNFOLLOWED,
  UNKNOWN,
  unknownFrom,
  type Value,
} from "./values";

type Method = (machine: Machine, array: ArrayValue, args: readonly Value[], site: ts.Node) => Value;

export function arrayMember(machine: Machine, array: ArrayValue, key: string | undefined): Value {
  if (key === "push" || key === "unshift")
    return native((args, site) => insert(key === "push")(machine, array, args, site));
  if (key === `${SYMBOL}.Symbol.iterator`) return arrayMember(machine, array, "values");
  const seen = itemsOf(machine, array);
  if (key === undefined) return join([UNKNOWN, ...possibleItems(seen)]);
  if (key === "length") return seen.rest ? SOME_COUNT : primitive(seen.items.length);
  if (/^\d+$/.test(key)) return itemAt(seen, Number(key));
  const method = METHODS.get(key) ?? (key in Array.prototype ? () => UNKNOWN : undefined);
  // What was taken for a list is something else.
  if (!method) {
    const item = optionsOf(seen.rest ?? UNKNOWN).find(
      (option) => option.kind === "external" && option.path.endsWith("{}"),
    );
    return item?.kind === "external" && item.parent ? step(item.parent, `.${key}`) : seen.rest ? UNFOLLOWED : UNKNOWN;
  }
  const subject = (): ArrayValue =>
    MUTATORS.has(key) ? array : ITERATING.has(key) ? itemsToVisit(machine, seen) : seen;
  return native((args, site) => method(machine, subject(), args, site));
}

export function itemAt(array: ArrayValue, index: number): Value {
  return array.rest ? join([UNKNOWN, ...possibleItems(array)]) : (array.items.at(index) ?? UNDEFINED);
}

export function concatArrays(machine: Machine, parts: readonly ArrayValue[], literal?: ts.Node): ArrayValue {
  const rests = parts.map((part) => part.rest).filter(isDefined);
  return machine.array(
    flatMap(parts, (part) => part.items),
    rests.length > 0 ? join(rests) : undefined,
    literal,
  );
}

/** Calls back for each certain item, and once more for whatever else may be there. */
export function mapItems(machine: Machine, array: ArrayValue, callback: Value, site: ts.Node): ArrayValue {
  const { items, rest } = array;
  const call = (item: Value, index: Value): Value => callBack(machine, callback, [item, index, array], site);
  const visitRest = (): Value =>
    join(restToVisit(machine, array).map((item) => machine.perhaps(() => call(item, SOME_COUNT))));
  return machine.array(
    items.map((item, index) => call(item, rest ? SOME_COUNT : primitive(index))),
    rest && repeatedly(machine, site, visitRest),
  );
}

/** A callback that is not known must not pass for the method of plain data that calls it. */
export function callBack(machine: Machine, callback: Value, args: readonly Value[], site: ts.Node): Value {
  const given = ts.isCallExpression(site) ? site.arguments.at(-1) : undefined;
  return machine.call(
    callback,
    args,
    given && optionsOf(callback).some(({ kind }) => kind === "unknown") ? given : site,
  );
}

function flatten(machine: Machine, array: ArrayValue): ArrayValue {
  const spread = (item: Value): ArrayValue =>
    item.kind === "array" || !isKnown(item) ? itemsOf(machine, item) : machine.array([item]);
  const rest = array.rest ? [machine.array([], join([UNKNOWN, ...possibleItems(spread(array.rest))]))] : [];
  return concatArrays(machine, [...array.items.map(spread), ...rest]);
}

const filter: Method = (machine, array, [callback = UNDEFINED], site) => {
  const verdicts = mapItems(machine, array, callback, site).items.map(truthOf);
  const undecided = [
    ...array.items.filter((_, index) => verdicts[index] === undefined),
    ...(array.rest ? [array.rest] : []),
  ];
  return machine.array(
    array.items.filter((_, index) => verdicts[index]),
    undecided.length > 0 ? join(undecided) : undefined,
  );
};

/** For the methods that stop at the first item with the wanted verdict: that item, or undefined if not decided. */
function search(wanted: boolean, answer: (found: Value | undefined) => Value): Method {
  return (machine, array, [callback = UNDEFINED], site) => {
    let isFound = false;
    const untilFound = native((args) => {
      const verdict = isFound ? primitive(!wanted) : callBack(machine, callback, args, site);
      isFound ||= !array.rest && truthOf(verdict) === wanted;
      return verdict;
    });
    const verdicts = machine.perhaps(() => mapItems(machine, array, untilFound, site)).items.map(truthOf);
    const first = verdicts.findIndex((verdict) => verdict !== !wanted);
    if (!array.rest && (first < 0 || verdicts[first] === wanted)) return answer(array.items[first]);
    return join([UNKNOWN, ...array.items.filter((_, index) => verdicts[index] !== !wanted).map(answer)]);
  };
}

export function insert(atEnd: boolean): Method {
  return (machine, array, args) => {
    machine.tick(array.items.length >> 4);
    const isCertain = machine.isCertainFor(array);
    const added = machine.written(array, undefined, array.rest, join(args), isCertain);
    if (isCertain) machine.change(array, "items", atEnd ? [...array.items, ...args] : [...args, ...array.items]);
    else machine.change(array, "rest", added);
    return SOME_COUNT;
  };
}

/** The same items in an order that is not known. */
const reorder: Method = (machine, array, [compare], site) => {
  const any = join([UNKNOWN, ...possibleItems(array)]);
  if (compare && machine.isInHandler) repeatedly(machine, site, () => callBack(machine, compare, [any, any], site));
  if (array.items.length > 1) machine.change(array, "rest", array.rest ?? join([]));
  return array;
};

const remove: Method = (machine, array, args) => {
  const removed = join([UNKNOWN, ...possibleItems(array)]);
  scramble(machine, array, args);
  return removed;
};

function removeOne(index: 0 | -1): Method {
  return (machine, array, args, site) => {
    const removed = array.rest || !machine.isCertainFor(array) ? undefined : array.items.at(index);
    if (!removed) return remove(machine, array, args, site);
    machine.watches.wrote(array, undefined, "replaces");
    machine.change(array, "items", array.items.toSpliced(index, 1));
    return removed;
  };
}

const overwrite: Method = (machine, array, args) => {
  scramble(machine, array, args);
  return array;
};

const findIndex: Method = (machine, array, args, site) => {
  const [callback] = args;
  if (callback) machine.perhaps(() => mapItems(machine, array, callback, site));
  return UNKNOWN;
};

/** A copy that may hold the arguments too, in any place. */
const copyWith: Method = (machine, array, args) => machine.array([], join([UNKNOWN, ...possibleItems(array), ...args]));

const reduce: Method = (machine, array, [callback = UNDEFINED, initial], site) => {
  const [first = UNKNOWN, ...items] = initial ? [initial, ...array.items] : array.items;
  const fold = (sum: Value, item: Value): Value => callBack(machine, callback, [sum, item, UNKNOWN, array], site);
  const certain = items.reduce(fold, first);
  const { rest } = array;
  if (!rest) return certain;
  const total = machine.object({ sum: initial ? certain : join([certain, rest]) });
  const sum = (): Value => machine.member(total, "sum", site);
  repeatedly(machine, site, () => machine.setProperty(total, "sum", { value: fold(sum(), rest) }));
  return join([UNKNOWN, sum()]);
};

function flattenFully(machine: Machine, array: ArrayValue): ArrayValue {
  const parts = new Set(flatMap(possibleItems(flatten(machine, flatten(machine, array))), optionsOf));
  for (const part of parts)
    if (part.kind === "array") for (const item of flatMap(possibleItems(part), optionsOf)) parts.add(item);
  return machine.array([], join([...parts]));
}

/** The methods that take a function and run it on the items. */
export const ITERATING = new Set([
  "map",
  "flatMap",
  "forEach",
  "filter",
  "find",
  "findLast",
  "some",
  "every",
  "reduce",
]);

const MUTATORS = new Set(["pop", "shift", "splice", "fill", "copyWithin", "sort", "reverse"]);

const METHODS = new Map<string, Method>(
  Object.entries<Method>({
    map: (machine, array, [callback = UNDEFINED], site) => mapItems(machine, array, callback, site),
    flatMap: (machine, array, [callback = UNDEFINED], site) =>
      flatten(machine, mapItems(machine, array, callback, site)),
    forEach: (machine, array, [callback = UNDEFINED], site) => {
      mapItems(machine, array, callback, site);
      return UNDEFINED;
    },
    filter,
    find: search(true, (found) => found ?? UNDEFINED),
    findLast: (machine, array, args, site) => join([findIndex(machine, array, args, site), ...possibleItems(array)]),
    next: (machine, array) => machine.object({ value: join([UNKNOWN, ...possibleItems(array)]), done: UNKNOWN }),
    some: search(true, (found) => primitive(found !== undefined)),
    every: search(false, (found) => primitive(found === undefined)),
    findIndex,
    findLastIndex: findIndex,
    reduce,
    reduceRight: (machine, array, args, site) =>
      reduce(machine, machine.array(array.items.toReversed(), array.rest), args, site),
    flat: (machine, array, args) => (args.length === 0 ? flatten : flattenFully)(machine, array),
    concat: (machine, array, args) => concatArrays(machine, [array, flatten(machine, machine.array(args))]),
    slice: (machine, array, args) => {
      const bounds = args.flatMap((bound) =>
        bound.kind === "primitive" && typeof bound.value === "number" ? [bound.value] : [],
      );
      if (args.length === 0) return concatArrays(machine, [array]);
      const isExact = !array.rest && bounds.length === args.length;
      return isExact ? machine.array(array.items.slice(...bounds)) : machine.array([], join(possibleItems(array)));
    },
    includes: (machine, array, [sought = UNDEFINED], site) => {
      machine.observer?.tested(sought, site);
      machine.observer?.calledMethod(array, "includes", [sought]);
      if (sought.kind !== "primitive") return unknownFrom(sought);
      if (array.items.some((item) => isSame(item, sought))) return primitive(true);
      return array.rest || !array.items.every(isKnown) ? UNKNOWN : primitive(false);
    },
    join: (_, { items, rest }, [separator = primitive(",")], site) => {
      const pieces = items.flatMap((item, index) => (index === 0 ? [item] : [separator, item]));
      if (stringOf(separator) === undefined) return UNKNOWN;
      if (!rest) return concatenate(pieces, site);
      const more = [...(items.length > 0 ? [] : [rest]), separator, rest];
      return concatenate([...pieces, withOrigin(UNKNOWN, { kind: "text", pieces: more, site })], site);
    },
    at: (_, array, [index]) =>
      index?.kind === "primitive" ? itemAt(array, Number(index.value)) : join([UNKNOWN, ...possibleItems(array)]),
    entries: (machine, array, _, site) =>
      mapItems(
        machine,
        array,
        native(([item = UNKNOWN, index = UNKNOWN]) => machine.array([index, item])),
        site,
      ),
    values: (_, array) => array,
    toSorted: (machine, array, args, site) => reorder(machine, concatArrays(machine, [array]), args, site),
    toReversed: (machine, array) => machine.array(array.items.toReversed(), array.rest),
    sort: reorder,
    reverse: reorder,
    with: copyWith,
    toSpliced: copyWith,
    pop: removeOne(-1),
    shift: removeOne(0),
    splice: (machine, array, args, site) => machine.array([], remove(machine, array, args, site)),
    fill: overwrite,
    copyWithin: overwrite,
  }),
);
