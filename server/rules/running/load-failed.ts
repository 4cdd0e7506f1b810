import { lastLoadOf } from "../../model/ravel-state/loads";
import { pluginSource } from "../support/examples";
import { LATER, logWith } from "../support/ravel-state";
import type { Rule } from "../support/rule";

export const loadFailed: Rule = {
  code: "load-failed",
  severity: "warning",
  summary: "Ravel's last attempt to load this plugin failed, and the code has not changed since.",
  explanation:
    "Ravel then runs the team without the plugin, and says so only in `.ravel/audit.jsonl`. Its console and its health route look fine. A proposal that is approved meanwhile fails for good.",
  example: {
    bad: { "plugin.ts": pluginSource({}), ...logWith(LATER, "Cannot find package 'stripe'") },
    good: logWith(LATER),
  },
  *plugin(plugin) {
    const { changedModule, error } = lastLoadOf(plugin) ?? {};
    if (error !== undefined && changedModule === undefined)
      yield {
        at: plugin.facts.anchor,
        message: `Ravel could not load this plugin, so no agent has its tools. Mend the cause, then restart Ravel. It said: ${error}`,
      };
  },
};
