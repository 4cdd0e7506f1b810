import { quote } from "../../base/wording";
import { changePolicy } from "../../edits/fixes/policies";
import { accessOf } from "../../model/access/access";
import { objectionTo } from "../../model/access/objections";
import { hintOf } from "../../model/access/safety";
import { bareName } from "../../platform/ravel";
import type { Rule } from "../support/rule";
import { EXAMPLE_SERVER, exampleServerWith, lockWith } from "../support/synced";

export const builtinNamesake: Rule = {
  code: "builtin-namesake",
  severity: "warning",
  summary: "A server's tool is named Read, Glob or Grep, so it runs without approval whatever the default policy is.",
  explanation:
    "Ravel lets any call of one of these names run unless a grant matches it, and does not check that it is the built-in tool. Give the server's tool a grant under its full name. This is `info` when the default policy is `ask` and the server marks the tool read-only.",
  example: {
    bad: { ...EXAMPLE_SERVER, ...lockWith({ tools: [{ name: "Read" }] }) },
    good: exampleServerWith({ tools: [{ name: "mcp__crm__Read", policy: "deny" }] }),
  },
  *agent(agent) {
    const { tools, defaultRuling } = accessOf(agent);
    if (defaultRuling.policy === "auto" || !agent.config?.isComplete) return;
    for (const tool of tools) {
      // `safety-policy` reports one that is known to do harm.
      if (!tool.server || tool.reason !== "builtin-name" || objectionTo(tool)) continue;
      yield {
        at: tool.server.provider.config.node.keyAt,
        severity: defaultRuling.policy === "ask" && hintOf(tool.contract) === "read-only" ? "info" : "warning",
        message: `This server's tool ${quote(tool.name)} runs without approval, because Ravel takes it for its own ${bareName(tool.call)} and skips the default policy. Add a grant for ${quote(tool.call)} with "deny", or with "auto" if that is what you want.`,
        fixes: () => [...changePolicy([tool], "deny"), ...changePolicy([tool], "auto")],
      };
    }
  },
};
