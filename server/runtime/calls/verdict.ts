import type { SavedStep } from "../../../schemas/calls";
import type { StepReplay } from "../../../schemas/replay";
import type { TryResult } from "../../../schemas/try";
import { isKnownRead } from "../../analysis/packages/live-request";
import { list } from "../../base/wording";
import type { Caller } from "../../model/calls/callers";
import { alignedWith, differences, diffSide, outcomeOf, savedOutcome, type StepOutcome } from "../../model/calls/steps";
import { maskedForFile, maskedResult } from "../try/masking";

export interface StepVerdict extends Pick<StepReplay, "problems" | "expected" | "actual" | "stack" | "notes"> {
  /** The outcome that `--update` saves, where saving it would make the step pass. */
  readonly acceptable?: StepOutcome;
}

/** Holds a replayed call against its saved step. */
export function verdictOn(step: SavedStep, replayed: TryResult, caller: Caller): StepVerdict {
  const shown = maskedResult(replayed, caller);
  const { held, refused, violations, runs, observed, stack } = shown;
  const notes = [
    ...(runs?.kind === "server" ? shown.warnings : []),
    ...(observed?.otherEffects.length
      ? [
          `Nothing stands in for files or subprocesses, and this step went on to ${list(observed.otherEffects.map(({ summary }) => summary))}.`,
        ]
      : []),
  ];
  const [outcome, maskedOutcome] = [outcomeOf(replayed), outcomeOf(shown)];
  if (refused !== undefined) {
    const problem = `It tried to ${refused}. A replay opens no connection, and answers only requests through fetch, node:http and node:https.`;
    return { problems: [problem], notes };
  }
  const saved = savedOutcome(step);
  const error = [shown.error, ...(shown.causes ?? [])].join("\nCaused by: ");
  if (!outcome || !maskedOutcome || (replayed.isInterrupted && saved.policy === replayed.policy))
    return { problems: [error], stack, notes };

  const changes = differences(saved, alignedWith(saved, outcome), shown.reason);
  if (changes.length === 0) return { problems: violations, notes };
  const actual = alignedWith(saved, maskedForFile(maskedOutcome));
  if (held && saved.policy === actual.policy && (!step.dryRun || isKnownRead(held))) {
    const advice = "If the change is intended, edit the request in this step, or save the call again.";
    const [expected, sent] = [diffSide({ requests: saved.requests }), diffSide({ requests: actual.requests })];
    const problem = `No saved request matches ${held.method} ${held.url}, so it was not sent. ${advice}`;
    return { problems: [problem, ...violations], expected, actual: sent, notes };
  }
  const isNewFailure = shown.error !== undefined && saved.status !== actual.status && actual.status !== "denied";
  const isAcceptable =
    violations.length === 0 && !replayed.isInterrupted && (!held || (step.dryRun && !isKnownRead(held)));
  return {
    problems: [...changes, ...(isNewFailure ? [error] : []), ...violations],
    expected: diffSide(saved),
    actual: diffSide(actual),
    stack,
    notes,
    acceptable: isAcceptable ? actual : undefined,
  };
}
