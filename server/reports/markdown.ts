/** GitHub-flavoured Markdown in which someone else's text stays text. */

export function markdownTable(columns: readonly string[], rows: readonly (readonly string[])[]): string {
  return [columns, columns.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** For one line. A backslash stops neither a bare link nor a mention, so a word that holds markup goes in a code span. */
export function inertMarkdown(text: string): string {
  return text.replace(/\S+/g, (word) => (/[\\`*[\]<>&~|@#$]|\b_|:\S|www\./i.test(word) ? codeSpan(word) : word));
}

function codeSpan(word: string): string {
  const fence = "`".repeat(Math.max(0, ...(word.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  const padding = fence.length > 1 ? " " : "";
  // A table is split into cells before code spans are read.
  return fence + padding + word.replace(/\\*\|/g, "\\|") + padding + fence;
}
