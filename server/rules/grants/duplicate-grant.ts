import { quote } from "../../base/wording";
import { resolveDuplicate } from "../../edits/fixes/policies";
import { accessOf } from "../../model/access/access";
import { runtimeToolFor } from "../../platform/ravel";
import { grantsFile } from "../support/examples";
import { OUTCOMES } from "../support/notes";
import type { Rule } from "../support/rule";

export const duplicateGrant: Rule = {
  code: "duplicate-grant",
  severity: "warning",
  summary: "A tool is granted twice, and Ravel ignores the second grant.",
  explanation:
    "The first grant of a name sets its policy, even if a later one is stricter. Granting an office tool, such as `send_email`, twice is an error, because it crashes the agent.",
  example: {
    bad: { "tools.json": grantsFile(["Write", "auto"], ["Write", "deny"]) },
    good: { "tools.json": grantsFile(["Write", "deny"]) },
  },
  *agent(agent) {
    for (const { grant, outcome } of accessOf(agent).grants) {
      if (outcome.kind !== "duplicate") continue;
      const { first } = outcome;
      const name = quote(grant.name.value);
      const place = {
        at: grant.node.at,
        related: [{ at: first.name.at, message: "The first grant, which applies." }],
        fixes: () => resolveDuplicate(agent, grant, first),
      };
      const isOfferedTwice = grant.policy !== "deny" && first.policy !== "deny";
      if (isOfferedTwice && runtimeToolFor(grant.name.value)?.family === "office") {
        yield {
          ...place,
          severity: "error",
          message: `Granting the office tool ${name} twice crashes this agent. Remove one grant.`,
        };
      } else {
        const result = first.policy && first.policy !== grant.policy ? `, so it ${OUTCOMES[first.policy]}` : "";
        yield { ...place, message: `Ravel uses only the first grant of ${name}${result}. Remove one of the two.` };
      }
    }
  },
};
