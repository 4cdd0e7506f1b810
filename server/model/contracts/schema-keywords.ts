/** What the keywords of one schema say by themselves, apart from those that combine schemas. */
import { compareText, isRecord } from "../../base/collections";
import type { Schema } from "./json-schema";
import {
  type Bound,
  type Condition,
  JSON_TYPES,
  type JsonType,
  type NormalSchema,
  tightness,
  unbounded,
  type Variant,
} from "./schema-variant";

type Normalize = (schema: unknown) => NormalSchema;

export const BOUND_KEYWORDS: Partial<Record<JsonType, Record<"lower" | "upper", string>>> = {
  number: { lower: "minimum", upper: "maximum" },
  string: { lower: "minLength", upper: "maxLength" },
  array: { lower: "minItems", upper: "maxItems" },
  object: { lower: "minProperties", upper: "maxProperties" },
};
export const EXCLUSIVE_KEYWORDS = { lower: "exclusiveMinimum", upper: "exclusiveMaximum" };

interface ConditionKeyword {
  readonly types: readonly JsonType[];
  readonly holds: "data" | "schema" | "schemas";
  /** The keywords that it works together with. */
  readonly beside?: readonly string[];
}

const CONDITIONS: Readonly<Record<string, ConditionKeyword>> = {
  pattern: { types: ["string"], holds: "data" },
  format: { types: ["string", "number"], holds: "data" },
  multipleOf: { types: ["number"], holds: "data" },
  uniqueItems: { types: ["array"], holds: "data" },
  contains: { types: ["array"], holds: "schema", beside: ["minContains", "maxContains"] },
  unevaluatedItems: { types: ["array"], holds: "schema" },
  propertyNames: { types: ["object"], holds: "schema" },
  patternProperties: { types: ["object"], holds: "schemas", beside: ["additionalProperties"] },
  dependencies: { types: ["object"], holds: "schemas" },
  dependentSchemas: { types: ["object"], holds: "schemas" },
  dependentRequired: { types: ["object"], holds: "data" },
  unevaluatedProperties: { types: ["object"], holds: "schema" },
  not: { types: JSON_TYPES, holds: "schema" },
  if: { types: JSON_TYPES, holds: "schema", beside: ["then", "else"] },
};

/** Values that mean what leaving the keyword out means, as JSON. */
const DEFAULTS = new Map(
  Object.entries({
    description: ['""'],
    deprecated: ["false"],
    readOnly: ["false"],
    writeOnly: ["false"],
    uniqueItems: ["false"],
    multipleOf: ["1"],
    patternProperties: ["{}"],
    propertyNames: ["true", "{}", '{"type":"string"}'],
    not: ["false"],
  }),
);

const NO_ANNOTATIONS = new Set([
  ..."$schema $id $anchor $comment $defs definitions $ref allOf anyOf oneOf enum const type nullable".split(" "),
  ..."properties additionalProperties required items prefixItems additionalItems".split(" "),
  ...[...Object.values(BOUND_KEYWORDS), EXCLUSIVE_KEYWORDS].flatMap(({ lower, upper }) => [lower, upper]),
  ...Object.entries(CONDITIONS).flatMap(([keyword, { beside = [] }]) => [keyword, ...beside]),
]);

export function ownVariants(written: Schema, normalize: Normalize): Variant[] {
  // zod 3 spells "no value" this way, as one half of an optional.
  if (written.not !== undefined && normalize(written.not).parts.length === 0) return [];
  const schema = Object.fromEntries(
    Object.entries(written).filter(([key, value]) => !DEFAULTS.get(key)?.includes(JSON.stringify(value))),
  );
  const named: readonly unknown[] =
    schema.type === undefined ? JSON_TYPES : [schema.type, schema.nullable === true && "null"].flat();
  const annotations = Object.entries(schema).filter(([key]) => !NO_ANNOTATIONS.has(key));
  const types = JSON_TYPES.filter((type) => named.includes(type) || (type === "number" && named.includes("integer")));
  return types.flatMap((type) => {
    const variant: Variant = {
      type,
      isInteger: type === "number" && (!named.includes("number") || written.multipleOf === 1),
      lower: boundOf(schema, type, "lower"),
      upper: boundOf(schema, type, "upper"),
      members: new Map(),
      rest: normalize(true),
      required: new Set(),
      conditions: conditionsOf(schema, type, normalize),
      annotations,
    };
    if (type === "object") return withProperties(variant, schema, normalize);
    if (type === "array") return withItems(variant, schema, normalize);
    const literals = type === "boolean" ? ["true", "false"] : type === "null" ? ["null"] : [undefined];
    return literals.map((literal) => ({ ...variant, literal }));
  });
}

