import fc from "fast-check";
import { expect, test } from "vitest";
import { nearMissIndex } from "../../server/base/near-miss-index";
import { nearMiss } from "../../server/base/wording";

// Few letters and a shared start, so that ties and near misses are common at every length.
const name = fc
  .tuple(fc.constantFrom("", "list_", "invoice.list_"), fc.string({ unit: fc.constantFrom(..."abAB_"), maxLength: 9 }))
  .map((parts) => parts.join(""));

test("the index suggests what a comparison with each candidate does", () => {
  fc.assert(
    fc.property(fc.array(name, { maxLength: 25 }), fc.array(name, { minLength: 10 }), (candidates, written) => {
      expect(written.map(nearMissIndex(candidates))).toEqual(written.map((each) => nearMiss(each, candidates)));
    }),
    { seed: 1, numRuns: 400 },
  );
});
