import { readdirSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { RULES } from "../../server/rules";
import { findingsIn } from "../support/engine";
import { team } from "../support/files";

describe.each(RULES)("the example of $code", ({ code, severity, example }) => {
  test("is reported", () => {
    expect(findingsIn(team(example.bad))).toContainEqual(expect.objectContaining({ code, severity }));
  });

  test("has no fault once corrected", () => {
    const findings = findingsIn(team({ ...example.bad, ...example.good }));
    const left = findings.filter((finding) => finding.code === code || finding.severity !== "info");
    expect(left.map(({ message }) => message)).toEqual([]);
  });
});

test("each rule has a file of its name", () => {
  const files = readdirSync("server/rules", { recursive: true })
    .filter((name) => /^(?!support)\w+[\\/]/.test(name))
    .map((name) => path.basename(name));
  expect(files.sort()).toEqual(RULES.map(({ code }) => `${code}.ts`).sort());
});
