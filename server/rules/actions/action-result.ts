import { quote } from "../../base/wording";
import { returnOutcome } from "../../edits/fixes/results";
import { DIALECT_NOTE, websiteForm } from "../support/dialect";
import { actionSource, pluginSource, toolSource } from "../support/examples";
import type { Rule } from "../support/rule";

export const actionResult: Rule = {
  code: "action-result",
  severity: "error",
  summary: "An action does not return `{ ok }`.",
  explanation: `Ravel 0.7 runs the action and then records the proposal as failed, which invites a person to do the work twice. ${DIALECT_NOTE}`,
  example: {
    bad: {
      "plugin.ts": pluginSource({
        tools: [toolSource("refund")],
        actions: [actionSource("refund", 'async () => ({ status: "done" })')],
      }),
    },
    good: { "plugin.ts": pluginSource({ tools: [toolSource("refund")], actions: [actionSource("refund")] }) },
  },
  *handler(handler, plugin) {
    if (handler.role !== "action") return;
    for (const { value, at } of handler.badResults) {
      const fault =
        value === "nothing"
          ? "returns nothing here, so Ravel 0.7 does the work and then throws"
          : 'returns no "ok" here, so Ravel 0.7 does the work and then counts it as failed';
      yield websiteForm(plugin.team, {
        at,
        message: `The action ${quote(handler.name)} ${fault}. Return { ok: true } or { ok: false, error }.`,
        fixes: () => returnOutcome(plugin, handler, { value, at }),
      });
    }
  },
};
