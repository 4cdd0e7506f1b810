import type { ToolContract } from "../../../schemas/lock";
import { flatMap } from "../../base/collections";
import { quote } from "../../base/wording";
import { markReadOnly, raiseDeclaration } from "../../edits/fixes/safety";
import { accessOf } from "../../model/access/access";
import { actionNamed } from "../../model/team/actions";
import { definitionProvider, lockEntryOf } from "../../model/contracts/providers";
import { exceedsIntent, exceedsScope, gravest, hintOf, rankOf } from "../../model/access/safety";
import { declaredSafety } from "../../model/access/servers";
import type { Plugin } from "../../model/team/team";
import { usesOf } from "../../model/access/uses";
import type { Effect, ToolFacts } from "../../readers/plugin-facts";
import type { Safety } from "../../readers/safety";
import { pluginSource, toolSource } from "../support/examples";
import { callPath } from "../support/notes";
import type { Report, Rule } from "../support/rule";

const deleting = (intent: string): string =>
  pluginSource({
    tools: [
      toolSource(
        "contact",
        'async () => (await fetch("https://crm.example/contacts/1", { method: "DELETE" })).ok',
        `{ mutationIntent: "${intent}" }`,
      ),
    ],
  });

export const safetyBehavior: Rule = {
  code: "safety-behavior",
  severity: "error",
  summary: "The code does more than its safety declaration says.",
  explanation:
    "The handler, or the action that runs on approval, has an effect beyond the declared `mutationIntent` or `targetScope`. The related information gives the call path. It is a warning when the evidence is not proof: an HTTP POST, a subprocess or a server's hint. Put `// plugwright-read-only` on or above a call that only reads. Declaring more than the code does is never reported.",
  example: { bad: { "plugin.ts": deleting("read") }, good: { "plugin.ts": deleting("destructive") } },
  plugin: (plugin) => plugin.facts.tools.items.flatMap((tool) => againstCode(plugin, tool)),
  agent: (agent) =>
    flatMap(accessOf(agent).tools, ({ safety, contract }) => (safety && contract ? againstHint(safety, contract) : [])),
  definition(definition, project) {
    const tools =
      definition.kind === "mcp_server"
        ? lockEntryOf(definitionProvider(project, definition))?.contract.tools
        : undefined;
    return tools?.flatMap((contract) => againstHint(declaredSafety(definition, contract.name), contract)) ?? [];
  },
};

function againstCode(plugin: Plugin, tool: ToolFacts): Report[] {
  const { safety } = tool;
  if (!safety.mutationIntent && !safety.targetScope) return [];
  const inHandler = tool.handler?.effects ?? [];
  const effects = [...inHandler, ...actionEffects(plugin, tool.name.value)];
  const comparisons = [
    {
      field: safety.mutationIntent,
      effect: gravest(effects.filter((effect) => exceedsIntent(effect, safety))),
      term: "intent",
    },
    {
      field: safety.targetScope,
      effect: gravest(effects.filter((effect) => exceedsScope(effect, safety))),
      term: "scope",
    },
  ] as const;
  return comparisons.flatMap(({ field, effect, term }) => {
    if (!field || !effect) return [];
    const code = inHandler.includes(effect) ? "handler" : "action";
    const advice =
      effect.evidence === "proof"
        ? "or change the code"
        : "or, if that call only reads, mark it with // plugwright-read-only";
    return {
      at: field.at,
      severity: effect.evidence === "proof" ? "error" : "warning",
      message: `${quote(tool.name.value)} declares the ${term} "${field.value}", but its ${code} ${effect.summary}. Declare "${effect[term]}", ${advice}.`,
      related: callPath(effect, `The ${code}`),
      fixes: () => [...raiseDeclaration(plugin, tool), ...markReadOnly(plugin, effect)],
    };
  });
}

/** A tool answers for its action, unless every agent that has it runs it `auto`. */
function actionEffects(plugin: Plugin, name: string): readonly Effect[] {
  const backing = actionNamed(plugin.team, name);
  if (backing.kind !== "plugin") return [];
  const policies =
    usesOf(plugin)
      .get(name)
      ?.map(({ policy }) => policy) ?? [];
  return policies.includes("auto") && !policies.includes("ask") ? [] : (backing.action?.handler?.effects ?? []);
}

function againstHint({ mutationIntent: intent }: Safety, contract: ToolContract): Report[] {
  const hint = hintOf(contract);
  const hinted = hint === "destructive" ? "destructive" : hint === "writes" ? "write" : "read";
  if (!intent || rankOf(hinted) <= rankOf(intent.value)) return [];
  const message = `${quote(contract.name)} is declared "${intent.value}", but its server says that it ${hint === "writes" ? "is not read-only" : "is destructive"}. Declare "${hinted}", unless you know better.`;
  return [{ at: intent.at, severity: "warning", message }];
}
