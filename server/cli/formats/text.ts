import colors from "picocolors";
import { canonical, count, groupBy, list, printable, quote } from "../../engine";
import { describeCounts, displayedLines, tally, toolSummary, type ToolSummary } from "../../engine/checking";
import { print } from "../output";
import { shown } from "../shell";
import type { CheckResult, PrintedFinding, PrintedNote } from "./result";

const PAINTS = { error: colors.red, warning: colors.yellow, info: colors.blue };
/** Of a longer line, the part around the finding is shown. */
const WIDEST_LINE = 140;

export function printText(result: CheckResult): void {
  const { engine, findings } = result;
  const blocks = [...groupBy(findings, ({ file }) => file)].flatMap(([file, inFile]) => {
    const lines = displayedLines(engine, canonical(file));
    return inFile.map((finding) => describe(finding, lines[finding.line - 1]));
  });
  print([...blocks, closingLines(result)].join("\n\n"));
}

/** The totals of findings and of verdicts. */
export function closingLines({ engine, findings }: CheckResult): string {
  const checked = new Set(engine.paths.flatMap((path) => engine.filesBelow(path))).size;
  const { errors, warnings, infos } = tally(findings);
  const totals =
    findings.length === 0
      ? colors.green("no findings")
      : `${count(errors, "error")}, ${count(warnings, "warning")}, ${infos} info`;
  const hint = findings.length === 0 ? "" : colors.dim(" Run `plugwright explain CODE` to read about a rule.");
  return [`Checked ${count(checked, "file")}: ${totals}.${hint}`, ...verdictLine(toolSummary(engine))].join("\n");
}

function verdictLine({ tools, vouchedTools, incompletePlugins }: ToolSummary): string[] {
  const sentences = [
    tools.total > 0 && `${describeCounts(tools, vouchedTools)}.`,
    incompletePlugins.length > 0 &&
      colors.yellow(
        `The tool list of ${list(incompletePlugins.map((path) => quote(shown(path))))} could not be read whole, so some tools may not have been checked.`,
      ),
    tools.unverified > 0 && colors.dim("Run `plugwright access` to see what was not read."),
  ].filter(Boolean);
  return sentences.length > 0 ? [sentences.join(" ")] : [];
}

function describe(finding: PrintedFinding, line: string | undefined): string {
  const paint = PAINTS[finding.severity];
  return [
    `${colors.bold(placeOf(finding))} ${paint(finding.severity)} ${colors.dim(finding.code)}`,
    `  ${printable(finding.message)}`,
    ...(line?.trim() ? frame(finding, line, paint) : []),
    ...finding.related.map((note) => colors.dim(`  ${placeOf(note)} ${printable(note.message)}`)),
  ].join("\n");
}

function placeOf({ file, line, column }: PrintedNote): string {
  return `${printable(file)}:${line}:${column}`;
}

function frame(
  { line, column, endLine, endColumn }: PrintedNote,
  text: string,
  paint: (text: string) => string,
): string[] {
  const start = column - 1;
  const from = text.length > WIDEST_LINE ? Math.max(0, start - WIDEST_LINE / 4) : 0;
  const to = Math.min(text.length, from + WIDEST_LINE);
  const piece = (begin: number, end: number): string => printable(text.slice(begin, end)).replaceAll("\t", "  ");
  const lead = from > 0 ? "…" : "";
  const marked = piece(start, Math.min(endLine === line ? endColumn - 1 : to, to));
  const gutter = (label: string): string => colors.dim(`  ${label.padStart(String(line).length + 1)} | `);
  return [
    `${gutter(String(line))}${lead}${piece(from, to)}${to < text.length ? "…" : ""}`,
    gutter("") + " ".repeat(lead.length + piece(from, start).length) + paint("^".repeat(Math.max(marked.length, 1))),
  ];
}
