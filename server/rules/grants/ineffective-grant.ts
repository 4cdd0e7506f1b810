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
  summary: "The tool is reachable, the grant never matches it, and another policy results.",
  explanation:
    "The first grant whose name equals a call's full or bare name, letter for letter, sets its policy. So `bash` offers Bash and loses its gate, `admin.list` never matches `admin_list`, and `*` matches nothing. A gate on Read, Glob, Grep or TodoWrite is a warning: the Agent SDK allows those itself.",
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
      return {
        at,
        message: `This grant never matches, so ${result(tool)}. Ravel compares whole names, letter for letter. ${advice}.`,
        related: policyNotes([tool]),
        fixes: () => spellGrant(grant, tool),
      };
    }
    case "unmatchable": {
      const fallback = OUTCOMES[accessOf(agent).defaultRuling.policy ?? "ask"];
      const advice =
        'Ravel knows no patterns, and a call arrives as mcp__server__tool, with "_" for any character but letters, digits and "-".';
      return {
        at,
        message: `No call can have this name, so a tool of ${namesOf(outcome.servers)} still ${fallback}. ${advice}`,
      };
    }
    case "self-allowed": {
      const advice = policy === "deny" ? 'Set "builtins" to "none" to withhold it.' : 'Grant "auto", or withhold it.';
      const extent = DEFAULT_BUILTINS.includes(outcome.tool.name)
        ? " inside the working directory, so this grant stops nothing there"
        : ", so this grant stops nothing";
      const message = `The Agent SDK allows ${quote(outcome.tool.name)} itself${extent}. ${advice}`;
      return { at, severity: "warning", message, fixes: () => resolveSelfAllowed(outcome.tool) };
    }
    default:
      return undefined;
  }
}
