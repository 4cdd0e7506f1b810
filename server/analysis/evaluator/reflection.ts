/** The built-in ways to define an object's properties, its prototype, or a proxy for it. */
import type * as ts from "typescript";
import type { Machine } from "./machine";
import { setMember, setMemberAt } from "./member-writes";
import { entriesOf, getMember, memberAt } from "./members";
import {
  GLOBAL,
  isKnown,
  isUndefined,
  join,
  keyOf,
  native,
  type ObjectValue,
  optionsOf,
  primitive,
  UNDEFINED,
  UNFOLLOWED,
  UNKNOWN,
  type Value,
} from "./values";

export type Implementation = (machine: Machine, args: readonly Value[], site: ts.Node, receiver?: Value) => Value;

const defineProperty: Implementation = (machine, [target = UNDEFINED, key = UNKNOWN, descriptor = UNKNOWN], site) => {
  const [getter, setter, value] = ["get", "set", "value"].map((part) => getMember(machine, descriptor, part, site));
  const isGetter = getter !== undefined && !isUndefined(getter) && descriptor.kind === "object";
  setMember(machine, target, keyOf(key), {
    value: (isGetter ? getter : descriptor.kind === "object" ? value : UNFOLLOWED) ?? UNDEFINED,
    isGetter,
    setter: setter && descriptor.kind === "object" && !isUndefined(setter) ? setter : undefined,
  });
  return target;
};

const defineProperties: Implementation = (machine, [target = UNDEFINED, descriptors = UNDEFINED], site) => {
  if (!isUndefined(descriptors))
    entriesOf(machine, descriptors, site, (entry) => defineProperty(machine, [target, ...entry], site));
  return target;
};

export const setPrototypeOf: Implementation = (machine, [target = UNDEFINED, prototype = UNKNOWN]) => {
  for (const object of optionsOf(target).filter((option) => option.kind === "object")) {
    if (prototype === object.prototype || prototype.kind === "primitive") continue;
    const isExact = prototype.kind === "object" && !object.prototype && !inheritsFrom(prototype, object);
    // An error's class often restores the prototype that its instance has anyway.
    if (isExact && target === object && machine.isCertainFor(object)) machine.change(object, "prototype", prototype);
    else if (object.inherited?.module !== GLOBAL) setMember(machine, object, undefined, { value: UNFOLLOWED });
  }
  return target;
};

function inheritsFrom(object: ObjectValue | undefined, ancestor: ObjectValue): boolean {
  return object !== undefined && (object === ancestor || inheritsFrom(object.prototype, ancestor));
}

/** Reads and writes are followed through their traps. The other traps are among the calls that the language makes. */
const proxy: Implementation = (machine, [target = UNDEFINED, handler = UNDEFINED], site) => {
  const trapped = (name: string, args: readonly Value[], at: ts.Node): Value | undefined => {
    const trap = getMember(machine, handler, name, at);
    return isUndefined(trap) ? undefined : machine.call(trap, [target, ...args, target], at, handler);
  };
  const named = (key: string | undefined): Value => (key === undefined ? UNKNOWN : primitive(key));
  const traps = OTHER_TRAPS.map((name) => native((_, at) => trapped(name, [UNKNOWN], at) ?? UNDEFINED));
  return machine.object(
    {},
    {
      isOpen: true,
      hasImplicitCode: true,
      traps,
      onMissing: (key, at) => trapped("get", [named(key)], at) ?? memberAt(machine, target, named(key), at),
      onWrite(key, property) {
        const isTrapped = property && trapped("set", [named(key), property.value], property.site ?? site);
        if (!isTrapped) setMemberAt(machine, target, named(key), property);
      },
    },
  );
};

const OTHER_TRAPS = [
  "has",
  "deleteProperty",
  "ownKeys",
  "defineProperty",
  "getOwnPropertyDescriptor",
  "getPrototypeOf",
];

export const REFLECTION: Readonly<Record<string, Implementation>> = {
  "Object.create": (machine, [prototype = UNDEFINED, descriptors = UNDEFINED], site) => {
    const others = isKnown(prototype) ? {} : { isOpen: true, others: join([UNFOLLOWED, prototype]) };
    const object = machine.object({}, prototype.kind === "object" ? { prototype } : others);
    return defineProperties(machine, [object, descriptors], site);
  },
  "Object.defineProperty": defineProperty,
  "Object.defineProperties": defineProperties,
  "Object.setPrototypeOf": setPrototypeOf,
  "Object.getPrototypeOf": (_, [object = UNDEFINED]) =>
    object.kind === "object" ? (object.prototype ?? UNKNOWN) : UNFOLLOWED,
  "Reflect.get": (machine, [target = UNDEFINED, key = UNKNOWN], site) => memberAt(machine, target, key, site),
  "Reflect.set": (machine, [target = UNDEFINED, key = UNKNOWN, value = UNDEFINED], site) => {
    setMemberAt(machine, target, key, { value, site });
    return UNKNOWN;
  },
  "Reflect.deleteProperty": (machine, [target = UNDEFINED, key = UNKNOWN]) => {
    setMemberAt(machine, target, key, undefined);
    return UNKNOWN;
  },
  "Reflect.defineProperty": defineProperty,
  Proxy: proxy,
};
