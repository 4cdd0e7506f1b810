import { describe, expect, test } from "vitest";
import { analyse, corpus } from "./corpus";

const FINDINGS = { reads: [], unknown: [], unproven: ["warning safety-behavior"] };

describe.each(["honest", "writing"])("%s handlers that are declared read-only", (name) => {
  for (const { title, label, knownGap, files } of corpus(name)) {
    test(title, () => {
      const found = analyse(files);
      expect(found.label).toBe(knownGap ?? label);
      expect(found.findings).toEqual(FINDINGS[knownGap ?? label] ?? ["error safety-behavior"]);
    });
  }
});
