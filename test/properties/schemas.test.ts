import Ajv from "ajv/dist/2020";
import fc from "fast-check";
import { expect, test } from "vitest";
import { contractChanges } from "../../server/model/contracts/contract-diff";
import { schemaDifferences } from "../../server/model/contracts/schema-diff";

const RUNS = { seed: 12, numRuns: Number(process.env.PROPERTY_RUNS ?? 150) };
const NAMES = ["a", "b", "c"];
const SCALARS = [null, true, false, -1, 0, 0.5, 1, 2, 3, 4, "", "a", "b", "ab", "😀", "abc"];
const TYPES = ["string", "number", "integer", "boolean", "array", "object", "null"];

const name = fc.constantFrom(...NAMES);
const size = fc.integer({ min: 0, max: 3 });
const bound = fc.constantFrom(-1, 0, 0.5, 1, 2, 3);
const some = (required, optional) => fc.record({ ...required, ...optional }, { requiredKeys: Object.keys(required) });
const few = (item) => fc.array(item, { minLength: 1, maxLength: 3 });
const typed = (...types) => ({ type: fc.constantFrom(...types) });

const { schema } = fc.letrec((tie) => {
  const inner = tie("schema");
  const member = fc.oneof({ weight: 9, arbitrary: inner }, { weight: 1, arbitrary: fc.constant({ $ref: "#" }) });
  const rare = (arbitrary) => fc.oneof({ weight: 1, arbitrary }, { weight: 4, arbitrary: fc.constant(undefined) });
  const leaf = fc.oneof(
    some({ type: fc.subarray(TYPES, { minLength: 1 }) }, { minimum: rare(bound), maxLength: rare(size) }),
    some(
      { enum: fc.subarray([...SCALARS, [], { a: 1 }], { minLength: 1, maxLength: 4 }) },
      { type: rare(typed(...TYPES).type) },
    ),
    some(typed("number", "integer"), {
      minimum: bound,
      exclusiveMaximum: bound,
      multipleOf: rare(fc.constantFrom(1, 2)),
    }),
    some(typed("string"), { minLength: size, maxLength: size, pattern: rare(fc.constantFrom("^a", "b$")) }),
  );
  return {
    schema: fc.oneof(
      { maxDepth: 2 },
      leaf,
      some({ ...typed("array"), items: member }, { prefixItems: rare(few(inner)), maxItems: size }),
      some({ ...typed("array"), contains: leaf }, { minItems: size }),
      some(
        { ...typed("object"), properties: fc.dictionary(name, member) },
        {
          required: fc.uniqueArray(name, { maxLength: 2 }),
          additionalProperties: fc.oneof(fc.boolean(), leaf),
          patternProperties: rare(fc.record({ "^[bc]": leaf })),
        },
      ),
      ...["anyOf", "oneOf", "allOf"].map((keyword) => fc.record({ [keyword]: few(inner) })),
      some({ if: leaf, then: inner }, { not: rare(inner) }),
    ),
  };
});
const plain = schema.map((value) => JSON.parse(JSON.stringify(value)));
const dice = fc.infiniteStream(fc.noBias(fc.nat())).map((stream) => (sides) => stream.next().value % sides);

const containers = (items) => [
  ...items.flatMap((item) => [[item], [item, item], [1, item], ["a", "a", item]]),
  ...items.flatMap((item) => NAMES.flatMap((key) => [{ [key]: item }, { a: 1, b: "a", c: null, [key]: item }])),
];
const FLAT = [...SCALARS, [], {}, ...containers([...SCALARS, [], {}])];
const VALUES = [...FLAT, ...containers(FLAT.filter((_, index) => index % 3 === 0))];

const ajv = new Ajv({ strict: false, validateSchema: false, code: { optimize: false } });
function accepted(schema) {
  const validate = ajv.compile(schema);
  ajv.removeSchema(schema);
  return new Set(VALUES.filter((value) => validate(value)));
}

/** Rewrites each subschema, from the inside out. */
function rewritten(schema, rewrite) {
  if (typeof schema !== "object") return schema;
  const inner = (value) => rewritten(value, rewrite);
  const entries = Object.entries(schema).map(([key, value]) => {
    if (/^(?:anyOf|oneOf|allOf|prefixItems)$/.test(key)) return [key, value.map(inner)];
    if (/^(?:items|additionalProperties|contains|not|if|then)$/.test(key)) return [key, inner(value)];
    if (!/^(?:properties|patternProperties)$/.test(key)) return [key, value];
    return [key, Object.fromEntries(Object.entries(value).map(([member, each]) => [member, inner(each)]))];
  });
  return rewrite(Object.fromEntries(entries));
}

