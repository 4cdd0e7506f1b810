import { locationKey } from "../../base/location";
import { changeText } from "../../edits/fixes/values";
import { harmOf, rankOf } from "../../model/access/safety";
import type { Sources } from "../../model/team/sources";
import type { DataNode } from "../../readers/data";
import type { Safety } from "../../readers/safety";
import { componentDefinition } from "../support/examples";
import type { Report, Rule } from "../support/rule";

const declaring = (mode: string): string =>
  componentDefinition({ mutationIntent: "destructive", approvalPolicy: { mode } });

export const safetyContradiction: Rule = {
  code: "safety-contradiction",
  severity: "error",
  summary: "A safety declaration disagrees with itself.",
  explanation:
    "It says `read` and `irreversible`; or it is destructive or an external write, with approval `none`; or its tier is below its intent. Defaults and a tool's own fields are merged first, the most specific winning. An external write is the intent `external`, or any intent but `read` with the scope `external`.",
  example: { bad: { "stock.plugin.json": declaring("none") }, good: { "stock.plugin.json": declaring("always") } },
  plugin: ({ team, facts: { tools, safety } }) =>
    (tools.items.length > 0 ? tools.items.map((tool) => tool.safety) : [safety]).flatMap((merged) =>
      contradictions(team.project.sources, merged, safety),
    ),
  definition({ kind, operations, defaultSafety }, { sources }) {
    // A server's defaults also stand alone, for each tool that has no entry.
    const alone = kind === "mcp_server" || operations.length === 0 ? [defaultSafety] : [];
    return [...alone, ...operations.map(({ safety }) => safety)].flatMap((merged) =>
      contradictions(sources, merged, defaultSafety),
    );
  },
};

function contradictions(sources: Sources, safety: Safety, defaults: Safety): Report[] {
  const { mutationIntent: intent, reversibility, approvalMode, safetyTier } = safety;
  if (!intent) return [];
  const isInherited = (field: DataNode, fallback: DataNode | undefined): boolean =>
    fallback !== undefined && locationKey(field.at) === locationKey(fallback.at);
  /** Marks whichever of the two fields is the more specific. */
  const clash = (field: DataNode, fallback: DataNode | undefined, message: string, remedy?: string): Report => {
    const isIntentOwn = isInherited(field, fallback) && !isInherited(intent, defaults.mutationIntent);
    const [own, other] = isIntentOwn ? [intent, field] : [field, intent];
    return {
      at: own.at,
      message,
      related: [{ at: other.at, message: "It contradicts this." }],
      fixes: () => changeText(sources, field.at, remedy),
    };
  };
  const harm = harmOf(safety);
  const reports: Report[] = [];
  if (intent.value === "read" && reversibility?.value === "irreversible") {
    reports.push(
      clash(
        reversibility,
        defaults.reversibility,
        'This is declared both "read" and "irreversible", but a read leaves nothing to reverse. Correct one of the two.',
      ),
    );
  }
  // To disable a tool is a sound way to keep it from a lax default.
  const isExempt =
    safety.enabled?.value === false &&
    approvalMode &&
    isInherited(approvalMode, defaults.approvalMode) &&
    safety !== defaults;
  if (harm && approvalMode?.value === "none" && !isExempt) {
    reports.push(
      clash(
        approvalMode,
        defaults.approvalMode,
        `This is declared ${harm.phrase}, with the approval mode "none", so it would run unseen. Set the mode to "always".`,
        "always",
      ),
    );
  }
  if (safetyTier && rankOf(safetyTier.value) < rankOf(intent.value)) {
    reports.push(
      clash(
        safetyTier,
        defaults.safetyTier,
        `The tier "${safetyTier.value}" is below the intent "${intent.value}", so an approver is told too little. Raise the tier.`,
        intent.value,
      ),
    );
  }
  return reports;
}
