import { printable } from "../../engine";
import { print } from "../output";
import type { CheckResult } from "./result";
import { closingLines } from "./text";

const COMMANDS = { error: "error", warning: "warning", info: "notice" } as const;
/** Of each severity, in one step. */
const MOST_ANNOTATIONS = 10;

/** Workflow commands, which GitHub Actions shows as annotations on a pull request. */
export function printGithub(result: CheckResult): void {
  const { findings, error } = result;
  for (const { code, severity, message, file, line, endLine, column, endColumn } of findings) {
    // GitHub takes columns only for a span within one line.
    const place = { file, line, endLine, ...(line === endLine ? { col: column, endColumn } : {}), title: code };
    const properties = Object.entries(place).map(([key, value]) => `${key}=${escaped(String(value), /[%\n:,]/g)}`);
    process.stdout.write(`::${COMMANDS[severity]} ${properties.join(",")}::${escaped(message, /[%\n]/g)}\n`);
  }
  if (error !== undefined) return;
  print(closingLines(result));
  if (
    Object.keys(COMMANDS).some((each) => findings.filter(({ severity }) => severity === each).length > MOST_ANNOTATIONS)
  )
    print(`GitHub annotates only the first ${MOST_ANNOTATIONS} findings of each severity. This log has them all.`);
}

function escaped(text: string, special: RegExp): string {
  return printable(text).replace(special, encodeURIComponent);
}