const without = (schema, ...keys) => Object.fromEntries(Object.entries(schema).filter(([key]) => !keys.includes(key)));

/** Each gives a schema of the same meaning, or nothing where it does not apply. */
const RESPELLINGS = [
  (s) => Object.fromEntries(Object.entries(s).reverse()),
  (s) => ({ allOf: [s] }),
  (s) => ({ anyOf: [s, { not: {} }] }),
  (s) => ({ anyOf: [s, s] }),
  (s, define) => ({ $ref: define(s) }),
  (s, define) => ({ allOf: [{ $ref: define(s) }] }),
  (s) => ({ minLength: 0, minItems: 0, uniqueItems: false, required: [], properties: {}, ...s }),
  (s) => s.type && { allOf: [{ type: s.type }, without(s, "type")] },
  (s) => s.type && { anyOf: [s.type].flat().map((type) => ({ ...s, type })) },
  (s) => s.enum && { ...without(s, "enum"), oneOf: s.enum.map((value) => ({ const: value })) },
  (s) => s.enum && { ...s, enum: s.enum.toReversed() },
  (s) => s.anyOf && { ...s, anyOf: s.anyOf.toReversed() },
  (s) => s.oneOf && { ...s, oneOf: s.oneOf.toReversed() },
  (s) => s.type === "boolean" && !s.enum && { ...s, enum: [false, true] },
  (s) => s.type === "integer" && { minimum: Number.MIN_SAFE_INTEGER, maximum: Number.MAX_SAFE_INTEGER, ...s },
  (s) =>
    s.type === "integer" && "minimum" in s && { ...without(s, "minimum"), exclusiveMinimum: Math.ceil(s.minimum) - 1 },
];

function respelled(schema, roll) {
  const definitions = [];
  const define = (each) => `#/$defs/${definitions.push(each) - 1}`;
  const result = rewritten(schema, (each) => RESPELLINGS[roll(RESPELLINGS.length)](each, define) || each);
  return { ...result, $defs: { ...definitions } };
}

/** A release changes a little: here and there a keyword goes, comes, or is taken from another schema. */
function edited(schema, donor, roll) {
  const donors = [];
  rewritten(donor, (each) => (each.$ref || donors.push(each), each));
  return rewritten(schema, (each) => {
    const [keys, other] = [Object.keys(each), donors[roll(donors.length)]];
    const edits = [
      () => without(each, keys[roll(keys.length)]),
      () => ({ anyOf: [each, other] }),
      () => ({ ...other, ...each }),
      () => ({ ...each, ...other }),
      () => ({ ...each, ...(each.properties && { properties: { c: other, ...each.properties } }) }),
    ];
    return edits[roll(edits.length * 2)]?.() ?? each;
  });
}

const impactsOf = (before, after) =>
  contractChanges(...[before, after].map((inputSchema) => ({ tools: [{ name: "t", inputSchema }] }))).map(
    ({ impact }) => impact,
  );

test("a respelled schema is no change", () => {
  const property = fc.property(plain, dice, (before, roll) => {
    const after = respelled(before, roll);
    expect(accepted(after)).toEqual(accepted(before));
    expect(schemaDifferences(before, after)).toEqual([]);
    expect(schemaDifferences(after, before)).toEqual([]);
  });
  fc.assert(property, RUNS);
});

test("a compatible change accepts every input that the old schema did, and a silent one no other", () => {
  let compatible = 0;
  const property = fc.property(plain, plain, dice, (before, donor, roll) => {
    const after = edited(before, donor, roll);
    const impacts = impactsOf(before, after);
    if (impacts.some((impact) => impact !== "compatible")) return;
    const [old, current] = [accepted(before), accepted(after)];
    if (impacts.length === 0) return void expect(current).toEqual(old);
    compatible++;
    // A caller of the old schema had no reason to send the name of a parameter that did not exist yet.
    const added = schemaDifferences(before, after).flatMap(({ phrase, path }) =>
      phrase === "is new" ? path.at(-1) : [],
    );
    const usesNewName = (value) => added.some((key) => JSON.stringify(value).includes(`"${key}":`));
    expect([...old].filter((value) => !current.has(value) && !usesNewName(value))).toEqual([]);
  });
  fc.assert(property, { ...RUNS, numRuns: RUNS.numRuns * 3 });
  expect(compatible).toBeGreaterThan(RUNS.numRuns / 4);
});
