import { json, PACKAGE_JSON } from "../../support/files";
import { action, tool } from "../../support/plugins";
import { doing, withPlugin, withTool } from "./support";

const withSchema = (schema) =>
  withPlugin({
    before: 'import { z } from "zod";',
    tools: [`{ name: "go", description: "A tool.", schema: ${schema}, handler: async () => 1 }`],
  });
const importing = (specifier, more) => ({
  ...withPlugin({ before: `import { one } from "${specifier}";`, tools: [tool("go", "one")] }),
  "lib/one.ts": "export const one = async () => 1;\n",
  ...more,
});
const named = (name) => withPlugin({ tools: [tool(name)] });
const bare = (source) => ({ "plugin.ts": source });

export default {
  "invalid-plugin": {
    reported: {
      "no default export": bare('export const shop = { name: "shop", tools: [] };\n'),
      "an import of no file": importing("./lib/two.js", {}),
      "a package.json with a byte order mark": { ...named("go"), "package.json": `\ufeff${PACKAGE_JSON}` },
    },
    valid: {
      "only a name": bare('export default { name: "shop" };\n'),
      "a .js import of .ts": importing("./lib/one.js", {}),
    },
  },
  "actions-not-array": {
    reported: {
      "a map of methods": bare('export default { name: "shop", actions: { async go() { return { ok: true }; } } };\n'),
    },
    valid: {
      "the values of a map": bare(
        `export default { name: "shop", actions: Object.values({ go: ${action("go")} }) };\n`,
      ),
    },
  },
  "schema-not-shape": {
    reported: { "a JSON Schema": withSchema('{ type: "object", properties: { id: { type: "string" } } }') },
    valid: {
      "the shape of an object": withSchema("z.object({ id: z.string() }).shape"),
      'a parameter named "type"': withSchema("{ type: z.string() }"),
    },
  },
  "unknown-context-member": {
    reported: {
      "a misspelt member": withTool("async (input, ctx) => ctx.nodeID.length"),
      "the website's append": withTool(doing('await ctx.memory.append("team", "k", "v");')),
    },
    valid: { "env in a tool": withTool("async (input, ctx) => Object.keys(ctx.env)") },
  },
  "module-type": {
    reported: {
      commonjs: { ...named("go"), "package.json": PACKAGE_JSON.replace("module", "commonjs") },
      "no package.json": { ...named("go"), "package.json": undefined },
    },
    valid: { "no plugin": { "package.json": PACKAGE_JSON.replace("module", "commonjs") } },
  },
  "duplicate-tool": {
    reported: { "one tool listed twice": withPlugin({ before: `const go = ${tool("go")};`, tools: ["go", "go"] }) },
    valid: { "names in two letter cases": withPlugin({ tools: [tool("go"), tool("Go")] }) },
  },
  "invalid-tool-name": {
    reported: { "a dot": named("order.get"), "a long name": named("a".repeat(116)) },
    valid: { "a hyphen": named("order-get"), "the longest name": named("a".repeat(115)) },
  },
  "handler-result": {
    reported: { "an early return": withTool("async (input) => { if (input.skip) return; return 1; }", "auto") },
    valid: {
      null: withTool("async () => null", "auto"),
      "a handler that never runs": withTool("async () => {}", "deny"),
    },
  },
  "org-write": {
    reported: {
      "a flag that is false": withTool(
        doing('await ctx.memory.set({ kind: "org" }, "k", "v", { allowOrgWrite: false });'),
      ),
    },
    valid: { "a read": withTool(doing('await ctx.memory.get({ kind: "org" }, "k");')) },
  },
  "memory-argument": {
    reported: { "an object as the value": withTool(doing('await ctx.memory.set(ctx.teamScope, "k", { a: 1 });')) },
    valid: { "a value of unknown type": withTool(doing('await ctx.memory.set(ctx.teamScope, "k", input.text);')) },
  },
  "path-alias": {
    reported: { baseUrl: importing("lib/one", { "tsconfig.json": json({ compilerOptions: { baseUrl: "." } }) }) },
    valid: {
      "imports in package.json": importing("#one", {
        "package.json": json({ ...JSON.parse(PACKAGE_JSON), imports: { "#one": "./lib/one.ts" } }),
      }),
    },
  },
  "not-checked": {
    reported: {
      "tools from a package": withPlugin({ before: 'import { tools } from "@acme/tools";', tools: ["...tools"] }),
      "a plugin from a package": bare('export { default } from "@acme/plugin";\n'),
    },
    valid: {
      "names that are computed from constants": withPlugin({
        tools: [`...["a", "b"].map((name) => ({ ...${tool("go")}, name }))`],
      }),
    },
  },
};
