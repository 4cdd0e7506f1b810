import Ajv from "ajv/dist/2020";
import { expect, test } from "vitest";
import { toolFaults } from "../../server/model/contracts/tool-faults";
import { mcpTool, scripted } from "./support";

const faultsOf = (tools, more) => toolFaults({ kind: "server", config: { name: "crm" } }, { tools, ...more });
const taking = (inputSchema) => [mcpTool("t", { inputSchema: { type: "object", ...inputSchema } })];

test.each([
  [[mcpTool("a.b"), mcpTool("a_b")], '"a.b" and "a_b" reach the model under one name'],
  [[mcpTool("a"), mcpTool("a")], '2 tools named "a"'],
  [[mcpTool("a".repeat(200))], "the limit is"],
  [taking({ anyOf: [{ required: ["a"] }] }), "anyOf at its root"],
  [taking({ properties: { "filter[name]": {} } }), '"filter[name]"'],
  [taking({ properties: { a: { required: true } } }), 'at "properties.a.required"'],
])("a fault that the model API refuses is named: %#", (tools, words) => {
  expect(faultsOf(tools)).toEqual([expect.stringContaining(words)]);
});

test("a tool that Ravel never sees does no harm", () => {
  expect(faultsOf([mcpTool("a.b"), mcpTool("a_b")], { invisible: ["a.b"] })).toEqual([]);
});

test("a schema is called invalid exactly when the meta-schema refuses it", () => {
  const ajv = new Ajv();
  const meta = ["core", "applicator", "unevaluated", "validation", "meta-data", "format-annotation", "content"];
  const keywords = meta
    .flatMap((name) =>
      Object.keys(ajv.getSchema(`https://json-schema.org/draft/2020-12/meta/${name}`).schema.properties),
    )
    .filter((keyword) => !/^\$(?:vocabulary|anchor|dynamic)/.test(keyword));
  const values = [
    null,
    true,
    -1,
    0,
    1.5,
    2,
    "string",
    "text",
    [],
    ["a"],
    ["a", "a"],
    [{}],
    {},
    { a: {} },
    { a: ["b"] },
    { type: 1 },
  ];
  const disagreements = keywords
    .flatMap((keyword) => values.map((value) => ({ properties: { a: { [keyword]: value } } })))
    .filter((schema) => ajv.validateSchema(schema) !== (faultsOf(taking(schema)).length === 0));
  expect(disagreements.map(({ properties }) => JSON.stringify(properties.a))).toEqual([]);
});

test("a test fails on a clash of names, and check warns once the server is synced", async () => {
  const { run, faults } = scripted({ tools: [mcpTool("a.b"), mcpTool("a_b")] }, { config: { defaultPolicy: "deny" } });
  expect(await run("test")).toMatchObject({
    status: "failed",
    error: expect.stringContaining("under one name"),
    exit: 1,
  });
  await run("sync");
  expect(await faults()).toEqual(["warning refused-tool"]);
});
