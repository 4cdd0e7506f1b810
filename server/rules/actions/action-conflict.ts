import { isDeepStrictEqual } from "node:util";
import { relative } from "../../base/paths";
import { quote } from "../../base/wording";
import { actionOwners } from "../../model/team/actions";
import { actionsOf } from "../../model/team/catalog";
import { OFFICE_ACTIONS } from "../../platform/ravel";
import { actionSource, agentFile, pluginSource, toolSource } from "../support/examples";
import type { Rule } from "../support/rule";

const submitting = (name: string, action: string): string =>
  pluginSource({
    name,
    tools: [toolSource(action)],
    actions: [actionSource(action, `async () => ({ ok: true, result: "${name}" })`)],
  });

export const actionConflict: Rule = {
  code: "action-conflict",
  severity: "error",
  needsCode: true,
  summary: "An action has the name of another action in the team, so it never runs.",
  explanation:
    "A team has one list of actions. Ravel adds its own first, such as `send_email`, then those of each plugin, a parent's before its children's. It drops an action whose name is taken, so on approval other code runs in its place. Two plugins may list the very same action.",
  example: {
    bad: {
      "plugin.ts": submitting("blog", "submit"),
      "sales/agent.md": agentFile("Sales"),
      "sales/plugin.ts": submitting("sales", "submit"),
    },
    good: { "sales/plugin.ts": submitting("sales", "order_submit") },
  },
  *plugin(plugin) {
    const owners = actionOwners(plugin);
    for (const [index, { name, handler }] of plugin.facts.actions.items.entries()) {
      const fault = `This action never runs: approving ${quote(name.value)} runs`;
      if (OFFICE_ACTIONS.includes(name.value)) {
        yield { at: name.at, message: `${fault} Ravel's own action of that name. Rename this action and its tool.` };
        continue;
      }
      const owner = owners[index];
      const winner = owner && actionsOf(owner).byName.get(name.value);
      if (!owner || !handler || !winner?.handler || isDeepStrictEqual(winner.handler.identity, handler.identity))
        continue;
      const other =
        owner === plugin
          ? "an earlier action in this plugin"
          : `the action in ${quote(relative(plugin.team.folder, owner.path))}`;
      yield {
        at: name.at,
        message: `${fault} ${other}, because a team can have only one action of each name. Rename this action and its tool.`,
        related: [{ at: winner.name.at, message: "This action runs instead." }],
      };
    }
  },
};
