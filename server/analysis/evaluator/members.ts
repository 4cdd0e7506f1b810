import * as ts from "typescript";
import { flatMap } from "../../base/collections";
import { arrayMember } from "./arrays";
import { functionMember } from "./function-members";
import { possibleItems } from "./items";
import type { Machine } from "./machine";
import { ANY_KEY, memberOf, unlistedMember } from "./origins";
import { patchOf } from "./patches";
import { later } from "./reruns";
import { sharedProperty } from "./shared-state";
import { stringMember } from "./strings";
import {
  type ArrayValue,
  type Cell,
  type Closure,
  type External,
  GLOBAL,
  isCallable,
  isLost,
  isNullish,
  isOwnGlobal,
  join,
  keyOf,
  LOST,
  mayHoldCode,
  native,
  NEVER,
  type ObjectValue,
  optionsOf,
  primitive,
  type Property,
  step,
  UNDEFINED,
  UNFOLLOWED,
  UNKNOWN,
  type Value,
} from "./values";

const PROMISE_METHODS = new Set(["then", "catch", "finally"]);

/** Reads `owner[key]`. The key is undefined when it is not known. */
export function getMember(machine: Machine, owner: Value, key: string | undefined, site: ts.Node): Value {
  if (key !== undefined && PROMISE_METHODS.has(key) && !(owner.kind === "object" && findProperty(owner, key))) {
    return promiseMethod(machine, owner, key);
  }
  switch (owner.kind) {
    case "object":
      return objectMember(machine, owner, key, site);
    case "array":
      return key !== undefined && owner.named?.properties.has(key)
        ? objectMember(machine, owner.named, key, site)
        : arrayMember(machine, owner, key);
    case "primitive":
      if (isNullish(owner)) machine.observer?.dereferenced(owner);
      return typeof owner.value === "string" ? stringMember(machine, owner, key) : UNKNOWN;
    case "unknown":
      return owner.pattern === undefined ? memberOf(owner, key, site) : stringMember(machine, owner, key);
    case "external": {
      const [member, others] = [externalMember(machine, owner, key), machine.library.handedBack(owner, key)];
      return others.length > 0 ? join([member, ...others]) : member;
    }
    case "class":
      return key === "prototype" ? owner.prototype : objectMember(machine, owner.statics, key, site);
    case "function": {
      const isOwn = key === "prototype" || (key !== undefined && owner.members?.properties.has(key));
      return isOwn
        ? objectMember(machine, membersOf(machine, owner), key, site)
        : (functionMember(machine, owner, key) ?? UNKNOWN);
    }
    case "native":
      return functionMember(machine, owner, key) ?? UNKNOWN;
    case "union":
      if (owner.options.every(isNullish)) return UNKNOWN;
      return join(
        owner.options
          // To read a member of nothing throws, unless the chain is optional.
          .filter((option) => !isNullish(option) || ts.isOptionalChain(site))
          .map((option) =>
            isNullish(option) ? UNDEFINED : machine.perhaps(() => getMember(machine, option, key, site)),
          )
          .map((member) =>
            member.kind === "native" ? native((args, at) => machine.perhaps(() => member.call(args, at))) : member,
          ),
      );
  }
}

/** Reads `owner[key]` for each key that the value may be. */
export function memberAt(machine: Machine, owner: Value, key: Value, site: ts.Node): Value {
  if (key.kind === "union") return join(key.options.map((option) => memberAt(machine, owner, option, site)));
  // A table looked up by a key that is not set gives `undefined`, and no error.
  if (key.kind === "unknown") machine.observer?.tested(key, site);
  if (isLost(key)) return owner.kind === "external" ? step(owner, ".?") : join([LOST, UNFOLLOWED]);
  const excluded = key.kind === "unknown" ? key.excluded : undefined;
  if (!excluded || owner.kind !== "object" || owner.onMissing) return getMember(machine, owner, keyOf(key), site);
  machine.watches.read(owner);
  const names = [...owner.properties.keys()].filter((name) => !excluded.includes(name));
  return join([UNKNOWN, owner.others ?? UNKNOWN, ...names.map((name) => getMember(machine, owner, name, site))]);
}

export function findProperty(object: ObjectValue, key: string): Property | undefined {
  return object.properties.get(key) ?? (object.prototype && findProperty(object.prototype, key));
}

export function propertyValue(
  machine: Machine,
  owner: ObjectValue,
  key: string,
  property: Property,
  site: ts.Node,
): Value {
  return property.isGetter ? machine.call(property.value, [], site, owner) : heldBy(machine, owner, key, property);
}

/** What a property's cell holds, given the checks so far and what other calls may have assigned. */
export function heldBy(machine: Machine, owner: ObjectValue, key: string, cell: Cell): Value {
  machine.watches.read(owner, key);
  return machine.narrowed(cell) ?? sharedProperty(machine, owner, key, cell.value);
}

/** The object that holds a function's own properties. */
export function membersOf(machine: Machine, closure: Closure): ObjectValue {
  const { region } = closure.scope;
  return (closure.members ??= machine.object({ prototype: machine.object({}, { region }) }, { region }));
}

