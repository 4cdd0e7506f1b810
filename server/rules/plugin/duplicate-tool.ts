import { groupBy } from "../../base/collections";
import { quote } from "../../base/wording";
import { pluginSource, toolSource } from "../support/examples";
import type { Rule } from "../support/rule";

export const duplicateTool: Rule = {
  code: "duplicate-tool",
  severity: "error",
  summary: "Two tools of one plugin or MCP server share a name.",
  explanation:
    "An agent that is granted that name then crashes each time that it runs. Rename or remove one of the two.",
  example: {
    bad: { "plugin.ts": pluginSource({ tools: [toolSource("order"), toolSource("order")] }) },
    good: { "plugin.ts": pluginSource({ tools: [toolSource("order"), toolSource("order_cancel")] }) },
  },
  *plugin({ facts }) {
    for (const [name, [first, ...later]] of groupBy(facts.tools.items, (tool) => tool.name.value)) {
      for (const tool of later) {
        yield {
          at: tool.name.at,
          message: `Two tools are named ${quote(name)}, so any agent that is granted this name crashes. Rename or remove one of them.`,
          related: [{ at: first.name.at, message: "The first tool of this name." }],
        };
      }
    }
  },
  server: ({ facts }) =>
    facts.duplicates.map(({ value: name, at, first }) => ({
      at,
      message: `Two tools of this server are named ${quote(name)}, so it fails to start, or only one of them can be called. Rename or remove one of them.`,
      related: [{ at: first, message: "The first tool of this name." }],
    })),
};
