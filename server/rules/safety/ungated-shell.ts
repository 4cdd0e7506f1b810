import { quote } from "../../base/wording";
import { gateShell } from "../../edits/fixes/policies";
import { accessOf } from "../../model/access/access";
import { grantsFile } from "../support/examples";
import type { Rule } from "../support/rule";

export const ungatedShell: Rule = {
  code: "ungated-shell",
  severity: "warning",
  summary: "An agent runs Bash `auto`.",
  explanation:
    "A shell can do whatever any gated tool can, so the agent's other gates no longer hold. A grant in another letter case, such as `bash`, offers the tool and leaves its policy to `defaultPolicy`. If that grant asks for a gate, `ineffective-grant` reports it instead.",
  example: {
    bad: { "tools.json": grantsFile(["Bash", "auto"]) },
    good: { "tools.json": grantsFile(["Bash", "deny"]) },
  },
  *agent(agent) {
    const { tools, grants } = accessOf(agent);
    const shell = tools.find(({ call, policy }) => call === "Bash" && policy === "auto");
    if (!shell) return;
    const offering = grants.filter(({ grant }) => grant.name.value.toLowerCase() === "bash");
    const grant = shell.grant ?? offering[0]?.grant;
    const isGateLost = !shell.grant && offering.some(({ outcome }) => outcome.kind === "misspelt");
    if (!grant?.isValid || isGateLost) return;
    const advice = shell.grant
      ? 'Grant it "ask" or "deny".'
      : `The grant ${quote(grant.name.value)} offers it, and "defaultPolicy" sets its policy. Grant "Bash" as "ask" or "deny".`;
    yield {
      at: grant.name.at,
      message: `This agent runs any shell command without approval, which gets around every other gate. ${advice}`,
      fixes: () => gateShell(agent, grant),
    };
  },
};
