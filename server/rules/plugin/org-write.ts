import { allowOrgWrite } from "../../edits/fixes/context";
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
  explanation:
    "Org memory is shared by every team, so Ravel throws an error on a write that does not ask for it. Pass the flag, or write to `ctx.teamScope`.",
  example: { bad: { "plugin.ts": writing("") }, good: { "plugin.ts": writing(", { allowOrgWrite: true }") } },
  *handler({ memoryFaults }, plugin) {
    for (const { kind, method, at, call } of memoryFaults) {
      const flag = method === "queueClear" ? "true for allowOrgWrite" : "{ allowOrgWrite: true }";
      if (kind === "org-write")
        yield {
          at,
          message: `This throws an error, because Ravel refuses a write to org memory unless the call allows it. Pass ${flag}, or write to ctx.teamScope.`,
          fixes: () => allowOrgWrite(plugin, call, method),
        };
    }
  },
};