function boundOf(schema: Schema, type: JsonType, side: "lower" | "upper"): Bound {
  const keywords = BOUND_KEYWORDS[type];
  const inclusive = keywords && schema[keywords[side]];
  const exclusive = type === "number" ? schema[EXCLUSIVE_KEYWORDS[side]] : undefined;
  // In draft 4 and OpenAPI 3.0, the exclusive keyword is a flag on the other one.
  const bounds = [
    ...(typeof inclusive === "number" ? [{ value: inclusive, isExclusive: exclusive === true }] : []),
    ...(typeof exclusive === "number" ? [{ value: exclusive, isExclusive: true }] : []),
  ];
  return bounds.reduce((one, other) => (tightness(side, one, other) > 0 ? one : other), unbounded(type)[side]);
}

function withProperties(variant: Variant, schema: Schema, normalize: Normalize): Variant {
  const { properties, required, patternProperties, additionalProperties } = schema;
  return {
    ...variant,
    members: new Map(entriesOf(properties).map(([name, member]) => [name, normalize(member)])),
    // Beside patterns, it applies to fewer names, and is a part of their condition.
    rest: normalize(patternProperties === undefined ? additionalProperties : true),
    required: new Set(Array.isArray(required) ? required.map(String) : []),
  };
}

function withItems(variant: Variant, { prefixItems, items, additionalItems }: Schema, normalize: Normalize): Variant {
  const [tuple, rest] = Array.isArray(items) ? [items, additionalItems] : [prefixItems, items];
  const members = new Map(entriesOf(tuple).map(([index, member]) => [index, normalize(member)]));
  if (rest !== false) return { ...variant, members, rest: normalize(rest) };
  return { ...variant, members, upper: { value: Math.min(variant.upper.value, members.size), isExclusive: false } };
}

function conditionsOf(schema: Schema, type: JsonType, normalize: Normalize): Condition[] {
  return Object.entries(CONDITIONS).flatMap(([keyword, { types, holds, beside = [] }]) => {
    const value = schema[keyword];
    if (value === undefined || !types.includes(type)) return [];
    if (holds === "data") return { keyword, written: value, data: value, subschemas: [] };
    const companions = beside.filter((key) => key in schema).map((key) => [key, schema[key]] as const);
    const parts = [...(holds === "schemas" ? entriesOf(value) : [[keyword, value] as const]), ...companions];
    const isSchema = (part: unknown): boolean => isRecord(part) || typeof part === "boolean";
    return {
      keyword,
      written: companions.length > 0 ? Object.fromEntries([[keyword, value], ...companions]) : value,
      data: [parts.map(([key, part]) => (isSchema(part) ? key : [key, part])), contextOf(keyword, schema)],
      subschemas: parts.flatMap(([, part]) => (isSchema(part) ? normalize(part) : [])),
    };
  });
}

/** Some conditions apply only to what the other keywords of their schema do not cover. */
function contextOf(keyword: string, schema: Schema): unknown {
  if (keyword.startsWith("unevaluated")) return schema;
  const isForOthers = keyword === "patternProperties" && "additionalProperties" in schema;
  return isForOthers && entriesOf(schema.properties).map(([name]) => name);
}

/** Sorted by key. */
function entriesOf(value: unknown): [string, unknown][] {
  if (Array.isArray(value)) return Object.entries(value);
  return isRecord(value) ? Object.entries(value).sort(([a], [b]) => compareText(a, b)) : [];
}
