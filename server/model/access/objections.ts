/** Why an agent should not have a tool under the policy that it has. */
import type { DataNode } from "../../readers/data";
import type { Effect } from "../../readers/facts/code";
import { SHELL_TOOL } from "../../platform/ravel";
import { hintOf, isGrave, mostSevere, riskOf } from "./safety";
import { hintsOfTool, sourceOfTool, type ToolOnServer } from "./servers";
import type { ToolAccess } from "./tools";

export interface Objection {
  /** It is a warning when it rests on a server's hint or on a condition. */
  readonly severity: "error" | "warning";
  /** Completes "It …". */
  readonly claim: string;
  readonly field?: DataNode;
}

export function objectionTo(tool: Pick<ToolAccess, "policy" | "safety"> & ToolOnServer): Objection | undefined {
  const { policy, safety } = tool;
  if (policy === undefined || policy === "deny") return undefined;
  if (safety?.enabled?.value === false)
    return { severity: "error", claim: "is declared disabled", field: safety.enabled };
  if (policy !== "auto") return undefined;
  const risk = safety && riskOf(safety);
  if (risk) return { severity: "error", claim: `is declared ${risk.phrase}`, field: risk.field };
  if (safety?.approvalMode?.value === "conditional") {
    return {
      severity: "warning",
      claim: "is declared to need approval on a condition, which Ravel cannot test",
      field: safety.approvalMode,
    };
  }
  if (safety?.isDeclared) return undefined;
  const contract = hintsOfTool(tool);
  if (hintOf(contract) === "destructive") return { severity: "warning", claim: "is marked destructive by its server" };
  const isExternalWrite = hintOf(contract) === "writes" && contract?.annotations?.openWorldHint === true;
  return isExternalWrite
    ? { severity: "warning", claim: "is marked by its server as writing to outside systems" }
    : undefined;
}

/** The gravest thing that a tool with no declaration provably does: it deletes, or writes outside the team. */
export function undeclaredHarm(tool: ToolAccess): Effect | undefined {
  const { safety, facts } = tool;
  const source = sourceOfTool(tool);
  // A wrong "read-only" and a hint that speaks against `auto` each have a finding of their own.
  const isHinted =
    source && (source.safety.mutationIntent?.value === "read" || objectionTo({ ...tool, policy: "auto" }));
  const effects = safety?.isDeclared || isHinted ? [] : ((facts ?? source)?.handler?.effects ?? []);
  return mostSevere(effects.filter((effect) => effect.evidence === "proof" && isGrave(effect)));
}

/** Whether a grant of `auto` would bring no finding. */
export function mayRunUnattended(tool: ToolAccess): boolean {
  const { call, facts } = tool;
  return (
    call !== SHELL_TOOL &&
    !undeclaredHarm(tool) &&
    !objectionTo({ ...tool, policy: "auto" }) &&
    !facts?.handler?.badResults[0]
  );
}
