/** The result of try, in words for the editor. */
import type { TryResult } from "../../schemas/try";
import { valueOrText } from "../base/exact-json";
import { textOf } from "../model/contracts/tool-result";
import { yaml } from "./yaml";

const TRY_HEADLINES: Record<TryResult["status"], string> = {
  ok: "It ran and succeeded.",
  failed: "It failed.",
  held: "It was let through as read-only, so a request that writes was held back and not sent. To send it, try the tool again and confirm.",
  denied: "The agent may not call this tool, so nothing ran.",
  proposed: "The call awaits approval. Nothing has run yet.",
  "invalid-input": "The input does not fit the tool's schema, so nothing ran.",
  "needs-confirmation": "It is not known to be read-only, so nothing ran.",
};

export function tryText(tried: TryResult): string {
  const { tool, agent, policy, reason, runs, input, result, error, location, limits, observed } = tried;
  const measured = (amount: number | undefined, limit: number | undefined, unit: string): string | undefined =>
    amount === undefined ? undefined : `${amount} ${unit}${limit === undefined ? "" : ` of ${limit} allowed`}`;
  const some = (items: readonly string[]): readonly string[] | undefined => (items.length > 0 ? items : undefined);
  return yaml([headlineOf(tried), "Memory and ctx.cwd are temporary, but this is not a sandbox."], {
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

function headlineOf({ status, isCancelled, runs }: TryResult): string {
  if (isCancelled) return "It was cancelled while it ran. What it had done by then is below, and is not undone.";
  if (status === "proposed" && !runs) return "Ravel would record a proposal, but there is no action here to approve.";
  return TRY_HEADLINES[status];
}

/** What the model reads of an MCP result, which is most often JSON. */
function readable(result: unknown): unknown {
  const text = textOf(result);
  return text === undefined ? result : valueOrText(text);
}
