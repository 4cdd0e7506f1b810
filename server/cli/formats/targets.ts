import colors from "picocolors";
import type { ContractChange, Impact, SourcePlace, TargetResult } from "../../../schemas/runs";
import { count, groupBy, printable } from "../../engine";
import { valueLines } from "../../engine/sync";
import { print } from "../output";

const STATUS_PAINTS = {
  ok: colors.green,
  "in-sync": colors.green,
  drifted: colors.yellow,
  failed: colors.red,
  skipped: colors.dim,
  removed: colors.dim,
};
const IMPACT_PAINTS: Record<Impact, (text: string) => string> = {
  safety: colors.red,
  breaking: colors.red,
  review: colors.yellow,
  compatible: colors.green,
};

export function printTargets(targets: readonly TargetResult[], isFrozen = false): void {
  if (targets.length === 0) {
    print("There is no MCP server, plugin or definition here.");
    return;
  }
  const byStatus = groupBy(targets, ({ status }) => status);
  const totals = [...byStatus].map(([status, some]) => `${some.length} ${status}`).join(", ");
  const advice = isFrozen
    ? " To update the lock, run `plugwright sync`, review the changes, run `plugwright sync --accept`, and commit the lock."
    : " The changes of a drifted server are not in the lock yet. Review them above, then run `plugwright sync --accept` to record them.";
  const summary = `${count(targets.length, "provider")}: ${totals}.${byStatus.has("drifted") ? advice : ""}`;
  print([...targets.flatMap(describe), "", summary].join("\n"));
}

function describe({
  id,
  status,
  tools,
  changes,
  warnings,
  error,
  location,
  recorded,
  validatedOnly,
}: TargetResult): string[] {
  const notes = [
    ...(tools.length > 0
      ? [count(tools.length, "tool") + (status === "failed" ? " kept from the last good sync" : "")]
      : []),
    ...(validatedOnly ? ["only validated: its files were checked, but nothing was run on RevoEngine"] : []),
    ...(recorded ? ["lock updated"] : []),
  ];
  return [
    `${STATUS_PAINTS[status](status.padEnd(7))} ${colors.bold(printable(id))} ${colors.dim(notes.join(", "))}`.trimEnd(),
    ...(error === undefined ? [] : [indented(placed(error, location))]),
    ...changes.flatMap(describeChange),
    ...warnings.map((warning) => colors.dim(indented(warning))),
  ];
}

function describeChange(change: ContractChange): string[] {
  const { impact, message } = change;
  const values = valueLines(change).map((line) => (line.startsWith("-") ? colors.red : colors.green)(line));
  return [
    `  ${IMPACT_PAINTS[impact](impact.padEnd(10))} ${printable(message)}`,
    ...values.map((line) => " ".repeat(13) + line),
  ];
}

export function placed(error: string, place: SourcePlace | undefined): string {
  return place ? `${place.file}:${place.line}:${place.column} ${error}` : error;
}

export function indented(text: string): string {
  return printable(text).replace(/^/gm, "  ");
}
