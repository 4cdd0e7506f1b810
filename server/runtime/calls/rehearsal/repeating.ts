/** Proves that a replay, given the real secrets, does again what a call did. */
import type { SavedRequest, SavedStep } from "../../../../schemas/calls";
import { withReadableAnswer } from "../../../model/calls/answers";
import { matches } from "../../../model/calls/matching";
import { savedOutcome } from "../../../model/calls/steps";
import { comparable, type Variant, withMarks } from "../../../model/calls/varying";
import type { TrialReplays, Trial } from "./trial-replays";

/** A value that is drawn from few choices may come out the same by chance. */
const MOST_VARIATIONS = 6;

/** The plainest form of the recording in which the call repeats, and its replay. */
export async function repeatable(
  trials: TrialReplays,
  recorded: SavedStep,
): Promise<{ step: SavedStep; trial: Trial } | undefined> {
  for (const step of formsOf(recorded)) {
    const trial = await trials.run(step);
    if (await repeats(trials, step, trial)) return { step, trial };
  }
  return undefined;
}

/** Most code needs only an answer's content. Some depends on its exact form, on how long it took, or on the time zone. */
function formsOf(recorded: SavedStep): SavedStep[] {
  const answering = (change: (request: SavedRequest) => SavedRequest): SavedStep => ({
    ...recorded,
    requests: recorded.requests?.map(change),
  });
  const exact = answering(({ response, ...request }) => ({
    ...request,
    response: response && { ...response, delayMs: undefined },
  }));
  const forms = recorded.requests ? [answering(withReadableAnswer), exact, recorded] : [recorded];
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const zones: Record<string, string>[] = timeZone === "UTC" ? [{}] : [{}, { TZ: timeZone }];
  return forms.flatMap((form) => zones.map((zone) => ({ ...form, env: { ...form.env, ...zone } })));
}

/** What the clock or chance decides may differ. */
async function repeats(trials: TrialReplays, step: SavedStep, { outcome: first }: Trial): Promise<boolean> {
  if (first?.status !== step.status) return false;
  const variants: Variant[] = [];
  const isSame = (): boolean => matches(comparable(withMarks(first, variants)), comparable(savedOutcome(step)));
  // Past a second, so that a duration that is rounded to seconds varies too.
  const answerMs = (trials.call.unmasked.durationMs ?? 0) + 1_100;
  for (let number = 1; number <= MOST_VARIATIONS && !isSame(); number++) {
    const { outcome } = await trials.run(step, "alone", { clock: number, answerMs, seed: number, hasOtherKeys: true });
    if (!outcome || (number === 3 && variants.every((each) => matches(each.outcome, first)))) break;
    variants.push({ outcome, frees: () => true });
  }
  return isSame();
}
