import { json, skill } from "../../support/files";
import { tool } from "../../support/plugins";
import { component, guide, http, serverDefinition, withPlugin, withServer } from "./support";

const UUID = "3f2b8c1e-5a4d-4e6f-9a7b-0c1d2e3f4a5b";
const DELETED = { deletedAt: "2026-01-05T09:00:00.000Z" };
const skills = (edges, more = {}) =>
  Object.fromEntries(Object.entries(edges).map(([id, ids]) => [`${id}.plugin.json`, skill(id, ids, more[id])]));
const bundle = (id, pluginIds) => ({
  [`${id}.plugin.json`]: json({
    id,
    name: id,
    kind: "package",
    package: { externalId: id, content: "Help.", pluginIds },
  }),
});
const strict = (properties) => ({ type: "object", additionalProperties: false, properties });
const STOCK = component({
  componentToolset: {
    tools: {
      stock_get: {
        alias: "stock_lookup",
        inputSchema: strict({ stock_set: { enum: ["in_stock"], description: "A set." } }),
      },
    },
  },
});
const telling = (content, pluginIds = ["stock"]) => ({ ...STOCK, ...guide(content, pluginIds) });

export default {
  "dependency-cycle": {
    reported: { "a skill that depends on itself": skills({ a: ["a"] }) },
    valid: { "a diamond": skills({ a: ["b", "c"], b: ["d"], c: ["d"], d: [] }) },
  },
  "nested-package": {
    reported: { "a package in a package": { ...bundle("outer", ["inner"]), ...bundle("inner", []) } },
    valid: { "a skill in a package": { ...bundle("outer", ["a"]), ...skills({ a: [] }) } },
  },
  "unknown-dependency": {
    reported: { "an id like no other": skills({ a: ["billing"] }) },
    valid: { "a UUID": skills({ a: [UUID] }), "a plugin.ts": { ...skills({ a: ["shop"] }), ...withPlugin({}) } },
  },
  "unknown-tool-in-skill": {
    reported: {
      "a tool like no other": telling('Be brief.\nSay "hi", then call refund_create.'),
      "a misspelt alias in a content file": {
        ...STOCK,
        "guide.plugin.json": json({ id: "guide", name: "Guide", kind: "skill", skill: { contentFile: "guide.md" } }),
        "guide.md": "# Stock\r\n\r\nUse **stock_lokup** first.\r\n",
      },
      "a plugin.ts tool that was renamed": {
        ...withPlugin({ tools: [tool("order_fetch")] }),
        ...guide("Use `order_get` first.", ["shop"]),
      },
      "a tool that may lie outside the project": guide("Ask the `calendar` tool."),
    },
    valid: {
      "a tool, its alias and a built-in": telling("Call `stock_get`, the stock_lookup tool, or call web_search."),
      "a parameter and a value": telling("Use `stock_set` with in_stock."),
      "fenced code, paths and addresses": telling("```js\ncall `stok_get`\n```\nUse docs/stok_get or run stok_get.sh."),
      "a status and a person": telling("Answer `out_of_office` at night, or call `support`."),
      "a dependency in the registry": telling("Call `refund_create`.", ["stock", UUID]),
      "a server that was never synced": { ...serverDefinition(), ...guide("Call `deal_find`.", ["crm"]) },
      "a server's prefix": {
        ...serverDefinition({ mcpToolset: { configs: { deal_find: {} } } }, { toolNamePrefix: "c" }),
        ...guide("Call `c_deal_find`.", ["crm"]),
      },
    },
  },
  "duplicate-plugin": {
    reported: { "a disabled namesake": { ...skills({ a: [] }), "old.plugin.json": skill("a", [], { active: false }) } },
    valid: { "a deleted namesake": { ...skills({ a: [] }), "old.plugin.json": skill("a", [], DELETED) } },
  },
  "inactive-dependency": {
    reported: { "a deleted one": skills({ a: ["b"], b: [] }, { b: DELETED }) },
    valid: { "both disabled": skills({ a: ["b"], b: [] }, { a: { active: false }, b: { active: false } }) },
  },
  "deep-dependency": {
    reported: { "a chain that ends in the registry": skills({ a: ["b"], b: ["c"], c: ["d"], d: [UUID] }) },
    valid: { "three steps": skills({ a: ["b"], b: ["c"], c: ["d"], d: [] }) },
  },
  "inactive-plugin": {
    reported: { "a deleted definition": { ...serverDefinition(DELETED), ...withServer(http()) } },
    valid: {
      "all of its tools denied": {
        ...serverDefinition({ active: false }),
        ...withServer(http(), { defaultPolicy: "deny" }),
      },
    },
  },
  "loose-schema": {
    reported: {
      "one tool's schema": component({
        componentToolset: { tools: { a: { inputSchema: { additionalProperties: false } } } },
      }),
    },
    valid: { "a loose output schema": component({ inputSchema: strict({}), outputSchema: { type: "object" } }) },
  },
  "private-url": {
    reported: {
      "plain HTTP": serverDefinition({}, { url: "http://crm.example/mcp" }),
      "a private address": serverDefinition({}, { url: "https://10.0.0.7/mcp" }),
    },
    valid: {
      "a public name that starts like a local one": serverDefinition({}, { url: "https://localhost.crm.example/mcp" }),
    },
  },
};
