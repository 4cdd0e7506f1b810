import { isDeepStrictEqual } from "node:util";
import { groupBy, uniqueBy } from "../../base/collections";
import { LIMITS } from "../../base/limits";
import { getOrAdd } from "../../base/memo";
import { Budget, normalSchema, TooComplexError } from "./normal-schema";
import {
  annotationDifferences,
  below,
  changeOf,
  here,
  rangeDifferences,
  type SchemaDifference,
  typeText,
  variantsText,
} from "./schema-difference";
import { allows, type Condition, kindOf, literalOf, memberOf, type NormalSchema, type Variant } from "./schema-variant";

export type { SchemaDifference };

/**
 * Compares what two JSON Schemas mean, not how they are written. Unless a difference is `narrowed`, `removed` or
 * `changed`, the new schema accepts every value that the old one did. The one exception is a value that already
 * used the name of an `added` property, beside those that the old schema listed.
 */
export function schemaDifferences(before: unknown, after: unknown): SchemaDifference[] {
  if (isDeepStrictEqual(before, after)) return [];
  const budget = new Budget();
  try {
    const [old, current] = [normalSchema(before, budget), normalSchema(after, budget)];
    return new Comparison(budget, old).schemas(old, current);
  } catch (error) {
    if (!(error instanceof TooComplexError)) throw error;
    return here("changed", "has a different schema, which is too complex to compare", before, after);
  }
}

type Results = Map<NormalSchema, SchemaDifference[]>;

interface VariantPair {
  readonly was: Variant;
  readonly is: Variant;
  readonly differences: readonly SchemaDifference[];
}

/** Variants whose values the other schema certainly or possibly refuses, and literals with the variant that allows them. */
interface Unpaired {
  readonly certain: Variant[];
  readonly possible: Variant[];
  readonly absorbed: [Variant, Variant][];
}

class Comparison {
  private readonly results = new Map<NormalSchema, Results>();
  /** The pairs in the order in which they were begun. */
  private readonly begun: [Results, NormalSchema][] = [];
  /**
   * Under `not` or `oneOf`, a wider subschema can make the whole narrower. So conditions have a comparison of their own,
   * which takes nothing for equal only because this one has begun it.
   */
  private readonly ofConditions: Comparison;

  constructor(
    private readonly budget: Budget,
    private readonly root: NormalSchema,
    isOfConditions = false,
  ) {
    this.ofConditions = isOfConditions ? this : new Comparison(budget, root, true);
  }

  schemas(old: NormalSchema, current: NormalSchema): SchemaDifference[] {
    const results = getOrAdd(this.results, old, (): Results => new Map());
    return getOrAdd(results, current, () => {
      if (isDeepStrictEqual(old.parts, current.parts) && !JSON.stringify(old.parts).includes('"$ref"')) return [];
      // A recursive schema meets this pair again, and stops there. Its differences are listed once, from here.
      results.set(current, []);
      this.begun.push([results, current]);
      return bounded(this.budget.nested(() => this.unions(old.variants(), current.variants())));
    });
  }

  /** For differences that may never be listed. The results found on the way may leave them out, so none is kept. */
  private trial(compare: () => SchemaDifference[]): SchemaDifference[] {
    const start = this.begun.length;
    const differences = compare();
    if (differences.length > 0) for (const [results, key] of this.begun.splice(start)) results.delete(key);
    return differences;
  }

  private areEqual(old: NormalSchema, current: NormalSchema): boolean {
    return this.trial(() => this.schemas(old, current)).length === 0;
  }

  private unions(old: readonly Variant[], current: readonly Variant[]): SchemaDifference[] {
    const pairs = this.pairs(old, current);
    const paired = new Set(pairs.flatMap(({ was, is }) => [was, is]));
    const [lost, gained] = [this.outside(old, paired, current), this.outside(current, paired, old)];
    const [before, after] = [typeText(old), typeText(current)];
    const note = (effect: SchemaDifference["effect"], lead: string, text: string): SchemaDifference[] =>
      text ? here(effect, `${lead} ${text}`, before, after) : [];
    const [first, second] = [old, current].map((variants) => variants.find(({ type }) => type !== "null"));
    const isRetyped = first && second && pairs.every(({ was }) => was.type === "null");
    return [
      ...note("narrowed", "no longer allows", variantsText(lost.certain, current, "or")),
      ...note("widened", "now allows", variantsText(gained.certain, old, "and")),
      ...note("changed", "may no longer allow", variantsText(lost.possible, current, "or")),
      ...note("changed", "may now allow", variantsText(gained.possible, old, "and")),
      ...pairs.flatMap(({ differences }) => differences),
      ...lost.absorbed.flatMap(([was, is]) => annotationDifferences(was, is)),
      ...gained.absorbed.flatMap(([is, was]) => annotationDifferences(was, is)),
      ...(isRetyped ? annotationDifferences(first, second) : []),
    ];
  }

