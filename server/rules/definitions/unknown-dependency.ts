import { changeText, removeDependency } from "../../edits/fixes/values";
import { dependencyGraph } from "../../model/definitions/dependencies";
import { unknownDependencies } from "../../model/definitions/dependency-refusals";
import { skillFile } from "../support/examples";
import type { Rule } from "../support/rule";

export const unknownDependency: Rule = {
  code: "unknown-dependency",
  severity: "error",
  summary: "A plugin depends on an id that no plugin has.",
  explanation:
    "Agents cannot use a plugin whose dependency is missing. A dependency is the `id` of a definition in the project, the `name` of a `plugin.ts` in the same team, or the UUID of a plugin in the remote registry.",
  example: {
    bad: { "triage.plugin.json": skillFile("triage", ["tones"]), "tone.plugin.json": skillFile("tone") },
    good: { "triage.plugin.json": skillFile("triage", ["tone"]) },
  },
  project(project) {
    // A half-typed file may hold the plugin, and has a finding of its own.
    if (!dependencyGraph(project).isComplete) return [];
    return unknownDependencies(project).map((refusal) => ({
      ...refusal,
      fixes: () => [
        ...changeText(project.sources, refusal.at, refusal.suggestion),
        ...removeDependency(project, refusal),
      ],
    }));
  },
};
