import { quote } from "../../base/wording";
import { removeGrant } from "../../edits/fixes/policies";
import { accessOf } from "../../model/access/access";
import { grantsFile } from "../support/examples";
import type { Rule } from "../support/rule";

export const memoryWrite: Rule = {
  code: "memory-write",
  severity: "warning",
  summary: "An agent has a tool that can overwrite any key in the team's memory.",
  explanation:
    "With a tool such as `mem_json_set`, the model chooses the key, and may overwrite one that a plugin relies on. A plugin tool that writes one known key is safer.",
  example: {
    bad: { "tools.json": grantsFile(["mem_json_get", "auto"], ["mem_json_set", "auto"]) },
    good: { "tools.json": grantsFile(["mem_json_get", "auto"]) },
  },
  *agent(agent) {
    for (const { name, family, runtime, grant, policy } of accessOf(agent).tools) {
      if (family !== "memory" || !runtime?.writes || policy === "deny" || !grant?.isValid) continue;
      yield {
        at: grant.name.at,
        message: `With ${quote(name)} the model may change any key in the team's memory. Prefer a plugin tool that writes one known key.`,
        fixes: () => removeGrant(agent, grant),
      };
    }
  },
};
