import type { ToolContract } from "../../../schemas/lock";
import { scopeSchema } from "../../../schemas/safety";
import type { DataNode } from "../../readers/data";
import type { Effect } from "../../readers/facts/code";
import type { Safety } from "../../readers/safety";

/** A declared field that says a call must not run unattended. */
export interface Risk {
  readonly field: DataNode;
  /** Completes "It is declared …". */
  readonly phrase: string;
}

/** Destructive, or an external write. Reading an outside system is neither. */
export function harmOf({ mutationIntent: intent, targetScope: scope }: Safety): Risk | undefined {
  if (intent?.value === "destructive") return { field: intent, phrase: "destructive" };
  const isExternalWrite = intent?.value === "external" || (intent?.value === "write" && scope?.value === "external");
  return isExternalWrite ? { field: intent, phrase: "an external write" } : undefined;
}

/** The first reason why the declaration rules out `auto`. */
export function riskOf(safety: Safety): Risk | undefined {
  const { approvalMode, reversibility } = safety;
  return (
    harmOf(safety) ??
    (approvalMode?.value === "always" ? { field: approvalMode, phrase: "to always need approval" } : undefined) ??
    (reversibility?.value === "irreversible" ? { field: reversibility, phrase: "irreversible" } : undefined)
  );
}

/** Tiers and intents rise `read`, `write`, then all the others alike. */
export function rankOf(level: string): number {
  return level === "read" ? 0 : level === "write" ? 1 : 2;
}

export function exceedsIntent(effect: Pick<Effect, "intent">, { mutationIntent }: Safety): boolean {
  return mutationIntent !== undefined && rankOf(effect.intent) > rankOf(mutationIntent.value);
}

export function exceedsScope(effect: Pick<Effect, "scope">, { targetScope }: Safety): boolean {
  return targetScope !== undefined && widthOf(effect.scope) > widthOf(targetScope.value);
}

/** No code can go beyond such a declaration, so none has to be read. */
export function coversAnyEffect(safety: Safety): boolean {
  const worst = { intent: "destructive", scope: "external" } as const;
  return safety.mutationIntent !== undefined && !exceedsIntent(worst, safety) && !exceedsScope(worst, safety);
}

function widthOf(scope: (typeof scopeSchema.options)[number]): number {
  return scopeSchema.options.indexOf(scope);
}

const EVIDENCE_RANKS = { proof: 2, name: 1, "may-read": 1, incidental: 0 };

/** The firmer evidence comes first, then the graver intent, then the wider scope. */
export function mostSevere(effects: readonly Effect[]): Effect | undefined {
  const weight = ({ evidence, intent, scope }: Effect): number =>
    EVIDENCE_RANKS[evidence] * 100 + rankOf(intent) * 10 + widthOf(scope);
  return effects.toSorted((a, b) => weight(b) - weight(a))[0];
}

export type Hint = "read-only" | "writes" | "destructive" | "undeclared";

/** What a server says outright. MCP's defaults make a silent tool destructive, but silence is not a claim. */
export function hintOf(contract: Pick<ToolContract, "annotations"> | undefined): Hint {
  const { readOnlyHint, destructiveHint } = contract?.annotations ?? {};
  if (readOnlyHint === true) return "read-only";
  if (destructiveHint === true) return "destructive";
  return readOnlyHint === false ? "writes" : "undeclared";
}

/** It removes something, or writes outside the team. */
export function isGrave({ intent, scope }: Pick<Effect, "intent" | "scope">): boolean {
  return intent === "destructive" || scope === "external";
}
