import { structuredPatch } from "diff";
import colors from "picocolors";
import type { FileReplay, StepReplay } from "../../../schemas/replay";
import { count, printable } from "../../engine";
import { frameText } from "../../engine/try";
import { print } from "../output";
import { placed } from "./targets";

const MOST_DIFF_LINES = 80;
/** Finding the shortest diff of two long, unlike texts takes long. */
const MOST_EDITS = 2_000;
const PAINTS = { passed: colors.green, failed: colors.red, updated: colors.yellow };

export function summaryOf(files: readonly FileReplay[]): Record<StepReplay["status"] | "brokenFiles", number> {
  const steps = files.flatMap((file) => file.steps);
  const withStatus = (status: StepReplay["status"]): number => steps.filter((step) => step.status === status).length;
  const brokenFiles = files.filter(({ error }) => error !== undefined).length;
  return { passed: withStatus("passed"), failed: withStatus("failed"), updated: withStatus("updated"), brokenFiles };
}

export function printReplay(files: readonly FileReplay[]): void {
  const lines = files.flatMap(({ file, error, location, steps }) => [
    colors.bold(printable(file)),
    ...(error === undefined ? [] : [`  ${colors.red("error")}    ${printable(placed(error, location))}`]),
    ...steps.flatMap((step) => {
      const place = step.status === "passed" ? "" : colors.dim(` ${printable(file)}:${step.line}`);
      const details = [...detailsOf(step), ...step.notes.map((note) => `note: ${note}`)].flatMap((text) =>
        printable(text).split("\n"),
      );
      return [
        `  ${PAINTS[step.status](step.status.padEnd(8))} ${printable(step.title).replaceAll("\n", " ")}${place}`,
        ...details.map(
          (line) =>
            `           ${line.startsWith("-") ? colors.red(line) : line.startsWith("+") ? colors.green(line) : line}`,
        ),
      ];
    }),
  ]);
  const { passed, failed, updated, brokenFiles } = summaryOf(files);
  const tally = Object.entries({ passed, failed, updated }).flatMap(([word, amount]) =>
    amount > 0 ? `${amount} ${word}` : [],
  );
  const closing = [
    `${count(passed + failed + updated, "step")}${tally.length > 0 ? `: ${tally.join(", ")}` : ""}.`,
    ...(brokenFiles > 0 ? [`${count(brokenFiles, "file")} could not be replayed.`] : []),
    ...(files.some(({ steps }) => steps.some((step) => step.status === "failed" && step.isUpdatable))
      ? ["To accept the new results, run again with --update."]
      : []),
  ];
  print([...lines, "", closing.join(" ")].join("\n"));
}

/** Why a step failed, as plain lines. */
export function detailsOf({ problems, stack = [], expected, actual }: StepReplay): string[] {
  const frames = stack.map((frame) => `  ${frameText(frame)}`);
  return [
    ...problems,
    ...frames,
    ...(expected === undefined || actual === undefined ? [] : diffLines(expected, actual)),
  ];
}

function diffLines(expected: string, actual: string): string[] {
  const patch = structuredPatch("", "", expected, actual, "", "", { context: 3, maxEditLength: MOST_EDITS });
  const lines = patch?.hunks.flatMap((hunk, index) => [...(index > 0 ? [" …"] : []), ...hunk.lines]) ?? [];
  const isCut = !patch || lines.length > MOST_DIFF_LINES;
  return [
    "- saved",
    "+ now",
    ...lines.slice(0, MOST_DIFF_LINES),
    ...(isCut ? ["The diff is cut short. --format json has both sides whole."] : []),
  ];
}
