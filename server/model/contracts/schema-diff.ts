import { isDeepStrictEqual } from "node:util";
import stringify from "safe-stable-stringify";
import { isRecord } from "../../base/collections";
import { LIMITS } from "../../base/limits";
import { getOrAdd } from "../../base/memo";
import { list, quote } from "../../base/wording";
import { plainSchema, type Schema } from "./json-schema";

export interface SchemaDifference {
  /** The property names that lead to it. `[]` stands for the items of a list. */
  readonly path: readonly string[];
  /** `narrowed` allows fewer values and `widened` more. `changed` cannot be decided. */
  readonly effect: "narrowed" | "widened" | "added" | "removed" | "changed";
  /** A verb phrase, such as "is now required". */
  readonly phrase: string;
}

const MOST_DIFFERENCES = 50;
const LOWER_BOUNDS = ["minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties"];
const UPPER_BOUNDS = ["maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties"];
const CONSTRAINTS = [
  ...LOWER_BOUNDS,
  ...UPPER_BOUNDS,
  "type",
  "enum",
  "pattern",
  "format",
  "multipleOf",
  "uniqueItems",
];
const ALTERNATIVES = ["anyOf", "oneOf", "allOf"];
const SUBSCHEMAS = ["not", "if", "then", "else", "contains", "propertyNames", "prefixItems", "patternProperties"];

/** Compares what two JSON Schemas mean, not how they are written. */
export function schemaDifferences(oldRoot: unknown, newRoot: unknown): SchemaDifference[] {
  const compared = new Map<unknown, Map<unknown, SchemaDifference[]>>();
  const [plainOld, plainNew] = [plainSchema(oldRoot), plainSchema(newRoot)];
  let depth = 0;

  function compare(before: unknown, after: unknown): SchemaDifference[] {
    const [old, current] = [plainOld(before), plainNew(after)];
    const results = getOrAdd(compared, old, () => new Map<unknown, SchemaDifference[]>());
    return getOrAdd(results, current, () => {
      if (depth > LIMITS.nesting) return here("changed", "is nested too deeply to compare");
      // A recursive schema meets this pair again, and must stop there.
      results.set(current, []);
      depth++;
      const keys = [...new Set([...Object.keys(old), ...Object.keys(current)])].sort();
      const differences = keys.flatMap((key) => compareKeyword(key, old, current));
      depth--;
      return differences.slice(0, MOST_DIFFERENCES);
    });
  }

  function compareKeyword(key: string, old: Schema, current: Schema): SchemaDifference[] {
    const [before, after] = [old[key], current[key]];
    if (key === "properties") return compareProperties(before, after, current.required);
    if (key === "required") return compareRequired(old, current);
    if (key === "items" && !Array.isArray(before) && !Array.isArray(after)) return below("[]", compare(before, after));
    if (key === "additionalProperties") return compareExtras(before, after);
    if (Array.isArray(before) && Array.isArray(after)) {
      if (ALTERNATIVES.includes(key)) return compareAlternatives(key, before, after);
      if (key === "type" || key === "enum") return compareChoices(key, before, after);
    }
    const isSame = key === "items" || SUBSCHEMAS.includes(key) ? holdSameSchemas(key) : isDeepStrictEqual;
    return isSame(before, after) ? [] : compareValue(key, before, after);
  }

  function holdSameSchemas(key: string): (before: unknown, after: unknown) => boolean {
    return (before, after) => {
      if (before === undefined || after === undefined) return false;
      if (!Array.isArray(before) && key !== "patternProperties") return compare(before, after).length === 0;
      const [old, current] = [entriesOf(before), entriesOf(after)];
      const isKept = ([name, schema]: [string, unknown]): boolean =>
        current.has(name) && compare(schema, current.get(name)).length === 0;
      return old.size === current.size && [...old].every(isKept);
    };
  }

  function compareProperties(before: unknown, after: unknown, required: unknown): SchemaDifference[] {
    const [old, current] = [entriesOf(before), entriesOf(after)];
    return [...new Set([...old.keys(), ...current.keys()])].sort().flatMap((name) => {
      if (!current.has(name)) return below(name, here("removed", "was removed"));
      if (old.has(name)) return below(name, compare(old.get(name), current.get(name)));
      const isRequired = Array.isArray(required) && required.includes(name);
      return below(name, isRequired ? here("narrowed", "is new and required") : here("added", "is new"));
    });
  }

  function compareExtras(before: unknown, after: unknown): SchemaDifference[] {
    if (before === after) return [];
    if (after === false) return here("narrowed", "no longer allows other properties");
    return before === false ? here("added", "now allows other properties") : below("*", compare(before, after));
  }

  function compareAlternatives(key: string, before: unknown[], after: unknown[]): SchemaDifference[] {
    const isSame = (one: unknown, other: unknown): boolean => compare(one, other).length === 0;
    const lost = missingFrom(after, before).filter((one) => !after.some((other) => isSame(one, other)));
    const gained = missingFrom(before, after).filter((other) => !before.some((one) => isSame(one, other)));
    if (lost.length === 0 && gained.length === 0) return [];
    if (lost.length === 1 && gained.length === 1) return compare(lost[0], gained[0]);
    if (key === "allOf" || (lost.length > 0 && gained.length > 0)) return here("changed", `has a different ${key}`);
    return lost.length > 0 ? here("narrowed", "allows fewer forms") : here("widened", "allows more forms");
  }

  /** Members that are written alike need no pairwise comparison, unless a reference may lead to a difference. */
  function missingFrom(others: unknown[], members: unknown[]): unknown[] {
    const texts = new Set(others.map((other) => stringify(other)).filter((text) => !text?.includes('"$ref"')));
    return members.filter((member) => !texts.has(stringify(member)));
  }

  return compare(oldRoot, newRoot);
}

