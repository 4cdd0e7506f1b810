import type { HandlerRole } from "../../platform/ravel";
import type { EnvRead } from "../../readers/facts/code";
import { locationKey } from "../../base/location";
import { quote } from "../../base/wording";
import { handlersOf } from "../../model/team/handlers";
import { pluginSource, toolSource } from "../support/examples";
import type { Rule } from "../support/rule";

export const processEnv: Rule = {
  code: "process-env",
  severity: "info",
  needsCode: true,
  summary: "A tool's handler reads `process.env`.",
  explanation:
    "`process.env` has the values of the team's root `.env` and of no other. `ctx.env` also has the values from the calling agent's own `.env` files, for the keys that the plugin declares.",
  example: {
    bad: { "plugin.ts": pluginSource({ tools: [toolSource("mode", "async () => process.env.MODE ?? null")] }) },
    good: {
      "plugin.ts": pluginSource({
        tools: [toolSource("mode", "async (input, ctx) => ctx.env.MODE ?? null")],
        more: 'env: ["MODE"]',
      }),
    },
  },
  *plugin(plugin) {
    const readsIn = (role: HandlerRole): EnvRead[] => handlersOf(plugin, role).flatMap(({ envReads }) => envReads);
    // Code that an action shares has no ctx.env to use.
    const shared = new Set(readsIn("action").map(({ at }) => locationKey(at)));
    const read = readsIn("tool").find(({ source, at }) => source === "process" && !shared.has(locationKey(at)));
    if (read)
      yield {
        at: read.at,
        message: `process.env has the team's root .env, but not an agent's own. To let each agent set its own value, list ${quote(read.key)} in the plugin's "env" and read it from ctx.env.`,
      };
  },
};
