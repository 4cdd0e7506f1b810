/**
 * The language calls some methods by itself: `toString`, `then`, an iterator, a proxy's trap. When it does is not worked
 * out. They are followed once a handler gets hold of the object, so that their effects leave the tool unverified.
 */
import * as ts from "typescript";
import { isFirst } from "../../base/collections";
import type { Machine } from "./machine";
import { later } from "./reruns";
import {
  chainOf,
  isCallable,
  native,
  type ObjectValue,
  optionsOf,
  type Property,
  SYMBOL,
  UNDEFINED,
  UNKNOWN,
  type Value,
} from "./values";

const IMPLICIT = new Set(["then", "toString", "valueOf", "toJSON", "toLocaleString"]);
/** What a stream or an emitter calls on its subclass. */
const OF_STREAMS = /^(?:emit|_(?:write|writev|read|transform|flush|final|destroy|construct))$/;
const OF_ITERATORS = ["next", "return", "throw"];

const IGNORE = native(() => UNDEFINED);

export function isImplicitKey(key: string): boolean {
  return IMPLICIT.has(key) || key.startsWith(SYMBOL) || OF_STREAMS.test(key);
}

/** An expression has given this value. */
export function touch(machine: Machine, value: Value, site: ts.Node): void {
  if (value.kind === "union") for (const option of value.options) touch(machine, option, site);
  else if (value.kind === "class") touch(machine, value.statics, site);
  else if (value.kind === "array" && isFirst(machine.touched, value))
    for (const item of [...value.items, value.rest ?? UNKNOWN]) touch(machine, item, site);
  else if (value.kind === "object" && hasImplicitCode(value) && isFirst(machine.touched, value))
    follow(machine, site, () => runImplicit(machine, value, site));
}

/** Code that is not followed gets these values, and may look at any part of them. */
export function handOver(machine: Machine, values: readonly Value[], site: ts.Node): void {
  const parts = new Set(values);
  for (const part of parts) {
    if (part.kind === "union") for (const option of part.options) parts.add(option);
    if (part.kind !== "object" && part.kind !== "array") continue;
    if (machine.outlivesHandler(part) && !isFirst(machine.handedOver, part)) continue;
    touch(machine, part, site);
    if (part.kind === "array") for (const item of [...part.items, part.rest ?? UNKNOWN]) parts.add(item);
    else
      for (const { value, isGetter } of partsRead(part, site))
        parts.add(isGetter ? follow(machine, site, () => machine.call(value, [], site, part)) : value);
  }
}

/** A constructor reads its options by name, and so finds inherited ones too. */
function partsRead(object: ObjectValue, site: ts.Node): Property[] {
  if (object.modulePath !== undefined) return [];
  const inherited = object.prototype && ts.isNewExpression(site) ? partsRead(object.prototype, site) : [];
  return [...object.properties.values(), ...inherited];
}

function follow<T>(machine: Machine, site: ts.Node, run: () => T): T {
  return machine.doubting(() => later(machine, site, "often", run));
}

function hasImplicitCode(object: ObjectValue): boolean {
  return object.hasImplicitCode ?? (object.prototype !== undefined && hasImplicitCode(object.prototype));
}

function runImplicit(machine: Machine, object: ObjectValue, site: ts.Node): void {
  for (const trap of object.traps ?? []) machine.call(trap, [], site);
  const seen = new Set<string>();
  for (let link: ObjectValue | undefined = object; link; link = link.prototype) {
    for (const [key, { value, isGetter }] of link.properties) {
      if (!isImplicitKey(key) || !isFirst(seen, key)) continue;
      const isOfStream = OF_STREAMS.test(key);
      if (isOfStream && !["stream", "events"].includes(object.inherited?.module ?? "")) continue;
      const args = key === "then" ? [IGNORE, IGNORE] : isOfStream ? [UNKNOWN, UNKNOWN, IGNORE] : [UNKNOWN];
      const method = isGetter ? machine.call(value, [], site, object) : value;
      for (const result of callEach(machine, method, args, site, object))
        if (key.endsWith("terator")) runIterator(machine, result, site);
    }
  }
}

function runIterator(machine: Machine, iterator: Value, site: ts.Node): void {
  for (const object of optionsOf(iterator).filter(({ kind }) => kind === "object"))
    for (const key of OF_ITERATORS) callEach(machine, machine.member(object, key, site), [UNKNOWN], site, object);
}

/** Data under such a key is not called. */
function callEach(machine: Machine, methods: Value, args: Value[], site: ts.Node, receiver: Value): Value[] {
  return optionsOf(methods)
    .filter((each) => isCallable(each) || (each.kind === "unknown" && each.isUnfollowed) || isOfPackage(each))
    .map((method) =>
      method.kind === "unknown" ? notFollowed(machine, site) : machine.call(method, args, site, receiver),
    );
}

/** A package's own function, or what a package has made of the code's. */
function isOfPackage(value: Value): boolean {
  if (value.kind !== "external") return false;
  return !value.path.includes("(") || chainOf(value).some(({ args }) => args?.flatMap(optionsOf).some(isCallable));
}

function notFollowed(machine: Machine, site: ts.Node): Value {
  machine.observer?.notFollowed("a method that the language may call on this object", site);
  return UNKNOWN;
}
