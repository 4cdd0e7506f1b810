/** The functions of the language itself whose results the evaluator computes. All others stay `External`. */
import * as ts from "typescript";
import { concatArrays, mapItems } from "./arrays";
import { collection } from "./collections";
import { groupBy } from "./groups";
import { itemsOf, possibleItems, spreadArguments } from "./items";
import type { Machine } from "./machine";
import { copyProperties, setMember } from "./member-writes";
import { entriesOf, getMember, membersOf } from "./members";
import { type Implementation, REFLECTION } from "./reflection";
import { type Frequency, later } from "./reruns";
import { concatenate, interleaved } from "./strings";
import { isAwaited } from "./syntax";
import {
  type External,
  external,
  GLOBAL,
  isKnown,
  join,
  keyOf,
  native,
  NEVER,
  primitive,
  step,
  truthOf,
  UNDEFINED,
  UNKNOWN,
  unknownFrom,
  type Value,
} from "./values";

export function implementationOf({ module, path }: External): Implementation | undefined {
  if (module !== GLOBAL) return undefined;
  const borrowed = /^\.Array\.prototype\.(\w+)$/.exec(path)?.[1];
  return borrowed === undefined ? IMPLEMENTATIONS.get(path.slice(1)) : arrayMethod(borrowed);
}

/** As in `Array.prototype.slice.call(list)`. */
function arrayMethod(name: string): Implementation {
  return (machine, args, site, receiver = UNKNOWN) =>
    machine.call(getMember(machine, itemsOf(machine, receiver), name, site), args, site, receiver);
}

/** A promise stands for its result, but passes a check whatever that is. */
export function asPromise(result: Value, site: ts.Node): Value {
  const isPassedOn =
    isAwaited(site) || ts.isSourceFile(site) || ts.isReturnStatement(site.parent) || ts.isArrowFunction(site.parent);
  return isPassedOn || truthOf(result) !== false ? result : join([result, { kind: "unknown", truth: true }]);
}

const identity: Implementation = (_, [value = UNDEFINED]) => value;

const anyItem: Implementation = (machine, [items = UNDEFINED]) =>
  join([UNKNOWN, ...possibleItems(itemsOf(machine, items))]);

function listing(pick: (machine: Machine, entry: readonly [Value, Value]) => Value): Implementation {
  return (machine, [object = UNDEFINED], site) => entriesOf(machine, object, site, (entry) => pick(machine, entry));
}

/** `skipped` is the number of arguments between the function and those that it gets. */
function timer(frequency: Frequency, skipped: number): Implementation {
  return (machine, [callback = UNDEFINED, ...rest], site) => {
    const run = (): Value => machine.call(callback, rest.slice(skipped), site);
    later(machine, site, machine.isInHandler ? frequency : "always", run);
    return step(step(external(GLOBAL), ".setTimeout"), "()", []);
  };
}

const promise: Implementation = (machine, [executor = UNDEFINED], site) => {
  const results: Value[] = [UNKNOWN];
  const madeIn = machine.handlerRegion;
  const settle = (note: (value: Value, at: ts.Node) => void): Value =>
    native(([value], at) => {
      if (madeIn === 0 && machine.isInHandler)
        machine.observer?.notFollowed("the code that waits for a promise made at load time", at);
      else if (value) note(value, at);
      return UNDEFINED;
    });
  const reject = settle((value, node) => machine.thrown.push({ value, node }));
  machine.perhaps(() => machine.call(executor, [settle((value) => results.push(value)), reject], site));
  return join(results);
};

const IMPLEMENTATIONS = new Map<string, Implementation>(
  Object.entries<Implementation>({
    "Object.freeze": identity,
    "Object.seal": identity,
    ...REFLECTION,
    setTimeout: timer("once", 1),
    setInterval: timer("always", 1),
    setImmediate: timer("once", 0),
    queueMicrotask: timer("once", 0),
    "process.nextTick": timer("once", 0),
    Promise: promise,
    "Promise.resolve": (_, [value = UNDEFINED], site) => asPromise(value, site),
    "Promise.all": (machine, [items = UNDEFINED]) => itemsOf(machine, items),
    "Promise.allSettled": (machine, [items = UNDEFINED], site) => {
      const settle = native(([value = UNKNOWN]) => machine.object({ value }, { isOpen: true }));
      return mapItems(machine, itemsOf(machine, items), settle, site);
    },
    "Promise.race": anyItem,
    "Promise.any": anyItem,
    "Promise.reject": (machine, [value = UNDEFINED], node) => {
      machine.thrown.push({ value, node });
      return isAwaited(node) ? NEVER : UNKNOWN;
    },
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
    "Object.groupBy": groupBy,
    "Object.assign": (machine, [target = UNDEFINED, ...sources], site) => {
      const assign = (option: Value): void => {
        const holder =
          option.kind === "function" ? membersOf(machine, option) : option.kind === "class" ? option.statics : option;
        for (const source of sources) {
          if (holder.kind === "object") copyProperties(machine, holder, source, site);
          else
            entriesOf(
              machine,
              source,
              site,
              ([key, value]) => (setMember(machine, holder, keyOf(key), { value }), value),
            );
        }
      };
      if (target.kind !== "union") assign(target);
      else for (const option of target.options) machine.perhaps(() => assign(option));
      return target;
    },
    "Reflect.apply": (machine, [callee = UNDEFINED, receiver, args = UNKNOWN], site) =>
      machine.call(callee, spreadArguments(machine, args), site, receiver),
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
