/** What one tool or action says about itself, apart from its handler's code and from the rest of the plugin. */
import type { Location } from "../base/location";
import { quote } from "../base/wording";
import type { HandlerRole } from "../platform/ravel";
import type { DataNode } from "../readers/data";
import type { ActionFacts, ToolFacts } from "../readers/plugin-facts";
import { isCallable, isKnown, isUndefined, type ObjectValue } from "./evaluator/values";
import { type Faults, type FieldReader, literalOf, textOf } from "./field-reader";
import { locate } from "./locate";
import { schemaFacts } from "./schema-form";

export interface ToolDeclaration {
  /** Absent when its name is not known. */
  readonly facts: Omit<ToolFacts, "handler" | "safety"> | undefined;
  readonly ownSafety?: DataNode;
  readonly faults: Faults;
}

export function declaredItem(
  fields: FieldReader,
  item: ObjectValue,
  role: HandlerRole,
  around: Location,
): Omit<ActionFacts, "handler"> | undefined {
  const name = fields.nameOf(item, role === "tool" ? "a tool" : "an action", around);
  if (!name) return undefined;
  const handler = fields.field(item, "handler");
  if (isKnown(handler.value) && !isCallable(handler.value))
    fields.lacks(`the ${role} ${quote(name.value)}`, "handler", handler, name.at);
  return { name, spelling: name.spelling, literal: literalOf(item) };
}

export function declaredTool(fields: FieldReader, item: ObjectValue, around: Location): ToolDeclaration {
  const { faults } = fields;
  const declared = declaredItem(fields, item, "tool", around);
  if (!declared) return { facts: undefined, faults };
  const { name } = declared;
  const schema = fields.field(item, "schema");
  const isObject = schema.value.kind === "primitive" ? schema.value.value === null : !isCallable(schema.value);
  if (!isObject) fields.lacks(`the tool ${quote(name.value)}`, "schema", schema, name.at);
  const safety = fields.field(item, "safety");
  const ownSafety = isUndefined(safety.value) ? undefined : fields.safetyOf(safety, name.at);
  const facts = {
    description: textOf(fields.field(item, "description"), name.at),
    schema: schemaFacts(schema.value, schema.site ? locate(schema.site) : name.at),
    safetyBlock: ownSafety?.at,
    ...declared,
  };
  return { facts, ownSafety, faults };
}
