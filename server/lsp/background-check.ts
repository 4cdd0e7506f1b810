import type { Engine, Finding } from "../engine";
import { type Progress, StepwiseCheck } from "../engine/steps";

/** Long enough to take the edits of one rename or one burst of file events together. */
const DELAY_MS = 10;
/** A request takes a few turns of the event loop, and may wait for one slice in each. */
const SLICE_MS = 3;

type Listener = (findings: readonly Finding[], isComplete: boolean) => void;
type RemainingWork = Iterator<Progress | undefined, void>;

/** Checks the workspace after each change, in slices that yield to requests and stop at the next change. */
export class BackgroundCheck {
  private readonly steps: StepwiseCheck;
  private listener: Listener | undefined;
  private editedFile: string | undefined;
  private timer: NodeJS.Timeout | undefined;
  private run: RemainingWork | undefined;
  private waiting: (() => void)[] = [];

  constructor(
    engine: Engine,
    private readonly onFailure: (error: unknown) => void,
  ) {
    this.steps = new StepwiseCheck(engine);
  }

  onFindings(listener: Listener): void {
    this.listener = listener;
  }

  restart(editedFile?: string): void {
    this.editedFile = editedFile ?? this.editedFile;
    this.run = undefined;
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.advance((this.run = this.steps.run(this.editedFile)));
    }, DELAY_MS);
  }

  /** Resolves once both steps are done for the files as they then are. */
  async finished(): Promise<void> {
    while (this.timer ?? this.run) await new Promise<void>((resolve) => this.waiting.push(resolve));
  }

  private advance(run: RemainingWork): void {
    if (run !== this.run) return;
    if (this.slice(run)) {
      setImmediate(() => this.advance(run));
      return;
    }
    this.run = undefined;
    for (const resolve of this.waiting.splice(0)) resolve();
  }

  /** Tells whether there is more to do. It ends at new findings, so that they are sent at once. */
  private slice(run: RemainingWork): boolean {
    const end = performance.now() + SLICE_MS;
    try {
      for (;;) {
        const { done, value } = run.next();
        if (done) return false;
        if (value) this.listener?.(value.findings, value.isComplete);
        if (value ?? performance.now() >= end) return true;
      }
    } catch (error) {
      this.onFailure(error);
      return false;
    }
  }
}
