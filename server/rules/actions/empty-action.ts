import { quote } from "../../base/wording";
import { runHandlerInAction } from "../../edits/fixes/actions";
import { changePolicy } from "../../edits/fixes/policies";
import { areUsesKnown, askedTools, usesOf } from "../../model/access/uses";
import { actionsOf, toolsOf } from "../../model/team/catalog";
import { isStub } from "../../model/team/handlers";
import type { Plugin } from "../../model/team/team";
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
  summary: "An action can only fail, or changes nothing although its tool is declared to write.",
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
  *handler(action, plugin) {
    const { role, name, at } = action;
    if (role !== "action" || !isStub(action)) return;
    if (askedTools(plugin.team, name).length === 0 || isWorkInHandler(plugin, name)) return;
    yield {
      at: actionsOf(plugin).byName.get(name)?.name.at ?? at,
      message: `The action ${quote(name)} can only fail, so approving a call does nothing. Do the work here and return { ok: true }, or set the tool to "deny" until then.`,
      fixes: () => runHandlerInAction(plugin, name),
    };
  },
  *tool({ plugin, name, safety, code }) {
    const intent = safety.mutationIntent;
    const action = code.find(({ role }) => role === "action");
    if (!intent || intent.value === "read" || !action?.facts || mayChangeSomething(action.facts)) return;
    const uses = usesOf(plugin).get(name) ?? [];
    const gated = uses.filter(({ policy }) => policy === "ask");
    const isDenied = uses.length > 0 && gated.length === 0;
    if (isDenied || isWorkInHandler(plugin, name) || (gated.length > 0 && isStub(action.facts))) return;
    const deed = action.facts.reads.length > 0 ? "only reads" : "does nothing";
    yield {
      at: action.at,
      message: `${quote(name)} is declared "${intent.value}", but its action ${deed}, so approving a call changes nothing. Do the work in the action, or set the tool to "deny" until then.`,
      related: [{ at: intent.at, message: "It is declared here." }],
      fixes: () => [...runHandlerInAction(plugin, name), ...changePolicy(gated, "deny")],
    };
  },
};

/** Then `gated-handler-effect` speaks. */
function isWorkInHandler(plugin: Plugin, name: string): boolean {
  const policies = new Set(
    usesOf(plugin)
      .get(name)
      ?.map(({ policy }) => policy),
  );
  const effects = toolsOf(plugin).byName.get(name)?.handler?.effects ?? [];
  return effects.length > 0 && policies.has("ask") && !policies.has("auto") && areUsesKnown(plugin);
}

function mayChangeSomething({ effects, unread, changesModuleState }: HandlerFacts): boolean {
  return effects.length > 0 || unread.length > 0 || changesModuleState;
}
