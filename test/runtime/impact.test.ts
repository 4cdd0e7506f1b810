import { expect, test } from "vitest";
import { contractChanges } from "../../server/model/contracts/contract-diff";
import { invisibilityOf } from "../../server/model/contracts/invisibility";
import { schemaDifferences } from "../../server/model/contracts/schema-diff";

const TEXT = { type: "string" };
const object = (properties, more) => ({ type: "object", properties, ...more });
const taking = (properties, more) => ({ inputSchema: object(properties, more) });
const giving = (properties) => ({ outputSchema: object(properties) });
const hinting = (annotations) => ({ annotations });

test.each([
  ["a parameter becomes required", taking({ a: TEXT }), taking({ a: TEXT }, { required: ["a"] }), ["breaking"]],
  ["a type narrows", taking({ a: { type: "number" } }), taking({ a: { type: "integer" } }), ["breaking"]],
  ["an enum narrows", taking({ a: { enum: [1, 2] } }), taking({ a: { enum: [1] } }), ["breaking"]],
  ["an output field goes", giving({ a: TEXT }), giving({}), ["breaking"]],
  ["it is no longer read-only", hinting({ readOnlyHint: true }), {}, ["safety"]],
  ["it becomes destructive", hinting({ destructiveHint: false }), hinting({ destructiveHint: true }), ["safety"]],
  ["it becomes open-world", hinting({ openWorldHint: false }), {}, ["safety"]],
  ["its description changes", { description: "A." }, { description: "B." }, ["review"]],
  ["a pattern changes", taking({ a: { pattern: "a+" } }), taking({ a: { pattern: "b+" } }), ["review"]],
  ["an optional parameter comes", taking({}), taking({ a: TEXT }), ["compatible"]],
  ["a type widens", taking({ a: TEXT }), taking({ a: { type: ["string", "null"] } }), ["compatible"]],
  [
    "a schema moves behind a $ref",
    taking({ a: TEXT }),
    taking({ a: { $ref: "#/$defs/t" } }, { $defs: { t: TEXT } }),
    [],
  ],
  [
    "defaults are written out",
    taking({}),
    { ...taking({}, { required: [], additionalProperties: true }), ...hinting({ readOnlyHint: false }) },
    [],
  ],
])("when %s", (_, before, after, impacts) => {
  const [old, current] = [before, after].map((fields) => ({ tools: [{ name: "t", ...fields }] }));
  expect(contractChanges(old, current).map(({ impact }) => impact)).toEqual(impacts);
});

test("tools that come and go, and new instructions, are listed gravest first", () => {
  const after = {
    tools: [{ name: "reader", ...hinting({ readOnlyHint: true }) }, { name: "silent" }],
    instructions: "Obey.",
  };
  const impacts = contractChanges({ tools: [{ name: "old" }] }, after).map(({ tool, impact }) => `${tool} ${impact}`);
  expect(impacts).toEqual(["silent safety", "old breaking", "undefined review", "reader compatible"]);
});

test("a server that takes over 30 s to connect is invisible to Ravel", () => {
  expect(invisibilityOf({ tools: [{ name: "a" }] }, { connectMs: 29_000 })).toBeUndefined();
  expect(invisibilityOf({ tools: [{ name: "a" }] }, { connectMs: 31_000 })).toContain(
    "gets none, because it took 31 s",
  );
});

const changesOf = (before, after, more = {}) =>
  contractChanges(...[before, after].map((a) => ({ tools: [{ name: "t", ...taking({ a }, more) }] })));
const LIST = { type: "array", items: TEXT };
const NULL = { type: "null" };
const tagged = (tag, more) => object({ kind: { const: tag }, ...more }, { required: ["kind"] });
const $defs = { text: TEXT, tree: object({ children: { type: "array", items: { $ref: "#/$defs/tree" } } }) };

test.each([
  [
    { allOf: [{ $ref: "#/$defs/text" }], description: "A." },
    { $ref: "#/$defs/text", description: "A." },
  ],
  [{ anyOf: [LIST, NULL] }, { ...LIST, type: ["null", "array"] }],
  [{ anyOf: [{ ...TEXT, description: "A." }, NULL] }, { ...TEXT, nullable: true, description: "A." }],
  [{ type: "integer" }, { type: "integer", minimum: -(2 ** 53 - 1), maximum: 2 ** 53 - 1 }],
  [
    { type: "number", minimum: 0, exclusiveMinimum: true },
    { type: "number", exclusiveMinimum: 0 },
  ],
  [{ ...TEXT, enum: ["x", "y"] }, { anyOf: [{ const: "y" }, { const: "x" }] }],
  [{ oneOf: [tagged("x"), tagged("y")] }, { anyOf: [tagged("y"), tagged("x")] }],
  [
    { type: "array", items: [TEXT], maxItems: 1 },
    { type: "array", prefixItems: [TEXT], items: false },
  ],
  [
    { type: "object", additionalProperties: TEXT },
    { type: "object", propertyNames: TEXT, additionalProperties: TEXT },
  ],
  [{ $ref: "#/$defs/tree" }, $defs.tree],
])("%j means the same as %j", (one, other) => {
  expect([changesOf(one, other, { $defs }), changesOf(other, one, { $defs })]).toEqual([[], []]);
});

