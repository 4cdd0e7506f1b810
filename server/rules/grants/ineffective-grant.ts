import { isDefined } from "../../base/collections";
import { quote } from "../../base/wording";
import { moveGrantAbove, resolveSelfAllowed, spellGrant } from "../../edits/fixes/policies";
import { accessOf, type ToolAccess } from "../../model/access/access";
import type { GrantOutcome } from "../../model/access/grants";
import type { Agent } from "../../model/team/team";
import { DEFAULT_BUILTINS } from "../../platform/ravel";
import type { Grant } from "../../readers/tools-json";
import { namesOf, OUTCOMES, policyNotes } from "../support/notes";
import type { Report, Rule } from "../support/rule";

export const ineffectiveGrant: Rule = {
  code: "ineffective-grant",
  severity: "error",
  summary: "A grant does not apply to the tool that it is meant for, so the tool gets another policy.",
  explanation:
    "A call has a full name, such as `mcp__crm__find`, and a short one, `find`. The first grant that equals either, letter for letter, sets its policy. So `bash` gives the agent Bash but sets no policy for it, `admin.list` never matches `admin_list`, and `*` matches nothing. `ask` or `deny` on Read, Glob, Grep or TodoWrite is a warning: the Agent SDK, on which Ravel runs, allows those without asking Ravel.",
  example: {
    bad: { "tools.json": '{ "defaultPolicy": "auto", "tools": [{ "name": "bash", "policy": "ask" }] }\n' },
    good: { "tools.json": '{ "defaultPolicy": "auto", "tools": [{ "name": "Bash", "policy": "deny" }] }\n' },
  },
  agent: (agent) =>
    accessOf(agent)
      .grants.map(({ grant, outcome }) => describe(agent, grant, outcome))
      .filter(isDefined),
};

function describe(agent: Agent, grant: Grant, outcome: GrantOutcome): Report | undefined {
  const { name, policy } = grant;
  if (outcome.kind === "effective") return undefined;
  const { at } = name;
  const result = (tool: ToolAccess): string => `${quote(tool.name)} ${OUTCOMES[tool.policy ?? "ask"]}`;
  switch (outcome.kind) {
    case "shadowed":
      return {
        at,
        message: `An earlier grant matches first, so ${result(outcome.tool)}. Move this grant above it.`,
        related: policyNotes([outcome.tool]),
        fixes: () => moveGrantAbove(agent, grant, outcome.tool.grant),
      };
    case "misspelt": {
      const { tool } = outcome;
      const advice = tool.family === "plugin" ? "Rename the tool" : `Write ${quote(tool.call)}`;
      const cause =
        tool.family === "builtin"
          ? "Ravel offers a built-in under any letter case, but finds its policy only by the exact name"
          : "Ravel compares whole names, letter for letter";
      return {
        at,
        message: `This grant never matches, so ${result(tool)}. ${cause}. ${advice}.`,
        related: policyNotes([tool]),
        fixes: () => spellGrant(grant, tool),
      };
    }
    case "unmatchable": {
      const fallback = OUTCOMES[accessOf(agent).defaultRuling.policy ?? "ask"];
      const advice =
        'Ravel has no wildcards: grant each tool by its exact name, with "_" in place of any character other than a letter, a digit or "-".';
      return {
        at,
        message: `This grant can match no tool, so each tool of ${namesOf(outcome.servers)} still ${fallback}. ${advice}`,
      };
    }
    case "self-allowed": {
      const advice =
        policy === "deny"
          ? 'To take the tool away, set "builtins" to "none".'
          : 'Set it to "auto", so that the grant says what happens.';
      const extent = DEFAULT_BUILTINS.includes(outcome.tool.name) ? " inside the agent's working directory" : "";
      const message = `This grant does not stop ${quote(outcome.tool.name)}${extent}, because the Agent SDK allows such calls without asking Ravel. ${advice}`;
      return { at, severity: "warning", message, fixes: () => resolveSelfAllowed(outcome.tool) };
    }
    default:
      return undefined;
  }
}
