/** The results of test and sync, in words for the editor. */
import type { RunKind } from "../../schemas/protocol/sync";
import type { TargetResult } from "../../schemas/runs";
import { count, list, printable } from "../base/wording";
import { valueLines } from "./contract-review";

const OUTCOMES = {
  failed: "failed",
  drifted: "drifted",
  ok: "passed",
  "in-sync": "in sync",
  skipped: "skipped",
  removed: "removed",
};

/** For a notification. */
export function runSummary(kind: RunKind, results: readonly TargetResult[], isCancelled = false): string {
  const [only] = results;
  if (!only) return `There is no MCP server, plugin or definition to ${kind}.`;
  if (results.length === 1) return outcomeOf(kind, only);
  const parts = Object.entries(OUTCOMES).flatMap(([status, word]) => {
    const ids = results.filter((result) => result.status === status).map(({ id }) => id);
    const names = ["failed", "drifted", "skipped"].includes(status) ? ` (${list(ids, "and", 3)})` : "";
    return ids.length > 0 ? [`${ids.length} ${word}${names}`] : [];
  });
  if (isCancelled) return `The ${kind} was cancelled. The results so far are kept: ${list(parts)}.`;
  return `${kind === "test" ? "Tested" : "Synced"} ${count(results.length, "provider")}: ${list(parts)}.`;
}

/** All that is known of one result, for the log. */
export function runDetails(kind: RunKind, result: TargetResult): string {
  const { changes, warnings, location } = result;
  const lines = [
    outcomeOf(kind, result),
    ...(location ? [`at ${location.file}:${location.line}:${location.column}`] : []),
    ...changes.flatMap((change) => [
      `${change.impact}: ${change.message}`,
      ...valueLines(change).map((line) => `  ${line}`),
    ]),
    ...warnings.map((warning) => `warning: ${warning}`),
  ];
  return printable(lines.join("\n  "));
}

function outcomeOf(
  kind: RunKind,
  { id, status, tools, changes, error, warnings, validatedOnly }: TargetResult,
): string {
  const withTools = tools.length > 0 ? `, with ${count(tools.length, "tool")}` : "";
  switch (status) {
    case "ok":
      return validatedOnly
        ? `${id} is valid${withTools}. It was only validated: nothing ran.`
        : `${id} passed its test${withTools}.`;
    case "in-sync":
      return `${id} is in sync${withTools}.`;
    case "drifted":
      return `${id} has drifted: ${count(changes.length, "change")} to review.`;
    case "failed":
      return `The ${kind} of ${id} failed. ${error ?? ""}`;
    case "skipped":
      return warnings.join(" ");
    case "removed":
      return `${id} is no longer in the project, so its entry was removed from the lock.`;
  }
}
