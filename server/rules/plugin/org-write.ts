import { allowOrgWrite } from "../../edits/fixes/context";
import { handlersOf } from "../../model/team/handlers";
import { handlerOf, pluginSource, toolSource } from "../support/examples";
import type { Rule } from "../support/rule";

const writing = (options: string): string =>
  pluginSource({
    tools: [
      toolSource("define", handlerOf(`await ctx.memory.set({ kind: "org" }, "terms", "…"${options});`, "return true;")),
    ],
  });

export const orgWrite: Rule = {
  code: "org-write",
  severity: "error",
  summary: "A write to org memory lacks `allowOrgWrite`.",
  explanation: "Ravel's memory store throws on it. Pass the flag, or write to `ctx.teamScope`.",
  example: { bad: { "plugin.ts": writing("") }, good: { "plugin.ts": writing(", { allowOrgWrite: true }") } },
  *plugin(plugin) {
    for (const { kind, method, at, call } of handlersOf(plugin).flatMap((handler) => handler.memoryFaults)) {
      const flag = method === "queueClear" ? "true for allowOrgWrite" : "{ allowOrgWrite: true }";
      if (kind === "org-write")
        yield {
          at,
          message: `This write to org memory throws. Pass ${flag}, or write to ctx.teamScope.`,
          fixes: () => allowOrgWrite(plugin, call, method),
        };
    }
  },
};
