import { removeDependency } from "../../edits/fixes/values";
import { inactiveDependencies } from "../../model/definitions/dependency-refusals";
import { skillFile } from "../support/examples";
import type { Rule } from "../support/rule";

export const inactiveDependency: Rule = {
  code: "inactive-dependency",
  severity: "warning",
  summary: "A dependency is disabled or deleted.",
  explanation:
    "Agents cannot use a plugin while one that it depends on is disabled or deleted. It is not reported when both are.",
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
