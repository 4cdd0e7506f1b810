import { relative } from "../../base/paths";
import { quote } from "../../base/wording";
import { lastLoadOf } from "../../model/ravel-state/loads";
import { pluginSource } from "../support/examples";
import { EARLIER, LATER, logWith } from "../support/ravel-state";
import type { Rule } from "../support/rule";

export const restartNeeded: Rule = {
  code: "restart-needed",
  severity: "info",
  summary: "The plugin's code has changed since Ravel last loaded it.",
  explanation:
    "Ravel loads a plugin once, so the old code keeps running until `ravel serve` is restarted. The rule compares the time in `.ravel/audit.jsonl` with the times of the plugin's files. Those files cannot say whether Ravel still runs.",
  example: { bad: { "plugin.ts": pluginSource({}), ...logWith(EARLIER) }, good: logWith(LATER) },
  *plugin(plugin) {
    const { changedModule, error } = lastLoadOf(plugin) ?? {};
    if (changedModule === undefined) return;
    const [deed, state] = error === undefined ? ["loaded", "has the old code"] : ["failed to load", "lacks its tools"];
    yield {
      at: plugin.facts.anchor,
      message: `${quote(relative(plugin.team.folder, changedModule))} has changed since Ravel ${deed} this plugin. If \`ravel serve\` is running, it still ${state}. Restart it.`,
    };
  },
};
