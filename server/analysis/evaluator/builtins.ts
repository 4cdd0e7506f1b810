/** The functions of the language itself whose results the evaluator computes. All others stay `External`. */
import type * as ts from "typescript";
import { concatArrays, mapItems } from "./arrays";
import { collection } from "./collections";
import { itemsOf, possibleItems, spreadArguments } from "./items";
import type { Machine } from "./machine";
import { copyProperties, entriesOf, getMember, memberAt, membersOf, setMember } from "./members";
import { concatenate, interleaved } from "./strings";
import {
  type External,
  GLOBAL,
  isKnown,
  isUndefined,
  join,
  keyOf,
  native,
  NEVER,
  primitive,
  truthOf,
  UNDEFINED,
  UNFOLLOWED,
  UNKNOWN,
  unknownFrom,
  type Value,
} from "./values";

type Implementation = (machine: Machine, args: readonly Value[], site: ts.Node) => Value;

export function implementationOf({ module, path }: External): Implementation | undefined {
  return module === GLOBAL ? IMPLEMENTATIONS.get(path.slice(1)) : undefined;
}

const identity: Implementation = (_, [value = UNDEFINED]) => value;

const anyItem: Implementation = (machine, [items = UNDEFINED]) =>
  join([UNKNOWN, ...possibleItems(itemsOf(machine, items))]);

function listing(pick: (machine: Machine, entry: readonly [Value, Value]) => Value): Implementation {
  return (machine, [object = UNDEFINED], site) => entriesOf(machine, object, site, (entry) => pick(machine, entry));
}

/** For the reflective ways to change an object, which are not followed. */
const changesArguments: Implementation = (machine, args) => {
  for (const arg of args) machine.escape(arg);
  return UNKNOWN;
};

const defineProperty: Implementation = (machine, [target = UNDEFINED, key = UNKNOWN, descriptor = UNKNOWN], site) => {
  const getter = getMember(machine, descriptor, "get", site);
  const isGetter = getter.kind === "function";
  setMember(machine, target, keyOf(key), {
    value: isGetter ? getter : getMember(machine, descriptor, "value", site),
    isGetter,
  });
  return target;
};

/** Only the trap for reading is followed, which is how a client is made on first use. */
const proxy: Implementation = (machine, [target = UNDEFINED, traps = UNDEFINED], site) => {
  const trap = getMember(machine, traps, "get", site);
  if (isUndefined(trap)) return join([target, UNFOLLOWED]);
  const onMissing = (key: string | undefined, at: ts.Node): Value =>
    machine.call(trap, [target, key === undefined ? UNKNOWN : primitive(key), target], at, traps);
  return machine.object({}, { isOpen: true, onMissing });
};

const IMPLEMENTATIONS = new Map<string, Implementation>(
  Object.entries<Implementation>({
    "Object.freeze": identity,
    "Object.seal": identity,
    Promise: (machine, [executor = UNDEFINED], site) => {
      const results: Value[] = [UNKNOWN];
      const resolve = native((values) => {
        results.push(...values.slice(0, 1));
        return UNDEFINED;
      });
      machine.perhaps(() => machine.call(executor, [resolve, native(() => UNDEFINED)], site));
      return join(results);
    },
    "Promise.resolve": identity,
    "Promise.all": (machine, [items = UNDEFINED]) => itemsOf(machine, items),
    "Promise.allSettled": (machine, [items = UNDEFINED], site) => {
      const settle = native(([value = UNKNOWN]) => machine.object({ value }, { isOpen: true }));
      return mapItems(machine, itemsOf(machine, items), settle, site);
    },
    "Promise.race": anyItem,
    "Promise.any": anyItem,
    "Promise.reject": () => NEVER,
    "process.exit": () => NEVER,
    "Object.keys": listing((_, [key]) => key),
    "Object.values": listing((_, [, value]) => value),
    "Object.entries": listing((machine, pair) => machine.array(pair)),
    "Object.fromEntries": (machine, [entries = UNDEFINED], site) => {
      const object = machine.object();
      const add = native(([entry = UNKNOWN]) => {
        const key = getMember(machine, entry, "0", site);
        const keyNode = key.kind === "primitive" ? (key.spelling ?? key.site) : undefined;
        setMember(machine, object, keyOf(key), { value: getMember(machine, entry, "1", site), key: keyNode });
        return UNDEFINED;
      });
      mapItems(machine, itemsOf(machine, entries), add, site);
      return object;
    },
    "Object.assign": (machine, [target = UNDEFINED, ...sources], site) => {
      const holder = target.kind === "function" ? membersOf(machine, target) : target;
      if (holder.kind === "object") for (const source of sources) copyProperties(machine, holder, source, site);
      else changesArguments(machine, [target, ...sources], site);
      return target;
    },
    "Object.create": (machine, [prototype = UNDEFINED]) =>
      machine.object({}, prototype.kind === "object" ? { prototype } : { isOpen: !isKnown(prototype) }),
    "Reflect.get": (machine, [target = UNDEFINED, key = UNKNOWN], site) => memberAt(machine, target, key, site),
    "Reflect.apply": (machine, [callee = UNDEFINED, receiver, args = UNKNOWN], site) =>
      machine.call(callee, spreadArguments(machine, args), site, receiver),
    Proxy: proxy,
    "Object.defineProperty": defineProperty,
    "Object.defineProperties": changesArguments,
    "Object.setPrototypeOf": changesArguments,
    "Array.prototype.push": changesArguments,
    "Array.of": (machine, args) => machine.array(args),
    "Array.from": (machine, [source = UNDEFINED, mapper], site) => {
      const items = concatArrays(machine, [itemsOf(machine, source)]);
      return mapper ? mapItems(machine, items, mapper, site) : items;
    },
    "Array.isArray": (machine, [value = UNDEFINED], site) => {
      machine.observer?.tested(value, site);
      return isKnown(value) ? primitive(value.kind === "array") : UNKNOWN;
    },
    String: (_, args, site) => concatenate(args.slice(0, 1), site),
    "String.raw": (_, [strings, ...values], site) =>
      strings?.kind === "array" ? concatenate(interleaved(strings.items, values), site) : UNKNOWN,
    Boolean: (_, [value = UNDEFINED]) =>
      truthOf(value) === undefined ? unknownFrom(value) : primitive(truthOf(value)),
    Map: (machine, [initial = UNDEFINED], site) => collection(machine, "Map", initial, site),
    WeakMap: (machine, [initial = UNDEFINED], site) => collection(machine, "Map", initial, site),
    Set: (machine, [initial = UNDEFINED], site) => collection(machine, "Set", initial, site),
  }),
);
