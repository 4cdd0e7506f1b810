/** Holds a replayed call against its saved step. */
import type { SavedStep } from "../../../schemas/calls";
import { REDACTED } from "../../../schemas/lock";
import type { StepReplay } from "../../../schemas/replay";
import type { TryResult } from "../../../schemas/try";
import { list, messageOf } from "../../base/wording";
import type { Caller } from "../../model/calls/callers";
import { plain, sentPartOf } from "../../model/calls/matching";
import {
  alignedWith,
  differences,
  diffSide,
  expectedOf,
  outcomeOf,
  savedOutcome,
  type StepOutcome,
} from "../../model/calls/steps";
import { FINGERPRINTS } from "../masking/styles";
import { maskedResult, maskerFor } from "../masking/try-result";
import { ProviderError } from "../run";
import type { Played, Player, PlayOptions } from "./player";

export interface Comparison extends Pick<StepReplay, "problems" | "expected" | "actual" | "stack" | "notes"> {
  /** The outcome that `--update` saves, where saving it would make the step pass. */
  readonly acceptable?: StepOutcome;
}

/** The errors that JavaScript itself throws at faulty code, which a handler may also catch and return. */
const CRASH =
  /\b(?:Type|Reference|Range|Syntax)Error\b|Cannot (?:read|set) properties of|Cannot destructure|is not (?:a function|defined|iterable)/;

/** A step whose agent or tool is gone fails, and the others still run. */
export async function replayStep(
  player: Player,
  step: SavedStep,
  index: number,
  options: PlayOptions,
): Promise<Comparison> {
  try {
    return compare(step, await player.play(step, index, options), player.callerOf(step));
  } catch (error) {
    const location = error instanceof ProviderError ? error.location : undefined;
    return { problems: [messageOf(error)], stack: location && [location], notes: [] };
  }
}

/** An outcome as a file may hold it. Its answers came from a file, and have no secret left. */
export function withFingerprints(
  outcome: StepOutcome,
  replayed: TryResult,
  caller: Caller,
): { outcome: StepOutcome; masked: Set<string> } {
  const masker = maskerFor(
    FINGERPRINTS,
    { ...replayed, observed: replayed.observed && { ...replayed.observed, env: {} } },
    caller,
  );
  const sent = masker.call({ ...outcome, requests: outcome.requests?.map(sentPartOf) });
  const requests = outcome.requests?.map((request, index) => ({
    ...request,
    ...sent.requests?.[index],
    response: request.response,
  }));
  return { outcome: plain({ ...sent, requests }), masked: masker.masked };
}

function compare(step: SavedStep, { result: replayed, placeholders }: Played, caller: Caller): Comparison {
  const shown = maskedResult(replayed, caller);
  const { held, violations, stack } = shown;
  const notes = notesOn(step, shown);
  const refusal = refusalIn(step, shown);
  if (refusal !== undefined) return { problems: [refusal], notes };
  const outcome = placeholders.collapse(outcomeOf(replayed, step));
  const error = [shown.error, ...(shown.causes ?? [])].join("\nCaused by: ");
  if (!outcome || (replayed.isInterrupted && step.policy === replayed.policy))
    return { problems: [error], stack, notes };

  const written = placeholders.collapse(savedOutcome(step));
  const aligned = alignedWith(written, outcome);
  const saved = expectedOf(written, aligned);
  const changes = differences(saved, aligned, shown.reason);
  if (changes.length === 0) return { problems: violations, notes };
  const actual = withFingerprints(aligned, replayed, caller).outcome;
  // The request that a dry run ends at needs no answer.
  const lacksAnswer = held !== undefined && !(step.dryRun && (held.mayWrite ?? shown.runs?.kind === "server"));
  if (lacksAnswer && saved.policy === actual.policy) {
    const advice = "If the change is intended, edit the request in this step, or save the call again.";
    const [expected, sent] = [diffSide({ requests: saved.requests }), diffSide({ requests: actual.requests })];
    const problem = `No saved request matches ${held.method} ${held.url}, so it was not sent. ${advice}`;
    return { problems: [problem, ...violations], expected, actual: sent, notes };
  }
  const [was, is] = [saved, actual].map(({ result, error }) => JSON.stringify([result, error]));
  const isNewCrash = CRASH.test(is ?? "") && (!CRASH.test(was ?? "") || saved.error !== actual.error);
  const isNewFailure = isNewCrash || (actual.status === "failed" && saved.status !== "failed");
  const showsError =
    (isNewFailure && error !== "") || (actual.status === "invalid-input" && saved.status !== actual.status);
  const isAcceptable = violations.length === 0 && !replayed.isInterrupted && !lacksAnswer && !isNewFailure;
  return {
    problems: [...changes, ...(showsError ? [error] : []), ...violations],
    expected: diffSide(saved),
    actual: diffSide(actual),
    stack,
    notes: isNewFailure
      ? [...notes, "A new failure is never accepted as an update. If it is intended, save the call again."]
      : notes,
    acceptable: isAcceptable ? actual : undefined,
  };
}

function refusalIn(
  { heldBack = [], dryRun }: SavedStep,
  { status, refused, isLocal, held, error, observed }: TryResult,
): string | undefined {
  const attempt = refused ?? observed?.heldBack?.find((each) => !heldBack.includes(each));
  if (attempt === undefined)
    return held && status === "needs-confirmation"
      ? `No saved request matches ${held.method} ${held.url}. ${error}`
      : undefined;
  if (refused !== undefined && !isLocal)
    return `It tried to ${attempt}. A replay opens no connection, and answers only HTTP/1 requests.`;
  const advice = dryRun
    ? "A dry-run step never does, even with --allow-writes."
    : "To let that happen for real, run `plugwright replay --allow-writes`.";
  return `It tried to ${attempt}, which was held back: a replay changes no file and starts no program. ${advice}`;
}

function notesOn(
  { requests = [], memoryWrites, result, error }: SavedStep,
  { runs, warnings, observed }: TryResult,
): string[] {
  const effects = observed?.otherEffects.map(({ summary }) => summary) ?? [];
  const isLoose = JSON.stringify([requests.map(sentPartOf), memoryWrites, result, error]).includes(REDACTED);
  return [
    ...(runs?.kind === "server" ? warnings : []),
    ...(effects.length > 0
      ? [`Nothing stands in for files or subprocesses, and this step went on to ${list(effects)}.`]
      : []),
    ...(isLoose
      ? [`Where this step has ${REDACTED}, any value passes. Save the call again to have that value checked.`]
      : []),
  ];
}
