import type { ToolContract } from "../../../schemas/lock";
import { flatMap } from "../../base/collections";
import { locationKey } from "../../base/location";
import { quote } from "../../base/wording";
import { type Fix, fix, preferred } from "../../edits/change";
import { raiseHints } from "../../edits/fixes/hints";
import { raiseDeclaration } from "../../edits/fixes/safety";
import { setField } from "../../edits/fixes/values";
import { type VouchedTool, markReadOnly, vouchFor } from "../../edits/fixes/vouching";
import { mergeJson } from "../../edits/text/data";
import { accessOf } from "../../model/access/access";
import { definitionProvider, lockEntryOf } from "../../model/contracts/providers";
import { hintOf, rankOf } from "../../model/access/safety";
import { declaredSafety } from "../../model/access/servers";
import { type Contradiction, type JudgedTool } from "../../model/access/verdicts";
import { componentVerdictsOf, type JudgedComponentTool } from "../../model/definitions/component-verdicts";
import type { JudgedServerTool } from "../../model/servers/server-verdicts";
import { isHintShared } from "../../model/servers/source-servers";
import { wayToSettle } from "../../model/team/open-calls";
import type { Project } from "../../model/team/project";
import type { Effect } from "../../readers/facts/code";
import type { Safety } from "../../readers/safety";
import { pluginSource, toolSource } from "../support/examples";
import { callPath, vouchingAdvice } from "../support/notes";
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
    "The handler, the action that runs on approval, or a RevoEngine tool's component has an effect beyond the declared `mutationIntent` or `targetScope`. Or an MCP server's tool has `readOnlyHint: true` and writes, has `destructiveHint: false` and deletes, or does more than its definition declares. The related information gives the call path. It is a warning when the evidence is not proof: an HTTP POST, a subprocess, the name of a call into an unknown package, an incidental write such as to a log file, or a server's hint. If the call only reads, say so under [`routes`](settings.md#routes) or [`effects`](settings.md#effects), or put `// plugwright-read-only` on or above it. Declaring more than the code does is never reported.",
  example: { bad: { "plugin.ts": deleting("read") }, good: { "plugin.ts": deleting("destructive") } },
  tool: againstCode,
  serverTool: (tool) => [
    ...againstOwnHints(tool),
    ...tool.byDefinitions.flatMap((judged) => againstDefinition(tool, judged)),
  ],
  agent: (agent) =>
    flatMap(accessOf(agent).tools, ({ safety, contract }) => (safety && contract ? againstHint(safety, contract) : [])),
  definition(definition, project) {
    if (definition.kind !== "mcp_server")
      return [...componentVerdictsOf(project, definition).values()].flatMap((tool) => againstComponent(project, tool));
    const tools = lockEntryOf(definitionProvider(project, definition))?.contract.tools ?? [];
    return tools.flatMap((contract) => againstHint(declaredSafety(definition, contract.name), contract));
  },
};

function againstCode({ plugin, name, facts, effects, contradictions }: JudgedTool): Report[] {
  return contradictions.map((contradiction) => ({
    ...describe(name, contradiction),
    // A declaration that only the lock knows is not the place to mend it.
    at: facts ? contradiction.field.at : contradiction.code.at,
    fixes: () => [
      ...(facts ? raiseDeclaration(plugin, facts) : []),
      ...settleCall({ project: plugin.team.project, plugin, name }, contradiction.effect, effects),
    ],
  }));
}

function againstComponent(project: Project, { operation, effects, contradictions }: JudgedComponentTool): Report[] {
  return contradictions.map((contradiction) => {
    const { term, field, effect } = contradiction;
    // A default is shared with other tools, so the finding and its fix stay with this one.
    const isOwn = field.parent?.at.start === operation.node.at.start;
    return {
      ...describe(operation.name, contradiction),
      at: isOwn ? field.at : operation.node.keyAt,
      fixes: () => [
        ...preferred(setField(project.sources, operation.node, String(field.key), effect[term])),
        ...settleCall({ project, name: operation.name }, effect, effects),
      ],
    };
  });
}

