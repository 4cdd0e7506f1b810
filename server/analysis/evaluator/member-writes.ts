/** Assigns, defines, deletes and copies the properties of any value. */
import type * as ts from "typescript";
import { isImplicitKey } from "./implicit-calls";
import { scramble, setItem } from "./items";
import type { Machine } from "./machine";
import { findProperty, membersOf, ownAndInherited, propertyValue } from "./members";
import { memberOf, mergedOrigin } from "./origins";
import { patch } from "./patches";
import {
  join,
  keyOf,
  mayHoldCode,
  type ObjectValue,
  optionsOf,
  type Property,
  step,
  UNDEFINED,
  UNFOLLOWED,
  type Value,
  isUnfollowed,
} from "./values";

/** An assignment to `owner[key]`, for each key that the value may be. With no property, it is a `delete`. */
export function setMemberAt(machine: Machine, owner: Value, key: Value, property: Property | undefined): void {
  const cases = optionsOf(owner).flatMap((target) => optionsOf(key).map((each) => [target, keyOf(each)] as const));
  for (const [target, name] of cases) {
    const write = (): void => assignMember(machine, target, name, property);
    if (cases.length > 1) machine.perhaps(write);
    else write();
  }
}

function assignMember(machine: Machine, owner: Value, key: string | undefined, property: Property | undefined): void {
  const object = owner.kind === "class" ? owner.statics : owner.kind === "object" ? owner : undefined;
  if (object?.onWrite) {
    object.onWrite(key, property);
    return;
  }
  const reached = !object ? [] : key === undefined ? ownAndInherited(object) : [findProperty(object, key)];
  const setters = reached.flatMap((each) => each?.setter ?? []);
  for (const setter of setters) {
    const site = property && (property.site ?? (setter.kind === "function" ? setter.node : property.key));
    if (site) machine.call(setter, [property.value], site, owner);
  }
  if (!property || key === undefined || setters.length === 0) setMember(machine, owner, key, property);
}

/** Defines `owner[key]`, past any setter; with no property, deletes it. */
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
    if (key === undefined || key === "length") scramble(machine, owner, [value]);
    else if (/^\d+$/.test(key)) setItem(machine, owner, Number(key), value);
    else setMember(machine, (owner.named ??= machine.object({}, { region: owner.region })), key, property);
  } else if (owner.kind === "function") {
    setMember(machine, membersOf(machine, owner), key, property);
  } else if (owner.kind === "external" && key !== undefined) {
    patch(machine, step(owner, `.${key}`), property);
    machine.library.assigned(machine, step(owner, `.${key}`), value, property?.site);
    if (!machine.isInHandler) machine.escape(value);
  } else if (owner.kind !== "object") {
    machine.observer?.calledMethod(owner, "set", []);
    if (isUnfollowed(owner) && property?.site)
      machine.observer?.notFollowed("which object is changed here", property.site);
    machine.escape(value);
  } else if (key !== undefined) {
    if (isImplicitKey(key)) owner.hasImplicitCode = true;
    machine.setProperty(owner, key, property);
  } else {
    addUnlisted(machine, owner, value);
    overwriteAny(machine, owner, value);
  }
}

export function addUnlisted(machine: Machine, object: ObjectValue, value: Value): void {
  machine.change(object, "isOpen", true);
  machine.change(object, "others", machine.written(object, undefined, object.others, value));
}

/** The key that is not known may be one that the object has. Which one is lost, so no code is put under a wrong name. */
function overwriteAny(machine: Machine, object: ObjectValue, value: Value): void {
  const holdsCode = optionsOf(value).some(mayHoldCode);
  // Tools are registered so while the plugin loads, each under a name of its own.
  if (holdsCode && !machine.isInHandler) return;
  machine.tick(object.properties.size);
  for (const [key, property] of object.properties) {
    const isCode = holdsCode && optionsOf(property.value).some(mayHoldCode);
    if (!property.isGetter)
      machine.perhaps(() => machine.setProperty(object, key, { ...property, value: isCode ? UNFOLLOWED : value }));
  }
}

/** Copies own properties, as a spread or `Object.assign` does. */
export function copyProperties(machine: Machine, target: ObjectValue, source: Value, site: ts.Node): void {
  if (source.kind === "primitive") return;
  if (source.kind === "union") {
    for (const option of source.options) machine.perhaps(() => copyProperties(machine, target, option, site));
    return;
  }
  if (source.kind !== "object" || source.isOpen) {
    machine.change(target, "origin", mergedOrigin(target, source));
    machine.change(target, "isOpen", true);
    const others = source.kind === "object" ? source.others : source.kind === "external" ? step(source, ".?") : source;
    if (others) addUnlisted(machine, target, others);
    for (const [key, property] of target.properties) {
      machine.setProperty(target, key, { ...property, value: join([property.value, memberOf(source, key, site)]) });
    }
  }
  if (source.kind !== "object") return;
  // A copy of an object that answers for any key could hold any of them.
  source.onMissing?.(undefined, site);
  source.onRead?.(undefined);
  machine.watches.read(source);
  machine.tick(source.properties.size);
  for (const [key, property] of source.properties) {
    const value = propertyValue(machine, source, key, property, site);
    assignMember(machine, target, key, { key: property.key, site: property.site, value });
  }
}
