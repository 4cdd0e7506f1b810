import { version } from "../../../package.json";
import { RULES } from "../../engine/checking";
import { printJson } from "../shell";
import type { CheckResult, PrintedNote } from "./result";

const LEVELS = { error: "error", warning: "warning", info: "note" } as const;

export function printSarif({ findings, error }: CheckResult): void {
  const rules = RULES.map(({ code, severity, summary, explanation }) => ({
    id: code,
    shortDescription: { text: summary },
    help: { text: explanation, markdown: explanation },
    defaultConfiguration: { level: LEVELS[severity] },
  }));
  const results = findings.map((finding) => ({
    ruleId: finding.code,
    ruleIndex: rules.findIndex(({ id }) => id === finding.code),
    level: LEVELS[finding.severity],
    message: messageOf(finding),
    locations: [locationOf(finding)],
    relatedLocations: finding.related.map((note, id) => ({ id, message: messageOf(note), ...locationOf(note) })),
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

/** In SARIF, `[text](target)` is a link even in plain text, and a user's words must not become one. */
function messageOf({ message }: Pick<PrintedNote, "message">): { text: string } {
  return { text: message.replace(/\[([^[\]]*)\]\(/g, "\\[$1\\](") };
}

function locationOf({ file, line, column, endLine, endColumn }: PrintedNote): object {
  return {
    physicalLocation: {
      artifactLocation: { uri: file.split("/").map(encodeURIComponent).join("/") },
      region: { startLine: line, startColumn: column, endLine, endColumn },
    },
  };
}
