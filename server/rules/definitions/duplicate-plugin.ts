import { duplicateIds } from "../../model/definitions/dependency-refusals";
import { skillFile } from "../support/examples";
import type { Rule } from "../support/rule";

export const duplicatePlugin: Rule = {
  code: "duplicate-plugin",
  severity: "error",
  summary: "Two plugins that are not deleted share an id.",
  explanation:
    "A definition's `id` must be unique in its project, and the `name` of a `plugin.ts` in its team, or a dependency cannot tell them apart. A disabled definition keeps its id; a deleted one frees it.",
  example: {
    bad: { "tone.plugin.json": skillFile("tone"), "formal.plugin.json": skillFile("tone") },
    good: { "formal.plugin.json": skillFile("formal") },
  },
  project: duplicateIds,
};
