import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { parsePlainYaml } from "../../server/readers/plain-yaml";

test("whatever the quick reader accepts, the full parser reads alike", () => {
  const line = fc
    .tuple(
      fc.constantFrom("", "", "", "", "  ", "  ", " ", "\t"),
      fc.constantFrom("name", "role", "budget", "usd", "a_1", "True", "constructor", "toString"),
      fc.constantFrom(": ", ": ", ": ", ":  ", ":"),
      fc.constantFrom(
        "",
        "Desk lead",
        "it's a.b/c (d)",
        "12",
        "007",
        "1.5",
        "No",
        "NULL",
        "null x",
        "a: b",
        "a #b",
        "a - b",
        "e1",
        "x ",
        "[a]",
      ),
      fc.constantFrom("", "", "\r"),
    )
    .map((parts) => parts.join(""));
  let accepted = 0;
  fc.assert(
    fc.property(fc.array(line, { minLength: 1, maxLength: 4 }), (lines) => {
      const yaml = lines.join("\n");
      const plain = parsePlainYaml(yaml);
      if (!plain) return;
      accepted++;
      expect(JSON.stringify(plain)).toBe(JSON.stringify(parse(yaml)));
    }),
    { seed: 1, numRuns: 20_000 },
  );
  expect(accepted).toBeGreaterThan(500);
});
