import type { Parameter } from "../../readers/facts/code";

/** What a method of a zod schema does to the values that the schema accepts. */
export interface ZodModifier {
  /** What comes out is still of the type, and among the choices, that it was. */
  readonly keepsType?: boolean;
  readonly allowsAbsence?: boolean;
  readonly refinement?: Parameter["refinements"][number];
}

const GROUPS: readonly (readonly [names: string, modifier: ZodModifier])[] = [
  ["describe meta strict strip passthrough readonly brand", { keepsType: true }],
  [
    "min max length nonempty int gt gte lt lte positive nonnegative negative nonpositive multipleOf finite safe " +
      "regex email url uuid datetime date startsWith endsWith includes refine superRefine check",
    { keepsType: true, refinement: "bounds" },
  ],
  ["default prefault", { keepsType: true, allowsAbsence: true, refinement: "default" }],
  ["optional nullish", { allowsAbsence: true }],
  ["catch", { allowsAbsence: true, refinement: "default" }],
  ["transform pipe preprocess trim toLowerCase toUpperCase", { refinement: "transform" }],
];

const MODIFIERS = new Map(GROUPS.flatMap(([names, modifier]) => names.split(" ").map((name) => [name, modifier])));

export function modifierOf(name: string): ZodModifier {
  return MODIFIERS.get(name) ?? {};
}
