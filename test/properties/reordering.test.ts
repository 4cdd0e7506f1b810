import fc from "fast-check";
import { expect, test } from "vitest";
import { contractChanges } from "../../server/model/contracts/contract-diff";

const names = fc.constantFrom("a", "b", "c", "d");
const { schema, object } = fc.letrec((tie) => ({
  schema: fc.oneof(
    { maxDepth: 3 },
    fc.record({ type: fc.subarray(["string", "number", "null"], { minLength: 1 }), description: fc.string() }),
    fc.record({ enum: fc.subarray(["x", "y", 1, null], { minLength: 1 }) }),
    fc.record({ anyOf: fc.array(tie("schema"), { minLength: 1, maxLength: 3 }) }),
    fc.record({ type: fc.constant("array"), items: tie("schema") }),
    tie("object"),
  ),
  object: fc.record({
    type: fc.constant("object"),
    properties: fc.dictionary(names, tie("schema")),
    required: fc.uniqueArray(names),
  }),
}));
const annotations = fc.dictionary(fc.constantFrom("readOnlyHint", "destructiveHint", "openWorldHint"), fc.boolean());
const tools = fc.uniqueArray(fc.record({ name: names, inputSchema: object, outputSchema: schema, annotations }), {
  selector: ({ name }) => name,
});

/** In these contracts no list has an order that means anything. */
function shuffled(value, random) {
  const shuffle = (items) =>
    items
      .map((item) => [random.next().value, item])
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item);
  if (Array.isArray(value)) return shuffle(value.map((item) => shuffled(item, random)));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(shuffle(Object.entries(value).map(([key, item]) => [key, shuffled(item, random)])));
}

test("a contract never drifts from a reordered copy of itself", () => {
  const property = fc.property(tools, fc.infiniteStream(fc.noBias(fc.nat())), (tools, random) => {
    expect(contractChanges({ tools }, shuffled({ tools }, random))).toEqual([]);
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});
