import * as ts from "typescript";
import { concatArrays } from "./arrays";
import { itemsOf } from "./items";
import { copyProperties, setMember } from "./member-writes";
import { setPrototypeOf } from "./reflection";
import type { Scope } from "./scope";
import { isPlainData } from "./syntax";
import {
  type ArrayValue,
  keyOf,
  NEVER,
  type ObjectValue,
  primitive,
  type Property,
  UNDEFINED,
  UNKNOWN,
  type Value,
} from "./values";

/** A longer table of literals holds no code and names no tools, so it is not worth its steps. */
const MOST_DATA_ITEMS = 2000;

/** Undefined for a computed key that is not known. */
export function propertyKey(name: ts.PropertyName, scope: Scope): string | undefined {
  return ts.isComputedPropertyName(name) ? keyOf(scope.evaluate(name.expression)) : name.text;
}

export function objectLiteral(literal: ts.ObjectLiteralExpression, scope: Scope): ObjectValue {
  const { machine } = scope;
  if (literal.properties.length > MOST_DATA_ITEMS && isPlainData(literal))
    return machine.object({}, { literal, isOpen: true });
  const object = machine.object({}, { literal });
  for (const element of literal.properties) {
    if (ts.isSpreadAssignment(element)) {
      copyProperties(machine, object, scope.evaluate(element.expression), element);
      continue;
    }
    const [key, property] = [propertyKey(element.name, scope), propertyOf(element, scope)];
    if (key === "__proto__" && ts.isPropertyAssignment(element))
      setPrototypeOf(machine, [object, property.value], element);
    else
      setMember(
        machine,
        object,
        key,
        ts.isAccessor(element) ? withAccessor(object, key, element, property.value) : property,
      );
  }
  return object;
}

/** A getter and a setter of one name make one property. */
export function withAccessor(
  holder: ObjectValue,
  key: string | undefined,
  node: ts.AccessorDeclaration,
  code: Value,
): Property {
  const other = { value: UNDEFINED, ...holder.properties.get(key ?? ""), key: node.name, site: node.name };
  return ts.isGetAccessor(node) ? { ...other, value: code, isGetter: true } : { ...other, setter: code };
}

function propertyOf(element: Exclude<ts.ObjectLiteralElementLike, ts.SpreadAssignment>, scope: Scope): Property {
  const key = element.name;
  if (ts.isPropertyAssignment(element))
    return { key, site: element.initializer, value: scope.evaluate(element.initializer) };
  if (ts.isShorthandPropertyAssignment(element)) return { key, site: key, value: scope.evaluate(element.name) };
  return { key, site: key, value: { kind: "function", node: element, scope } };
}

export function arrayLiteral(literal: ts.ArrayLiteralExpression, scope: Scope): ArrayValue {
  const { machine } = scope;
  if (literal.elements.length > MOST_DATA_ITEMS && isPlainData(literal)) return machine.array([], UNKNOWN, literal);
  const parts = literal.elements.map((element) =>
    ts.isSpreadElement(element)
      ? itemsOf(machine, scope.evaluate(element.expression))
      : machine.array([scope.evaluate(element)], ts.isOmittedExpression(element) ? NEVER : undefined),
  );
  return concatArrays(machine, parts, literal);
}

export function enumObject(node: ts.EnumDeclaration, outer: Scope): ObjectValue {
  const object = outer.machine.object({}, { literal: node });
  const scope = outer.nested();
  scope.declare(node.name.text, object);
  let previous: Value = primitive(-1);
  for (const member of node.members) {
    const next: Value =
      previous.kind === "primitive" && typeof previous.value === "number" ? primitive(previous.value + 1) : UNKNOWN;
    previous = member.initializer ? scope.evaluate(member.initializer) : next;
    const key = propertyKey(member.name, scope) ?? "";
    object.properties.set(key, { value: previous, key: member.name, site: member.initializer });
    scope.declare(key, previous);
    // A numeric member also maps its number back to its name.
    if (previous.kind !== "primitive" || typeof previous.value !== "string") object.isOpen = true;
  }
  return object;
}
