import colors from "picocolors";
import type { SavedReport } from "../../../schemas/replay";
import type { SeenRequest, TryResult } from "../../../schemas/try";
import { printable, quote } from "../../engine";
import { addressOf, adviceOn, commonRows, frameText, savedNotes, textForModel, textOrJson } from "../../engine/try";
import { print } from "../output";
import { placed } from "./targets";

type LabelledLine = [label: string, text: string | undefined];

const LABEL_WIDTH = 10;
/** Of a request that was sent, or its answer. A held request is shown whole. */
const LONGEST_BODY = 400;

export function printTry(run: TryResult, saved?: SavedReport): void {
  const { status, result, error, observed, held, refused } = run;
  const { runs, time, size } = commonRows(run);
  const resultText = result === undefined ? undefined : (textForModel(run) ?? JSON.stringify(result, null, 2));
  const writes = observed?.memoryWrites.map(
    ({ scope, key, value }) => `wrote ${quote(key)} to ${scope} memory: ${shortened(textOrJson(value))}`,
  );
  const requests = observed?.requests.flatMap(sentLines);
  const rows: LabelledLine[] = [
    ["policy", `${run.policy}. ${run.reason}`],
    ["input", status === "denied" ? undefined : JSON.stringify(run.input)],
    [time === undefined ? "would run" : "ran", runs],
    ["result", resultText === error ? undefined : resultText],
    ["error", error && placed(error, run.location)],
    ...(run.causes ?? []).map((text): LabelledLine => ["cause", text]),
    ["stack", run.stack?.map(frameText).join("\n")],
    ["time", time],
    ["size", size],
    ["memory", writes && (writes.join("\n") || "no writes")],
    ["http", requests && (requests.join("\n") || (held ? "none sent" : "no requests"))],
    ["also", observed?.otherEffects.map(({ summary }) => `It went on to ${summary}.`).join("\n") || undefined],
    ["held", held && heldLines(held).join("\n")],
    [
      "held",
      observed?.heldBack?.map((attempt) => `A package tried to ${attempt}, was refused, and went on.`).join("\n"),
    ],
    ["stopped", refused && `It tried to ${refused}.`],
    ...run.violations.map((text): LabelledLine => ["violation", text]),
    ...run.warnings.map((text): LabelledLine => ["note", text]),
    ["saved", saved && [`as step ${saved.index + 1} of ${saved.file}`, ...savedNotes(saved)].join("\n")],
  ];
  const isGood = run.violations.length === 0;
  const isPending = status === "proposed" || (run.dryRun && held !== undefined);
  const paint = isGood && isPending ? colors.yellow : isGood && status === "ok" ? colors.green : colors.red;
  const lines = rows.flatMap(([label, text]) =>
    text === undefined
      ? []
      : [
          `  ${colors.dim(label.padEnd(LABEL_WIDTH))}${printable(text).replaceAll("\n", `\n  ${" ".repeat(LABEL_WIDTH)}`)}`,
        ],
  );
  const caller =
    run.definition === undefined
      ? `as ${run.agent ? quote(run.agent) : "the root agent"}`
      : `of ${quote(run.definition)}`;
  print(
    [
      `${paint(status)} ${colors.bold(quote(run.tool))} ${caller}`,
      ...lines,
      "",
      closingOf(run),
      ...adviceOn(run).map(printable),
    ]
      .join("\n")
      .trimEnd(),
  );
}

function sentLines(request: SeenRequest): string[] {
  const { method, status, response = {}, omitted, failure } = request;
  const bodies = Object.entries({ body: bodyText(request), answer: bodyText(response) });
  return [
    `${method} ${addressOf(request)}${status === undefined ? (omitted ? "" : ` → ${failure ?? "no answer"}`) : ` → ${status}`}`,
    ...bodies.flatMap(([label, text]) => (text === undefined ? [] : `  ${label}: ${shortened(text)}`)),
    ...(omitted ? [`  ${omitted}`] : []),
  ];
}

function heldLines(request: SeenRequest): string[] {
  const { method, headers = {}, omitted } = request;
  const body = bodyText(request) ?? omitted;
  return [
    `${method} ${addressOf(request)} was held back, and not sent.`,
    ...Object.entries(headers).map(([name, value]) => `  ${name}: ${value}`),
    ...(body === undefined ? [] : [`  body: ${body}`]),
  ];
}

function bodyText({ body, bodyBase64 }: Pick<SeenRequest, "body" | "bodyBase64">): string | undefined {
  if (bodyBase64 !== undefined) return `${Buffer.byteLength(bodyBase64, "base64")} bytes that are not text`;
  return body === undefined ? undefined : textOrJson(body);
}

function shortened(text: string): string {
  const line = text.replace(/\s*\n\s*/g, " ");
  return line.length > LONGEST_BODY ? `${line.slice(0, LONGEST_BODY)}… (--format json has it whole)` : line;
}

function closingOf({ status, runs, dryRun, held, refused, isLocal, definition, durationMs }: TryResult): string {
  const isServer = runs?.kind === "server";
  switch (status) {
    case "proposed":
      if (definition !== undefined)
        return "Nothing ran: RevoEngine waits for approval of this call. Add --approve to approve it.";
      return `Nothing ran: Ravel records this call as a proposal.${runs ? " Add --approve to approve it." : ""}`;
    case "invalid-input":
      return "Nothing ran. Give the input with --input.";
    case "needs-confirmation":
      if (held) return "The plugin sends this request as it loads. Add --allow-writes to send it.";
      if (refused !== undefined && !isLocal)
        return "The plugin opens this connection as it loads. To open it, pass --allow-writes without --dry-run.";
      return refused === undefined
        ? "Nothing ran. Add --dry-run to see what it would send, or --allow-writes to run it for real."
        : "That was held back, and the call ended there. Add --allow-writes to let it happen for real. With --dry-run as well, requests that may write are still held back.";
    case "held":
      if (refused !== undefined)
        return "Plugwright cannot tell whether such a connection only reads, so the call ended there. To open it, pass --allow-writes without --dry-run.";
      if (isServer)
        return "Dry run: what a server does cannot be held back, and no definition declares this tool read-only, so it was not called.";
      return dryRun
        ? "Dry run: the call ended at its first request that is not known to read. Only requests that read were sent."
        : "The call ended at its first request that is not known to read. Add --allow-writes to send it.";
    default:
      if (durationMs === undefined) return "";
      if (isServer) return "The server really ran the call.";
      return dryRun
        ? "Dry run: every request was known to read, so none was held back."
        : "Memory and ctx.cwd were temporary.";
  }
}