  /** Pairs variants of one type and literal: the equal ones first, then those that differ least. */
  private pairs(old: readonly Variant[], current: readonly Variant[]): VariantPair[] {
    const [rivals, groups] = [groupBy(old, kindOf), groupBy(current, kindOf)];
    const taken = new Set<Variant>();
    const pairs: VariantPair[] = [];
    const unequal: VariantPair[] = [];
    const isFree = (was: Variant, is: Variant): boolean => !taken.has(was) && !taken.has(is);
    const take = (pair: VariantPair): void => {
      taken.add(pair.was).add(pair.is);
      pairs.push(pair);
    };
    for (const was of old) {
      const group = groups.get(kindOf(was)) ?? [];
      const isOnlyPair = group.length === 1 && rivals.get(kindOf(was))?.length === 1;
      for (const is of group) {
        if (!isFree(was, is)) continue;
        const compare = (): SchemaDifference[] => this.variants(was, is);
        const pair = { was, is, differences: isOnlyPair ? compare() : this.trial(compare) };
        if (pair.differences.length === 0) take(pair);
        else unequal.push(pair);
      }
    }
    for (const pair of unequal.sort((a, b) => costOf(a) - costOf(b))) if (isFree(pair.was, pair.is)) take(pair);
    return pairs;
  }

  /** Sorts the variants that have no partner by whether one of `others` allows their values all the same. */
  private outside(variants: readonly Variant[], paired: ReadonlySet<Variant>, others: readonly Variant[]): Unpaired {
    const found: Unpaired = { certain: [], possible: [], absorbed: [] };
    const groups = groupBy(others, kindOf);
    for (const variant of variants.filter((each) => !paired.has(each))) {
      const { type, literal } = variant;
      const [alike, open] = [groups.get(kindOf(variant)) ?? [], groups.get(kindOf({ type })) ?? []];
      const isWithin = (other: Variant): boolean =>
        this.trial(() => this.variants(variant, other)).every(({ effect }) => effect === "widened");
      if (alike.some(isWithin)) continue;
      this.budget.spend(open.length);
      const verdicts = open.map((other) => literal !== undefined && allows(other, literal));
      const wider = open[verdicts.indexOf(true)];
      if (wider) found.absorbed.push([variant, wider]);
      else found[verdicts.includes(undefined) ? "possible" : "certain"].push(variant);
    }
    return found;
  }

  private variants(old: Variant, current: Variant): SchemaDifference[] {
    this.budget.spend(1 + old.members.size + current.members.size);
    return [
      ...rangeDifferences(old, current),
      ...(old.type === "object" ? this.properties(old, current) : this.items(old, current)),
      ...this.conditions(old.conditions, current.conditions),
      ...annotationDifferences(old, current),
    ];
  }

  private properties(old: Variant, current: Variant): SchemaDifference[] {
    const names = new Set([old, current].flatMap(({ members, required }) => [...members.keys(), ...required]));
    const named = [...names].sort().flatMap((name) => below(name, this.property(name, old, current)));
    const [wasClosed, isClosed] = [isNever(old.rest), isNever(current.rest)];
    if (wasClosed === isClosed) return [...named, ...below("*", this.schemas(old.rest, current.rest))];
    const [before, after] = [writtenOf(old.rest), writtenOf(current.rest)].map((schema) => ({
      additionalProperties: schema,
    }));
    const others = isClosed
      ? here("narrowed", "no longer allows other properties", before, after, "other-properties")
      : here("added", "now allows other properties", before, after, "other-properties");
    return [...named, ...others];
  }

