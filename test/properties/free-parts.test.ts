import fc from "fast-check";
import { expect, test } from "vitest";
import { matches } from "../../server/model/calls/matching";
import { withMarks } from "../../server/model/calls/varying";

const text = fc.string({ unit: fc.constantFrom(..."ab1 /=-") });

test("a text that is marked where two runs differ matches both", () => {
  fc.assert(
    fc.property(text, text, (first, second) => {
      const marked = withMarks({ result: { line: first } }, [
        { outcome: { result: { line: second } }, frees: () => true },
      ]).result;
      return matches(marked, { line: first }) && matches(marked, { line: second });
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test.each([
  [{ id: "{{any}}" }, { id: [1] }, true],
  [{ id: "{{any}}" }, {}, false],
  [{ id: "{{any}}" }, { id: 1, more: 2 }, false],
  [["{{any}}"], [1, 2], false],
  ["a{{any}}a", "a", false],
  ["Paid {{any}} cents.", "Paid 5 cents.", true],
  ["Paid {{any}} cents.", "Paid 5 cents!", false],
  [500, "500", false],
])("%j against %j: %s", (saved, actual, expected) => {
  expect(matches(saved, actual)).toBe(expected);
});
