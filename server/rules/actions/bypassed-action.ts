import { locationKey } from "../../base/location";
import { quote } from "../../base/wording";
import { changePolicy } from "../../edits/fixes/policies";
import { accessOf } from "../../model/access/access";
import { backingOf } from "../../model/team/actions";
import { isIdle } from "../../model/team/handlers";
import type { HandlerFacts } from "../../readers/facts/code";
import { actionSource, grantsFile, pluginSource, toolSource } from "../support/examples";
import type { Rule } from "../support/rule";

export const bypassedAction: Rule = {
  code: "bypassed-action",
  severity: "warning",
  needsCode: true,
  summary: "A tool's work is in its action, which never runs because the tool is set to `auto`.",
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
        message: `${quote(tool.name)} does no work for this agent: "auto" runs only its handler, which just returns a value, and never its action. Set it to "ask", or move the work to the handler.`,
        related: [
          { at: handler.at, message: "The handler, which runs." },
          { at: action.name.at, message: "The action, which does not run." },
        ],
        fixes: () => changePolicy([tool], "ask"),
      };
    }
  },
};

function sharesCode(handler: HandlerFacts, action: HandlerFacts): boolean {
  return handler.functions.some((code) => action.functions.some((other) => locationKey(other) === locationKey(code)));
}
