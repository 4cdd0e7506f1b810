/** `plugwright access --base REF`. */
import colors from "picocolors";
import { type Engine, messageOf } from "../engine";
import { type AccessChanges, accessChanges, type Base, changesMarkdown, openBase } from "../engine/access-changes";
import { print, printJson } from "./output";
import { EXIT, refusal, shown } from "./shell";

export const FAIL_ON = ["wider", "any"] as const;

export interface ChangesOptions {
  readonly base: string;
  readonly format: keyof typeof PRINTERS;
  readonly failOn?: (typeof FAIL_ON)[number];
}

const PRINTERS = {
  text: ({ tables, summary }) => {
    const sections = tables.map(({ agent, rows }) => {
      const lines = rows.map((row) => {
        const [tools, owners, message, place = ""] = row.map(({ text }) => text);
        return `  ${tools ? `${colors.bold(tools)} for` : "For"} ${owners ?? ""}: ${message ?? ""} ${colors.dim(place)}`;
      });
      return [(agent.isAlarming ? colors.red : colors.bold)(agent.text), ...lines].join("\n");
    });
    print([...sections, summary].join("\n\n"));
  },
  json: ({ changes, lineOf }, { ref, commits: [commit] }) =>
    printJson({
      base: { ref, commit },
      complete: !changes.some(({ isUnknown }) => isUnknown),
      changes: changes.map((change) => ({
        agent: change.agent?.id ?? null,
        team: change.agent ? shown(change.agent.team.folder) : null,
        definition: change.definition ?? null,
        server: change.server ?? null,
        tool: change.tool ?? null,
        direction: change.direction,
        message: change.message,
        file: shown(change.at.path),
        line: lineOf(change),
        inBase: change.isInBase ?? false,
        undecided: change.isUndecided ?? false,
        unreadable: change.isUnknown ?? false,
      })),
    }),
  markdown: ({ tables, summary }) => print(changesMarkdown(tables, summary).trimEnd()),
} satisfies Record<string, (result: AccessChanges, base: Base) => void>;

export async function printAccessChanges(
  engine: Engine,
  { base: ref, format, failOn }: ChangesOptions,
): Promise<number> {
  try {
    const base = await openBase(engine, ref);
    const result = accessChanges(engine, base, shown);
    if (result.isEmpty)
      throw new Error(refusal(engine) ?? "Found no Ravel agent, RevoEngine definition or MCP server here.");
    PRINTERS[format](result, base);
    const fails = result.changes.some(
      ({ direction, isUndecided }) => failOn === "any" || direction === "wider" || isUndecided,
    );
    return failOn && fails ? EXIT.failed : EXIT.ok;
  } catch (error) {
    if (format === "json") printJson({ complete: false, changes: [], error: messageOf(error) });
    if (format === "markdown") print(changesMarkdown([], `Access was not compared. ${messageOf(error)}`).trimEnd());
    throw error;
  }
}
