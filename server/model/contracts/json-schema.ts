import { unescape } from "node:querystring";
import { isDeepStrictEqual } from "node:util";
import { isRecord } from "../../base/collections";
import { getOrAdd } from "../../base/memo";

export type Schema = Readonly<Record<string, unknown>>;

/** Keywords that say nothing about the values that a schema allows. */
const BOOKKEEPING = ["$schema", "$id", "$comment", "$defs", "definitions"];

/** What a keyword means when it is left out. */
const DEFAULTS = new Map<string, unknown[]>(
  Object.entries({
    additionalProperties: [true, {}],
    items: [true, {}],
    properties: [{}],
    required: [[]],
    description: [""],
    minLength: [0],
    minItems: [0],
    minProperties: [0],
    uniqueItems: [false],
    deprecated: [false],
    readOnly: [false],
    writeOnly: [false],
  }),
);

/**
 * Returns a function that gives any schema inside `root` one spelling: local references followed, defaults left out,
 * `type` and `enum` as lists. Only the top level is rewritten, and the same schema gives the same object.
 */
export function plainSchema(root: unknown): (schema: unknown) => Schema {
  const known = new Map<unknown, Schema>();
  return (schema) => getOrAdd(known, schema, () => respelled(followed(root, schema)));
}

/** A reference to another document is never fetched, and stays as it is. */
function followed(root: unknown, start: unknown): Schema {
  let schema = asSchema(start);
  for (const seen = new Set<string>(); typeof schema.$ref === "string" && !seen.has(schema.$ref);) {
    const { $ref, ...beside } = schema;
    const target = targetOf(root, $ref);
    if (target === undefined) break;
    seen.add($ref);
    schema = { ...asSchema(target), ...beside };
  }
  return schema;
}

function asSchema(value: unknown): Schema {
  return isRecord(value) ? value : value === false ? { enum: [] } : {};
}

export function targetOf(root: unknown, reference: string): unknown {
  const [document, ...steps] = reference.split("/");
  if (document !== "#") return undefined;
  return steps
    .map((step) => unescape(step).replaceAll("~1", "/").replaceAll("~0", "~"))
    .reduce((node, key) => (Object.hasOwn(Object(node) as object, key) ? (node as Schema)[key] : undefined), root);
}

function respelled(schema: Schema): Schema {
  const isDefault = (key: string, value: unknown): boolean =>
    DEFAULTS.get(key)?.some((implied) => isDeepStrictEqual(implied, value)) ?? false;
  const { const: constant, ...plain } = Object.fromEntries(
    Object.entries(schema).filter(([key, value]) => !BOOKKEEPING.includes(key) && !isDefault(key, value)),
  );
  if (constant !== undefined) plain.enum = [constant];
  if (typeof plain.type === "string") plain.type = [plain.type];
  const { anyOf, ...rest } = plain;
  const isListOfTypes = Array.isArray(anyOf) && !plain.type && anyOf.every(isBareType);
  return isListOfTypes ? { ...rest, type: anyOf.flatMap(({ type }) => type) } : plain;
}

function isBareType(schema: unknown): schema is { type: unknown } {
  return isRecord(schema) && Object.keys(schema).join() === "type";
}
