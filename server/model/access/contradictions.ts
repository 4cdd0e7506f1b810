/** Safety declarations that disagree with themselves. */
import { locationKey } from "../../base/location";
import type { DataNode } from "../../readers/data";
import type { DefinitionDocument } from "../../readers/definition";
import type { Note, PluginFacts } from "../../readers/facts/code";
import type { Safety } from "../../readers/safety";
import { harmOf, rankOf } from "./safety";

/** It is located at the more specific of the two fields that disagree. */
export interface SelfContradiction extends Note {
  readonly related: readonly Note[];
  /** The field that disagrees with the intent, and the value that would agree. */
  readonly field: DataNode;
  readonly correction: string | undefined;
}

export function pluginContradictions({ tools, safety }: PluginFacts): SelfContradiction[] {
  const declarations = tools.items.length > 0 ? tools.items.map((tool) => tool.safety) : [safety];
  return declarations.flatMap((merged) => contradictions(merged, safety));
}

export function definitionContradictions({ kind, operations, defaultSafety }: DefinitionDocument): SelfContradiction[] {
  // A server's defaults also stand alone, for each tool that has no entry.
  const alone = kind === "mcp_server" || operations.length === 0 ? [defaultSafety] : [];
  return [...alone, ...operations.map(({ safety }) => safety)].flatMap((merged) =>
    contradictions(merged, defaultSafety),
  );
}

function contradictions(safety: Safety, defaults: Safety): SelfContradiction[] {
  const { mutationIntent: intent, reversibility, approvalMode, safetyTier } = safety;
  if (!intent) return [];
  const isInherited = (field: DataNode, fallback: DataNode | undefined): boolean =>
    fallback !== undefined && locationKey(field.at) === locationKey(fallback.at);
  const found: SelfContradiction[] = [];
  const add = (field: DataNode, fallback: DataNode | undefined, message: string, correction?: string): void => {
    const isIntentOwn = isInherited(field, fallback) && !isInherited(intent, defaults.mutationIntent);
    const [own, other] = isIntentOwn ? [intent, field] : [field, intent];
    found.push({
      at: own.at,
      message,
      related: [{ at: other.at, message: "It contradicts this." }],
      field,
      correction,
    });
  };

  if (intent.value === "read" && reversibility?.value === "irreversible") {
    const message =
      'This tool is declared both "read" and "irreversible", but a read leaves nothing to reverse. Correct "mutationIntent" or "reversibility".';
    add(reversibility, defaults.reversibility, message);
  }
  const harm = harmOf(safety);
  // To disable a tool is a sound way to keep it from a lax default.
  const isExempt =
    safety.enabled?.value === false &&
    approvalMode &&
    isInherited(approvalMode, defaults.approvalMode) &&
    safety !== defaults;
  if (harm && approvalMode?.value === "none" && !isExempt) {
    const message = `This tool is declared ${harm.phrase}, but its approval mode is "none", so nobody would see a call before it runs. Set the mode to "always".`;
    add(approvalMode, defaults.approvalMode, message, "always");
  }
  if (safetyTier && rankOf(safetyTier.value) < rankOf(intent.value)) {
    const message = `"safetyTier" is "${safetyTier.value}" but "mutationIntent" is "${intent.value}", so the person who approves is shown too low a risk. Set "safetyTier" to "${intent.value}".`;
    add(safetyTier, defaults.safetyTier, message, intent.value);
  }
  return found;
}
