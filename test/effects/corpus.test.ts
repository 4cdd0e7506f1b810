import { describe, expect, test } from "vitest";
import { analyse, corpus } from "./corpus";

const FINDINGS = { reads: [], unknown: [], unproven: ["warning safety-behavior"] };

describe.each(["honest", "writing", "honest2", "writing2"])("%s handlers that are declared read-only", (name) => {
  for (const { title, label, files } of corpus(name)) {
    test(title, () => {
      const found = analyse(files);
      expect(found.label).toBe(label);
      expect(found.findings).toEqual(FINDINGS[label] ?? ["error safety-behavior"]);
    });
  }
});
