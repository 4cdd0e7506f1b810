/** What replay and saving report, to the command line as JSON and to the editor alike. */
import type { SourcePlace } from "./runs";
import type { StackFrame } from "./try";

export interface FileReplay {
  readonly file: string;
  /** Why none of its steps ran. */
  readonly error?: string;
  readonly location?: SourcePlace;
  readonly steps: readonly StepReplay[];
}

export interface StepReplay {
  /** Its place in the file's `steps`, from 0. */
  readonly index: number;
  readonly line: number;
  readonly title: string;
  readonly status: "passed" | "failed" | "updated";
  /** Why it failed or, when it was updated, what changed. */
  readonly problems: readonly string[];
  /** What was saved and what happened, as JSON text, when they differ. */
  readonly expected?: string;
  readonly actual?: string;
  /** `--update` can accept the difference. */
  readonly isUpdatable?: boolean;
  /** Where the author's code failed. */
  readonly stack?: readonly StackFrame[];
  /** What the replay did not check, or did not stand in for. */
  readonly notes: readonly string[];
  readonly durationMs: number;
}

export interface SavedReport {
  readonly file: string;
  /** The new step's place in the file's `steps`, from 0. */
  readonly index: number;
  /** The step passed a replay. One that needs files or subprocesses is saved without one, which would repeat them. */
  readonly replays: boolean;
  /** The variables and fields whose values are not in the file. */
  readonly masked: readonly string[];
  /** Where the step has `{{any}}`, such as `result.sentAt`. */
  readonly freed: readonly string[];
  readonly notes: readonly string[];
}
