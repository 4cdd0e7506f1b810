/** Holds the analysis against real runs. `npm run test:differential` makes the long run, on random seeds. */
import { randomInt } from "node:crypto";
import { expect, test } from "vitest";
import { compare } from "./compare";
import { READS } from "./constructs";
import { randomRecipes, simplestRecipes } from "./generate";

const BATCH = 250;
const isLong = import.meta.env.MODE === "long";
const seeds = isLong ? Array.from({ length: 10_000 / BATCH }, () => randomInt(2 ** 31)) : [1];

const sourcesOf = (results) => results.map(({ source }) => source);
const verifiedWriters = (results) => sourcesOf(results.filter(({ wrote, verdict }) => wrote && verdict === "verified"));

test("each construct really writes, and is then not verified; a plain reader is", async () => {
  const results = await compare(simplestRecipes());
  const readers = results.filter(({ wrote }) => !wrote);
  expect.soft(sourcesOf(readers)).toHaveLength(READS.length);
  expect.soft(sourcesOf(readers.filter(({ verdict }) => verdict !== "verified"))).toEqual([]);
  expect(verifiedWriters(results)).toEqual([]);
}, 300_000);

test.each(seeds)(
  "of random handlers from the seed %i, none that wrote is verified",
  async (seed) => {
    const results = await compare(randomRecipes(seed, BATCH));
    const count = (wrote, verdict) =>
      results.filter((each) => each.wrote === wrote && each.verdict === (verdict ?? each.verdict)).length;
    if (isLong) for (const source of verifiedWriters(results)) console.log(source);
    if (isLong)
      console.log(
        `${count(true)} wrote, ${count(true, "contradicted")} flagged; ${count(false)} did not, ${count(false, "verified")} verified`,
      );
    expect(count(true)).toBeGreaterThan(BATCH / 2);
    expect(verifiedWriters(results)).toEqual([]);
  },
  300_000,
);
