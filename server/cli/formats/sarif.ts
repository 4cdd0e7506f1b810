import { version } from "../../../package.json";
import { groupBy } from "../../engine";
import { RULES } from "../../engine/checking";
import { printJson } from "../output";
import type { CheckResult, PrintedFix, PrintedNote, PrintedPlace } from "./result";

const LEVELS = { error: "error", warning: "warning", info: "note" } as const;

export function printSarif({ findings, error }: CheckResult): void {
  const rules = RULES.map(({ code, severity, summary, explanation }) => ({
    id: code,
    shortDescription: { text: withoutPlaceholders(summary) },
    // GitHub takes 1,024 characters here, so the first paragraph stands for the page.
    fullDescription: { text: withoutPlaceholders(explanation.replace(/\n\n.*/s, "").replaceAll("\n", " ")) },
    help: { text: withoutPlaceholders(explanation), markdown: withoutPlaceholders(explanation) },
    defaultConfiguration: { level: LEVELS[severity] },
  }));
  const results = findings.map((finding) => ({
    ruleId: finding.code,
    ruleIndex: rules.findIndex(({ id }) => id === finding.code),
    level: LEVELS[finding.severity],
    message: messageOf(finding),
    locations: [locationOf(finding)],
    relatedLocations: finding.related.map((note, id) => ({ id, message: messageOf(note), ...locationOf(note) })),
    codeFlows: RULES.find(({ code }) => code === finding.code)?.showsFlow && [flowOf(finding.related)],
    fixes: finding.fixes?.length ? finding.fixes.map(fixOf) : undefined,
  }));
  const notifications = error === undefined ? [] : [{ level: "error", message: messageOf({ message: error }) }];
  const invocations = [{ executionSuccessful: error === undefined, toolExecutionNotifications: notifications }];
  printJson({
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      { tool: { driver: { name: "Plugwright", version, rules } }, invocations, columnKind: "utf16CodeUnits", results },
    ],
  });
}

function flowOf(steps: readonly PrintedNote[]): object {
  const locations = steps.map((step) => ({ location: { message: messageOf(step), ...locationOf(step) } }));
  return { threadFlows: [{ locations }] };
}

/** In SARIF, `[text](target)` is a link even in plain text, and a user's words must not become one. */
function messageOf({ message }: Pick<PrintedNote, "message">): { text: string } {
  return { text: withoutPlaceholders(message).replace(/\[([^[\]]*)\]\(/g, "\\[$1\\](") };
}

/** In SARIF, `{0}` is a placeholder, and a brace that means itself is doubled. */
function withoutPlaceholders(text: string): string {
  return text.replace(/[{}]/g, "$&$&");
}

function fixOf({ title, safe, edits }: PrintedFix): object {
  const artifactChanges = [...groupBy(edits, ({ file }) => file)].map(([file, inFile]) => ({
    artifactLocation: artifactOf(file),
    replacements: inFile.map((edit) => ({ deletedRegion: regionOf(edit), insertedContent: { text: edit.text } })),
  }));
  return { description: messageOf({ message: title }), artifactChanges, properties: { safe } };
}

function locationOf(place: PrintedPlace): object {
  return { physicalLocation: { artifactLocation: artifactOf(place.file), region: regionOf(place) } };
}

function artifactOf(file: string): object {
  return { uri: file.split("/").map(encodeURIComponent).join("/") };
}

function regionOf({ line, column, endLine, endColumn }: PrintedPlace): object {
  return { startLine: line, startColumn: column, endLine, endColumn };
}
