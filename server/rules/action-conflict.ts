import { relative } from "../base/paths";
import { quote } from "../base/wording";
import { actionNamed } from "../model/actions";
import { actionSource, agentFile, pluginSource, toolSource } from "./support/examples";
import type { Rule } from "./support/rule";

const submitting = (name: string, action: string): string =>
  pluginSource({
    name,
    tools: [toolSource(action)],
    actions: [actionSource(action, `async () => ({ ok: true, result: "${name}" })`)],
  });

export const actionConflict: Rule = {
  code: "action-conflict",
  severity: "error",
  summary: "An earlier plugin or an office action already has this action's name.",
  explanation:
    "A team's actions share one namespace: office actions first, then plugins in tree order. A later action of the same name is dropped, so on approval other code runs in its place. Two plugins may list the very same action.",
  example: {
    bad: {
      "plugin.ts": submitting("blog", "submit"),
      "sales/agent.md": agentFile("Sales"),
      "sales/plugin.ts": submitting("sales", "submit"),
    },
    good: { "sales/plugin.ts": submitting("sales", "order_submit") },
  },
  *plugin(plugin) {
    for (const { name, handler } of plugin.facts.actions.items) {
      const winner = actionNamed(plugin.team, name.value);
      const fault = `This action never runs: approving ${quote(name.value)} runs`;
      if (winner.kind === "office")
        yield { at: name.at, message: `${fault} Ravel's own office action. Rename this action and its tool.` };
      if (
        winner.kind !== "plugin" ||
        !handler ||
        !winner.action?.handler ||
        winner.action.handler.identity === handler.identity
      )
        continue;
      const other =
        winner.plugin === plugin
          ? "an earlier action in this plugin"
          : `the action in ${quote(relative(plugin.team.folder, winner.plugin.path))}`;
      yield {
        at: name.at,
        message: `${fault} ${other}, since a team's actions share one namespace. Rename one, with its tool.`,
        related: [{ at: winner.action.name.at, message: "This action runs instead." }],
      };
    }
  },
};