/** Of a property that came or went, that is all there is to say. */
function compareRequired(old: Schema, current: Schema): SchemaDifference[] {
  const [before, after] = [new Set(entriesOf(old.required).values()), new Set(entriesOf(current.required).values())];
  const [had, has] = [entriesOf(old.properties), entriesOf(current.properties)];
  return [...new Set([...before, ...after])]
    .filter((name) => typeof name === "string")
    .filter((name) => before.has(name) !== after.has(name) && had.has(name) === has.has(name))
    .sort()
    .flatMap((name) =>
      below(name, after.has(name) ? here("narrowed", "is now required") : here("widened", "is now optional")),
    );
}

function compareChoices(key: "type" | "enum", before: unknown[], after: unknown[]): SchemaDifference[] {
  const outside = (choices: unknown[], others: unknown[]): string[] => {
    const allowed = new Set(others.map((other) => stringify(other)));
    if (key === "type" && allowed.has('"number"')) allowed.add('"integer"');
    return choices
      .filter((choice) => !allowed.has(stringify(choice)))
      .map((choice) => (key === "type" ? `the type ${shown(choice)}` : shown(choice)))
      .sort();
  };
  const [lost, gained] = [outside(before, after), outside(after, before)];
  return [
    ...(lost.length > 0 ? here("narrowed", `no longer allows ${list(lost, "or")}`) : []),
    ...(gained.length > 0 ? here("widened", `now allows ${list(gained)}`) : []),
  ];
}

function compareValue(key: string, before: unknown, after: unknown): SchemaDifference[] {
  if (!CONSTRAINTS.includes(key)) return here("changed", `has a different ${quote(key)}`);
  if (after === undefined) return here("widened", `no longer has a ${quote(key)}`);
  const phrase = `now has the ${quote(key)} ${shown(after)}`;
  if (before === undefined) return here("narrowed", phrase);
  if (typeof before !== "number" || typeof after !== "number" || key === "multipleOf") return here("changed", phrase);
  return here(LOWER_BOUNDS.includes(key) === after > before ? "narrowed" : "widened", phrase);
}

function shown(value: unknown): string {
  return typeof value === "number"
    ? String(value)
    : quote(typeof value === "string" ? value : (stringify(value) ?? ""));
}

function entriesOf(value: unknown): Map<string, unknown> {
  return new Map(isRecord(value) || Array.isArray(value) ? Object.entries(value) : []);
}

function here(effect: SchemaDifference["effect"], phrase: string): SchemaDifference[] {
  return [{ path: [], effect, phrase }];
}

function below(name: string, differences: readonly SchemaDifference[]): SchemaDifference[] {
  return differences.map((difference) => ({ ...difference, path: [name, ...difference.path] }));
}
