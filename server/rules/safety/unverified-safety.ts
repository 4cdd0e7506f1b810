import type { Location } from "../../base/location";
import { count, quote } from "../../base/wording";
import { recordEffects } from "../../edits/fixes/effects";
import { usesOf } from "../../model/access/uses";
import { type CodeVerdict } from "../../model/access/verdicts";
import { componentVerdictsOf, type JudgedComponentTool } from "../../model/definitions/component-verdicts";
import type { Project } from "../../model/team/project";
import type { Note, UnreadCode } from "../../readers/plugin-facts";
import { grantsFile, jsonFile, pluginSource, toolSource } from "../support/examples";
import { MOST_RELATED, namesOf, policyLocation, policyNotes } from "../support/notes";
import type { Reports, Rule } from "../support/rule";

const invoices = toolSource("invoices", "async () => acme.invoices.list()", '{ mutationIntent: "read" }');

export const unverifiedSafety: Rule = {
  code: "unverified-safety",
  severity: "info",
  summary: "A tool runs without approval, and part of its code was not read.",
  explanation:
    "The tool may do more than it declares, and no person sees the call first. The related information lists what was not read. For a call into a package, say what it does under [`effects`](settings.md#effects) in `plugwright.json`; the quick fix writes the entry. Raise this rule to `error` to let only verified tools run unattended, together with `missing-safety`.",
  example: {
    bad: {
      "plugin.ts": `import acme from "acme-sdk";\n\n${pluginSource({ tools: [invoices] })}`,
      "tools.json": grantsFile(["invoices", "auto"]),
    },
    good: { "plugwright.json": jsonFile({ effects: { "acme-sdk": { "invoices.list": "read" } } }) },
  },
  *tool(tool) {
    const { plugin } = tool;
    if (tool.verdict !== "unverified") return;
    const unattended = (usesOf(plugin).get(tool.name) ?? []).filter(({ policy }) => policy === "auto");
    const at = unattended[0] && (tool.facts?.name.at ?? policyLocation(unattended[0]));
    if (at) yield* report(plugin.team.project, tool.name, tool, at, policyNotes(unattended));
  },
  *definition(definition, project) {
    if (definition.state !== "active") return;
    const tools = [...componentVerdictsOf(project, definition).values()].filter(
      ({ verdict, safety }) =>
        verdict === "unverified" && safety.approvalMode?.value === "none" && safety.enabled?.value !== false,
    );
    if (tools.some(({ hasSource }) => !hasSource)) yield* missingSource(tools);
    else for (const tool of tools) yield* report(project, tool.operation.name, tool, tool.operation.node.keyAt);
  },
};

function* report(
  project: Project,
  name: string,
  { safety, unread }: CodeVerdict,
  at: Location,
  notes: Note[] = [],
): Reports {
  const [first] = unread;
  if (!first) return;
  const intent = safety.mutationIntent ? `its declared "${safety.mutationIntent.value}"` : "its declaration";
  const others = unread.length > 1 ? `, nor ${count(unread.length - 1, "other part")}` : "";
  yield {
    at,
    message: `${quote(name)} runs without approval, and ${intent} is not verified: Plugwright could not read ${first.message}${others}. ${adviceOn(first)}`,
    related: [
      ...unread.slice(0, MOST_RELATED).map((code) => ({ at: code.at, message: `Not read: ${code.message}.` })),
      ...notes,
    ],
    fixes: () =>
      recordEffects(
        project,
        unread.map(({ packageCall }) => packageCall),
      ),
  };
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

function adviceOn({ packageCall, advice }: UnreadCode): string {
  if (advice !== undefined) return advice;
  return packageCall
    ? `It does not know what ${quote(packageCall.pattern)} of the package ${quote(packageCall.package)} does. Record what it does under "effects" in plugwright.json.`
    : "It cannot tell which code that runs. Call the function directly by its name, or make the tool need approval.";
}
