import * as z from "zod";
import { isRecord } from "../base/collections";
import type { DataNode } from "./data";

/**
 * The schemas that may describe a node: several while the `type` of a union around it is undecided.
 * `root` describes `top`, or else the whole document.
 */
export function schemasAt(root: z.ZodType, node: DataNode, top?: DataNode): z.ZodType[] {
  return declaredAt(root, node, top).flatMap((schema) => alternatives(schema, node.value));
}

/** The same as they are declared, which tells their description and whether they are optional. */
export function declaredAt(root: z.ZodType, node: DataNode, top?: DataNode): z.ZodType[] {
  const { parent, key } = node;
  if (!parent || key === undefined || node === top) return [root];
  return schemasAt(root, parent, top).flatMap((outer) => member(outer, key));
}

export function keysOf(schemas: readonly z.ZodType[]): string[] {
  return [...new Set(schemas.flatMap((schema) => (schema instanceof z.ZodObject ? Object.keys(schema.shape) : [])))];
}

export function optionsOf(schemas: readonly z.ZodType[]): string[] {
  return schemas
    .flatMap((schema): unknown[] =>
      schema instanceof z.ZodEnum ? schema.options : schema instanceof z.ZodLiteral ? [...schema.values] : [],
    )
    .map(String);
}

function member(schema: z.ZodType, key: string | number): z.ZodType[] {
  if (schema instanceof z.ZodArray) return [schema.element as z.ZodType];
  if (schema instanceof z.ZodRecord) return [schema.valueType as z.ZodType];
  return schema instanceof z.ZodObject && Object.hasOwn(schema.shape, key) ? [schema.shape[key] as z.ZodType] : [];
}

function alternatives(schema: z.ZodType, value: unknown): z.ZodType[] {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable) {
    return alternatives(schema.unwrap() as z.ZodType, value);
  }
  if (!(schema instanceof z.ZodDiscriminatedUnion)) return [schema];
  const { discriminator } = schema.def;
  const options = schema.options as z.ZodType[];
  const chosen = options.filter(
    (option) => isRecord(value) && member(option, discriminator)[0]?.safeParse(value[discriminator]).success,
  );
  return chosen.length > 0 ? chosen : options;
}