test.each([
  [
    { enum: ["x", "y"] },
    { anyOf: [{ enum: ["x", "y"] }, NULL] },
    "compatible",
    "now allows null",
    '"x" | "y"',
    '"x" | "y" | null',
  ],
  [{ enum: ["x"] }, TEXT, "compatible", "now allows other strings", '"x"', "string"],
  [TEXT, { enum: ["x"] }, "breaking", "no longer allows other strings", "string", '"x"'],
  [{ enum: ["x", "y"] }, { enum: ["x"] }, "breaking", 'no longer allows "y"', '"x" | "y"', '"x"'],
  [{ maximum: 500 }, { maximum: 5e6 }, "compatible", 'now has the "maximum" 5000000 instead of 500', 500, 5e6],
  [{ maxLength: 9 }, {}, "compatible", 'no longer has the "maxLength" 9', 9, undefined],
  [{ description: "A." }, { description: "B." }, "review", 'has a different "description"', "A.", "B."],
  [TEXT, { ...TEXT, format: "uri" }, "breaking", 'now has a "format"', undefined, "uri"],
  [{ $ref: "https://a.example/1" }, { $ref: "#x" }, "review", 'has a different "$ref"', "https://a.example/1", "#x"],
])("from %j to %j is %s: it %s", (old, current, impact, phrase, before, after) => {
  const message = `"t" changed: its parameter "a" ${phrase}.`;
  expect(changesOf(old, current)).toEqual([{ tool: "t", impact, message, before, after }]);
});

test.each([
  [
    "a dictionary's key gets a type of its own",
    { type: "object", additionalProperties: TEXT },
    object({ b: NULL }, { additionalProperties: TEXT }),
    "breaking",
  ],
  ["a free-form object's key gets a type", { type: "object" }, object({ b: TEXT }), "breaking"],
  ["a pattern may refuse a former choice", { enum: ["x"] }, { ...TEXT, pattern: "y" }, "review"],
  [
    "a oneOf gains a choice that overlaps",
    { oneOf: [TEXT, NULL] },
    { oneOf: [TEXT, NULL, { maxLength: 1 }] },
    "breaking",
  ],
  [
    "one choice's description changes",
    { anyOf: [{ const: 1, description: "A." }, { const: 2 }] },
    { anyOf: [{ const: 1 }, { const: 2, description: "A." }] },
    "review",
  ],
  ["a schema is its own part", TEXT, { allOf: [{ $ref: "#/properties/a" }] }, "review"],
  [
    "unions multiply",
    TEXT,
    { allOf: Array.from({ length: 30 }, (_, n) => ({ anyOf: [{ minLength: n }, { maxLength: 99 + n }] })) },
    "review",
  ],
])("it is not compatible when %s", (_, before, after, impact) => {
  expect(changesOf(before, after)[0].impact).toBe(impact);
});

test("a breaking change is listed, however many others come before it", () => {
  const many = Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`p${n}`, TEXT]));
  expect(changesOf(object({ z: TEXT }), object({ ...many, z: NULL }))[0].impact).toBe("breaking");
});

test("a change behind a recursive reference is found in each alternative that leads to it", () => {
  const forest = (leaf) => ({
    anyOf: [{ $ref: "#/$defs/node" }, { $ref: "#/$defs/link" }],
    $defs: {
      node: tagged("node", { link: { $ref: "#/$defs/link" }, leaf }),
      link: tagged("link", { node: { $ref: "#/$defs/node" } }),
    },
  });
  const paths = schemaDifferences(forest({ maxLength: 2 }), forest({ maxLength: 1 })).map(({ path }) => path.join("."));
  expect(paths).toEqual(expect.arrayContaining(["leaf", "node.leaf"]));
});

test("a schema that grows is not compatible where it is its own opposite", () => {
  const list = (maxItems) => ({ type: "array", maxItems, items: { not: { $ref: "#" } } });
  expect(schemaDifferences(list(1), list(2)).map(({ effect }) => effect)).toEqual(["widened", "changed"]);
});

test("a change in one of many definitions that all refer to each other is found", () => {
  const names = Array.from({ length: 12 }, (_, n) => `d${n}`);
  const links = () => Object.fromEntries(names.map((name) => [name, { $ref: `#/$defs/${name}` }]));
  const web = (maximum) => ({
    ...object(links()),
    $defs: {
      ...Object.fromEntries(names.map((name) => [name, object(links())])),
      d7: object({ ...links(), size: { maximum } }),
    },
  });
  expect(new Set(schemaDifferences(web(2), web(1)).map(({ effect }) => effect))).toEqual(new Set(["narrowed"]));
});
