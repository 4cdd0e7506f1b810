/** The result of try, in words for the editor. */
import { stringify } from "node:querystring";
import { ANY } from "../../schemas/calls";
import { REDACTED } from "../../schemas/lock";
import type { SavedReport } from "../../schemas/replay";
import type { SeenRequest, StackFrame, TryResult } from "../../schemas/try";
import { valueOrText } from "../base/exact-json";
import { list } from "../base/wording";
import { textForModel } from "../model/contracts/tool-result";
import { FILES } from "../platform/files";
import { yaml } from "./yaml";

const TRY_HEADLINES: Record<TryResult["status"], string> = {
  ok: "It ran and succeeded.",
  failed: "It failed.",
  held: "The call ended at the request below, which is not known to read. It was held back, and not sent.",
  denied: "The policy refuses this call, so nothing ran.",
  proposed: "The call awaits approval. Nothing has run yet.",
  "invalid-input": "The input does not fit the tool's schema, so nothing ran.",
  "needs-confirmation": "It is not known to be read-only, so nothing ran.",
};

/** The rows that the editor's report and the command line's have in common. Each adds the rest in its own layout. */
export function commonRows(tried: TryResult): Partial<Record<"runs" | "time" | "size", string>> {
  const { runs, limits } = tried;
  const measured = (amount: number | undefined, limit: number | undefined, unit: string): string | undefined =>
    amount === undefined ? undefined : `${amount} ${unit}${limit === undefined ? "" : ` (limit ${limit} ${unit})`}`;
  return {
    runs: runs && (runs.kind === "server" ? `the server ${runs.provider}` : `the ${runs.kind} in ${runs.provider}`),
    time: measured(tried.durationMs, limits.timeoutMs, "ms"),
    size: measured(tried.resultBytes, limits.resultMaxBytes, "bytes"),
  };
}

export function tryText(tried: TryResult): string {
  const { tool, agent, definition, policy, reason, input, result, error, location, observed } = tried;
  const { runs, time, size } = commonRows(tried);
  const text = textForModel(tried);
  const some = (items: readonly string[] = []): readonly string[] | undefined => (items.length > 0 ? items : undefined);
  return yaml([headlineOf(tried), ...adviceOn(tried)], {
    tool,
    agent: agent === "" ? "(root)" : agent,
    definition,
    policy,
    reason,
    runs,
    held: tried.held && requestFields(tried.held, tried.held.headers),
    error,
    causes: tried.causes,
    stack: (tried.stack ?? (location && [location]))?.map(frameText),
    violations: some(tried.violations),
    warnings: some(tried.warnings),
    input,
    result: text === undefined ? result : valueOrText(text),
    time,
    size,
    memoryWrites: observed?.memoryWrites,
    requests: observed?.requests.map((request) => requestFields(request)),
    otherEffects: some(observed?.otherEffects.map(({ summary }) => summary)),
    heldBack: observed?.heldBack,
  });
}

/** How to let a held request through, if it may only read. */
export function adviceOn({ route }: TryResult): string[] {
  if (route === undefined) return [];
  return [
    `If this request only reads, add "routes": { ${JSON.stringify(route)}: "read" } to ${FILES.settings}, and it is sent.`,
  ];
}

/** All that a save masked or freed, and what else there is to know of it. */
export function savedNotes({ masked, freed, notes }: SavedReport): string[] {
  const all = (items: readonly string[]): string => list(items, "and", Infinity);
  return [
    ...(masked.length > 0 ? [`Masked: ${all(masked)}.`] : []),
    ...(freed.length > 0 ? [`From the clock or from chance, and so marked ${ANY}: ${all(freed)}.`] : []),
    ...notes,
  ];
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

function headlineOf({ status, isCancelled, runs, refused, held }: TryResult): string {
  if (isCancelled) return "It was cancelled while it ran. What it had done by then is below, and is not undone.";
  if (status === "proposed" && !runs) return "Ravel would record a proposal, but there is no action here to approve.";
  if (refused !== undefined) return `It tried to ${refused}. That was held back, and the call ended there.`;
  if (!held) return TRY_HEADLINES[status];
  return runs?.kind === "server"
    ? "A dry run cannot hold back what a server does, so this call was not sent."
    : TRY_HEADLINES.held;
}
