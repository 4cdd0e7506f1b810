/** Turns a call that was made into a step that passes, by replaying it offline. */
import type { SavedRequest, SavedStep } from "../../../schemas/calls";
import { list, quote } from "../../base/wording";
import { markVarying, matches, plain, sentPartOf, withBytesAsText } from "../../model/calls/matching";
import { differences, outcomeOf, savedOutcome, type StepOutcome } from "../../model/calls/steps";
import { FILES } from "../../platform/files";
import { mapText } from "../masking/redactor";
import { FOR_REPORT, madeUpValues } from "../masking/styles";
import { maskedResult, maskerFor, withStructuredAnswer } from "../masking/try-result";
import type { RunOptions } from "../run";
import type { MadeCall } from "../try/run";
import { replayStep, withFingerprints } from "./comparison";
import type { Played, Player } from "./player";

export interface Rehearsed {
  readonly step: SavedStep;
  readonly masked: readonly string[];
  readonly notes: readonly string[];
  readonly replays: boolean;
}

/** A value that is drawn from few choices may come out the same by chance. */
const MOST_VARIATIONS = 8;
/** Each one costs a replay. */
const MOST_SUSPECTS = 12;
/** A made-up value, or what may have been derived from a secret, such as a signature. */
const SECRET_OR_DERIVED = /\[redacted[^\]]*\]|redacted[\w-]*|\{\{private-key:\w+\}\}|(?=[\w+/=%.-]*\d)[\w+/=%.-]{16,}/g;

export class Rehearsal {
  private variations = 1;

  constructor(
    private readonly player: Player,
    private readonly call: MadeCall,
    /** The new step's place in its file. */
    private readonly index: number,
    /** The made-up values that the file already has. */
    private readonly fileEnv: Readonly<Record<string, string>>,
    private readonly options: RunOptions,
  ) {}

  /** `recorded` is the call as it was, with its secrets. It throws if no step would pass. */
  async stepFor(recorded: SavedStep): Promise<Rehearsed> {
    const structured = { ...recorded, requests: recorded.requests?.map(withStructuredAnswer) };
    // Answers read better as JSON, unless the code depends on their exact text.
    const faithful = (await this.repeats(structured))
      ? structured
      : (await this.repeats(recorded))
        ? recorded
        : undefined;
    if (!faithful) return this.unrepeated(structured);

    const real = await this.play(faithful, "alone");
    const { step, masked, isSame } = await this.withMadeUpValues(faithful, real);
    const notes = isSame
      ? []
      : ["With made-up values in place of its secrets, the call gives another result than it did. That one is saved."];
    let settled = await this.settled(step, "alone");
    if (this.index > 0 && (await this.problemsOf(settled.step)).length > 0) {
      settled = await this.settled(step, "in the file");
      notes.push(
        "The file's earlier steps leave memory or module state that changes this call. The step has what it does after them.",
      );
    }
    const problems = await this.problemsOf(settled.step);
    if (problems.length > 0) throw new Error(`it would not pass a replay. ${problems.join(" ")}`);
    return { step: settled.step, masked: [...masked, ...settled.masked], notes, replays: true };
  }

  /** Whether the code, given the same answers and the real secrets, does again what it did, but for time and chance. */
  private async repeats(step: SavedStep): Promise<boolean> {
    const first = await this.play(step, "alone");
    const others: StepOutcome[] = [];
    for (let number = 1; first.outcome?.status === step.status && number <= MOST_VARIATIONS; number++) {
      const { outcome } = await this.play(step, "alone", number);
      if (outcome) others.push(outcome);
      this.variations = number;
      if (matches(comparable(marked(first.outcome, others)), comparable(savedOutcome(step)))) return true;
    }
    return false;
  }

  private async unrepeated(recorded: SavedStep): Promise<Rehearsed> {
    const local = this.call.unmasked.observed?.otherEffects.find(
      ({ kind }) => kind === "file-write" || kind === "program",
    );
    if (local && recorded.dryRun)
      throw new Error(`it went on to ${local.summary}, which the replay of a dry run never does.`);
    if (local) {
      const { step, masked } = this.masked(recorded, false);
      const note = `The step was not replayed, because that would ${local.summary} again, for real. Check it with \`plugwright replay --allow-writes\`. Without that option it fails.`;
      return { step, masked, notes: [note], replays: false };
    }
    const { result, outcome } = await this.play(recorded, "alone");
    const { error, refused, reason } = maskedResult(result, this.call.caller);
    const changes = outcome ? differences(comparable(savedOutcome(recorded)), comparable(outcome), reason) : [];
    const found = [...changes, refused && `It tried to ${refused}.`, error].filter(Boolean).join(" ");
    throw new Error(
      `a replay with the same answers goes otherwise. ${found} If the code was edited since the call, try the tool again. If not, it depends on something that a replay does not give it, such as this machine's time zone or home folder.`,
    );
  }

  /** The plainest made-up values with which the call goes as it does with the real ones. */
  private async withMadeUpValues(
    recorded: SavedStep,
    real: Rehearsing,
  ): Promise<{ step: SavedStep; masked: string[]; isSame: boolean }> {
    const usable = [];
    for (const isShaped of [false, true]) {
      const made = this.masked(recorded, isShaped);
      const likeness = this.likeness(real, await this.play(made.step, "alone"));
      if (likeness === "same") return { ...made, isSame: true };
      if (likeness === "same course") usable.push(made);
    }
    if (usable[0]) return { ...usable[0], isSame: false };
    throw new Error(await this.blame(recorded, real));
  }

