import { unescape } from "node:querystring";
import { isRecord } from "../../base/collections";

export type Schema = Readonly<Record<string, unknown>>;

/**
 * Returns a function that reads any schema inside `root` with local references followed, and `type` and `enum` as lists.
 * Only the top level is rewritten, which is enough to look at a schema. To compare two, see `schemaDifferences`.
 */
export function plainSchema(root: unknown): (schema: unknown) => Schema {
  return (schema) => respelled(followed(root, schema));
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
  const { const: constant, ...plain }: Record<string, unknown> = schema;
  if (constant !== undefined) plain.enum = [constant];
  if (typeof plain.type === "string") plain.type = [plain.type];
  const { anyOf, ...rest } = plain;
  const isListOfTypes = Array.isArray(anyOf) && !plain.type && anyOf.every(isBareType);
  return isListOfTypes ? { ...rest, type: anyOf.flatMap(({ type }) => type) } : plain;
}

function isBareType(schema: unknown): schema is { type: unknown } {
  return isRecord(schema) && Object.keys(schema).join() === "type";
}
