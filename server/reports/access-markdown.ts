import { ACCESS_COLUMNS, type AccessCell, type AccessTable } from "../../schemas/access-table";

/** GitHub-flavoured Markdown, for a pull request. */
export function accessMarkdown(tables: readonly AccessTable<unknown>[]): string {
  const line = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;
  const sections = tables.flatMap(({ agent, warning, rows }) => [
    `### ${inline(agent)}`,
    ...(warning ? [`> ${warning}`] : []),
    rows.length === 0
      ? "No tools."
      : [ACCESS_COLUMNS, ACCESS_COLUMNS.map(() => "---"), ...rows.map((row) => row.map(inline))].map(line).join("\n"),
  ]);
  return `${["## Tool access", ...sections].join("\n\n")}\n`;
}

/** A backslash stops neither a bare link nor a mention, so a word that holds markup goes in a code span. */
function inline({ text, isAlarming, details = [] }: AccessCell<unknown>): string {
  const inert = text.replace(/\S+/g, (word) => (/[\\`*[\]<>&~|@#$]|\b_|:\S|www\./i.test(word) ? code(word) : word));
  return [isAlarming ? `**${inert}**` : inert, ...details.map(inline)].join("<br>");
}

function code(word: string): string {
  const fence = "`".repeat(Math.max(0, ...(word.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  const padding = fence.length > 1 ? " " : "";
  // A table is split into cells before code spans are read.
  return fence + padding + word.replace(/\\*\|/g, "\\|") + padding + fence;
}
