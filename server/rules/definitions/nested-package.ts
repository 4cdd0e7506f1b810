import { quote } from "../../base/wording";
import { removeDependency } from "../../edits/fixes/values";
import { dependencyGraph, liveEdges } from "../../model/definitions/dependencies";
import { jsonFile, skillFile } from "../support/examples";
import type { Rule } from "../support/rule";

export const nestedPackage: Rule = {
  code: "nested-package",
  severity: "error",
  summary: "Something depends on a package.",
  explanation:
    "RevoEngine lets a skill or package depend on skills, component tools and MCP servers, and never on a package. Depend on what the package holds.",
  example: {
    bad: {
      "desk.plugin.json": jsonFile({
        id: "desk",
        name: "Desk",
        kind: "package",
        package: { externalId: "example.desk", content: "…" },
      }),
      "triage.plugin.json": skillFile("triage", ["desk"]),
    },
    good: { "triage.plugin.json": skillFile("triage") },
  },
  *project(project) {
    for (const { from, id, to } of dependencyGraph(project).nodes.flatMap(liveEdges)) {
      if (to?.kind !== "package") continue;
      yield {
        at: id.at,
        message: `${quote(id.value)} is a package, and nothing may depend on a package. Depend on what it holds.`,
        related: [{ at: to.id.at, message: "The package." }],
        fixes: () => removeDependency(project, { from, id }),
      };
    }
  },
};
