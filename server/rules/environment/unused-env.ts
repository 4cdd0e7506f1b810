import { list, nearMiss, quote } from "../../base/wording";
import { undeclare } from "../../edits/fixes/env";
import { handlersOf } from "../../model/team/handlers";
import { pluginSource, toolSource } from "../support/examples";
import type { Rule } from "../support/rule";

const tools = [toolSource("stock", "async () => 3")];

export const unusedEnv: Rule = {
  code: "unused-env",
  severity: "info",
  needsCode: true,
  summary: "A plugin declares env keys that no handler reads.",
  explanation:
    "Each declared key is handed to every tool of the plugin, so an unused one only widens what a tool can see.",
  example: {
    bad: { "plugin.ts": pluginSource({ tools, more: 'env: ["OLD_KEY"]' }) },
    good: { "plugin.ts": pluginSource({ tools }) },
  },
  *plugin(plugin) {
    const { env, tools: listed } = plugin.facts;
    if (env.items.length === 0 || !listed.isComplete) return;
    if (listed.items.some(({ handler }) => !handler || handler.mayReadAnyEnv || handler.unread.length > 0)) return;
    const read = new Set(handlersOf(plugin).flatMap(({ envReads }) => envReads.map(({ key }) => key)));
    // A key that a read misspells is needed after all.
    const declared = env.items.map(({ value }) => value);
    for (const key of [...read].filter((each) => !declared.includes(each))) read.add(nearMiss(key, declared) ?? key);
    const unused = env.items.filter(({ value }) => !read.has(value));
    if (unused[0])
      yield {
        at: unused[0].at,
        message: `No handler reads ${list(
          unused.map(({ value }) => quote(value)),
          "or",
        )}, yet every tool of this plugin is handed ${unused.length > 1 ? "their values" : "its value"}. Remove ${unused.length > 1 ? "them" : "it"} from "env".`,
        fixes: () => undeclare(plugin, unused),
      };
  },
};