function againstOwnHints({ server, name, facts, byHints: { contradictions, effects } }: JudgedServerTool): Report[] {
  return contradictions.map((contradiction) => {
    const { field, effect } = contradiction;
    const claim = field.value === "read" ? "readOnlyHint: true" : "destructiveHint: false";
    const raise = effect.intent === "destructive" ? "Mark it as destructive" : "Set the hint to false";
    const { severity, related = [] } = describe(name, contradiction);
    const isShared = isHintShared(server, field.at);
    return {
      at: isShared ? facts.name.at : field.at,
      severity,
      message: `${quote(name)} has ${claim}, but its handler ${effect.summary}. ${adviceOn(effect, raise)}`,
      related: isShared ? [{ at: field.at, message: "The hint, which other tools share." }, ...related] : related,
      fixes: () => [
        ...raiseHints(server, facts, effect),
        ...settleCall({ project: server.project, server, name }, effect, effects),
      ],
    };
  });
}

function againstDefinition(
  { server, name }: JudgedServerTool,
  { definition, contradictions, effects }: JudgedServerTool["byDefinitions"][number],
): Report[] {
  const { project } = server;
  const entry = definition.operations.find((operation) => operation.name === name)?.node;
  return contradictions.map((contradiction) => {
    const { term, field, effect } = contradiction;
    const [key, value] = [String(field.key), effect[term]];
    const declaration = { mcpToolset: { configs: { [name]: { [key]: value } } } };
    return {
      ...describe(name, contradiction),
      at: !entry || field.parent?.at.start === entry.at.start ? field.at : entry.keyAt,
      fixes: () => [
        ...preferred(
          fix(`Set "${key}" of ${quote(name)} to "${value}"`, mergeJson(project.sources, definition.root, declaration)),
        ),
        ...settleCall({ project, server, name }, effect, effects),
      ],
    };
  });
}

function describe(name: string, { term, field, effect, code }: Contradiction): Omit<Report, "at"> {
  return {
    severity: effect.evidence === "proof" ? "error" : "warning",
    message: `${quote(name)} declares the ${term} "${field.value}", but its ${code.role} ${effect.summary}. ${adviceOn(effect, `Declare "${effect[term]}"`)}`,
    related: callPath(effect, `The ${code.role}`),
  };
}

/** A comment is offered beside an entry, since it speaks for this tool's use alone. */
function settleCall(vouched: VouchedTool, effect: Effect, all: readonly Effect[]): Fix[] {
  const way = effect.evidence === "proof" ? undefined : wayToSettle(effect);
  if (!way) return [];
  const atOneCall = all.filter(
    ({ at, evidence }) => evidence !== "proof" && locationKey(at) === locationKey(effect.at),
  );
  const entries =
    way === "comment" || atOneCall.some((each) => wayToSettle(each) !== way) ? [] : vouchFor(vouched, atOneCall);
  return [...entries, ...markReadOnly(vouched, effect.markAt)];
}

const DOUBTS: Readonly<Record<Effect["evidence"], string>> = {
  proof: "",
  "may-read": "",
  name: "This goes by the name alone, as Plugwright does not know that call. ",
  incidental: "That write looks incidental to the tool's work. ",
};

function adviceOn(effect: Effect, raise: string): string {
  const other = effect.evidence === "proof" ? undefined : vouchingAdvice(effect);
  return `${DOUBTS[effect.evidence]}${raise}, or${other ? `, ${other}` : " change the code"}.`;
}

function againstHint({ mutationIntent: intent }: Safety, contract: ToolContract): Report[] {
  const hint = hintOf(contract);
  const hinted = hint === "destructive" ? "destructive" : hint === "writes" ? "write" : "read";
  if (!intent || rankOf(hinted) <= rankOf(intent.value)) return [];
  const message = `${quote(contract.name)} is declared "${intent.value}", but its server says that it ${hint === "writes" ? "is not read-only" : "is destructive"}. Declare "${hinted}", unless you know better.`;
  return [{ at: intent.at, severity: "warning", message }];
}
