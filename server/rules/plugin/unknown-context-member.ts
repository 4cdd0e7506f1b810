import { didYouMean, list, nearMiss, quote } from "../../base/wording";
import { correctMember } from "../../edits/fixes/context";
import { runtimeAge } from "../../model/team/runtime";
import { CONTEXT_MEMBERS, type HandlerRole, MEMORY_METHODS, WEBSITE_MEMORY_METHODS } from "../../platform/ravel";
import { DIALECT_NOTE, websiteForm } from "../support/dialect";
import { actionSource, pluginSource, toolSource } from "../support/examples";
import type { Rule } from "../support/rule";

export const unknownContextMember: Rule = {
  code: "unknown-context-member",
  severity: "error",
  summary: "A handler uses a member that its `ctx` does not have.",
  explanation: `A tool's \`ctx\` has ${CONTEXT_MEMBERS.tool.join(", ")}. An action's has no \`env\`. Memory has only ${MEMORY_METHODS.join(", ")}. A member that the code checks for first is not reported. For \`memory.append\`: ${DIALECT_NOTE}`,
  example: {
    bad: {
      "plugin.ts": pluginSource({
        tools: [toolSource("refund")],
        actions: [actionSource("refund", 'async (input, ctx) => ({ ok: ctx.env.MODE === "live" })')],
      }),
    },
    good: {
      "plugin.ts": pluginSource({
        tools: [toolSource("refund")],
        actions: [actionSource("refund", 'async () => ({ ok: process.env.MODE === "live" })')],
      }),
    },
  },
  *handler({ role, missingMembers }, plugin) {
    for (const { value: member, at } of missingMembers) {
      const method = /^memory\.(.*)/.exec(member)?.[1];
      const report = {
        at,
        message: method === undefined ? noMember(member, role) : noMethod(method),
        fixes: () => correctMember(plugin, { value: member, at }, role),
      };
      if (method !== undefined && WEBSITE_MEMORY_METHODS.includes(method)) yield websiteForm(plugin.team, report);
      else yield runtimeAge(plugin.team) === "later" ? { ...report, severity: "info" } : report;
    }
  },
};

function noMember(member: string, role: HandlerRole): string {
  if (member === "env")
    return "An action's ctx has no env, so this fails after a person has approved. Use process.env, which has the team's root .env.";
  const members = CONTEXT_MEMBERS[role];
  const advice = didYouMean(nearMiss(member, members)) || ` It has ${list(members, "and", members.length)}.`;
  return `${role === "tool" ? "A tool" : "An action"}'s ctx has no ${quote(member)}, so this is always undefined.${advice}`;
}

function noMethod(method: string): string {
  return `Memory in Ravel 0.7 has no ${quote(method)}, so this throws. It has ${list(MEMORY_METHODS)}, each of which takes a scope such as ctx.teamScope.`;
}
