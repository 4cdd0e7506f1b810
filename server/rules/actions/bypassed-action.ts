import { locationKey } from "../../base/location";
import { quote } from "../../base/wording";
import { changePolicy } from "../../edits/fixes/policies";
import { accessOf } from "../../model/access/access";
import { backingOf } from "../../model/team/actions";
import type { HandlerFacts } from "../../readers/plugin-facts";
import { actionSource, grantsFile, pluginSource, toolSource } from "../support/examples";
import type { Rule } from "../support/rule";

export const bypassedAction: Rule = {
  code: "bypassed-action",
  severity: "warning",
  summary: "A tool is granted `auto`, so its action never runs, and its handler only returns a value.",
  explanation:
    "`auto` runs the handler and never the action. The model is told that the call succeeded, and nothing was done.",
  example: {
    bad: {
      "plugin.ts": pluginSource({ tools: [toolSource("refund")], actions: [actionSource("refund")] }),
      "tools.json": grantsFile(["refund", "auto"]),
    },
    good: { "tools.json": grantsFile(["refund", "ask"]) },
  },
  *agent(agent) {
    for (const tool of accessOf(agent).tools) {
      const handler = tool.facts?.handler;
      if (tool.policy !== "auto" || !tool.grant?.isValid || !handler || !isIdle(handler)) continue;
      const backing = backingOf(tool);
      const action = backing.kind === "plugin" ? backing.action : undefined;
      if (!action?.handler || (isIdle(action.handler) && sharesCode(handler, action.handler))) continue;
      yield {
        at: tool.grant.name.at,
        message: `Under "auto" the action ${quote(tool.name)} never runs, and the handler only returns a value, so the work is not done. Grant "ask", or do the work in the handler.`,
        related: [
          { at: handler.at, message: "This runs." },
          { at: action.name.at, message: "This does not." },
        ],
        fixes: () => changePolicy([tool], "ask"),
      };
    }
  },
};

function isIdle({ effects, reads, unread }: HandlerFacts): boolean {
  return effects.length + reads.length + unread.length === 0;
}

function sharesCode(handler: HandlerFacts, action: HandlerFacts): boolean {
  return handler.functions.some((code) => action.functions.some((other) => locationKey(other) === locationKey(code)));
}
