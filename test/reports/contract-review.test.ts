import { expect, test } from "vitest";
import { contractChanges } from "../../server/model/contracts/contract-diff";
import { reviewOf, valueLines } from "../../server/reports/contract-review";

const linesFor = (before, after) =>
  contractChanges(...[before, after].map((fields) => ({ tools: [{ name: "t", ...fields }] }))).flatMap(valueLines);

test.each([
  ["a description", { description: "Reads." }, { description: "Deletes." }, ["- Reads.", "+ Deletes."]],
  ["one line of a long text", { description: "A\nB\nC\nD" }, { description: "A\nB\nX\nD" }, ["- C", "+ X"]],
  ["a line that is added", { description: "A\nB" }, { description: "A\nB\nC" }, ["- B", "+ B", "+ C"]],
  ["a trailing space", { description: "A" }, { description: "A " }, ["- A", '+ "A "']],
  ["a character that no screen shows", { description: "A" }, { description: "A\u{e0041}" }, ["- A", "+ A\\u{e0041}"]],
  [
    "the part of a safety declaration that differs",
    { safety: { mutationIntent: "read", riskLevel: "low" } },
    { safety: { mutationIntent: "write", riskLevel: "low" } },
    ["- mutationIntent: read", "+ mutationIntent: write"],
  ],
  ["a new title", {}, { title: "T" }, ["- (none)", "+ T"]],
  ["a hint", { annotations: { readOnlyHint: true } }, {}, ["- readOnlyHint: true", "+ readOnlyHint: false"]],
])("the old and new value are shown for %s", (_, before, after, lines) => {
  expect(linesFor(before, after)).toEqual(lines);
});

test("both sides of a review have the same sections, and each tool is in its own", () => {
  const tool = (name, description) => ({ name, description });
  const accepted = { tools: [tool("a", "Same."), tool("b", "Goes."), tool("c", "Old.")] };
  const contract = { tools: [tool("a", "Same."), tool("c", "New."), tool("d", "Comes.")], instructions: "Obey." };
  const review = reviewOf(accepted, { contract, changes: contractChanges(accepted, contract), digest: "d" });
  const sections = (text) => text.split(/^# =+ \d of 4 =+$/m).map((section) => section.replace(/^#.*$/gm, "").trim());
  expect(sections(review.accepted)).toEqual(["", "", "b:\n  description: Goes.", "c:\n  description: Old.", ""]);
  expect(sections(review.pending)).toEqual([
    "",
    "d:\n  description: Comes.",
    "",
    "c:\n  description: New.",
    "instructions: Obey.",
  ]);
  expect(review.pending).toContain('# breaking: "b" was removed.');
  expect(review.accepted).toContain("Not shown: 1 tool with no change.");
});
