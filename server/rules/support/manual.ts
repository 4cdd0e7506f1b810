import type { ExampleFiles, Rule } from "./rule";

/** A rule's page in Markdown, for `plugwright explain` and the rule reference alike. */
export function manualPage({ code, severity, summary, explanation, example }: Rule): string {
  return [
    `## ${code}`,
    `**${severity}**: ${summary}`,
    explanation,
    "Reported:",
    ...listing(example.bad),
    "Corrected:",
    ...listing(example.good),
  ].join("\n\n");
}

const LANGUAGES: Readonly<Record<string, string>> = { ts: "ts", json: "json", md: "markdown" };

function listing(files: ExampleFiles): string[] {
  return Object.entries(files).map(([path, text]) => {
    const language = LANGUAGES[path.slice(path.lastIndexOf(".") + 1)] ?? "text";
    return `\`${path}\`\n\n\`\`\`${language}\n${text.trimEnd()}\n\`\`\``;
  });
}
