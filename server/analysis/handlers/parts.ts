import { flatMap } from "../../base/collections";
import { optionsOf, type Value } from "../evaluator/values";

const MOST_PARTS = 500;

/** What a check of this value examines: `Number(limit) || 10` tests `limit` too. */
export function inputsOf(value: Value, depth = 2): readonly Value[] {
  return flatMap(optionsOf(value), (option) =>
    option.kind === "external" && depth > 0
      ? [option, ...flatMap(option.args ?? [], (arg) => inputsOf(arg, depth - 1))]
      : [option],
  );
}

/** The values, what they hold and what they were made from, the outermost first. */
export function partsOf(values: readonly Value[]): Set<Value> {
  const parts = new Set(values);
  for (const part of parts) {
    if (parts.size > MOST_PARTS) break;
    for (const inner of contentsOf(part)) parts.add(inner);
  }
  return parts;
}

function contentsOf(value: Value): readonly Value[] {
  if (value.kind === "object") return [...value.properties.values()].map((property) => property.value);
  if (value.kind === "external") return value.args ?? [];
  return value.kind === "array" ? value.items : optionsOf(value);
}
