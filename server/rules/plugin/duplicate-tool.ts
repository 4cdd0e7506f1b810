import { groupBy } from "../../base/collections";
import { quote } from "../../base/wording";
import { pluginSource, toolSource } from "../support/examples";
import type { Rule } from "../support/rule";

export const duplicateTool: Rule = {
  code: "duplicate-tool",
  severity: "error",
  summary: "Two tools of one plugin share a name.",
  explanation: "Every call of an agent that is granted the name then crashes.",
  example: {
    bad: { "plugin.ts": pluginSource({ tools: [toolSource("order"), toolSource("order")] }) },
    good: { "plugin.ts": pluginSource({ tools: [toolSource("order"), toolSource("order_cancel")] }) },
  },
  *plugin({ facts }) {
    for (const [name, [first, ...later]] of groupBy(facts.tools.items, (tool) => tool.name.value)) {
      for (const tool of later) {
        yield {
          at: tool.name.at,
          message: `A second tool is named ${quote(name)}, so every call of an agent that is granted it crashes. Rename or remove one.`,
          related: [{ at: first.name.at, message: "The first tool of this name." }],
        };
      }
    }
  },
};
