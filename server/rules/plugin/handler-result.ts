import { quote } from "../../base/wording";
import { preferred } from "../../edits/change";
import { returnResult } from "../../edits/fixes/results";
import { functionText } from "../../edits/text/code";
import { usesOf } from "../../model/access/uses";
import { isStub } from "../../model/team/handlers";
import { grantsFile, handlerOf, pluginSource, toolSource } from "../support/examples";
import { policyNotes } from "../support/notes";
import type { Rule } from "../support/rule";

const note = 'await ctx.memory.set(ctx.teamScope, "note", "seen");';

/** A handler may also refuse every call on purpose. */
const UNWRITTEN = /not (?:yet )?(?:written|implemented)/i;

export const handlerResult: Rule = {
  code: "handler-result",
  severity: "error",
  summary: "A tool's handler returns nothing, and an agent runs it `auto`.",
  explanation:
    'The model then gets an error after the work is done, which invites it to do the work again. Return any JSON value. A handler that only throws "not written" or "not implemented" is a warning.',
  example: {
    bad: {
      "plugin.ts": pluginSource({ tools: [toolSource("note", handlerOf(note))] }),
      "tools.json": grantsFile(["note", "auto"]),
    },
    good: { "plugin.ts": pluginSource({ tools: [toolSource("note", handlerOf(note, "return { saved: true };"))] }) },
  },
  *handler(handler, plugin) {
    if (handler.role !== "tool") return;
    const { name, badResults } = handler;
    const isUnwritten = isStub(handler) && UNWRITTEN.test(functionText(plugin, handler.at));
    if (badResults.length === 0 && !isUnwritten) return;
    const uses = (usesOf(plugin).get(name) ?? []).filter(({ policy }) => policy === "auto");
    if (uses.length === 0) return;
    const related = policyNotes(uses);
    if (isUnwritten)
      yield {
        at: handler.at,
        severity: "warning",
        message: `The handler of ${quote(name)} is not written yet, so every call fails. Do the work here, or set the tool to "deny" until then.`,
        related,
      };
    for (const { value, at } of badResults) {
      const message = `The handler of ${quote(name)} returns nothing here, so the model gets an error after the work is done and may retry. Return a value.`;
      yield { at, message, related, fixes: () => preferred(returnResult(plugin, handler, { value, at })) };
    }
  },
};
