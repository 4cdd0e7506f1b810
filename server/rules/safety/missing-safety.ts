import { list, quote } from "../../base/wording";
import { declareAll } from "../../edits/fixes/safety";
import { pluginSource, toolSource } from "../support/examples";
import type { Rule } from "../support/rule";

const declaring = (safety?: string): string => pluginSource({ tools: [toolSource("stock", "async () => 3", safety)] });

export const missingSafety: Rule = {
  code: "missing-safety",
  severity: "info",
  summary: "A plugin has tools with no safety declaration.",
  explanation:
    "A declaration lets Plugwright compare what a tool does with what its author meant, and with each agent's policy. One on the plugin is the default for all its tools.",
  example: { bad: { "plugin.ts": declaring() }, good: { "plugin.ts": declaring('{ mutationIntent: "read" }') } },
  *plugin(plugin) {
    const tools = plugin.facts.tools.items.filter(({ safety }) => !safety.isDeclared);
    const message = advice(list(tools.map(({ name }) => quote(name.value))));
    if (tools.length > 0) yield { at: plugin.facts.anchor, message, fixes: () => declareAll(plugin, tools) };
  },
  *definition({ id, kind, state, operations, defaultSafety }) {
    if (!id || state === "deleted" || (kind !== "tools" && kind !== "mcp_server")) return;
    const names = operations.filter(({ safety }) => !safety.isDeclared).map(({ name }) => quote(name));
    if (names.length > 0 || (operations.length === 0 && !defaultSafety.isDeclared))
      yield { at: id.at, message: advice(list(names) || "this server's tools") };
  },
};

function advice(tools: string): string {
  return `No safety is declared for ${tools}, so Plugwright cannot tell whether the code and the policies are what you intend. Declare a "mutationIntent", such as "read" or "write".`;
}
