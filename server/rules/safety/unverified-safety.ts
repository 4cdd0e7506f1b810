import type { Location } from "../../base/location";
import { capitalize, count, quote } from "../../base/wording";
import { type VouchedTool, vouchFor } from "../../edits/fixes/vouching";
import { usesOf } from "../../model/access/uses";
import { type CodeVerdict } from "../../model/access/verdicts";
import { componentVerdictsOf, type JudgedComponentTool } from "../../model/definitions/component-verdicts";
import { usesOfServer } from "../../model/servers/server-uses";
import type { Project } from "../../model/team/project";
import type { Note, UnreadCode } from "../../readers/facts/code";
import type { Safety } from "../../readers/safety";
import { grantsFile, jsonFile, pluginSource, toolSource } from "../support/examples";
import { MOST_RELATED, namesOf, policyLocation, policyNotes, vouchingAdvice } from "../support/notes";
import type { Reports, Rule } from "../support/rule";

const invoices = toolSource("invoices", "async () => acme.invoices.list()", '{ mutationIntent: "read" }');

export const unverifiedSafety: Rule = {
  code: "unverified-safety",
  severity: "info",
  summary: "A tool runs without approval, and part of its code was not read.",
  explanation:
    "The tool may do more than it declares, and no person sees the call first. The related information lists what was not read. If you know what a call does, a quick fix records that: under [`routes`](settings.md#routes) or [`effects`](settings.md#effects) in `plugwright.json`, or in a comment. Raise this rule to `error` to let only verified tools run unattended, together with `missing-safety`; an MCP server's tool with `readOnlyHint: true` then counts as one that does. It then also marks a contradicted tool that would get no other error.",
  example: {
    bad: {
      "plugin.ts": `import acme from "acme-sdk";\n\n${pluginSource({ tools: [invoices] })}`,
      "tools.json": grantsFile(["invoices", "auto"]),
    },
    good: { "plugwright.json": jsonFile({ effects: { "acme-sdk": { "invoices.list": "read" } } }) },
  },
  *tool(tool) {
    const { plugin } = tool;
    const { project } = plugin.team;
    if (!lacksAssurance(project, tool, plugin.path)) return;
    const unattended = (usesOf(plugin).get(tool.name) ?? []).filter(({ policy }) => policy === "auto");
    const at = unattended[0] && (tool.facts?.name.at ?? policyLocation(unattended[0]));
    if (at) yield* report({ project, plugin, name: tool.name }, tool, at, policyNotes(unattended));
  },
  *serverTool(tool) {
    const { server, name, facts, byDefinitions } = tool;
    const { project, path } = server;
    if (!lacksAssurance(project, tool, path)) return;
    const unattended = (usesOfServer(server).get(name) ?? []).filter(({ policy }) => policy === "auto");
    const needsNoApproval = byDefinitions.some(
      ({ definition, safety }) => definition.state === "active" && runsUnasked(safety),
    );
    // Clients may run such a tool unasked too, but to say so of each one is of use only as a gate.
    const isGated =
      facts.safety.mutationIntent?.value === "read" &&
      project.settings?.levelOf(unverifiedSafety.code, path) === "error";
    if (unattended.length > 0 || needsNoApproval || isGated)
      yield* report({ project, server, name }, tool, facts.name.at, policyNotes(unattended));
  },
  *definition(definition, project) {
    if (definition.state !== "active") return;
    const tools = [...componentVerdictsOf(project, definition).values()].filter(
      (tool) => lacksAssurance(project, tool, definition.path) && runsUnasked(tool.safety),
    );
    if (tools.some(({ hasSource }) => !hasSource)) yield* missingSource(tools);
    else
      for (const tool of tools) yield* report({ project, name: tool.operation.name }, tool, tool.operation.node.keyAt);
  },
};

function runsUnasked({ approvalMode, enabled }: Safety): boolean {
  return approvalMode?.value === "none" && enabled?.value !== false;
}

/** As a gate, the rule also stops each tool that no other error would. */
function lacksAssurance(
  { settings }: Project,
  { verdict, safety, contradictions }: CodeVerdict,
  path: string,
): boolean {
  if (verdict === "unverified") return true;
  if (verdict === "verified" || settings?.levelOf(unverifiedSafety.code, path) !== "error") return false;
  if (verdict === "undeclared") return safety.isDeclared;
  const isProven = contradictions.some(({ effect }) => effect.evidence === "proof");
  return (settings.levelOf("safety-behavior", path) ?? (isProven ? "error" : "warning")) !== "error";
}

function* report(vouched: VouchedTool, tool: CodeVerdict, at: Location, notes: Note[] = []): Reports {
  const { safety, unread } = tool;
  const intent = safety.mutationIntent ? `its declared "${safety.mutationIntent.value}"` : "its declaration";
  yield {
    at,
    message: `${quote(vouched.name)} runs without approval, and ${intent} is not verified: ${causeOf(tool)}`,
    related: [
      ...unread.slice(0, MOST_RELATED).map((code) => ({ at: code.at, message: `Not read: ${code.message}.` })),
      ...notes,
    ],
    fixes: () => (tool.verdict === "unverified" ? vouchFor(vouched, unread) : []),
  };
}

function causeOf({ verdict, unread, contradictions: [contradiction] }: CodeVerdict): string {
  const [first] = unread;
  if (contradiction)
    return `its ${contradiction.code.role} ${contradiction.effect.summary}. Settle that, or make the tool need approval.`;
  if (verdict === "undeclared" || !first) return 'it has no "mutationIntent". Declare one.';
  const others = (joint: string): string =>
    unread.length > 1 ? `, ${joint} ${count(unread.length - 1, "other part")}` : "";
  const isSideWork = first.atMost?.evidence === "incidental";
  if (isSideWork)
    return `it has ${first.message}${others("and Plugwright could not read")}. Declare "write", or, if that write does not matter, mark it with // plugwright-read-only.`;
  return `Plugwright could not read ${first.message}${others("nor")}. ${adviceOn(first)}`;
}

/** One finding for all the tools of the component, since they have one cause. */
function* missingSource(tools: readonly JudgedComponentTool[]): Reports {
  const cause = tools[0]?.code[0]?.unread[0];
  if (!cause) return;
  const names = namesOf(tools.map(({ operation }) => operation));
  const subject = tools.length > 1 ? "run without approval, and their" : "runs without approval, and its";
  const message = `${names} ${subject} declared safety is not verified: Plugwright could not read ${cause.message}. ${adviceOn(cause)}`;
  yield { at: cause.at, message };
}

function adviceOn(code: UnreadCode): string {
  const vouching = vouchingAdvice(code);
  if (code.advice !== undefined) return code.advice;
  return vouching
    ? `${capitalize(vouching)}.`
    : "The input decides what that call does. Keep it out of there or limit it in the schema, or make the tool need approval.";
}
