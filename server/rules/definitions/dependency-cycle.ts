import { removeDependency } from "../../edits/fixes/values";
import { cycles } from "../../model/definitions/dependency-refusals";
import { skillFile } from "../support/examples";
import type { Rule } from "../support/rule";

export const dependencyCycle: Rule = {
  code: "dependency-cycle",
  severity: "error",
  summary: "Plugins depend on each other in a circle.",
  explanation:
    "RevoEngine needs a plugin's dependencies to exist before the plugin, so none of these can be created. Each dependency in the cycle is marked. Remove one, or move what the plugins share into a skill of its own.",
  example: {
    bad: { "triage.plugin.json": skillFile("triage", ["reply"]), "reply.plugin.json": skillFile("reply", ["triage"]) },
    good: { "reply.plugin.json": skillFile("reply") },
  },
  project: (project) =>
    cycles(project).map((refusal) => ({ ...refusal, fixes: () => removeDependency(project, refusal) })),
};