function objectMember(machine: Machine, object: ObjectValue, key: string | undefined, site: ts.Node): Value {
  object.onRead?.(key);
  machine.watches.read(object, key);
  const property = key === undefined ? undefined : findProperty(object, key);
  if (property && key !== undefined) return propertyValue(machine, object, key, property, site);
  if (key !== undefined && key in Object.prototype) return UNKNOWN;
  if (object.onMissing) return object.onMissing(key, site);
  const others = unlistedValues(object);
  const inherited = inheritedPart(object);
  if (key === undefined) {
    const all = ownAndInherited(object).map(({ value, isGetter }) =>
      isGetter ? machine.doubting(() => machine.call(value, [], site, object)) : value,
    );
    return join([inherited ? step(inherited, ".?") : unlistedMember(object, key, site), ...all, ...others]);
  }
  const checked = object.unlisted?.get(key);
  const narrowed = checked && others.length === 0 && !inherited ? machine.narrowed(checked) : undefined;
  // Of several functions that were stored under unknown keys, this key's is one, but which is lost.
  const isOneOfSeveral = optionsOf(object.others ?? UNKNOWN).filter(isCallable).length > 1;
  const unlisted = mayHaveMore(object)
    ? join([isOneOfSeveral ? LOST : unlistedMember(object, key, site), ...others])
    : UNDEFINED;
  return (
    narrowed ?? sharedProperty(machine, object, key, inherited ? externalMember(machine, inherited, key) : unlisted)
  );
}

function unlistedValues({ others, prototype }: ObjectValue): Value[] {
  return [...(others ? [others] : []), ...(prototype ? unlistedValues(prototype) : [])];
}

function inheritedPart(object: ObjectValue): External | undefined {
  return object.inherited ?? (object.prototype && inheritedPart(object.prototype));
}

export function ownAndInherited(object: ObjectValue): Property[] {
  return [...object.properties.values(), ...(object.prototype ? ownAndInherited(object.prototype) : [])];
}

export function mayHaveMore(object: ObjectValue): boolean {
  return object.isOpen || (object.prototype !== undefined && mayHaveMore(object.prototype));
}

function externalMember(machine: Machine, owner: External, key: string | undefined): Value {
  if (key === undefined) return step(owner, ".?");
  const isSelf =
    owner.path === "" && (owner.module === GLOBAL ? key === GLOBAL || key === "global" : key === "default");
  if (isSelf) return owner;
  const special =
    machine.library.member(owner, key) ?? functionMember(machine, owner, key) ?? machine.observer?.member(owner, key);
  if (special) return special;
  const member = step(owner, `.${key}`);
  const patch = patchOf(machine, member);
  return patch
    ? join(optionsOf(patch).map((option) => (!isNullish(option) ? option : isOwnGlobal(member) ? UNKNOWN : member)))
    : member;
}

function promiseMethod(machine: Machine, result: Value, method: string): Value {
  return native(([first = UNDEFINED, second], site) => {
    const run = (callback: Value, argument: Value): Value =>
      isNullish(callback) ? argument : later(machine, site, "once", () => machine.call(callback, [argument], site));
    const recover = (callback: Value | undefined): Value[] =>
      callback ? [run(callback, join([UNKNOWN, ...codeAmong(machine.thrown)]))] : [];
    if (method === "catch") return join([result, ...recover(first)]);
    if (method === "then") return join([run(first, result), ...recover(second)]);
    recover(first);
    return result;
  });
}

/** What was thrown and is more than plain data to the code that catches it. */
export function codeAmong(thrown: readonly Cell[]): Value[] {
  return flatMap(thrown, ({ value }) => optionsOf(value)).filter(isMoreThanData);
}

function isMoreThanData(value: Value): boolean {
  if (value.kind === "external") return !value.path.endsWith("Error()");
  return value.kind === "object"
    ? (value.literal ?? value.prototype) !== undefined
    : value.kind === "array" || mayHoldCode(value);
}

type Entry = readonly [key: Value, value: Value];

/** A list of what `pick` makes of each own key and value, as `Object.entries` and the like give. */
export function entriesOf(machine: Machine, value: Value, site: ts.Node, pick: (entry: Entry) => Value): ArrayValue {
  if (value.kind === "union")
    return machine.array(
      [],
      join(
        value.options.flatMap((option) =>
          isNullish(option) ? [] : possibleItems(entriesOf(machine, option, site, pick)),
        ),
      ),
    );
  if (value.kind === "array" && !value.rest)
    return machine.array(value.items.map((item, index) => pick([primitive(String(index)), item])));
  if (value.kind !== "object")
    return machine.array([], pick([memberOf(value, ANY_KEY), getMember(machine, value, undefined, site)]));
  value.onMissing?.(undefined, site);
  value.onRead?.(undefined);
  machine.watches.read(value);
  machine.tick(value.properties.size);
  const [certain, possible]: [Value[], Value[]] = [[], []];
  for (const [key, property] of inOrder(value)) {
    const entry = pick([
      primitive(key, property.key, property.key),
      propertyValue(machine, value, key, property, site),
    ]);
    (mayBeAbsent(property.value) ? possible : certain).push(entry);
  }
  if (value.isOpen)
    possible.push(
      pick([unlistedMember(value, ANY_KEY), join([unlistedMember(value, undefined), value.others ?? NEVER])]),
    );
  return machine.array(certain, possible.length > 0 ? join(possible) : undefined);
}

/** The language lists whole numbers first. */
function inOrder({ properties, literal }: ObjectValue): [string, Property][] {
  const rank = (key: string): number => (/^(?:0|[1-9]\d{0,8})$/.test(key) ? Number(key) : Number.MAX_SAFE_INTEGER);
  return literal ? [...properties].sort(([a], [b]) => rank(a) - rank(b)) : [...properties];
}

/** A property written by code that may not run. */
export function mayBeAbsent(value: Value): boolean {
  return value.kind === "union" && value.options.some(isNullish);
}
