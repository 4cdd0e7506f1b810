import { setField } from "../../edits/fixes/values";
import { looseSchemas } from "../../model/definitions/refusals";
import { componentDefinition } from "../support/examples";
import type { Rule } from "../support/rule";

const taking = (sku: object, more: object = {}): string =>
  componentDefinition({ inputSchema: { type: "object", properties: { sku }, ...more } });

export const looseSchema: Rule = {
  code: "loose-schema",
  severity: "error",
  summary: "A definition's `inputSchema` allows unknown properties, or leaves one undescribed.",
  explanation:
    "RevoEngine refuses anything but an object schema with `additionalProperties: false` and a `description` on each property. It does not say whether that holds for nested objects, so those are not checked.",
  example: {
    bad: { "stock.plugin.json": taking({ type: "string" }) },
    good: {
      "stock.plugin.json": taking(
        { type: "string", description: "The article number." },
        { additionalProperties: false },
      ),
    },
  },
  definition: (definition, { sources }) =>
    looseSchemas(definition).map(({ at, message, correction }) => ({
      at,
      message,
      fixes: () => (correction ? setField(sources, correction.schema, correction.key, correction.value) : []),
    })),
};
