/** Code can make endless values, but only so many shapes of them. Following it again ends when no new shape appears. */
import { join, NEVER, optionsOf, SOME_NUMBER, type Value } from "./values";

export type Shape = object | string;

export function shapeOf(value: Value): Shape {
  switch (value.kind) {
    case "primitive":
      return `${typeof value.value} ${value.value}`;
    case "unknown":
      return `unknown ${value.isUnfollowed} ${value.pattern?.match(/^\s*[A-Za-z]+\s|/)?.[0]}`;
    case "function":
    case "class":
      return value.node;
    case "object":
    case "array":
      return value.literal ?? value.kind;
    case "external":
      return `${value.module} ${value.path.slice(value.path.lastIndexOf(".")).replace(/(?:\(\)|\{\}){2,}/, "()")}`;
    default:
      return value.kind;
  }
}

/** All the shapes that went into a union, even those whose options it has since merged. */
const histories = new WeakMap<Value, ReadonlySet<Shape>>();

/** `after` is `before` joined with something. */
export function hasNewShape(before: Value | undefined, after: Value): boolean {
  const known = (before && histories.get(before)) ?? new Set((before ? optionsOf(before) : []).map(shapeOf));
  const added = optionsOf(after)
    .map(shapeOf)
    .filter((shape) => !known.has(shape));
  if (after.kind === "union" && after !== NEVER)
    histories.set(after, added.length > 0 ? new Set([...known, ...added]) : known);
  return added.length > 0;
}

/** A count or a text that was computed stands for all that further rounds would make of it. */
export function generalized(value: Value): Value {
  if (value.kind === "union") return join(value.options.map(generalized));
  if (value.kind !== "primitive") return value;
  if (typeof value.value === "number") return SOME_NUMBER;
  return typeof value.value === "string" && !value.spelling ? { kind: "unknown", pattern: value.value } : value;
}