  /** Finds the value that the code cannot do without, by leaving each in turn as it is. */
  private async blame(recorded: SavedStep, real: Rehearsing): Promise<string> {
    const { masked } = this.masked(recorded, true);
    const variables = Object.keys(recorded.env ?? {});
    const ownerOf = (label: string): string => variables.find((name) => label.startsWith(`${name}-`)) ?? label;
    const suspects = [...new Set(masked.map(ownerOf))];
    for (const name of suspects.slice(0, MOST_SUSPECTS)) {
      const { step } = this.masked(recorded, true, (label) => ownerOf(label) === name);
      if (!this.likeness(real, await this.play(step, "alone"))) continue;
      return variables.includes(name)
        ? `the code needs the real value of ${name}, which may be a secret. If it is not, add "env": { "${name}": "public" } to ${FILES.settings}. If it is, write a made-up value of the same form under "env" in the file of saved calls. Then save again.`
        : `the code needs the real value of the field ${quote(name)}, which is a credential and cannot be saved. Write this step by hand, with a made-up value of the same form.`;
    }
    return `the code does not work with made-up values for ${list(suspects)}. Call those that are no secret "public" under "env" in ${FILES.settings}, and save again.`;
  }

  private masked(
    recorded: SavedStep,
    isShaped: boolean,
    spared?: (label: string) => boolean,
  ): { step: SavedStep; masked: string[] } {
    const masker = maskerFor(madeUpValues(isShaped, spared), this.call.unmasked, this.call.caller);
    const real = recorded.env ?? {};
    const step = masker.call(recorded);
    const env = Object.entries(masker.env(real)).map(([name, value]) => {
      const written = this.fileEnv[name];
      // Where the plain value does not do, the author may have written one that does.
      return [
        name,
        isShaped && value !== real[name] && written && !written.includes("redacted") ? written : value,
      ] as const;
    });
    return { step: plain({ ...step, env: Object.fromEntries(env) }), masked: [...masker.masked] };
  }

  /** The course of a call is how it ends, and which kinds of request it sends. */
  private likeness(real: Rehearsing, other: Rehearsing): "same" | "same course" | undefined {
    const [first, second] = [real, other].map(({ outcome, result }) => {
      const hidden =
        outcome && maskerFor({ ...FOR_REPORT, keepsForm: true }, result, this.call.caller).call(comparable(outcome));
      const course = [outcome?.status, outcome?.requests?.map(({ method }) => method)];
      return { course, whole: mapText(hidden, (text) => text.replace(SECRET_OR_DERIVED, "…")) };
    });
    if (!matches(first?.course, second?.course)) return undefined;
    return matches(first?.whole, second?.whole) ? "same" : "same course";
  }

  /** The step with what its replay does. Only the clock and chance differ between the runs, so only they are freed. */
  private async settled(step: SavedStep, place: Place): Promise<{ step: SavedStep; masked: string[] }> {
    const { result, outcome } = await this.play(step, place);
    const isUnanswered = result.held !== undefined && step.status !== "held";
    if (!outcome || isUnanswered || (outcome.status === "failed" && step.status !== "failed"))
      return { step, masked: [] };
    const others: StepOutcome[] = [];
    for (let number = 1; number <= this.variations; number++)
      others.push((await this.play(step, place, number)).outcome ?? outcome);
    const saved = withFingerprints(marked(outcome, others), result, this.call.caller);
    const bare = { ...step, requests: undefined, memoryWrites: undefined, result: undefined, error: undefined };
    const heldBack = result.observed?.heldBack ?? step.heldBack;
    return {
      step: plain({ ...bare, heldBack: heldBack && [...heldBack], ...saved.outcome }),
      masked: [...saved.masked],
    };
  }

  private async problemsOf(step: SavedStep): Promise<readonly string[]> {
    await this.player.runToEnd(this.call.caller, this.options);
    return (await replayStep(this.player, step, this.index, this.options)).problems;
  }

  private async play(step: SavedStep, place: Place, number?: number): Promise<Rehearsing> {
    const { player, call, options } = this;
    const { caller } = call;
    if (place === "in the file") await player.runToEnd(caller, options);
    else {
      await player.rewind(caller);
      player.memory = call.memory;
    }
    // Past a second, so that a duration that is rounded to seconds varies too.
    const variation = number === undefined ? undefined : { number, answerMs: (call.unmasked.durationMs ?? 0) + 1_100 };
    const { result, placeholders } = await player.play(step, this.index, { ...options, isLenient: true, variation });
    options.signal?.throwIfAborted();
    return { result, outcome: result.isInterrupted ? undefined : placeholders.collapse(outcomeOf(result)) };
  }
}

/** Alone, a step starts as the call did: on a plugin that has just been loaded. */
type Place = "alone" | "in the file";

interface Rehearsing extends Pick<Played, "result"> {
  readonly outcome: StepOutcome | undefined;
}

function marked(first: StepOutcome, others: readonly StepOutcome[]): StepOutcome {
  const varied = markVarying(comparable(first), others.map(comparable)) as StepOutcome;
  const requests = first.requests?.map((request, index): SavedRequest => {
    const { bodyBase64: bytes, ...sent } = varied.requests?.[index] ?? sentPartOf(request);
    return { ...request, ...sent, bodyBase64: bytes && Buffer.from(bytes, "latin1").toString("base64") };
  });
  return plain({ ...varied, policy: first.policy, status: first.status, requests });
}

/** Without the answers, which a replay does not change. */
function comparable(outcome: StepOutcome): StepOutcome {
  return plain({ ...outcome, requests: outcome.requests?.map(withBytesAsText) });
}
