import { isRecord } from "../../base/collections";
import { quote } from "../../base/wording";
import { setField } from "../../edits/fixes/values";
import type { Sources } from "../../model/team/sources";
import type { DataNode } from "../../readers/data";
import { componentDefinition } from "../support/examples";
import type { Reports, Rule } from "../support/rule";

const taking = (sku: object, more: object = {}): string =>
  componentDefinition({ inputSchema: { type: "object", properties: { sku }, ...more } });

export const looseSchema: Rule = {
  code: "loose-schema",
  severity: "error",
  summary: "A definition's `inputSchema` breaks RevoEngine's strict-schema rule.",
  explanation:
    "RevoEngine wants an object schema with `additionalProperties: false` and a `description` on each property. It does not say whether that holds for nested objects, so those are not checked.",
  example: {
    bad: { "stock.plugin.json": taking({ type: "string" }) },
    good: {
      "stock.plugin.json": taking(
        { type: "string", description: "The article number." },
        { additionalProperties: false },
      ),
    },
  },
  definition({ kind, root, operations }, { sources }) {
    const holders =
      kind === "tools"
        ? [root, root.descend(["componentToolset", "defaultConfig"]), ...operations.map(({ node }) => node)]
        : [];
    return holders.flatMap((holder) => [...faultsIn(sources, holder.get("inputSchema"))]);
  },
};

function* faultsIn(sources: Sources, schema: DataNode): Reports {
  if (!isRecord(schema.value)) return;
  for (const [key, wanted] of [
    ["type", "object"],
    ["additionalProperties", false],
  ] as const) {
    const node = schema.get(key);
    if (node.value !== wanted)
      yield {
        at: node.anchor,
        message: `RevoEngine refuses an input schema without "${key}": ${JSON.stringify(wanted)}.`,
        fixes: () => setField(sources, schema, key, wanted),
      };
  }
  for (const [name, property] of schema.get("properties").entries()) {
    if (property.get("description").text()?.value.trim()) continue;
    yield {
      at: property.keyAt,
      message: `RevoEngine refuses an input schema unless each property has a "description". Describe ${quote(name)}.`,
    };
  }
}
