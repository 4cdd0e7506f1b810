import { expect, test } from "vitest";
import { contractChanges } from "../../server/model/contracts/contract-diff";
import { invisibilityOf } from "../../server/model/contracts/invisibility";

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
  expect(invisibilityOf({ tools: [{ name: "a" }] }, 29_000)).toBeUndefined();
  expect(invisibilityOf({ tools: [{ name: "a" }] }, 31_000)).toContain("gets none, because it took 31 s");
});
