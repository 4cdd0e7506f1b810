import { FIELDS_BY_KIND } from "../../platform/revoengine";
import { kindSchema } from "../../../schemas/definition";
import { keysOf, schemasAt } from "../../readers/schema-at";
import { describeField, type Field, fieldAt } from "../hover/fields";
import { type Choice, type Context, quoteOf } from "./choice";

/** The keys or the fixed values that the format's schema allows at the cursor. */
export function fieldChoices(context: Context): Choice[] {
  const { schema, node, slot } = context.position;
  if (!schema) return [];
  if (slot === "value") {
    const field = fieldAt(schema, node);
    return field ? valueChoices(context, field) : [];
  }
  const holder = node.parent;
  if (!holder) return [];
  const unwanted = holder.parent ? [] : keysOfOtherKinds(context);
  return keysOf(schemasAt(schema, holder))
    .filter((key) => !holder.get(key).exists && !unwanted.includes(key))
    .flatMap((key) => {
      const field = fieldAt(schema, holder.get(key));
      return field && !field.isDeprecated ? { key, field } : [];
    })
    .sort((a, b) => Number(b.field.isRequired) - Number(a.field.isRequired))
    .map(({ key, field }) => ({
      label: key,
      kind: "key",
      detail: `${field.isRequired ? "required " : ""}${field.type}`,
      documentation: describeField(field),
      value: blankValue(context, field.type),
      leadsOn: true,
    }));
}

function valueChoices(context: Context, { type, options, description }: Field): Choice[] {
  const { token, node } = context.position;
  if (!node.parent && !token.quote) return [{ label: "{}", kind: "snippet", value: "{\n\t$1\n}", leadsOn: true }];
  return options.map((label) => ({
    label,
    kind: "value",
    documentation: description,
    value: type === "boolean" ? label : undefined,
  }));
}

function keysOfOtherKinds({ role, position }: Context): readonly string[] {
  const kind = role.kind === "definition" ? position.node.parent?.get("kind").oneOf(kindSchema.options) : undefined;
  return kind ? [...FIELDS_BY_KIND[kind.value].forbidden, ...FIELDS_BY_KIND[kind.value].meaningless] : [];
}

function blankValue(context: Context, type: string): string {
  const isYaml = context.position.syntax === "yaml";
  const quote = isYaml ? "" : quoteOf(context);
  const blanks: Record<string, string> = {
    string: `${quote}$1${quote}`,
    array: "[$1]",
    object: isYaml ? "\n  $1" : "{\n\t$1\n}",
    function: "async (input, ctx) => {\n\t$1\n}",
  };
  return blanks[type] ?? "$1";
}
