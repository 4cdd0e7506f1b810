/** The results of test, sync and try, in words for the editor. */
import { Document } from "yaml";
import type { Contract } from "../../schemas/lock";
import type { Review, RunKind } from "../../schemas/messages";
import { IMPACTS, type PendingContract, type TargetResult, type TryResult } from "../../schemas/runs";
import { count, list, printable } from "../base/wording";
import { textOf } from "../model/contracts/tool-result";

const OUTCOMES = { failed: "failed", drifted: "drifted", ok: "passed", "in-sync": "in sync", skipped: "skipped" };

const TRY_HEADLINES: Record<TryResult["status"], string> = {
  ok: "It ran and succeeded.",
  failed: "It failed.",
  held: "It was let through as read-only, so a request that writes was held back and not sent. To send it, try the tool again and confirm.",
  denied: "The agent may not call this tool, so nothing ran.",
  proposed: "The call awaits approval. Nothing has run yet.",
  "invalid-input": "The input does not fit the tool's schema, so nothing ran.",
  "needs-confirmation": "It is not known to be read-only, so nothing ran.",
};

/** One sentence, for a notification. */
export function runSummary(kind: RunKind, results: readonly TargetResult[]): string {
  const [only] = results;
  if (!only) return `There is no provider to ${kind}.`;
  if (results.length === 1) return outcomeOf(kind, only);
  const parts = Object.entries(OUTCOMES).flatMap(([status, word]) => {
    const ids = results.filter((result) => result.status === status).map(({ id }) => id);
    const names = status === "failed" || status === "drifted" ? ` (${list(ids, "and", 3)})` : "";
    return ids.length > 0 ? [`${ids.length} ${word}${names}`] : [];
  });
  return `${kind === "test" ? "Tested" : "Synced"} ${count(results.length, "provider")}: ${list(parts)}.`;
}

/** All that is known of one result, for the log. */
export function runDetails(kind: RunKind, result: TargetResult): string {
  const { changes, warnings, location } = result;
  const lines = [
    outcomeOf(kind, result),
    ...(location ? [`at ${location.file}:${location.line}:${location.column}`] : []),
    ...changes.map(({ impact, message }) => `${impact}: ${message}`),
    ...warnings.map((warning) => `warning: ${warning}`),
  ];
  return printable(lines.join("\n  "));
}

function outcomeOf(kind: RunKind, { id, status, tools, changes, error }: TargetResult): string {
  const withTools = tools.length > 0 ? `, with ${count(tools.length, "tool")}` : "";
  switch (status) {
    case "ok":
      return `${id} passed its test${withTools}.`;
    case "in-sync":
      return `${id} is in sync${withTools}.`;
    case "drifted":
      return `${id} has drifted: ${count(changes.length, "change")} to review.`;
    case "failed":
      return `The ${kind} of ${id} failed. ${error ?? ""}`;
    case "skipped":
      return `${id} was skipped.`;
  }
}

/** YAML, because a changed description reads better there than as one line of JSON. */
export function reviewOf(accepted: Contract, { contract, changes, digest }: PendingContract): Review {
  const tally = IMPACTS.flatMap((impact) => {
    const amount = changes.filter((change) => change.impact === impact).length;
    return amount > 0 ? [`${amount} ${impact}`] : [];
  });
  const byName = ({ tools, ...rest }: Contract): object => ({
    ...rest,
    tools: Object.fromEntries(tools.map(({ name, ...tool }) => [name, tool])),
  });
  return {
    accepted: yaml([], byName(accepted), true),
    pending: yaml(
      changes.map(({ impact, message }) => `${impact}: ${message}`),
      byName(contract),
      true,
    ),
    digest,
    summary: `${count(changes.length, "change")}: ${list(tally)}`,
  };
}

export function tryText(tried: TryResult): string {
  const { status, tool, agent, policy, reason, runs, input, result, error, location, limits, observed } = tried;
  const measured = (amount: number | undefined, limit: number | undefined, unit: string): string | undefined =>
    amount === undefined ? undefined : `${amount} ${unit}${limit === undefined ? "" : ` of ${limit} allowed`}`;
  const some = (items: readonly string[]): readonly string[] | undefined => (items.length > 0 ? items : undefined);
  return yaml([TRY_HEADLINES[status], "Memory and working directory are temporary, but this is not a sandbox."], {
    tool,
    agent: agent || "(root)",
    policy,
    reason,
    runs: runs && (runs.kind === "server" ? `the server ${runs.provider}` : `the ${runs.kind} in ${runs.provider}`),
    held: tried.held && `${tried.held.method} ${tried.held.url}`,
    error,
    at: location && `${location.file}:${location.line}:${location.column}`,
    violations: some(tried.violations),
    warnings: some(tried.warnings),
    input,
    result: runs?.kind === "action" ? result : readable(result),
    time: measured(tried.durationMs, limits.timeoutMs, "ms"),
    size: measured(tried.resultBytes, limits.resultMaxBytes, "bytes"),
    memoryWrites: observed?.memoryWrites.map(({ scope, key }) => `${scope} ${key}`),
    requests: observed?.requests.map(({ method, url }) => `${method} ${url}`),
  });
}

/** What the model reads of an MCP result, which is most often JSON. */
function readable(result: unknown): unknown {
  const text = textOf(result);
  try {
    return text === undefined ? result : JSON.parse(text);
  } catch {
    return text;
  }
}

function yaml(comments: readonly string[], value: object, sortMapEntries = false): string {
  const document = new Document(value, { sortMapEntries, aliasDuplicateObjects: false });
  document.commentBefore = comments.map((line) => ` ${line.replace(/\s/g, " ")}`).join("\n") || null;
  return printable(document.toString());
}
