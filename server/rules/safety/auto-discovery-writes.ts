import { preferred } from "../../edits/change";
import { setField } from "../../edits/fixes/values";
import type { Safety } from "../../readers/safety";
import { componentDefinition } from "../support/examples";
import type { Rule } from "../support/rule";

export const autoDiscoveryWrites: Rule = {
  code: "auto-discovery-writes",
  severity: "info",
  summary: "`autoDiscovery` is on for a plugin that writes.",
  explanation:
    "Agents can then find the plugin without being pointed to it. That authorizes nothing, but a plugin that changes things is better attached on purpose.",
  example: {
    bad: { "stock.plugin.json": componentDefinition({ mutationIntent: "write", autoDiscovery: true }) },
    good: { "stock.plugin.json": componentDefinition({ mutationIntent: "write" }) },
  },
  *definition({ root, operations, defaultSafety }, { sources }) {
    const flag = root.get("autoDiscovery");
    const writes = ({ mutationIntent }: Safety): boolean =>
      mutationIntent !== undefined && mutationIntent.value !== "read";
    if (flag.value !== true || ![defaultSafety, ...operations.map(({ safety }) => safety)].some(writes)) return;
    yield {
      at: flag.keyAt,
      message:
        'With "autoDiscovery", any agent can find this plugin, and its tools change data. Turn it off, and attach the plugin only to the agents that need it.',
      fixes: () => preferred(setField(sources, root, "autoDiscovery", false)),
    };
  },
};
