import fc from "fast-check";
import { expect, test } from "vitest";
import { findingsIn } from "../support/engine";
import { json } from "../support/files";

const IDS = ["a", "b", "c", "d", "e", "f", "g"];

test("the edges marked as cycles are those that a brute-force search finds", () => {
  const graphs = fc.record(Object.fromEntries(IDS.map((id) => [id, fc.subarray(IDS, { maxLength: 2 })])));
  fc.assert(
    fc.property(graphs, (graph) => {
      const reaches = (from, goal, steps) =>
        from === goal || (steps > 0 && graph[from].some((next) => reaches(next, goal, steps - 1)));
      const expected = IDS.flatMap((from) =>
        graph[from].filter((to) => reaches(to, from, IDS.length)).map((to) => `${from}.plugin.json "${to}"`),
      );
      const files = IDS.map((id) => [
        `${id}.plugin.json`,
        json({ id, name: id, kind: "skill", skill: { content: "Text.", pluginIds: graph[id] } }),
      ]);
      const cycles = findingsIn(Object.fromEntries(files)).filter(({ code }) => code === "dependency-cycle");
      expect(cycles.map(({ file, text }) => `${file} ${text}`)).toEqual(expected);
      for (const { message } of cycles) {
        const path = message.match(/(?<=")\w(?=")/g);
        expect(path.at(-1)).toBe(path[0]);
        expect(path.slice(1).every((id, index) => graph[path[index]].includes(id))).toBe(true);
      }
    }),
    { seed: 1, numRuns: 150 },
  );
});
