import { count, quote } from "../../base/wording";
import { recordEffects } from "../../edits/fixes/effects";
import { usesOf } from "../../model/access/uses";
import { type JudgedTool, verdictsOf } from "../../model/access/verdicts";
import type { UnreadCode } from "../../readers/plugin-facts";
import { grantsFile, jsonFile, pluginSource, toolSource } from "../support/examples";
import { MOST_RELATED, policyLocation, policyNotes } from "../support/notes";
import type { Rule } from "../support/rule";

const invoices = toolSource("invoices", "async () => acme.invoices.list()", '{ mutationIntent: "read" }');

export const unverifiedSafety: Rule = {
  code: "unverified-safety",
  severity: "info",
  summary: "An agent runs a tool `auto`, and part of the tool's code was not read.",
  explanation:
    "The tool may do more than it declares, and no person sees the call first. The related information lists what was not read. For a call into a package, say what it does under [`effects`](settings.md#effects) in `plugwright.json`; the quick fix writes the entry. Raise this rule to `error` to let only verified tools run unattended, together with `missing-safety`.",
  example: {
    bad: {
      "plugin.ts": `import acme from "acme-sdk";\n\n${pluginSource({ tools: [invoices] })}`,
      "tools.json": grantsFile(["invoices", "auto"]),
    },
    good: { "plugwright.json": jsonFile({ effects: { "acme-sdk": { "invoices.list": "read" } } }) },
  },
  *plugin(plugin) {
    for (const tool of verdictsOf(plugin).values()) {
      const { name, verdict, facts, unread } = tool;
      if (verdict !== "unverified" || !unread[0]) continue;
      const unattended = (usesOf(plugin).get(name) ?? []).filter(({ policy }) => policy === "auto");
      const at = unattended[0] && (facts?.name.at ?? policyLocation(unattended[0]));
      if (!at) continue;
      yield {
        at,
        message: describe(tool, unread[0]),
        related: [
          ...unread.slice(0, MOST_RELATED).map((code) => ({ at: code.at, message: `Not read: ${code.message}.` })),
          ...policyNotes(unattended),
        ],
        fixes: () =>
          recordEffects(
            plugin.team.project,
            unread.map(({ packageCall }) => packageCall),
          ),
      };
    }
  },
};

function describe({ name, safety, unread }: JudgedTool, first: UnreadCode): string {
  const intent = safety.mutationIntent ? `its declared "${safety.mutationIntent.value}"` : "its declaration";
  const others = unread.length > 1 ? `, nor ${count(unread.length - 1, "other part")}` : "";
  return `${quote(name)} runs without approval, and ${intent} is not verified: Plugwright could not read ${first.message}${others}. ${adviceOn(first)}`;
}

function adviceOn({ packageCall, advice }: UnreadCode): string {
  if (advice !== undefined) return advice;
  return packageCall
    ? `It does not know what ${quote(packageCall.pattern)} of the package ${quote(packageCall.package)} does. Say so under "effects" in plugwright.json.`
    : 'It cannot tell which code that runs. Call the function directly by its name, or grant the tool "ask".';
}
