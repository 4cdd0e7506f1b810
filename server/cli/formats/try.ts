import colors from "picocolors";
import type { TryResult } from "../../../schemas/try";
import { printable, quote } from "../../engine";
import { textOf } from "../../engine/try";
import { print } from "../output";
import { placed } from "./targets";

const LABEL_WIDTH = 10;

const ADVICE: Partial<Record<TryResult["status"], string>> = {
  proposed: "Nothing ran: Ravel records this call as a proposal. Add --approve to approve it.",
  "needs-confirmation":
    "Nothing ran. Add --allow-writes to run it anyway. This is not a sandbox: its effects are real.",
  held: "The call ended at that request. Add --allow-writes to send it. This is not a sandbox: other effects were real.",
  "invalid-input": "Nothing ran. Give the input with --input.",
};

export function printTry(run: TryResult): void {
  const { status, runs, result, error, limits, observed, held } = run;
  const hasRun = run.durationMs !== undefined;
  const resultText = result === undefined ? undefined : (textOf(result) ?? JSON.stringify(result, null, 2));
  const against = (limit: number | undefined, unit: string): string =>
    limit === undefined ? "" : ` (limit ${limit} ${unit})`;
  const writes = observed?.memoryWrites.map(({ scope, key }) => `wrote ${quote(key)} to ${scope} memory`);
  const requests = observed?.requests.map(({ method, url }) => `${method} ${url}`);
  const rows: [label: string, text: string | undefined][] = [
    ["policy", `${run.policy}. ${run.reason}`],
    ["input", status === "denied" ? undefined : JSON.stringify(run.input)],
    [
      hasRun ? "ran" : "would run",
      runs && (runs.kind === "server" ? runs.provider : `the ${runs.kind} in ${runs.provider}`),
    ],
    ["result", resultText === error ? undefined : resultText],
    ["error", error && placed(error, run.location)],
    ["time", hasRun ? `${run.durationMs} ms${against(limits.timeoutMs, "ms")}` : undefined],
    [
      "size",
      run.resultBytes === undefined ? undefined : `${run.resultBytes} bytes${against(limits.resultMaxBytes, "bytes")}`,
    ],
    ["memory", writes && (writes.join("\n") || "no writes")],
    ["http", requests && (requests.join("\n") || (held ? "none sent" : "no requests"))],
    ["held", held && `${held.method} ${held.url} was held back, and not sent.`],
    ...run.violations.map((text): [string, string] => ["violation", text]),
    ...run.warnings.map((text): [string, string] => ["note", text]),
  ];
  const paint =
    status === "proposed" ? colors.yellow : status === "ok" && run.violations.length === 0 ? colors.green : colors.red;
  const lines = rows.flatMap(([label, text]) =>
    text === undefined
      ? []
      : [
          `  ${colors.dim(label.padEnd(LABEL_WIDTH))}${printable(text).replaceAll("\n", `\n  ${" ".repeat(LABEL_WIDTH)}`)}`,
        ],
  );
  const closing =
    (status === "proposed" && !runs ? "Nothing ran: Ravel records this call as a proposal." : ADVICE[status]) ??
    (hasRun ? "Memory and ctx.cwd were temporary. This is not a sandbox: other effects are real." : "");
  const heading = `${paint(status)} ${colors.bold(quote(run.tool))} as ${run.agent ? quote(run.agent) : "the root agent"}`;
  print([heading, ...lines, "", closing].join("\n").trimEnd());
}
