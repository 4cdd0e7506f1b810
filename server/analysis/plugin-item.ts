/** Reads one tool or action. */
import type { Location } from "../base/location";
import { quote } from "../base/wording";
import type { HandlerRole } from "../platform/ravel";
import type { ActionFacts, HandlerFacts, ToolFacts } from "../readers/facts/code";
import { missingCondition, readSafety } from "../readers/safety";
import { isCallable, isKnown, isUndefined, type ObjectValue } from "./evaluator/values";
import { type FieldReader, literalOf, safetyBlock, textOf } from "./field-reader";
import type { RavelHandler } from "./handlers/ravel-caller";
import { locate } from "./locate";
import { schemaFacts } from "./schema-form";
import type { EvaluatedField } from "./to-data";

/** Gives a function that follows the handler when it is first called. */
export type Tracer = (handler: RavelHandler) => () => HandlerFacts | undefined;

export interface ListedItem {
  readonly value: ObjectValue;
  readonly role: HandlerRole;
  /** The key of its list, which stands for it where nothing narrower is known. */
  readonly around: Location;
  /** The plugin's own `safety`. */
  readonly defaults: EvaluatedField;
}

export type ItemReader<Facts> = (item: ListedItem, fields: FieldReader, trace: Tracer) => Facts | undefined;

export const readAction: ItemReader<ActionFacts> = (item, fields, trace) => {
  const { value, role, around } = item;
  const name = fields.nameOf(value, role === "tool" ? "a tool" : "an action", around);
  if (!name) return undefined;
  const handler = fields.field(value, "handler");
  if (isKnown(handler.value) && !isCallable(handler.value))
    fields.lacks(`the ${role} ${quote(name.value)}`, "handler", handler, name.at);
  // An action gets the model's input raw.
  const shape = role === "tool" ? fields.field(value, "schema").value : undefined;
  const call = { handler: handler.value, role, owner: value, site: handler.site ?? handler.key ?? fields.file, shape };
  return withHandler({ name, spelling: name.spelling, literal: literalOf(value) }, trace(call));
};

export const readTool: ItemReader<ToolFacts> = (item, fields, trace) => {
  const facts = readAction(item, fields, trace);
  if (!facts) return undefined;
  const { name } = facts;
  const schema = fields.field(item.value, "schema");
  const isObject = schema.value.kind === "primitive" ? schema.value.value === null : !isCallable(schema.value);
  if (!isObject) fields.lacks(`the tool ${quote(name.value)}`, "schema", schema, name.at);
  const declared = fields.field(item.value, "safety");
  const defaults = safetyBlock(item.defaults, name.at);
  const own = isUndefined(declared.value) ? undefined : fields.safetyOf(declared, name.at);
  if (own) fields.faults.problems.push(...missingCondition(own, defaults));
  // Not spread, which would follow the handler.
  return Object.assign(facts, {
    description: textOf(fields.field(item.value, "description"), name.at),
    schema: schemaFacts(schema.value, schema.site ? locate(schema.site) : name.at),
    safety: readSafety(own ? [defaults, own] : [defaults]),
    safetyBlock: own?.at,
  });
};

export function withHandler(facts: Omit<ActionFacts, "handler">, follow: ReturnType<Tracer>): ActionFacts {
  return {
    ...facts,
    get handler() {
      return follow();
    },
  };
}
