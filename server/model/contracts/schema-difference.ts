/** One difference between two schemas, and the words for those that need no look at a subschema. */
import { groupBy } from "../../base/collections";
import { list, quote, unionType } from "../../base/wording";
import { BOUND_KEYWORDS, EXCLUSIVE_KEYWORDS } from "./schema-keywords";
import { type Bound, literalOf, tightness, unbounded, type Variant } from "./schema-variant";

export interface SchemaDifference {
  /** The property names that lead to it. `[]` stands for the items of a list, and `*` for all other properties. */
  readonly path: readonly string[];
  /**
   * `narrowed` allows fewer values and `widened` more. `added` and `removed` are for properties.
   * `changed` is a text that the model reads, or a change whose direction cannot be decided.
   */
  readonly effect: "narrowed" | "widened" | "added" | "removed" | "changed";
  /** A verb phrase, such as "is now required". */
  readonly phrase: string;
  /** What kind of difference it is, for the kinds that a caller treats apart. */
  readonly topic?: "new-property" | "other-properties" | "keyword" | "annotation";
  readonly before?: unknown;
  readonly after?: unknown;
}

export function here(
  effect: SchemaDifference["effect"],
  phrase: string,
  before: unknown,
  after: unknown,
  topic?: SchemaDifference["topic"],
): SchemaDifference[] {
  return [{ path: [], effect, phrase, before, after, topic }];
}

export function below(name: string, differences: readonly SchemaDifference[]): SchemaDifference[] {
  return differences.map((difference) => ({ ...difference, path: [name, ...difference.path] }));
}

export function rangeDifferences(old: Variant, current: Variant): SchemaDifference[] {
  const [before, after] = [typeText([old]), typeText([current])];
  const wholeness = current.isInteger
    ? here("narrowed", "must now be an integer", before, after)
    : here("widened", "no longer has to be an integer", before, after);
  return [
    ...(old.isInteger === current.isInteger ? [] : wholeness),
    ...boundDifferences("lower", old, current),
    ...boundDifferences("upper", old, current),
  ];
}

function boundDifferences(side: "lower" | "upper", old: Variant, current: Variant): SchemaDifference[] {
  const change = tightness(side, current[side], old[side]);
  if (change === 0) return [];
  const keywordOf = ({ isExclusive }: Bound): string =>
    (isExclusive ? EXCLUSIVE_KEYWORDS : BOUND_KEYWORDS[old.type])?.[side] ?? side;
  const [before, after] = [old[side], current[side]].map((bound) =>
    bound.value === unbounded(old.type)[side].value ? undefined : bound,
  );
  const [was, is] = [before, after].map((bound) => bound && `the ${quote(keywordOf(bound))} ${bound.value}`);
  const isSameKeyword = !before || !after || before.isExclusive === after.isExclusive;
  const instead = before ? ` instead of ${isSameKeyword ? before.value : was}` : "";
  const valueOf = (bound: Bound | undefined): unknown =>
    bound && (isSameKeyword ? bound.value : { [keywordOf(bound)]: bound.value });
  const phrase = is ? `now has ${is}${instead}` : `no longer has ${was}`;
  return here(change > 0 ? "narrowed" : "widened", phrase, valueOf(before), valueOf(after));
}

export function annotationDifferences(old: Variant, current: Variant): SchemaDifference[] {
  const [before, after] = [annotationsOf(old), annotationsOf(current)];
  return [...new Set([...before.keys(), ...after.keys()])].sort().flatMap((keyword) => {
    const [was, is] = [before.get(keyword), after.get(keyword)];
    const isSame = before.has(keyword) === after.has(keyword) && literalOf(was) === literalOf(is);
    return isSame ? [] : here("changed", changeOf(keyword, was, is), was, is, "annotation");
  });
}

/** A keyword has several values when, say, a `$ref` and its target both have a description. */
function annotationsOf({ annotations }: Variant): Map<string, unknown> {
  return new Map(
    [...groupBy(annotations, ([keyword]) => keyword)].map(([keyword, entries]) => {
      const texts = [...new Set(entries.map(([, value]) => literalOf(value)))].sort();
      return [keyword, texts.length > 1 ? texts.map((text): unknown => JSON.parse(text)) : entries[0][1]];
    }),
  );
}

/** A verb phrase for a field that came, went or changed. */
export function changeOf(field: string, before: unknown, after: unknown): string {
  if (before === undefined) return `now has ${/^[aeio]/.test(field) ? "an" : "a"} ${quote(field)}`;
  return `${after === undefined ? "no longer has its" : "has a different"} ${quote(field)}`;
}

/** As TypeScript spells a union. */
export function typeText(variants: readonly Variant[]): string {
  return variants.length === 0 ? "never" : unionType(namesOf(variants));
}

/** The variants for a sentence, where `others` are those on the other side of the comparison. */
export function variantsText(variants: readonly Variant[], others: readonly Variant[], joint: "and" | "or"): string {
  const kept = new Set(others.filter(({ type }) => type !== "boolean").map(({ type }) => type));
  const words = namesOf(variants).map((name) => {
    if (!/^(?:string|number|integer|boolean|array|object)$/.test(name))
      return name.startsWith('"') ? quote(JSON.parse(name) as string) : quote(name).slice(1, -1);
    return kept.has(name === "integer" ? "number" : (name as Variant["type"])) ? `other ${name}s` : `${name}s`;
  });
  return list(words, joint);
}

function namesOf(variants: readonly Variant[]): string[] {
  const names = new Set(variants.map(({ type, literal, isInteger }) => literal ?? (isInteger ? "integer" : type)));
  const isBoolean = names.has("true") && names.has("false");
  return [...new Set([...names].map((name) => (isBoolean && /^(?:true|false)$/.test(name) ? "boolean" : name)))];
}