  private property(name: string, old: Variant, current: Variant): SchemaDifference[] {
    const [was, is] = [memberOf(old, name), memberOf(current, name)];
    const [wasRequired, isRequired] = [old.required.has(name), current.required.has(name)];
    if (old.members.has(name) && !current.members.has(name))
      return here("removed", "was removed", writtenOf(was), undefined);
    if (!old.members.has(name) && current.members.has(name) && !wasRequired && !this.takesAnyName(old)) {
      const phrase = isRequired ? "is new and required" : "is new";
      return here(isRequired ? "narrowed" : "added", phrase, undefined, writtenOf(is), "new-property");
    }
    const need = isRequired
      ? here("narrowed", "is now required", "optional", "required")
      : here("widened", "is now optional", "required", "optional");
    const isListed = current.members.has(name);
    return [...(wasRequired === isRequired ? [] : need), ...(isListed ? this.schemas(was, is) : [])];
  }

  /** A dictionary or a free-form object, whose callers choose the names. A tool with no parameters is neither. */
  private takesAnyName(object: Variant): boolean {
    if (isNever(object.rest)) return false;
    const isFreeForm = object.members.size === 0 && !this.root.variants().includes(object);
    return isFreeForm || !this.ofConditions.areEqual(object.rest, normalSchema(true, this.budget));
  }

  private items(old: Variant, current: Variant): SchemaDifference[] {
    const indexes = [...new Set([...old.members.keys(), ...current.members.keys()])];
    const longest = Math.min(old.upper.value, current.upper.value);
    return [
      ...indexes
        .filter((index) => Number(index) < longest)
        .flatMap((index) => below(`[${index}]`, this.schemas(memberOf(old, index), memberOf(current, index)))),
      ...(longest > indexes.length ? below("[]", this.schemas(old.rest, current.rest)) : []),
    ];
  }

  private conditions(old: readonly Condition[], current: readonly Condition[]): SchemaDifference[] {
    const lost = old.filter((was) => !current.some((is) => this.isSameCondition(was, is)));
    const gained = current.filter((is) => !old.some((was) => this.isSameCondition(was, is)));
    return [...new Set([...lost, ...gained].map(({ keyword }) => keyword))].sort().flatMap((keyword) => {
      const [before, after] = [lost, gained].map((some) => some.find((each) => each.keyword === keyword)?.written);
      const effect = before === undefined ? "narrowed" : after === undefined ? "widened" : "changed";
      return here(effect, changeOf(keyword, before, after), before, after, "keyword");
    });
  }

  /** Only the choices of a `oneOf` may come in another order. */
  private isSameCondition(old: Condition, current: Condition): boolean {
    if (old.keyword !== current.keyword || literalOf(old.data) !== literalOf(current.data)) return false;
    const unmatched = [...current.subschemas];
    const isMatched = (was: NormalSchema): boolean => {
      const candidates = old.keyword === "oneOf" ? unmatched : unmatched.slice(0, 1);
      const index = candidates.findIndex((is) => this.ofConditions.areEqual(was, is));
      return index >= 0 && unmatched.splice(index, 1).length > 0;
    };
    return old.subschemas.every(isMatched) && unmatched.length === 0;
  }
}

/** Each variant repeats what is said of its whole schema. The limit is for each effect, so that no kind goes missing. */
function bounded(differences: readonly SchemaDifference[]): SchemaDifference[] {
  const distinct = uniqueBy(differences, literalOf);
  const kept = new Set(
    [...groupBy(distinct, ({ effect }) => effect).values()].flatMap((some) => some.slice(0, LIMITS.schemaDifferences)),
  );
  return distinct.filter((difference) => kept.has(difference));
}

/** Prefer pairing with a variant that only gained something, even over one that differs less but lost something. */
function costOf({ differences }: VariantPair): number {
  const losses = differences.filter(({ effect }) => effect === "narrowed" || effect === "removed");
  return differences.length + losses.length * LIMITS.schemaDifferences;
}

function isNever(schema: NormalSchema): boolean {
  return schema.variants().length === 0;
}

function writtenOf({ parts }: NormalSchema): unknown {
  return parts.length > 1 ? { allOf: parts } : (parts[0] ?? true);
}
