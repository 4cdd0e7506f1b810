import type { SavedStep } from "../../../../schemas/calls";
import type { TryResult } from "../../../../schemas/try";
import { outcomeOf, type StepOutcome } from "../../../model/calls/steps";
import type { RunOptions } from "../../run";
import type { MadeCall } from "../../try/run";
import { replayStep } from "../comparison";
import type { Player, Variation } from "../player";

/** `alone` runs the step on a freshly loaded plugin, as the call ran. `in the file` runs the earlier steps first. */
export type Start = "alone" | "in the file";

export interface Trial {
  readonly result: TryResult;
  /** Undefined for a call that did not run to its end. */
  readonly outcome: StepOutcome | undefined;
}

/** Replays a step that is not in its file yet. */
export class TrialReplays {
  /** A package may try something only on its first use in a process, so this is kept from one replay to the next. */
  readonly heldBack = new Set<string>();
  private count = 0;

  constructor(
    private readonly player: Player,
    readonly call: MadeCall,
    /** The new step's place in its file. */
    readonly index: number,
    private readonly options: RunOptions,
  ) {}

  /** A request that matches no saved one gets the answer of the one most like it. */
  async run(step: SavedStep, start: Start = "alone", variation?: Variation): Promise<Trial> {
    const { player, call, options } = this;
    options.onProgress?.({ done: 0, total: 1, waitingFor: `replay ${++this.count} of the new step` });
    if (start === "in the file") await player.runToEnd(call.caller, options);
    else {
      await player.rewind(call.caller);
      player.memory = call.memory;
    }
    const { result, placeholders } = await player.play(step, this.index, { ...options, isLenient: true, variation });
    options.signal?.throwIfAborted();
    for (const attempt of result.observed?.heldBack ?? []) this.heldBack.add(attempt);
    return { result, outcome: result.isInterrupted ? undefined : placeholders.collapse(outcomeOf(result)) };
  }

  /** Why `plugwright replay` would fail the step. It gets a new process too, since installed packages keep their state. */
  async problemsOf(step: SavedStep): Promise<readonly string[]> {
    await this.player.processes.end();
    await this.player.runToEnd(this.call.caller, this.options);
    return (await replayStep(this.player, step, this.index, this.options)).problems;
  }
}
