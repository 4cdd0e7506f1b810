/** Brings a JSON Schema into its normal form, in which `$ref`, `allOf`, `anyOf`, `oneOf` and `enum` are multiplied out. */
import { groupBy, isRecord } from "../../base/collections";
import { LIMITS } from "../../base/limits";
import { getOrAdd } from "../../base/memo";
import { type Schema, targetOf } from "./json-schema";
import { ownVariants } from "./schema-keywords";
import {
  type Condition,
  kindOf,
  literalOf,
  memberOf,
  type NormalSchema,
  simplified,
  tightness,
  typeOf,
  type Variant,
} from "./schema-variant";

export class TooComplexError extends Error {}

/** Limits the work on a server's schema, whose normal form can grow exponentially. */
export class Budget {
  private steps = 0;
  private depth = 0;

  spend(steps: number): void {
    this.steps += steps;
    if (this.steps > LIMITS.schemaSteps) throw new TooComplexError();
  }

  nested<T>(work: () => T): T {
    if (++this.depth > LIMITS.nesting) throw new TooComplexError();
    const result = work();
    this.depth--;
    return result;
  }
}

/** Within one root, the same parts give the same object. So a recursive schema has finitely many. */
export function normalSchema(root: unknown, budget: Budget): NormalSchema {
  const ids = new Map<unknown, number>();
  const schemas = new Map<string, NormalSchema>();
  const expansions = new Map<unknown, readonly Variant[]>();
  const exclusions = new Map<Condition, boolean>();
  const normalize = (schema: unknown): NormalSchema => allOf([schema]);
  const anything = ownVariants({}, normalize);

  function allOf(given: readonly unknown[]): NormalSchema {
    const parts = [...new Set(given.map(followed))].filter(
      (part) => part === false || (isRecord(part) && !isEmpty(part)),
    );
    const key = parts.map((part) => getOrAdd(ids, part, () => ids.size)).sort((a, b) => a - b);
    return getOrAdd(schemas, key.join(), () => {
      let variants: readonly Variant[] | undefined;
      return { parts, variants: () => (variants ??= tidied(expandAll(parts))) };
    });
  }

  /** All bare references to one definition are one schema. */
  function followed(schema: unknown): unknown {
    const isBare = isRecord(schema) && Object.keys(schema).length === 1;
    return isBare && typeof schema.$ref === "string" ? (targetOf(root, schema.$ref) ?? schema) : schema;
  }

  function expandAll(parts: readonly unknown[]): readonly Variant[] {
    return parts.length === 0 ? anything : parts.map(expand).reduce(intersection);
  }

  /** A schema that is its own part, with no property or item between, runs into the limit on nesting. */
  function expand(schema: unknown): readonly Variant[] {
    if (!isRecord(schema)) return schema === false ? [] : anything;
    return getOrAdd(expansions, schema, () => budget.nested(() => unionsIn(schema).reduce(intersection)));
  }

  /** A value must be in each of these. */
  function unionsIn(schema: Schema): (readonly Variant[])[] {
    const { $ref, allOf: all, anyOf, oneOf, enum: choices } = schema;
    return [
      ownVariants(schema, normalize).flatMap((variant) => simplified(variant) ?? []),
      ...(typeof $ref === "string" ? [referenced($ref)] : []),
      ...(Array.isArray(all) ? all.map(expand) : []),
      ...(Array.isArray(anyOf) ? [anyOf.flatMap(expand)] : []),
      ...(Array.isArray(oneOf) ? [oneOf.flatMap(expand), under("oneOf", oneOf, undefined, oneOf.map(normalize))] : []),
      ...(Array.isArray(choices) ? [literals(choices)] : []),
      ...("const" in schema ? [literals([schema.const])] : []),
    ];
  }

  /** Another document is never fetched. A reference that is no pointer may still lead to one of the definitions. */
  function referenced(reference: string): readonly Variant[] {
    const target = targetOf(root, reference);
    const { $defs, definitions } = root as Schema;
    return target === undefined ? under("$ref", reference, [reference, $defs, definitions], []) : expand(target);
  }

  function under(keyword: string, written: unknown, data: unknown, subschemas: readonly NormalSchema[]): Variant[] {
    const conditions = [{ keyword, written, data, subschemas }];
    return anything.map((variant) => ({ ...variant, conditions }));
  }

  function literals(values: readonly unknown[]): Variant[] {
    return [...new Map(values.map((value) => [literalOf(value), typeOf(value)]))].flatMap(([literal, type]) => {
      const variant = anything.find((each) => each.type === type);
      return variant ? { ...variant, literal } : [];
    });
  }

  function intersection(ones: readonly Variant[], others: readonly Variant[]): Variant[] {
    return overlaps(ones, others).flatMap(([one, other]) => simplified(both(one, other)) ?? []);
  }

  /** The pairs of one type whose literals, if they have any, agree. */
  function overlaps(ones: readonly Variant[], others: readonly Variant[]): [Variant, Variant][] {
    const byType = groupBy(others, ({ type }) => type);
    const byKind = groupBy(others, kindOf);
    budget.spend(ones.length + others.length);
    return ones.flatMap((one) => {
      const groups =
        one.literal === undefined
          ? [byType.get(one.type)]
          : [one, { type: one.type }].map((each) => byKind.get(kindOf(each)));
      const partners = groups.flatMap((group) => group ?? []);
      budget.spend(partners.length * (1 + one.members.size));
      return partners.map((other): [Variant, Variant] => [one, other]);
    });
  }

  function both(one: Variant, other: Variant): Variant {
    const joined = (a: NormalSchema, b: NormalSchema): NormalSchema => allOf([...a.parts, ...b.parts]);
    const names = [...one.members.keys(), ...other.members.keys()];
    return {
      type: one.type,
      literal: one.literal ?? other.literal,
      isInteger: one.isInteger || other.isInteger,
      lower: tightness("lower", one.lower, other.lower) > 0 ? one.lower : other.lower,
      upper: tightness("upper", one.upper, other.upper) > 0 ? one.upper : other.upper,
      members: new Map(names.map((name) => [name, joined(memberOf(one, name), memberOf(other, name))])),
      rest: joined(one.rest, other.rest),
      required: new Set([...one.required, ...other.required]),
      conditions: [...new Set([...one.conditions, ...other.conditions])],
      annotations: [...new Set([...one.annotations, ...other.annotations])],
    };
  }

  /** What is said of a nullable value is the same, whether it stands on the value or on its union with `null`. */
  function tidied(variants: readonly Variant[]): Variant[] {
    const nulls = variants.filter(({ type }) => type === "null");
    const shared = nulls.flatMap(({ annotations }) => annotations);
    return variants.map((variant) => ({
      ...variant,
      conditions: variant.conditions.filter((condition) => !isMereUnion(condition)),
      annotations: variant.type === "null" && nulls.length < variants.length ? [] : [...variant.annotations, ...shared],
    }));
  }

  /** A `oneOf` whose choices exclude each other says no more than `anyOf`. */
  function isMereUnion(condition: Condition): boolean {
    if (condition.keyword !== "oneOf") return false;
    return getOrAdd(exclusions, condition, () => {
      const choices = condition.subschemas.flatMap(({ parts }, index) =>
        expandAll(parts).map((variant) => ({ ...variant, index })),
      );
      const indexes = new Map<Variant, number>(choices.map((choice) => [choice, choice.index]));
      return overlaps(choices, choices).every(
        ([one, other]) => indexes.get(one) === indexes.get(other) || areDisjoint(one, other),
      );
    });
  }

  /** By their bounds, or by a required property that tells them apart. */
  function areDisjoint(one: Variant, other: Variant): boolean {
    const common = simplified(both(one, other));
    return !common || [...common.required].some((name) => expandAll(memberOf(common, name).parts).length === 0);
  }

  return normalize(root);
}

function isEmpty(schema: Schema): boolean {
  return Object.keys(schema).length === 0;
}
