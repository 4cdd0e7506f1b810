import { removeDependency } from "../../edits/fixes/values";
import { inactiveDependencies } from "../../model/definitions/dependency-refusals";
import { skillFile } from "../support/examples";
import type { Rule } from "../support/rule";

export const inactiveDependency: Rule = {
  code: "inactive-dependency",
  severity: "warning",
  summary: "A dependency is disabled or deleted.",
  explanation:
    "The workflow that depends on it is then unavailable. It is not reported while the dependent is inactive too.",
  example: {
    bad: {
      "triage.plugin.json": skillFile("triage", ["tone"]),
      "tone.plugin.json": skillFile("tone", [], { active: false }),
    },
    good: { "tone.plugin.json": skillFile("tone") },
  },
  project: (project) =>
    inactiveDependencies(project).map((refusal) => ({ ...refusal, fixes: () => removeDependency(project, refusal) })),
};
