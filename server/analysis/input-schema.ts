/** What a zod schema accepts, as JSON Schema, so that two versions of a tool can be compared without running either. */
import { getOrAdd } from "../base/memo";
import type { AcceptedInput } from "../readers/facts/code";
import { type Constant, stringOf, type Value } from "./evaluator/values";
import { isObjectSchema, type ZodCall, zodCalls } from "./packages/zod";
import { modifierOf } from "./packages/zod-modifiers";

type JsonSchema = Record<string, unknown>;

const MOST_PARTS = 1000;
const TYPES = ["string", "number", "boolean", "null", "array"];
const FORMATS = ["email", "url", "uuid", "datetime", "date"];
const SIZE_KEYWORDS: Readonly<Record<string, readonly [least: string, most: string]>> = {
  string: ["minLength", "maxLength"],
  array: ["minItems", "maxItems"],
};
const SIGNS: Readonly<Record<string, string>> = {
  positive: "exclusiveMinimum",
  nonnegative: "minimum",
  negative: "exclusiveMaximum",
  nonpositive: "maximum",
};

/** Schemas are shared between fields, and a tree of them may double at each level. */
const known = new WeakMap<Value, AcceptedInput>();

export function acceptedBy(schema: Value | undefined): AcceptedInput {
  return schema ? getOrAdd(known, schema, describe) : { schema: {}, unreadChecks: [] };
}

/** A JSON Schema that the code spells out, without its prose and the parts that are not known. */
export function writtenSchema(value: Value, seen = new Map<Value, unknown>()): unknown {
  if (value.kind === "primitive") return value.value;
  if (seen.has(value) || seen.size > MOST_PARTS) return seen.get(value);
  seen.set(value, undefined);
  if (value.kind === "array" && !value.rest)
    seen.set(
      value,
      value.items.map((item) => writtenSchema(item, seen) ?? null),
    );
  if (value.kind === "object") {
    const fields = Array.from(value.properties, ([key, cell]) => [key, writtenSchema(cell.value, seen)] as const);
    const isProse = (key: string, data: unknown): boolean =>
      (key === "description" || key === "title") && typeof data === "string";
    seen.set(value, Object.fromEntries(fields.filter(([key, data]) => data !== undefined && !isProse(key, data))));
  }
  return seen.get(value);
}

function describe(value: Value): AcceptedInput {
  const [first, ...later] = zodCalls(value);
  const unreadChecks = new Set<string>();
  const inner = (part: Value | undefined): JsonSchema => {
    const accepted = acceptedBy(part);
    for (const check of accepted.unreadChecks) unreadChecks.add(check);
    return accepted.schema;
  };
  let schema = first ? baseOf(first, inner) : {};
  let isNullable = false;
  for (const { name, call } of later) {
    const [argument] = call.args ?? [];
    const bound = boundOf(name, argument, schema.type);
    if (bound) schema = { ...schema, allOf: [...((schema.allOf as unknown[] | undefined) ?? []), bound] };
    else if (name === "array") schema = { type: "array", items: schema };
    else if (name === "or") schema = { anyOf: [schema, inner(argument)] };
    else if (name === "extend" && schema.type === "object") schema = withFields(schema, argument, inner);
    else if (name === "default" && typeof constantOf(argument) === "boolean")
      schema = { ...schema, default: constantOf(argument) };
    else if (name === "partial") schema = { ...schema, required: [] };
    else if (name === "nullable" || name === "nullish") isNullable = true;
    else if (modifierOf(name).refinement === "bounds") unreadChecks.add(`${name} ${textOf(argument)}`);
  }
  return { schema: isNullable ? { anyOf: [schema, { type: "null" }] } : schema, unreadChecks: [...unreadChecks] };
}

function baseOf(first: ZodCall, inner: (part: Value | undefined) => JsonSchema): JsonSchema {
  const { name } = first;
  const [argument] = first.call.args ?? [];
  if (isObjectSchema(first)) return withFields({ type: "object" }, argument, inner);
  if (name === "array") return { type: "array", items: inner(argument) };
  if (name === "optional") return inner(argument);
  if (name === "int") return { type: "integer" };
  if (FORMATS.includes(name)) return { type: "string", format: name };
  if (TYPES.includes(name)) return { type: name };
  const members = membersOf(name === "discriminatedUnion" ? first.call.args?.[1] : argument);
  if (members && (name === "union" || name === "discriminatedUnion")) return { anyOf: members.map(inner) };
  const constants = members?.map(constantOf);
  const isChoice = ["enum", "nativeEnum", "literal"].includes(name) && constants?.includes(undefined) === false;
  return isChoice ? { enum: constants } : {};
}

function withFields(schema: JsonSchema, shape: Value | undefined, inner: (part: Value) => JsonSchema): JsonSchema {
  const fields = shape?.kind === "object" ? [...shape.properties] : [];
  const isRequired = (value: Value): boolean => !zodCalls(value).some(({ name }) => modifierOf(name).allowsAbsence);
  const added = Object.fromEntries(fields.map(([key, { value }]) => [key, inner(value)]));
  const kept = ((schema.required as string[] | undefined) ?? []).filter((key) => !Object.hasOwn(added, key));
  return {
    ...schema,
    properties: { ...(schema.properties as JsonSchema | undefined), ...added },
    required: [...kept, ...fields.filter(([, { value }]) => isRequired(value)).map(([key]) => key)],
  };
}

/** Undefined for a method that sets no bound, or whose argument is not known. */
function boundOf(method: string, argument: Value | undefined, type: unknown): JsonSchema | undefined {
  const [least, most] = SIZE_KEYWORDS[String(type)] ?? ["minimum", "maximum"];
  if (method === "int") return { type: "integer" };
  if (method === "nonempty") return { [least]: 1 };
  if (FORMATS.includes(method)) return { format: method };
  if (Object.hasOwn(SIGNS, method)) return { [SIGNS[method] ?? ""]: 0 };
  const pattern = method === "regex" && argument?.kind === "external" ? stringOf(argument.args?.[0]) : undefined;
  if (pattern !== undefined) return { pattern: pattern.replace(/^\/|\/$/g, "") };
  const amount = constantOf(argument);
  if (typeof amount !== "number") return undefined;
  const keywords = new Map([
    ...["min", "gte"].map((name): [string, string[]] => [name, [least]]),
    ...["max", "lte"].map((name): [string, string[]] => [name, [most]]),
    ["gt", ["exclusiveMinimum"]],
    ["lt", ["exclusiveMaximum"]],
    ["length", [least, most]],
    ["multipleOf", ["multipleOf"]],
  ]).get(method);
  return keywords && Object.fromEntries(keywords.map((keyword) => [keyword, amount]));
}

function membersOf(value: Value | undefined): readonly Value[] | undefined {
  if (value?.kind === "array") return value.rest ? undefined : value.items;
  if (value?.kind === "object")
    return value.isOpen ? undefined : [...value.properties.values()].map((each) => each.value);
  return value && [value];
}

function constantOf(value: Value | undefined): Constant {
  return value?.kind === "primitive" ? value.value : undefined;
}

/** Without the characters that a formatter adds or changes. */
function textOf(argument: Value | undefined): string {
  if (argument?.kind !== "function") return String(constantOf(argument) ?? "");
  return argument.node.getText().replace(/[\s"';,()]/g, "");
}
