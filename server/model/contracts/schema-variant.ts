/** The normal form of a JSON Schema: a union of variants, each of one JSON type. */
import stringify from "safe-stable-stringify";

export const JSON_TYPES = ["string", "number", "boolean", "array", "object", "null"] as const;
export type JsonType = (typeof JSON_TYPES)[number];

export interface NormalSchema {
  /** The schemas, as written, that a value must all match. With none, any value does. */
  readonly parts: readonly unknown[];
  /** Worked out on demand, since a schema may refer to itself. With none, no value matches. */
  variants(): readonly Variant[];
}

export interface Variant {
  readonly type: JsonType;
  /** The only value that it allows, as JSON. An enum has a variant for each value, and so has `boolean`. */
  readonly literal?: string;
  readonly isInteger: boolean;
  /** Bounds on a number, or on the size of anything else. */
  readonly lower: Bound;
  readonly upper: Bound;
  /** An object's properties, or a tuple's items by index. */
  readonly members: ReadonlyMap<string, NormalSchema>;
  /** All other properties or items. */
  readonly rest: NormalSchema;
  readonly required: ReadonlySet<string>;
  readonly conditions: readonly Condition[];
  /** Keywords that limit no value but that the model reads, such as `description`. */
  readonly annotations: readonly (readonly [keyword: string, value: unknown])[];
}

export interface Bound {
  readonly value: number;
  readonly isExclusive: boolean;
}

/** A limit that can be told to be the same as another, but not to be wider or narrower, such as a `pattern`. */
export interface Condition {
  readonly keyword: string;
  readonly written: unknown;
  /** What it says apart from its subschemas. */
  readonly data: unknown;
  readonly subschemas: readonly NormalSchema[];
}

/** Positive if the first bound allows less than the second, and negative if it allows more. */
export function tightness(side: "lower" | "upper", one: Bound, other: Bound): number {
  if (one.value === other.value) return Number(one.isExclusive) - Number(other.isExclusive);
  return one.value > other.value === (side === "lower") ? 1 : -1;
}

/** Undefined if that depends on a condition or on the value's members. A server's `pattern` is never run. */
export function allows(variant: Variant, literal: string): boolean | undefined {
  const value: unknown = JSON.parse(literal);
  if (typeOf(value) !== variant.type || (variant.literal ?? literal) !== literal) return false;
  const size = { value: sizeOf(value), isExclusive: false };
  if (tightness("lower", variant.lower, size) > 0 || tightness("upper", variant.upper, size) > 0) return false;
  if (variant.isInteger && !Number.isInteger(value)) return false;
  const { conditions, members, rest, required } = variant;
  return conditions.length + members.size + rest.parts.length + required.size === 0 ? true : undefined;
}

/** Variants of different kinds have no value in common, unless one of them has no literal. */
export function kindOf({ type, literal }: Pick<Variant, "type" | "literal">): string {
  return literal ?? `any ${type}`;
}

export function literalOf(value: unknown): string {
  return stringify(value) ?? "null";
}

export function typeOf(value: unknown): JsonType {
  return value === null ? "null" : Array.isArray(value) ? "array" : (typeof value as JsonType);
}

function sizeOf(value: unknown): number {
  if (typeof value === "string") return Array.from(value).length;
  return typeof value === "number" ? value : Object.keys(value ?? {}).length;
}

export function memberOf({ members, rest }: Variant, name: string): NormalSchema {
  return members.get(name) ?? rest;
}

export function unbounded(type: JsonType): Pick<Variant, "lower" | "upper"> {
  return {
    lower: { value: type === "number" ? -Infinity : 0, isExclusive: false },
    upper: { value: Infinity, isExclusive: false },
  };
}

/** Gives the bounds one spelling. Undefined if no value is left. */
export function simplified(variant: Variant): Variant | undefined {
  const { type, literal, isInteger } = variant;
  if (literal !== undefined)
    return allows(variant, literal) === false ? undefined : { ...variant, isInteger: false, ...unbounded(type) };
  const lower = isInteger ? wholeBound(variant.lower, 1) : variant.lower;
  const upper = isInteger ? wholeBound(variant.upper, -1) : variant.upper;
  const isEmpty = lower.value === upper.value ? lower.isExclusive || upper.isExclusive : lower.value > upper.value;
  return isEmpty ? undefined : { ...variant, lower, upper };
}

/** A bound at ±(2^53 − 1), which zod 4 gives every integer, only says how far JSON numbers are exact. */
function wholeBound({ value, isExclusive }: Bound, inward: 1 | -1): Bound {
  const mirrored = value * inward;
  const whole = isExclusive ? Math.floor(mirrored) + 1 : Math.ceil(mirrored);
  return { value: (whole <= Number.MIN_SAFE_INTEGER ? -Infinity : whole) * inward + 0, isExclusive: false };
}
