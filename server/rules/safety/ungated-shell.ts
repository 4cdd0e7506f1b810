import { quote } from "../../base/wording";
import { gateShell } from "../../edits/fixes/policies";
import { accessOf } from "../../model/access/access";
import { grantsFile } from "../support/examples";
import { gatingAdvice } from "../support/notes";
import type { Rule } from "../support/rule";
import { runtimeToolFor, SHELL_TOOL } from "../../platform/ravel";

export const ungatedShell: Rule = {
  code: "ungated-shell",
  severity: "warning",
  summary: "An agent runs Bash `auto`.",
  explanation:
    "A shell can do whatever any other tool can, so the agent's other policies no longer limit it. A grant in another letter case, such as `bash`, gives the agent the shell and leaves its policy to `defaultPolicy`. If that grant says `ask`, `ineffective-grant` reports it instead.",
  example: {
    bad: { "tools.json": grantsFile(["Bash", "auto"]) },
    good: { "tools.json": grantsFile(["Bash", "deny"]) },
  },
  *agent(agent) {
    const { tools, grants } = accessOf(agent);
    const shell = tools.find(({ call, policy }) => call === SHELL_TOOL && policy === "auto");
    if (!shell) return;
    const offering = grants.filter(({ grant }) => runtimeToolFor(grant.name.value)?.name === SHELL_TOOL);
    const grant = shell.grant ?? offering[0]?.grant;
    const isGateLost = !shell.grant && offering.some(({ outcome }) => outcome.kind === "misspelt");
    if (!grant?.isValid || isGateLost) return;
    const cause = shell.grant
      ? ""
      : ` The grant ${quote(grant.name.value)} gives it the shell, but only a grant spelt "${SHELL_TOOL}" sets the policy, so "defaultPolicy" applies. Correct the spelling.`;
    yield {
      at: grant.name.at,
      message: `This agent runs any shell command without approval, so it can do whatever its other policies forbid.${cause} ${gatingAdvice(agent, SHELL_TOOL, "the grant")}`,
      fixes: () => gateShell(agent, grant),
    };
  },
};
