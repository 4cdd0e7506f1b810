import type { ToolContract } from "../../../schemas/lock";
import { flatMap } from "../../base/collections";
import { quote } from "../../base/wording";
import { recordEffects } from "../../edits/fixes/effects";
import { markReadOnly, raiseDeclaration } from "../../edits/fixes/safety";
import { accessOf } from "../../model/access/access";
import { definitionProvider, lockEntryOf } from "../../model/contracts/providers";
import { hintOf, rankOf } from "../../model/access/safety";
import { declaredSafety } from "../../model/access/servers";
import { type JudgedTool, verdictsOf } from "../../model/access/verdicts";
import type { Effect } from "../../readers/plugin-facts";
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
    "The handler, or the action that runs on approval, has an effect beyond the declared `mutationIntent` or `targetScope`. The related information gives the call path. It is a warning when the evidence is not proof: an HTTP POST, a subprocess, the name of a call into an unknown package, an incidental write such as to a log file, or a server's hint. Put `// plugwright-read-only` on or above a call that only reads, or say what a package's call does under [`effects`](settings.md#effects). Declaring more than the code does is never reported.",
  example: { bad: { "plugin.ts": deleting("read") }, good: { "plugin.ts": deleting("destructive") } },
  plugin: (plugin) => flatMap([...verdictsOf(plugin).values()], againstCode),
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

function againstCode({ plugin, name, facts, contradictions }: JudgedTool): Report[] {
  return contradictions.map(({ term, field, effect, code }) => ({
    // A declaration that only the lock knows is not the place to mend it.
    at: facts ? field.at : code.at,
    severity: effect.evidence === "proof" ? "error" : "warning",
    message: `${quote(name)} declares the ${term} "${field.value}", but its ${code.role} ${effect.summary}. ${adviceOn(effect, `Declare "${effect[term]}"`)}`,
    related: callPath(effect, `The ${code.role}`),
    fixes: () => [
      ...(facts ? raiseDeclaration(plugin, facts) : []),
      ...recordEffects(plugin.team.project, effect.evidence === "proof" ? [] : [effect.packageCall]),
      ...markReadOnly(plugin, effect),
    ],
  }));
}

function adviceOn({ evidence }: Effect, raise: string): string {
  switch (evidence) {
    case "proof":
      return `${raise}, or change the code.`;
    case "may-read":
      return `${raise}, or, if that call only reads, mark it with // plugwright-read-only.`;
    case "name":
      return `This goes by the name alone, as Plugwright does not know that call. ${raise}, or say what the call does under "effects" in plugwright.json.`;
    case "incidental":
      return `That write looks incidental to the tool's work. ${raise}, or, if it does not matter, mark it with // plugwright-read-only.`;
  }
}

function againstHint({ mutationIntent: intent }: Safety, contract: ToolContract): Report[] {
  const hint = hintOf(contract);
  const hinted = hint === "destructive" ? "destructive" : hint === "writes" ? "write" : "read";
  if (!intent || rankOf(hinted) <= rankOf(intent.value)) return [];
  const message = `${quote(contract.name)} is declared "${intent.value}", but its server says that it ${hint === "writes" ? "is not read-only" : "is destructive"}. Declare "${hinted}", unless you know better.`;
  return [{ at: intent.at, severity: "warning", message }];
}
