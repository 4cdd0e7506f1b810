import { isRecord } from "../../base/collections";
import { quote } from "../../base/wording";
import type { SchemaFacts } from "../../readers/facts/code";

/** Each says what a value must be, and whether a number, or a length, is so. */
const BOUNDS: Readonly<Record<string, readonly [string, (size: number, limit: number) => boolean]>> = {
  maximum: ["at most #", (size, limit) => size <= limit],
  minimum: ["at least #", (size, limit) => size >= limit],
  exclusiveMaximum: ["under #", (size, limit) => size < limit],
  exclusiveMinimum: ["over #", (size, limit) => size > limit],
  maxLength: ["at most # characters long", (size, limit) => size <= limit],
  minLength: ["at least # characters long", (size, limit) => size >= limit],
  maxItems: ["at most # items long", (size, limit) => size <= limit],
  minItems: ["at least # items long", (size, limit) => size >= limit],
};

/**
 * The first way in which an input provably fails a schema that was read and not run. It judges each parameter's
 * presence, type, choices and bounds, and nothing inside it, where the schema may convert a value first.
 */
export function inputFault({ parameters }: SchemaFacts, input: Readonly<Record<string, unknown>>): string | undefined {
  for (const { name, isOptional, refinements, accepts, isLenient } of parameters) {
    const value = input[name];
    if (isLenient || refinements.includes("transform") || !(accepts.schema.type ?? accepts.schema.enum)) continue;
    const demand = value === undefined ? (isOptional ? undefined : "given") : unmetDemand(accepts.schema, value);
    if (demand !== undefined) return `${quote(name)} must be ${demand}`;
  }
  return undefined;
}

function unmetDemand(schema: Readonly<Record<string, unknown>>, value: unknown): string | undefined {
  const { type, enum: choices, allOf } = schema;
  if (typeof type === "string" && !hasType(value, type)) return `of type ${type}`;
  if (Array.isArray(choices) && !choices.includes(value)) return "one of its choices";
  const size = typeof value === "string" || Array.isArray(value) ? value.length : Number(value);
  const bounds = Object.entries(BOUNDS).flatMap(([keyword, [words, holds]]) => {
    const limit = schema[keyword];
    return typeof limit === "number" && !holds(size, limit) ? words.replace("#", String(limit)) : [];
  });
  const parts = Array.isArray(allOf) ? allOf.filter(isRecord) : [];
  return bounds[0] ?? parts.map((part) => unmetDemand(part, value)).find(Boolean);
}

function hasType(value: unknown, type: string): boolean {
  if (type === "integer") return Number.isInteger(value);
  return type === (value === null ? "null" : Array.isArray(value) ? "array" : typeof value);
}
