/** The result of try, in words for the editor. */
import { stringify } from "node:querystring";
import { REDACTED } from "../../schemas/lock";
import type { SeenRequest, StackFrame, TryResult } from "../../schemas/try";
import { valueOrText } from "../base/exact-json";
import { textOf } from "../model/contracts/tool-result";
import { yaml } from "./yaml";

const TRY_HEADLINES: Record<TryResult["status"], string> = {
  ok: "It ran and succeeded.",
  failed: "It failed.",
  held: "It was let through as read-only, so a request that writes was held back and not sent. To send it, try the tool again and confirm.",
  denied: "The policy refuses this call, so nothing ran.",
  proposed: "The call awaits approval. Nothing has run yet.",
  "invalid-input": "The input does not fit the tool's schema, so nothing ran.",
  "needs-confirmation": "It is not known to be read-only, so nothing ran.",
};

export function tryText(tried: TryResult): string {
  const { tool, agent, definition, policy, reason, runs, input, result, error, location, limits, observed } = tried;
  const measured = (amount: number | undefined, limit: number | undefined, unit: string): string | undefined =>
    amount === undefined ? undefined : `${amount} ${unit}${limit === undefined ? "" : ` of ${limit} allowed`}`;
  const some = (items: readonly string[] = []): readonly string[] | undefined => (items.length > 0 ? items : undefined);
  const caveat = tried.dryRun
    ? "In this dry run, only requests that are known to read were sent."
    : "Memory and ctx.cwd are temporary, but this is not a sandbox.";
  return yaml([headlineOf(tried), ...(observed ? [caveat] : [])], {
    tool,
    agent: agent === "" ? "(root)" : agent,
    definition,
    policy,
    reason,
    runs: runs && (runs.kind === "server" ? `the server ${runs.provider}` : `the ${runs.kind} in ${runs.provider}`),
    held: tried.held && requestFields(tried.held, tried.held.headers),
    error,
    causes: tried.causes,
    stack: (tried.stack ?? (location && [location]))?.map(frameText),
    violations: some(tried.violations),
    warnings: some(tried.warnings),
    input,
    result: runs?.kind === "action" ? result : readable(result),
    time: measured(tried.durationMs, limits.timeoutMs, "ms"),
    size: measured(tried.resultBytes, limits.resultMaxBytes, "bytes"),
    memoryWrites: observed?.memoryWrites,
    requests: observed?.requests.map((request) => requestFields(request)),
    otherEffects: some(observed?.otherEffects.map(({ summary }) => summary)),
  });
}

/** A request's URL with its query. */
export function addressOf({ url, query }: SeenRequest): string {
  return query ? `${url}?${stringify(query).replaceAll(encodeURIComponent(REDACTED), REDACTED)}` : url;
}

export function frameText({ function: name, file, line, column }: StackFrame): string {
  const place = `${file}:${line}:${column}`;
  return name === undefined ? `at ${place}` : `at ${name} (${place})`;
}

function requestFields(request: SeenRequest, headers?: SeenRequest["headers"]): object {
  const { method, body, bodyBase64, status, failure, response, omitted } = request;
  return {
    request: `${method} ${addressOf(request)}`,
    headers,
    body,
    bodyBase64,
    status,
    failure,
    answer: response?.body,
    omitted,
  };
}

function headlineOf({ status, isCancelled, runs, refused, dryRun }: TryResult): string {
  if (isCancelled) return "It was cancelled while it ran. What it had done by then is below, and is not undone.";
  if (status === "proposed" && !runs) return "Ravel would record a proposal, but there is no action here to approve.";
  if (refused !== undefined) {
    const why = status === "held" ? "cannot tell whether that only reads" : "cannot hold back files or subprocesses";
    return `It tried to ${refused}. A dry run ${why}, so the call ended there.`;
  }
  if (status !== "held" || !dryRun) return TRY_HEADLINES[status];
  return runs?.kind === "server"
    ? "A dry run cannot hold back what a server does, so this call was not sent."
    : "The dry run ended at the request below, which was held back and not sent.";
}

/** What the model reads of an MCP result, which is most often JSON. */
function readable(result: unknown): unknown {
  const text = textOf(result);
  return text === undefined ? result : valueOrText(text);
}
