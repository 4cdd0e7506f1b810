import { actionsToArray } from "../../edits/fixes/actions";
import { DIALECT_NOTE, websiteForm } from "../support/dialect";
import { actionSource, pluginSource, toolSource } from "../support/examples";
import type { Rule } from "../support/rule";

export const actionsNotArray: Rule = {
  code: "actions-not-array",
  severity: "error",
  summary: "A plugin's `actions` is an object, and Ravel needs an array.",
  explanation: `Ravel 0.7 skips the whole plugin, tools included. ${DIALECT_NOTE}`,
  example: {
    bad: {
      "plugin.ts": pluginSource({
        tools: [toolSource("refund")],
        more: "actions: { refund: async () => ({ ok: true }) }",
      }),
    },
    good: { "plugin.ts": pluginSource({ tools: [toolSource("refund")], actions: [actionSource("refund")] }) },
  },
  *plugin(plugin) {
    const at = plugin.facts.actionsMap;
    const message =
      'Ravel 0.7 skips this whole plugin, because "actions" is not an array. Write actions: [{ name, handler }].';
    if (at) yield websiteForm(plugin.team, { at, message, fixes: () => actionsToArray(plugin) });
  },
};
