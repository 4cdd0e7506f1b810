import { removeDependency } from "../../edits/fixes/values";
import { nestedPackages } from "../../model/definitions/dependency-refusals";
import { jsonFile, skillFile } from "../support/examples";
import type { Rule } from "../support/rule";

export const nestedPackage: Rule = {
  code: "nested-package",
  severity: "error",
  summary: "A plugin depends on a package, which RevoEngine does not allow.",
  explanation:
    "RevoEngine lets a skill or package depend on skills, component tools and MCP servers, and never on a package. Depend on the plugins inside the package instead.",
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
  project: (project) =>
    nestedPackages(project).map((refusal) => ({ ...refusal, fixes: () => removeDependency(project, refusal) })),
};
