import { quote } from "../../base/wording";
import { removeDependency } from "../../edits/fixes/values";
import { dependencyGraph, liveEdges } from "../../model/definitions/dependencies";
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
  *project(project) {
    for (const { from, id, to } of dependencyGraph(project).nodes.flatMap(liveEdges)) {
      if (from.state !== "active" || !to || to.state === "active") continue;
      yield {
        at: id.at,
        message: `${quote(id.value)} is ${to.state}, so ${quote(from.id.value)} is unavailable. ${to.state === "deleted" ? "Restore" : "Enable"} it, or remove the dependency.`,
        related: [{ at: to.id.at, message: `This plugin is ${to.state}.` }],
        fixes: () => removeDependency(project, { from, id }),
      };
    }
  },
};
