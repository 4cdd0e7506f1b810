import type { Location } from "../base/location";
import { arrayType, unionType } from "../base/wording";
import type { Parameter, SchemaFacts } from "../readers/facts/code";
import { stringOf, type Value } from "./evaluator/values";
import { acceptedBy, writtenSchema } from "./input-schema";
import { locate } from "./locate";
import { isCoerced, isObjectSchema, type ZodCall, zodCalls } from "./packages/zod";
import { modifierOf } from "./packages/zod-modifiers";

/** Tells a raw zod shape from the things that authors put in its place. */
export function schemaFacts(schema: Value, at: Location): SchemaFacts {
  if (schema.kind === "object") {
    const isPlain = (value: Value): boolean =>
      value.kind === "primitive"
        ? value.value !== undefined
        : value.kind === "object" && !value.isOpen && !value.prototype;
    const isJsonSchema = [...schema.properties.values()].some(({ value }) => isPlain(value));
    return isJsonSchema
      ? { form: "json-schema", at, parameters: [], json: schema.isOpen ? undefined : writtenSchema(schema) }
      : { form: "shape", at, parameters: parametersOf(schema, at) };
  }
  const calls = zodCalls(schema);
  const last = calls.at(-1);
  if (!last || last.call !== schema) return { form: "unknown", at, parameters: [] };
  if (last.name === "toJSONSchema") return { form: "json-schema", at, parameters: [] };
  const object = calls.find(isObjectSchema);
  return { form: object ? "zod-object" : "zod-type", at, parameters: parametersOf(object?.call.args?.[0], at) };
}

function parametersOf(shape: Value | undefined, around: Location): Parameter[] {
  if (shape?.kind !== "object") return [];
  return Array.from(shape.properties, ([name, { value, key }]) => {
    const calls = zodCalls(value);
    return {
      name,
      at: key ? locate(key) : around,
      accepts: acceptedBy(value),
      type: typeFrom(calls),
      isOptional: calls.some((call) => modifierOf(call.name).allowsAbsence),
      isLenient: calls.some((call) => call.name === "catch"),
      refinements: [...new Set(refinementsOf(calls))],
      description: stringOf(calls.findLast((call) => call.name === "describe")?.call.args?.[0]),
    };
  });
}

/** Those of the items of a list, and of the fields of an object, count too. */
function refinementsOf(calls: readonly ZodCall[]): Parameter["refinements"] {
  return calls.flatMap((each, index) => {
    const [inner] = each.call.args ?? [];
    const nested =
      index > 0 || !inner
        ? []
        : inner.kind === "object"
          ? [...inner.properties.values()].map(({ value }) => value)
          : [inner];
    const own = index === 0 && isCoerced(each) ? "transform" : modifierOf(each.name).refinement;
    return [...(own ? [own] : []), ...nested.flatMap((schema) => refinementsOf(zodCalls(schema)))];
  });
}

function typeOf(schema: Value | undefined): string {
  return typeFrom(schema ? zodCalls(schema) : []);
}

function typeFrom([first, ...modifiers]: readonly ZodCall[]): string {
  const base = first ? baseTypeOf(first.name, first.call.args?.[0]) : "unknown";
  return modifiers.reduce((type, { name }) => (name === "array" ? arrayType(type) : type), base);
}

function baseTypeOf(maker: string, argument: Value | undefined): string {
  const items = argument?.kind === "array" ? argument.items : [argument];
  if (maker === "enum" || maker === "literal") {
    const literals = items.flatMap((item) => (item?.kind === "primitive" ? JSON.stringify(item.value ?? null) : []));
    if (literals.length > 0) return unionType(literals);
  }
  if (maker === "union") return unionType(items.map(typeOf));
  return maker === "array" ? arrayType(typeOf(argument)) : maker;
}
