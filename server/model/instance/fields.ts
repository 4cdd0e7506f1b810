/** A plugin's fields in a form in which two spellings of one plugin are equal. */
import * as z from "zod";
import { definitionSchema } from "../../../schemas/definition";
import { compareText, isRecord } from "../../base/collections";
import { IMPLIED_VALUES } from "../../platform/revoengine/replies";
import { digestOf } from "../contracts/providers";
import { AUTHORING_KEYS, type Body } from "../definitions/body";

export type PluginFields = ReadonlyMap<string, unknown>;

/** `known` keeps only what the definition format has. An instance adds more, such as times and its last sync. */
export function fieldsOf(body: Body, extent: "known" | "all"): PluginFields {
  const fields = Object.entries(tidy(definitionSchema, body, extent) as Body);
  return new Map(fields.filter(([key]) => key !== "id" && !AUTHORING_KEYS.includes(key)));
}

export function digestsOf(fields: PluginFields): Record<string, string> {
  return Object.fromEntries([...fields].map(([key, value]) => [key, digestOf(value)]));
}

/** Whether `whole` has all that `part` has. Space around a text does not count, since a server may trim it. */
export function covers(whole: unknown, part: unknown): boolean {
  if (part === undefined) return true;
  if (Array.isArray(part))
    return Array.isArray(whole) && whole.length === part.length && part.every((item, at) => covers(whole[at], item));
  if (isRecord(part))
    return (
      isRecord(whole) &&
      Object.entries(part).every(([key, value]) => Object.hasOwn(whole, key) && covers(whole[key], value))
    );
  return typeof part === "string" && typeof whole === "string" ? part.trim() === whole.trim() : part === whole;
}

/** Drops empty and implied fields. Free-form data, such as a JSON Schema, stays as it is. */
function tidy(schema: z.core.$ZodType | undefined, value: unknown, extent: "known" | "all"): unknown {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable) return tidy(schema.unwrap(), value, extent);
  if (schema instanceof z.ZodArray && Array.isArray(value))
    return value.map((item) => tidy(schema.element, item, extent));
  if (schema instanceof z.ZodRecord && isRecord(value))
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, tidy(schema.valueType, item, extent)]));
  if (!(schema instanceof z.ZodObject) || !isRecord(value)) return value;
  const shape = new Map(Object.entries<z.core.$ZodType>(schema.shape));
  return Object.fromEntries(
    Object.entries(value)
      .filter(([key]) => extent === "all" || shape.has(key))
      .map(([key, item]) => [key, key === "pluginIds" ? asSet(item) : tidy(shape.get(key), item, extent)] as const)
      .filter(([key, item]) => !isEmpty(item) && item !== IMPLIED_VALUES.get(key)),
  );
}

function asSet(ids: unknown): unknown {
  return Array.isArray(ids) ? ids.map((id) => String(id).toLowerCase()).sort(compareText) : ids;
}

function isEmpty(value: unknown): boolean {
  return (
    value === undefined ||
    value === null ||
    value === "" ||
    (typeof value === "object" && Object.keys(value).length === 0)
  );
}
