import type { Located } from "../../base/location";
import { list, quote } from "../../base/wording";
import { grantTools } from "../../edits/fixes/tools";
import { areUsesKnown, usesOf } from "../../model/access/uses";
import { grantsFile, pluginSource, toolSource } from "../support/examples";
import type { Rule } from "../support/rule";

export const ungrantedTool: Rule = {
  code: "ungranted-tool",
  severity: "info",
  summary: "A plugin has tools that no agent is granted.",
  explanation:
    "Ravel offers a plugin's tool only to an agent whose own `tools.json` names it. Grants are not inherited.",
  example: {
    bad: { "plugin.ts": pluginSource({ tools: [toolSource("stock", "async () => 3")] }) },
    good: { "tools.json": grantsFile(["stock", "auto"]) },
  },
  *plugin(plugin) {
    const ungranted = plugin.facts.tools.items
      .map(({ name }) => name)
      .filter(({ value }) => !usesOf(plugin).has(value));
    // Another plugin may pass this one's tools on.
    const isPassedOn = (name: Located<string>): boolean =>
      plugin.team.plugins.some((other) => other.facts.modules.includes(name.at.path) && usesOf(other).has(name.value));
    const names = ungranted.filter((name) => !isPassedOn(name));
    if (!names[0] || !areUsesKnown(plugin)) return;
    yield {
      at: names[0].at,
      message: `No tools.json grants ${list(names.map(({ value }) => quote(value)))}, so no agent can call ${names.length > 1 ? "them" : "it"}. Add a grant to the tools.json of each agent that should.`,
      fixes: () =>
        grantTools(
          plugin,
          names.map(({ value }) => value),
        ),
    };
  },
};
