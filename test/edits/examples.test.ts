import { describe, expect, test } from "vitest";
import { RULES } from "../../server/rules";
import { team } from "../support/files";
import { expectAllSound, expectUnattendedSound, HABITS, offersIn } from "./harness";

/** These need a decision that only the author can make, or a sync. */
const WITHOUT_FIX = `secret-in-result restart-needed load-failed failed-proposal stale-proposal
  action-conflict contract-drift deep-dependency duplicate-plugin duplicate-tool
  invalid-tool-name invisible-tool missing-limits never-synced not-checked path-alias private-url process-env refused-tool relative-server-path
  reserved-server-name sync-failed unexpanded-variable unhandled-tool unreadable-file unused-trigger`.split(/\s+/);

describe.each(RULES.filter(({ code }) => !WITHOUT_FIX.includes(code)))("the example of $code", ({ code, example }) => {
  const files = team(example.bad);

  test("has a fix", () => {
    expect(offersIn(files).flatMap((finding) => (finding.code === code ? finding.offers : []))).not.toEqual([]);
  });

  test("is safe to fix unattended", () => {
    expectUnattendedSound(files);
  });

  test.each(Object.entries(HABITS))("has only sound fixes, which keep %s", (_, habit) => {
    const written = habit(files);
    for (const fixed of expectAllSound(written)) {
      for (const name of Object.keys(written))
        expect(fixed[name]).toBe(habit({ [name]: fixed[name]?.replaceAll("\r\n", "\n") })[name]);
    }
  });
});
