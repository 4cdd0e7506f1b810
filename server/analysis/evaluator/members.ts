import type * as ts from "typescript";
import { getOrAdd } from "../../base/memo";
import { arrayMember } from "./arrays";
import { callValue, functionMember } from "./calls";
import type { Machine } from "./machine";
import { stringMember } from "./strings";
import {
  type ArrayValue,
  type External,
  GLOBAL,
  isLost,
  isNullish,
  join,
  keyOf,
  LOST,
  native,
  type ObjectValue,
  primitive,
  type Property,
  step,
  UNDEFINED,
  UNKNOWN,
  unknownFrom,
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
      return arrayMember(machine, owner, key);
    case "primitive":
      if (isNullish(owner)) machine.observer?.dereferenced(owner);
      return typeof owner.value === "string" ? stringMember(machine, owner, key) : UNKNOWN;
    case "unknown":
      return owner.pattern === undefined ? unknownFrom(owner) : stringMember(machine, owner, key);
    case "external":
      return externalMember(machine, owner, key);
    case "class":
      return objectMember(machine, owner.statics, key, site);
    case "function":
    case "native":
      return functionMember(machine, owner, key) ?? UNKNOWN;
    case "union":
      // Code that reaches here has ruled out the absent options by a check that the evaluator does not track.
      return join(
        owner.options
          .map((option) => (isNullish(option) ? UNKNOWN : machine.perhaps(() => getMember(machine, option, key, site))))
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
  if (isLost(key)) return LOST;
  const excluded = key.kind === "unknown" ? key.excluded : undefined;
  if (!excluded || owner.kind !== "object" || owner.onMissing) return getMember(machine, owner, keyOf(key), site);
  return join([
    UNKNOWN,
    ...[...owner.properties].flatMap(([name, { value }]) => (excluded.includes(name) ? [] : value)),
  ]);
}

export function findProperty(object: ObjectValue, key: string): Property | undefined {
  return object.properties.get(key) ?? (object.prototype && findProperty(object.prototype, key));
}

function propertyValue(machine: Machine, owner: ObjectValue, property: Property, site: ts.Node): Value {
  return property.isGetter ? callValue(machine, property.value, [], site, owner) : machine.valueIn(property);
}

function objectMember(machine: Machine, object: ObjectValue, key: string | undefined, site: ts.Node): Value {
  const property = key === undefined ? undefined : findProperty(object, key);
  if (property) return propertyValue(machine, object, property, site);
  if (key !== undefined && key in Object.prototype) return UNKNOWN;
  if (object.onMissing) return object.onMissing(key, site);
  if (key === undefined) return join([UNKNOWN, ...[...object.properties.values()].map(({ value }) => value)]);
  if (object.inherited) return externalMember(machine, object.inherited, key);
  const checked = object.unlisted?.get(key);
  if (checked) return machine.valueIn(checked);
  return mayHaveMore(object) ? UNKNOWN : UNDEFINED;
}

export function mayHaveMore(object: ObjectValue): boolean {
  return object.isOpen || (object.prototype !== undefined && mayHaveMore(object.prototype));
}

function externalMember(machine: Machine, owner: External, key: string | undefined): Value {
  if (key === undefined) return step(owner, ".?");
  const isSelf =
    owner.path === "" && (owner.module === GLOBAL ? key === GLOBAL || key === "global" : key === "default");
  if (isSelf) return owner;
  if (key === "defaults" && owner.module === "axios")
    return getOrAdd(machine.clientDefaults, owner, () => machine.object({}, { isOpen: true, region: 0 }));
  const shape =
    key === "shape" && owner.module === "zod" && owner.path.endsWith("bject()") ? owner.args?.[0] : undefined;
  return shape ?? functionMember(machine, owner, key) ?? machine.observer?.member(owner, key) ?? step(owner, `.${key}`);
}

function promiseMethod(machine: Machine, result: Value, method: string): Value {
  return native(([first = UNDEFINED, second], site) => {
    const run = (callback: Value, argument: Value): Value =>
      isNullish(callback) ? argument : callValue(machine, callback, [argument], site);
    const recover = (callback: Value | undefined): Value[] =>
      callback ? [machine.perhaps(() => run(callback, UNKNOWN))] : [];
    if (method === "catch") return join([result, ...recover(first)]);
    if (method === "then") return join([machine.perhaps(() => run(first, result)), ...recover(second)]);
    recover(first);
    return result;
  });
}

/** Writes `owner[key]`; with no property, deletes it. */
export function setMember(
  machine: Machine,
  owner: Value,
  key: string | undefined,
  property: Property | undefined,
): void {
  const value = property?.value ?? UNDEFINED;
  if (owner.kind === "union") {
    for (const option of owner.options) machine.perhaps(() => setMember(machine, option, key, property));
  } else if (owner.kind === "class") {
    setMember(machine, owner.statics, key, property);
  } else if (owner.kind === "array") {
    scramble(machine, owner, [value]);
  } else if (owner.kind !== "object") {
    machine.escape(value);
  } else if (key !== undefined) {
    machine.setProperty(owner, key, property);
  } else {
    machine.change(owner, "isOpen", true);
    machine.escape(value);
  }
}

/** After a change that is not followed exactly, no item is certain any more. */
export function scramble(machine: Machine, array: ArrayValue, added: readonly Value[] = []): void {
  machine.change(array, "rest", join([...array.items, ...added, array.rest ?? UNKNOWN]));
  machine.change(array, "items", []);
}

/** What iterating over the value yields. */
export function itemsOf(machine: Machine, value: Value): ArrayValue {
  if (value.kind === "array") {
    // An empty list at module level is there for handlers to fill.
    const mayBeFilled = value.items.length === 0 && !value.rest && machine.outlivesHandler(value);
    return mayBeFilled ? machine.array([], UNKNOWN) : value;
  }
  if (value.kind === "object" && value.contents) return value.contents();
  // An item of a package's result is that package's too, as it is when a callback gets it.
  if (value.kind === "external" && value.module !== GLOBAL) return machine.array([], step(value, "{}"));
  if (value.kind !== "union") return machine.array([], unknownFrom(value));
  return machine.array(
    [],
    join([UNKNOWN, ...value.options.flatMap((option) => possibleItems(itemsOf(machine, option)))]),
  );
}

export function possibleItems({ items, rest }: ArrayValue): readonly Value[] {
  return rest ? [...items, rest] : items;
}

/** Copies own properties, as a spread or `Object.assign` does. */
export function copyProperties(machine: Machine, target: ObjectValue, source: Value, site: ts.Node): void {
  if (source.kind === "primitive") return;
  if (source.kind === "union") {
    for (const option of source.options) machine.perhaps(() => copyProperties(machine, target, option, site));
    return;
  }
  if (source.kind !== "object" || source.isOpen) {
    machine.change(target, "isOpen", true);
    for (const [key, property] of target.properties) {
      machine.setProperty(target, key, { ...property, value: join([property.value, unknownFrom(source)]) });
    }
  }
  if (source.kind !== "object") return;
  // A copy of an object that answers for any key could hold any of them.
  source.onMissing?.(undefined, site);
  machine.tick(source.properties.size);
  for (const [key, property] of source.properties) {
    machine.setProperty(target, key, {
      ...property,
      isGetter: false,
      value: propertyValue(machine, source, property, site),
    });
  }
}

/** Own keys and values, as `Object.entries` gives them. */
export function entriesOf(
  machine: Machine,
  value: Value,
  site: ts.Node,
): { pairs: [Value, Value][]; isExact: boolean } {
  if (value.kind === "array" && !value.rest) {
    return { pairs: value.items.map((item, index) => [primitive(String(index)), item]), isExact: true };
  }
  if (value.kind !== "object") return { pairs: [], isExact: false };
  value.onMissing?.(undefined, site);
  machine.tick(value.properties.size);
  const certain = [...value.properties].filter(([, property]) => !mayBeAbsent(property.value));
  return {
    pairs: certain.map(([key, property]) => [
      primitive(key, property.key, property.key),
      propertyValue(machine, value, property, site),
    ]),
    isExact: !value.isOpen && certain.length === value.properties.size,
  };
}

/** A property written by code that may not run. */
export function mayBeAbsent(value: Value): boolean {
  return value.kind === "union" && value.options.some(isNullish);
}
