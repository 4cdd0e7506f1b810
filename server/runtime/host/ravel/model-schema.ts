import { object, toJSONSchema, type ZodMiniType } from "zod3/v4-mini";
import { isRecord } from "../../../base/collections";

/**
 * The JSON Schema that the model gets for a zod 4 shape, and undefined for any other shape. Ravel's client converts
 * it with its own copy of zod 4.0, which cannot see the descriptions or bounds of a later one. zod 3.25 holds that copy.
 */
export function modelSchemaOf(shape: Record<string, unknown> | null): Record<string, unknown> | undefined {
  const members = Object.values(shape ?? {});
  if (members.length === 0 || !members.every((member) => isRecord(member) && "_zod" in member)) return undefined;
  return toJSONSchema(object(shape as Record<string, ZodMiniType>), { target: "draft-7", io: "input" });
}
