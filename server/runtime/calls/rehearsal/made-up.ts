/** Replaces a call's secrets by made-up values with which its code still works. */
import type { SavedStep } from "../../../../schemas/calls";
import { list, quote } from "../../../base/wording";
import { matches, plain } from "../../../model/calls/matching";
import { comparable } from "../../../model/calls/varying";
import { FILES } from "../../../platform/files";
import { mapText } from "../../masking/redactor";
import { FOR_REPORT, madeUpValues } from "../../masking/styles";
import { maskerFor, variablesOf } from "../../masking/try-result";
import type { TrialReplays, Trial } from "./trial-replays";

export interface MaskedStep {
  readonly step: SavedStep;
  /** The variables and fields whose values were replaced. */
  readonly masked: readonly string[];
}

/** With `same course`, two replays end with the same status and send the same kinds of request, but differ in their values. */
type Match = "same" | "same course" | undefined;

/** Each one costs a replay. */
const MOST_SUSPECTS = 12;
/** A made-up value, or what may have been derived from a secret, such as a signature. */
const SECRET_OR_DERIVED = /\[redacted[^\]]*\]|redacted[\w-]*|\{\{private-key:\w+\}\}|(?=[\w+/=%.-]*\d)[\w+/=%.-]{16,}/g;

export class MadeUpSteps {
  constructor(
    private readonly trials: TrialReplays,
    private readonly recorded: SavedStep,
    /** The made-up values that the file already has. */
    private readonly fileEnv: Readonly<Record<string, string>>,
  ) {}

  /** The step with the simplest made-up values that behaves like the `real` replay. It throws if there is none. */
  async best(real: Trial): Promise<MaskedStep & { readonly isSame: boolean }> {
    let usable: MaskedStep | undefined;
    for (const isShaped of [false, true]) {
      const made = this.make(isShaped);
      const match = await this.match(real, made.step);
      if (match === "same") return { ...made, isSame: true };
      if (match) usable ??= made;
    }
    const { unmasked, caller } = this.trials.call;
    const inDoubt = variablesOf(unmasked, caller).flatMap(({ name, secrecy }) => (secrecy === undefined ? name : []));
    // A result may differ because it shows part of a key. If it differs because a mere setting was masked, the step
    // would save a wrong result.
    const needed = await this.firstNeeded(
      real,
      usable ? "same" : "same course",
      (name) => !usable || inDoubt.includes(name),
    );
    if (needed === undefined && usable) return { ...usable, isSame: false };
    throw new Error(this.adviceFor(needed));
  }

  make(isShaped: boolean, spared?: (label: string) => boolean): MaskedStep {
    const { unmasked, caller } = this.trials.call;
    const masker = maskerFor(madeUpValues(isShaped, spared), unmasked, caller);
    const real = this.recorded.env ?? {};
    const step = masker.call(this.recorded);
    const env = Object.entries(masker.env(real)).map(([name, value]) => {
      const written = this.fileEnv[name];
      // If the simple made-up value fails, prefer one that the author wrote in the file.
      const isAuthors = isShaped && value !== real[name] && written && !written.includes("redacted");
      return [name, isAuthors ? written : value] as const;
    });
    return { step: plain({ ...step, env: Object.fromEntries(env) }), masked: [...masker.masked] };
  }

  /** Finds the value that the code cannot do without, by leaving each in turn as it is. */
  private async firstNeeded(
    real: Trial,
    enough: Match,
    isSuspect: (name: string) => boolean,
  ): Promise<string | undefined> {
    for (const name of this.maskedNames().filter(isSuspect).slice(0, MOST_SUSPECTS)) {
      const match = await this.match(real, this.make(true, (label) => this.ownerOf(label) === name).step);
      if (match === "same" || match === enough) return name;
    }
    return undefined;
  }

  private adviceFor(name: string | undefined): string {
    if (name === undefined)
      return `the code does not work with made-up values for ${list(this.maskedNames())}. Call those that are no secret "public" under "env" in ${FILES.settings}, and save again.`;
    return this.recorded.env?.[name] === undefined
      ? `the code needs the real value of the field ${quote(name)}, which is a credential and cannot be saved. Write this step by hand, with a made-up value of the same form.`
      : `the code needs the real value of ${name}, which may be a secret. If it is not, add "env": { "${name}": "public" } to ${FILES.settings}. If it is, write a made-up value of the same form under "env" in the file of saved calls. Then save again.`;
  }

  private maskedNames(): string[] {
    return [...new Set(this.make(true).masked.map((label) => this.ownerOf(label)))];
  }

  /** A part of a variable has a label of its own. */
  private ownerOf(label: string): string {
    return Object.keys(this.recorded.env ?? {}).find((name) => label.startsWith(`${name}-`)) ?? label;
  }

  private async match(real: Trial, step: SavedStep): Promise<Match> {
    const [first, second] = [real, await this.trials.run(step)].map(({ outcome, result }) => {
      const masker = maskerFor({ ...FOR_REPORT, keepsForm: true }, result, this.trials.call.caller);
      // A header may hold a hash or the length of a secret.
      const requests = outcome?.requests?.map((request) => ({ ...request, headers: undefined }));
      const hidden = outcome && masker.call(comparable({ ...outcome, requests }));
      const course = [outcome?.status, requests?.map(({ method }) => method)];
      return { course, whole: mapText(hidden, (text) => text.replace(SECRET_OR_DERIVED, "…")) };
    });
    if (!matches(first?.course, second?.course)) return undefined;
    return matches(first?.whole, second?.whole) ? "same" : "same course";
  }
}
