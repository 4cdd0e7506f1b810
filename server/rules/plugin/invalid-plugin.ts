import { makeLoadable } from "../../edits/fixes/loading";
import { loadFaultsOf } from "../../model/team/runtime";
import { pluginSource } from "../support/examples";
import type { Rule } from "../support/rule";

export const invalidPlugin: Rule = {
  code: "invalid-plugin",
  severity: "error",
  summary: "Ravel cannot load the plugin, and skips it.",
  explanation:
    "The team then starts without the plugin's tools, and only Ravel's audit log says so. The default export must be an object with a string `name`. Each tool needs a `name`, a `schema` object and a `handler`; each action a `name` and a `handler`. Every import must resolve. An ES module may not export a type again without `type`, import a name that Node does not find in a CommonJS module, or read `__dirname` or a constant from later in an import cycle as it loads.",
  example: {
    bad: { "plugin.ts": pluginSource({ tools: ['{ name: "stock", description: "…", handler: async () => 3 }'] }) },
    good: {
      "plugin.ts": pluginSource({ tools: ['{ name: "stock", description: "…", schema: {}, handler: async () => 3 }'] }),
    },
  },
  plugin: (plugin) =>
    loadFaultsOf(plugin).map((fault) => ({
      at: fault.at,
      message: `Ravel skips this whole plugin: ${fault.message}.`,
      fixes: () => makeLoadable(plugin, fault),
    })),
};
