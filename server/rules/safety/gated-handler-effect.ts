import { uniqueBy } from "../../base/collections";
import { type Location, locationKey } from "../../base/location";
import { quote } from "../../base/wording";
import { runHandlerInAction } from "../../edits/fixes/actions";
import { actionNamed } from "../../model/team/actions";
import type { Plugin } from "../../model/team/team";
import { areUsesKnown, usesOf } from "../../model/access/uses";
import type { Effect } from "../../readers/facts/code";
import { actionSource, grantsFile, handlerOf, pluginSource, toolSource } from "../support/examples";
import { callPath, policyNotes } from "../support/notes";
import type { Rule } from "../support/rule";

const publishing = handlerOf('await ctx.memory.set(ctx.teamScope, "post", "live");', "return { ok: true };");

export const gatedHandlerEffect: Rule = {
  code: "gated-handler-effect",
  severity: "warning",
  summary: "A tool's work is in its handler, which never runs because the tool is set to `ask`.",
  explanation:
    "`ask` records a proposal without running the handler, and approval runs the action. It is not reported when the action runs the same code.",
  example: {
    bad: {
      "plugin.ts": pluginSource({ tools: [toolSource("publish", publishing)], actions: [actionSource("publish")] }),
      "tools.json": grantsFile(["publish", "ask"]),
    },
    good: {
      "plugin.ts": pluginSource({ tools: [toolSource("publish")], actions: [actionSource("publish", publishing)] }),
    },
  },
  *handler({ role, name, effects }, plugin) {
    if (role !== "tool") return;
    const uses = effects.length > 0 ? (usesOf(plugin).get(name) ?? []).filter(({ policy }) => policy !== "deny") : [];
    if (uses.length === 0 || uses.some(({ policy }) => policy !== "ask") || !areUsesKnown(plugin)) return;
    const onApproval = effectsOnApproval(plugin, name);
    const lost = onApproval && effects.filter((effect) => !onApproval.has(locationKey(effect.at)));
    for (const effect of uniqueBy(lost ?? [], (each) => locationKey(entryOf(each)))) {
      yield {
        at: entryOf(effect),
        message: `This code ${effect.summary}, but it never runs: ${quote(name)} always needs approval, and approval runs the action in place of the handler. Move the code to the action.`,
        related: [...(effect.path.length > 0 ? callPath(effect, "The handler") : []), ...policyNotes(uses)],
        fixes: () => runHandlerInAction(plugin, name),
      };
    }
  },
};

/** The places of the effects that approval has. Undefined when the action cannot be seen. */
function effectsOnApproval({ team }: Plugin, name: string): ReadonlySet<string> | undefined {
  const backing = actionNamed(team, name);
  if (backing.kind === "unknown") return undefined;
  const effects = backing.kind === "plugin" ? backing.action?.handler?.effects : [];
  return effects && new Set(effects.map(({ at }) => locationKey(at)));
}

/** The call in the handler itself that leads to the effect. */
function entryOf({ path, at }: Effect): Location {
  return path[0]?.at ?? at;
}
