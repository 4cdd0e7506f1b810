import { quote } from "../../base/wording";
import { changePolicy } from "../../edits/fixes/policies";
import { usesOf } from "../../model/access/uses";
import type { HandlerFacts } from "../../readers/facts/code";
import { actionSource, grantsFile, handlerOf, pluginSource, toolSource } from "../support/examples";
import type { Rule } from "../support/rule";

const publishing = (action?: string): string =>
  pluginSource({
    tools: [toolSource("publish", undefined, '{ mutationIntent: "write" }')],
    actions: [actionSource("publish", action)],
  });

export const emptyAction: Rule = {
  code: "empty-action",
  severity: "warning",
  summary: "A tool is declared to write, and its action changes nothing.",
  explanation:
    "Approval runs the action and never the handler, so a person approves and the work is not done. It is reported only when all of the action's code was read. When the work sits in the handler, `gated-handler-effect` reports it instead.",
  example: {
    bad: { "plugin.ts": publishing(), "tools.json": grantsFile(["publish", "ask"]) },
    good: {
      "plugin.ts": publishing(
        handlerOf('await ctx.memory.set(ctx.teamScope, "post", "live");', "return { ok: true };"),
      ),
    },
  },
  *tool({ plugin, name, safety, code, effects }) {
    const intent = safety.mutationIntent;
    const action = code.find(({ role }) => role === "action");
    if (!intent || intent.value === "read" || !action?.facts || mayChangeSomething(action.facts)) return;
    const uses = usesOf(plugin).get(name) ?? [];
    const gated = uses.filter(({ policy }) => policy === "ask");
    const isDenied = uses.length > 0 && gated.length === 0;
    const isWorkInHandler = effects.length > 0 && gated.length > 0 && !uses.some(({ policy }) => policy === "auto");
    if (isDenied || isWorkInHandler) return;
    const deed = action.facts.reads.length > 0 ? "only reads" : "does nothing";
    yield {
      at: action.at,
      message: `${quote(name)} is declared "${intent.value}", but its action ${deed}, so approving a call changes nothing. Do the work in the action, or set the tool to "deny" until then.`,
      related: [{ at: intent.at, message: "It is declared here." }],
      fixes: () => changePolicy(gated, "deny"),
    };
  },
};

function mayChangeSomething({ effects, unread, changesModuleState }: HandlerFacts): boolean {
  return effects.length > 0 || unread.length > 0 || changesModuleState;
}
