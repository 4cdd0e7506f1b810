import { describe, expect, test } from "vitest";
import { RULES } from "../../server/rules";
import { expectAllSound, expectUnattendedSound } from "../edits/harness";
import { findingsIn } from "../support/engine";
import { team } from "../support/files";
import { CASES, casesOf } from "./cases";

test("each rule has a case that it reports and a valid near miss, in test/rules/cases", () => {
  const covered = Object.keys(CASES).filter((code) => casesOf(code, "reported")[0] && casesOf(code, "valid")[0]);
  expect(covered.sort()).toEqual(RULES.map(({ code }) => code).sort());
});

describe.each(Object.keys(CASES))("%s", (code) => {
  test.each(casesOf(code, "reported"))("reports %s, and each fix clears its finding", (_, files) => {
    expect(findingsIn(team(files)).map((finding) => finding.code)).toContain(code);
    expectAllSound(team(files));
    expectUnattendedSound(team(files));
  });

  // A file that does not load would pass any rule.
  const unwanted = [code, "syntax", "invalid-config", "invalid-plugin"];
  test.each(casesOf(code, "valid"))("leaves alone %s", (_, files) => {
    const found = findingsIn(team(files)).filter((finding) => unwanted.includes(finding.code));
    expect(found.map(({ message }) => message)).toEqual([]);
  });
});
