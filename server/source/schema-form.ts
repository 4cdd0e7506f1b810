import type { Location } from "../base/location";
import type { Parameter, SchemaFacts } from "../readers/plugin-facts";
import { stringOf, type Value } from "./evaluator/values";
import { zodCalls } from "./evaluator/zod";

/** Tells a raw zod shape from the things that authors put in its place. */
export function schemaFacts(schema: Value, at: Location): SchemaFacts {
  if (schema.kind === "object") {
    const isPlain = (value: Value): boolean =>
      value.kind === "primitive"
        ? value.value !== undefined
        : value.kind === "object" && !value.isOpen && !value.prototype;
    const isJsonSchema = [...schema.properties.values()].some(({ value }) => isPlain(value));
    return isJsonSchema
      ? { form: "json-schema", at, parameters: [] }
      : { form: "shape", at, parameters: parametersOf(schema) };
  }
  const calls = zodCalls(schema);
  const last = calls.at(-1);
  if (!last || last.call !== schema) return { form: "unknown", at, parameters: [] };
  if (last.name === "toJSONSchema") return { form: "json-schema", at, parameters: [] };
  const object = calls.find(({ name }) => /^(?:object|strictObject|looseObject)$/.test(name));
  return { form: object ? "zod-object" : "zod-type", at, parameters: parametersOf(object?.call.args?.[0]) };
}

function parametersOf(shape: Value | undefined): Parameter[] {
  if (shape?.kind !== "object") return [];
  return [...shape.properties].map(([name, { value }]) => {
    const calls = zodCalls(value);
    const argumentOf = (method: string): Value | undefined =>
      calls.findLast((call) => call.name === method)?.call.args?.[0];
    const options = argumentOf("enum");
    const choices = options?.kind === "array" ? options.items.flatMap((item) => stringOf(item) ?? []) : [];
    return {
      name,
      type:
        choices.length > 0
          ? choices.map((choice) => JSON.stringify(choice)).join(" | ")
          : (calls[0]?.name ?? "unknown"),
      isOptional: calls.some((call) => ["optional", "nullish", "default"].includes(call.name)),
      description: stringOf(argumentOf("describe")),
    };
  });
}
