import type { AccessCell, AccessTable } from "../../schemas/access-table";
import { inertMarkdown, markdownTable } from "./markdown";

/** GitHub-flavoured Markdown, for a pull request. */
export function accessMarkdown(tables: readonly AccessTable<unknown>[]): string {
  const sections = tables.flatMap(({ agent, warning, columns, rows }) => [
    `### ${inline(agent)}`,
    ...(warning ? [`> ${inertMarkdown(warning)}`] : []),
    rows.length === 0
      ? "No tools."
      : markdownTable(
          columns,
          rows.map((row) => row.map(inline)),
        ),
  ]);
  return `${["## Tool access", ...sections].join("\n\n")}\n`;
}

function inline({ text, isAlarming, details = [] }: AccessCell<unknown>): string {
  const inert = inertMarkdown(text);
  return [isAlarming ? `**${inert}**` : inert, ...details.map(inline)].join("<br>");
}
