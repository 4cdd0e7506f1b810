import type * as ts from "typescript";
import { safetySchema } from "../../schemas/safety";
import type { Location } from "../base/location";
import { capitalize } from "../base/wording";
import type { DataNode } from "../readers/data";
import type { Problem } from "../readers/document";
import type { LoadFault, NameInCode } from "../readers/facts/code";
import { validate } from "../readers/validate";
import type { Machine } from "./evaluator/machine";
import { findProperty, getMember } from "./evaluator/members";
import { isCallable, isKnown, isUndefined, type ObjectValue, stringOf, type Value } from "./evaluator/values";
import { locate } from "./locate";
import { type EvaluatedField, toData } from "./to-data";

const SAFETY_KEYS = Object.keys(safetySchema.shape);

const NEEDS = {
  name: "it must be a string",
  handler: "it must be a function",
  schema: "it must be a zod shape, or {} for no input",
};

export interface Faults {
  readonly problems: Problem[];
  readonly loadFaults: LoadFault[];
}

/** Reads the fields of a plugin, a tool or an action, and notes what is wrong with them. */
export class FieldReader {
  readonly faults: Faults = { problems: [], loadFaults: [] };

  constructor(
    private readonly machine: Machine,
    readonly file: ts.SourceFile,
  ) {}

  field(owner: ObjectValue, key: string): EvaluatedField {
    const property = findProperty(owner, key);
    return { key: property?.key, site: property?.site, value: getMember(this.machine, owner, key, this.file) };
  }

  nameOf(owner: ObjectValue, subject: string, around: Location): NameInCode | undefined {
    const field = this.field(owner, "name");
    const literal = literalOf(owner);
    const at = literal ? { ...literal, end: literal.start + 1 } : around;
    const name = textOf(field, at);
    if (!name && isKnown(field.value)) this.lacks(subject, "name", field, at);
    return name;
  }

  safetyOf(field: EvaluatedField, around: Location): DataNode {
    const block = safetyBlock(field, around);
    if (block.exists) this.faults.problems.push(...validate(block, { schema: safetySchema }));
    return block;
  }

  lacks(subject: string, key: keyof typeof NEEDS, field: EvaluatedField, around: Location): void {
    const problem = isUndefined(field.value) ? `has no "${key}"` : `has ${describe(field.value)} as its "${key}"`;
    this.faults.loadFaults.push({
      at: keyAt(field, around),
      message: `${subject} ${problem}. ${capitalize(NEEDS[key])}`,
      missingKey: field.key ? undefined : key,
    });
  }
}

export function safetyBlock(field: EvaluatedField, around: Location): DataNode {
  return toData("safety", field, around, SAFETY_KEYS);
}

export function keyAt({ key }: EvaluatedField, around: Location): Location {
  return key ? locate(key) : around;
}

export function describe(value: Value): string {
  if (value.kind === "primitive")
    return value.value === null || value.value === undefined ? String(value.value) : `a ${typeof value.value}`;
  return isCallable(value) ? "a function" : `an ${value.kind}`;
}

export function literalOf(value: Value): Location | undefined {
  return (value.kind === "object" || value.kind === "array") && value.literal ? locate(value.literal) : undefined;
}

export function textOf({ value, site, key }: EvaluatedField, around: Location): NameInCode | undefined {
  const text = stringOf(value);
  const node = (value.kind === "primitive" ? value.site : undefined) ?? site ?? key;
  const spelling = value.kind === "primitive" && value.spelling ? locate(value.spelling) : undefined;
  return text === undefined ? undefined : { value: text, at: node ? locate(node) : around, spelling };
}
