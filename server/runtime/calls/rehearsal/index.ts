/** Turns a call that was made into a step that passes, by replaying it offline. */
import type { SavedStep } from "../../../../schemas/calls";
import { withReadableAnswer } from "../../../model/calls/answers";
import { plain } from "../../../model/calls/matching";
import { differences, savedOutcome } from "../../../model/calls/steps";
import { comparable, isRandomValue, isTimeNear, withMarks } from "../../../model/calls/varying";
import { maskedResult } from "../../masking/try-result";
import { withFingerprints } from "../comparison";
import type { Variation } from "../player";
import { MadeUpSteps, type MaskedStep } from "./made-up";
import { repeatable } from "./repeating";
import type { TrialReplays, Start } from "./trial-replays";

export interface Rehearsed extends MaskedStep {
  readonly notes: readonly string[];
  readonly replays: boolean;
}

const OTHER_RESULT =
  "With made-up values in place of its secrets, the call gives another result than it did. That one is saved.";
const AFTER_EARLIER_STEPS =
  "The file's earlier steps leave memory or module state that changes this call. The step has what it does after them.";

/** `recorded` is the call as it was, with its secrets. It throws if no step would pass. */
export async function rehearse(
  trials: TrialReplays,
  recorded: SavedStep,
  fileEnv: Readonly<Record<string, string>>,
): Promise<Rehearsed> {
  const real = await repeatable(trials, recorded);
  if (!real) return unrepeated(trials, { ...recorded, requests: recorded.requests?.map(withReadableAnswer) }, fileEnv);
  const { step, masked, isSame } = await new MadeUpSteps(trials, real.step, fileEnv).best(real.trial);
  let problems: readonly string[] = [];
  for (const start of trials.index > 0 ? (["alone", "in the file"] as const) : (["alone"] as const)) {
    const settled = await withItsOutcome(trials, step, start);
    problems = await trials.problemsOf(settled.step);
    const notes = [...(isSame ? [] : [OTHER_RESULT]), ...(start === "alone" ? [] : [AFTER_EARLIER_STEPS])];
    if (problems.length === 0)
      return { step: settled.step, masked: [...masked, ...settled.masked], notes, replays: true };
  }
  throw new Error(`it would not pass a replay. ${problems.join(" ")}`);
}

/**
 * The step with what its replay does. A replay fixes the clock and the seed, so a value that is only derived from them,
 * such as a cut-off date or a signature, stays exact. The time itself and a random id are freed, and so is what no replay fixes.
 */
async function withItsOutcome(trials: TrialReplays, step: SavedStep, start: Start): Promise<MaskedStep> {
  const { result, outcome } = await trials.run(step, start);
  const isUnanswered = result.held !== undefined && step.status !== "held";
  if (!outcome || isUnanswered || (outcome.status === "failed" && step.status !== "failed"))
    return { step, masked: [] };
  const variations: readonly (readonly [Variation, (value: string) => boolean])[] = [
    [{ hasOtherKeys: true }, () => true],
    [{ seed: 1 }, isRandomValue],
    [{ clock: 1 }, (value) => isTimeNear(value, Date.parse(step.time ?? ""), trials.call.unmasked.durationMs ?? 0)],
  ];
  const variants = [];
  for (const [variation, frees] of variations)
    variants.push({ outcome: (await trials.run(step, start, variation)).outcome ?? outcome, frees });
  const saved = withFingerprints(withMarks(outcome, variants), result, trials.call.caller);
  const bare = { ...step, requests: undefined, memoryWrites: undefined, result: undefined, error: undefined };
  const heldBack = trials.heldBack.size > 0 ? [...trials.heldBack] : undefined;
  return { step: plain({ ...bare, heldBack, ...saved.outcome }), masked: [...saved.masked] };
}

/** A call that needs files or subprocesses is saved as it was. Any other that does not repeat is not saved. */
async function unrepeated(
  trials: TrialReplays,
  recorded: SavedStep,
  fileEnv: Readonly<Record<string, string>>,
): Promise<Rehearsed> {
  const { unmasked, caller } = trials.call;
  const local = unmasked.observed?.otherEffects.find(({ kind }) => kind === "file-write" || kind === "program");
  if (local && recorded.dryRun)
    throw new Error(`it went on to ${local.summary}, which the replay of a dry run never does.`);
  if (local) {
    const note = `The step was not replayed, because that would ${local.summary} again, for real. Check it with \`plugwright replay --allow-writes\`. Without that option it fails.`;
    const { step, masked } = new MadeUpSteps(trials, recorded, fileEnv).make(false);
    // With no replay to tell which headers vary, none is compared.
    const requests = step.requests?.map((request) => ({ ...request, headers: undefined }));
    return { step: plain({ ...step, requests }), masked, notes: [note], replays: false };
  }
  const { result, outcome } = await trials.run(recorded);
  const { error, refused, reason } = maskedResult(result, caller);
  const changes = outcome ? differences(comparable(savedOutcome(recorded)), comparable(outcome), reason) : [];
  const found = [...changes, refused && `It tried to ${refused}.`, error].filter(Boolean).join(" ");
  throw new Error(
    `a replay with the same answers goes otherwise. ${found} If the code was edited since the call, try the tool again. If not, it depends on something that a replay cannot give it, such as the home folder or a process id.`,
  );
}
