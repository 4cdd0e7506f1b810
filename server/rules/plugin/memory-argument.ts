import { correctMemoryArgument } from "../../edits/fixes/context";
import { pluginSource, toolSource } from "../support/examples";
import type { Rule } from "../support/rule";

const reading = (scope: string): string =>
  pluginSource({ tools: [toolSource("notes", `async (input, ctx) => ctx.memory.get(${scope}, "notes")`)] });

const MESSAGES = {
  "string-scope":
    'Memory takes an object as its scope, and throws on a string. Use ctx.teamScope, { kind: "agent", nodeId: ctx.nodeId } or { kind: "org" }.',
  "non-text": "Memory stores only text, and throws on this value. Pass it through JSON.stringify.",
};

export const memoryArgument: Rule = {
  code: "memory-argument",
  severity: "error",
  summary: "Memory is given a string as its scope, or a value that is not text.",
  explanation:
    'In both cases the call throws an error. A scope is `ctx.teamScope`, `{ kind: "agent", nodeId }` or `{ kind: "org" }`, and `set` takes a string.',
  example: { bad: { "plugin.ts": reading('"team"') }, good: { "plugin.ts": reading("ctx.teamScope") } },
  *handler({ role, memoryFaults }, plugin) {
    for (const fault of memoryFaults) {
      if (fault.kind === "org-write") continue;
      yield { at: fault.at, message: MESSAGES[fault.kind], fixes: () => correctMemoryArgument(plugin, fault, role) };
    }
  },
};
