import colors from "picocolors";
import type { AccessTable } from "../../../schemas/access-table";

export function alignedTable({ agent, warning, columns, rows }: AccessTable<unknown>): string {
  const widths = columns.map((title, column) =>
    rows.reduce((widest, row) => Math.max(widest, row[column]?.text.length ?? 0), title.length),
  );
  const padded = (text: string, column: number): string =>
    column === widths.length - 1 ? text : text.padEnd(widths[column] ?? 0);
  const lines = rows.flatMap((row) => [
    row
      .map(({ text, isAlarming }, column) => (isAlarming ? colors.red : String)(padded(text, column)))
      .join("  ")
      .trimEnd(),
    ...row.flatMap(({ details = [] }) => details.map(({ text }) => colors.dim(`  ${text}`))),
  ]);
  return [
    colors.bold(agent.text),
    ...(warning ? [colors.yellow(warning)] : []),
    colors.dim(rows.length > 0 ? columns.map(padded).join("  ") : "No tools."),
    ...lines,
  ].join("\n  ");
}
