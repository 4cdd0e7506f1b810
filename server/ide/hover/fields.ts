import * as z from "zod";
import { list } from "../../base/wording";
import type { DataNode } from "../../readers/data";
import { declaredAt, optionsOf, schemasAt } from "../../readers/schema-at";
import { code, paragraphs } from "../markdown";

/** What a format says about one key. */
export interface Field {
  readonly type: string;
  /** The values to choose from, where there are such. */
  readonly options: readonly string[];
  readonly isRequired: boolean;
  readonly isDeprecated: boolean;
  /** Markdown. */
  readonly description: string | undefined;
}

const TYPES: Readonly<Record<string, string>> = { record: "object", enum: "string", literal: "string" };

export function fieldAt(schema: z.ZodType, node: DataNode): Field | undefined {
  const [declared] = declaredAt(schema, node);
  const schemas = schemasAt(schema, node);
  const type = schemas[0]?.def.type;
  if (!declared || !type) return undefined;
  const meta = { ...schemas[0]?.meta(), ...declared.meta() };
  const examples = Array.isArray(meta.examples) ? meta.examples.map(String) : [];
  return {
    type: TYPES[type] ?? type,
    options: type === "boolean" ? ["true", "false"] : [...optionsOf(schemas), ...examples],
    isRequired: !(declared instanceof z.ZodOptional),
    isDeprecated: meta.deprecated === true,
    description: meta.description,
  };
}

export function describeField({ description, options, type }: Field): string {
  return paragraphs(description, type === "string" && options.length > 1 && `${list(options.map(code), "or", 8)}.`);
}
