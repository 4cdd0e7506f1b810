import { isRecord } from "../../base/collections";
import { plainSchema, type Schema } from "../../model/contracts/json-schema";

/** A sample stays small, however large or recursive the schema. */
const MOST_VALUES = 200;
const LONGEST_TEXT = 200;

const FORMATS = new Map(
  Object.entries({
    email: "name@example.com",
    uri: "https://example.com/",
    url: "https://example.com/",
    uuid: "00000000-0000-4000-8000-000000000000",
    date: "2026-01-01",
    time: "09:00:00",
    "date-time": "2026-01-01T09:00:00Z",
  }),
);

/** An input with every required parameter, to start from. It may still miss a `pattern`. */
export function sampleOf(root: Schema): Record<string, unknown> {
  const plain = plainSchema(root);
  let budget = MOST_VALUES;

  function sample(written: unknown): unknown {
    if (budget-- <= 0) return null;
    const schema = plain(written);
    const [given] = [schema.default, ...listOf(schema.examples), ...listOf(schema.enum)].filter(
      (value) => value !== undefined,
    );
    if (given !== undefined) return given;
    const [alternative] = listOf(schema.anyOf ?? schema.oneOf ?? schema.allOf);
    const [type = schema.properties ? "object" : undefined] = listOf(schema.type).filter((name) => name !== "null");
    switch (type) {
      case "object":
        return Object.fromEntries(
          listOf(schema.required).map(
            (name) => [name, sample(recordOf(schema.properties)[String(name)])] as [string, unknown],
          ),
        );
      case "array": {
        const tuple = listOf(schema.prefixItems ?? schema.items);
        const length = Math.min(numberOf(schema.minItems) ?? 1, numberOf(schema.maxItems) ?? MOST_VALUES, MOST_VALUES);
        return (tuple.length > 0 ? tuple : Array.from({ length }, () => schema.items)).map(sample);
      }
      case "integer":
      case "number":
        return sampleNumber(schema);
      case "boolean":
        return false;
      default:
        return alternative === undefined ? sampleText(schema) : sample(alternative);
    }
  }
  return recordOf(sample(root));
}

function sampleNumber(schema: Schema): number {
  const [above, below] = [
    numberOf(schema.exclusiveMinimum) ?? -Infinity,
    numberOf(schema.exclusiveMaximum) ?? Infinity,
  ];
  const lowest = numberOf(schema.minimum) ?? Math.floor(above) + 1;
  const highest = numberOf(schema.maximum) ?? Math.ceil(below) - 1;
  const value = Math.min(Math.max(numberOf(schema.multipleOf) ?? 1, lowest), highest);
  return value > above ? value : (above + Math.min(below, numberOf(schema.maximum) ?? below)) / 2;
}

function sampleText({ format, minLength, maxLength }: Schema): string {
  const length = Math.min(numberOf(minLength) ?? 0, LONGEST_TEXT);
  return FORMATS.get(String(format)) ?? "example".padEnd(length, "x").slice(0, numberOf(maxLength));
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function recordOf(value: unknown): Record<string, unknown> {
  return isRecord(value) ? value : {};
}

function numberOf(value: unknown): number | undefined {
  return typeof value === "number" ? value : undefined;
}
