/** What a schema guarantees of the text in a value that has passed it. */
import { ANY_KEY } from "../evaluator/origins";
import { isNumber, type ObjectValue, optionsOf, stringOf, UNKNOWN, type Value } from "../evaluator/values";
import { partsOf } from "../handlers/parts";
import { fieldsOfShape, type ZodCall, zodCalls } from "../packages/zod";
import { modifierOf } from "../packages/zod-modifiers";
import { allOf, anyOf, type Cleaning, holdingOnly, INERT, PERHAPS_CLEAN, RAW } from "./characters";
import { cleaningByMatch, patternIn } from "./patterns";

/** The way from a value to a part of it. Undefined stands for an item, or a key that is not known. */
export type Keys = readonly (string | undefined)[];

const NOT_TEXT = /^(?:number|int\d*|integer|float\d*|bigint|boolean|null|undefined)$/;
const KEEPS_FIELDS = /^(?:optional|nullable|nullish|partial|required|pick|omit|extend)$/;
const FORMATS: readonly (readonly [RegExp, Cleaning])[] = [
  [/^(?:uuid\w*|guid|cuid2?|ulid|hex)$/, holdingOnly("")],
  [/^(?:nanoid|base64url)$/, holdingOnly("-")],
  [/^(?:date|time|datetime|date-time|duration|ip|ipv[46]|hostname)$/, holdingOnly(".")],
  [/^(?:email|jwt|base64|cidr\w*)$/, PERHAPS_CLEAN],
];
/** After these, text holds no special character that it did not hold before. */
const ADDS_NOTHING = /^(?:trim|toLowerCase|toUpperCase|nullable|nullish|optional|array|partial|extend)$/;
/** A transform or a refinement that only trims the text, changes its case or looks at its length. */
const CHANGES_LITTLE = /^\(?(\w+)[^=]*=>\s*\1(?:\.(?:trim|toLowerCase|toUpperCase)\(\))*(?:\.length\s*[<>=!]+\s*\d+)?$/;
const DEEPEST = 6;

/** The schema is zod's, a shape of those, a JSON Schema or a regular expression. Any other may do anything. */
export function cleaningBy(schema: Value, keys: Keys, depth = DEEPEST): Cleaning {
  if (depth === 0) return PERHAPS_CLEAN;
  const within = (inner: Value | undefined, rest = keys): Cleaning =>
    anyOf(optionsOf(inner ?? UNKNOWN).map((option) => cleaningBy(option, rest, depth - 1)));
  if (schema.kind === "array") return schema.rest ? PERHAPS_CLEAN : anyOf(schema.items.map((item) => within(item)));
  if (patternIn(schema)) return cleaningByMatch(schema);
  const [key, ...rest] = keys;
  const fields = fieldsOf(schema);
  const keepsFields = zodCalls(schema)
    .slice(1)
    .every(({ name }) => modifierOf(name).keepsType === true || KEEPS_FIELDS.test(name));
  if (fields) return within(key === undefined || !keepsFields ? undefined : fields.get(key), rest);
  if (schema.kind === "object") return byJsonSchema(schema, (items) => within(items, rest));

  const [first, ...later] = zodCalls(schema);
  if (!first) return PERHAPS_CLEAN;
  const [argument, second] = first.call.args ?? [];
  const own = (): Cleaning => {
    if (/^(?:enum|nativeEnum|literal)$/.test(first.name)) return amongConstants(argument);
    if (NOT_TEXT.test(first.name) || (key === "length" && /^(?:string|array)$/.test(first.name))) return INERT;
    if (/^(?:array|set|tuple)$/.test(first.name)) return within(argument, rest);
    if (first.name === "record")
      return key !== ANY_KEY ? within(second ?? argument, rest) : second ? within(argument) : RAW;
    if (/^(?:optional|nullable|union)$/.test(first.name)) return within(argument);
    if (/^(?:preprocess|discriminatedUnion)$/.test(first.name)) return within(second);
    return /^(?:string|url|any|unknown)$/.test(first.name) ? RAW : (formatNamed(first.name) ?? PERHAPS_CLEAN);
  };
  return later.reduce((before, call) => modified(before, call, within), own());
}

/** By name. Undefined for a schema that is not of an object with known fields. */
export function fieldsOf(schema: Value): ReadonlyMap<string, Value> | undefined {
  if (schema.kind !== "object") return fieldsOfShape(zodCalls(schema));
  const isJsonSchema = stringOf(schema.properties.get("type")?.value) !== undefined;
  const holder = isJsonSchema ? schema.properties.get("properties")?.value : schema;
  return holder?.kind === "object"
    ? new Map([...holder.properties].map(([key, { value }]) => [key, value]))
    : undefined;
}

function modified(
  before: Cleaning,
  { name, call }: ZodCall,
  within: (schema: Value | undefined) => Cleaning,
): Cleaning {
  const [argument] = call.args ?? [];
  if (argument?.kind === "function" && CHANGES_LITTLE.test(argument.node.getText())) return before;
  if (name === "regex") return allOf([before, cleaningByMatch(argument)]);
  if (/^(?:default|prefault|catch)$/.test(name)) return anyOf([before, amongConstants(argument)]);
  if (name === "or") return anyOf([before, within(argument)]);
  if (name === "pipe") return within(argument);
  if (name === "startsWith") return allOf([before, { absent: "", treated: "@" }]);
  const added = /^(?:refine|superRefine|check)$/.test(name) ? PERHAPS_CLEAN : formatNamed(name);
  if (added) return allOf([before, added]);
  return modifierOf(name).keepsType || ADDS_NOTHING.test(name) ? before : PERHAPS_CLEAN;
}

/** For a value that is one of these, or an item or a member of them. The model has no say in what they hold. */
function amongConstants(given: Value | undefined): Cleaning {
  const parts = [...partsOf([given ?? UNKNOWN])].filter(
    ({ kind }) => kind !== "array" && kind !== "object" && kind !== "union",
  );
  const isWrittenOut = parts.every((part) => part.kind === "primitive" || isNumber(part));
  const texts = parts.map((part) => stringOf(part) ?? "");
  return { ...PERHAPS_CLEAN, absent: isWrittenOut ? holdingOnly(texts.join("")).absent : "" };
}

function formatNamed(name: string): Cleaning | undefined {
  return FORMATS.find(([names]) => names.test(name))?.[1];
}

function byJsonSchema({ properties }: ObjectValue, ofItems: (items: Value | undefined) => Cleaning): Cleaning {
  const type = stringOf(properties.get("type")?.value) ?? "";
  if (type === "array") return ofItems(properties.get("items")?.value);
  if (NOT_TEXT.test(type)) return INERT;
  if (properties.has("enum")) return amongConstants(properties.get("enum")?.value);
  return properties.has("pattern") || properties.has("format") ? PERHAPS_CLEAN : RAW;
}
