/** Remembers what any function may assign to a shared variable or property, since many handlers ask the same. */
import { getOrAdd } from "../../base/memo";
import type { Machine } from "./machine";
import { UNFOLLOWED, type Value } from "./values";
import type { ReadWatch } from "./watches";

/** These can be few, since the rehearsal has already run each assignment that a handler reaches. */
const MOST_STEPS = { each: 3000, inHandler: 30_000 };
const NOT_WORKED_OUT = [UNFOLLOWED];

interface Answer {
  values: readonly Value[];
  readonly watch: ReadWatch;
}

/** By the scope or object, and then by name. */
type Answers = Map<object, Map<string, Answer>>;

export class AssignedElsewhere {
  private readonly inThisHandler: Answers = new Map();
  /** Only the rehearsal's answers last, so that a handler's facts do not depend on which was followed before it. */
  private readonly rehearsed: Answers = new Map();
  private stepsLeft = MOST_STEPS.inHandler;

  constructor(private readonly machine: Machine) {}

  of(owner: object, name: string, workOut: () => readonly Value[]): readonly Value[] {
    const { machine } = this;
    const lasting = this.rehearsed.get(owner)?.get(name);
    const known =
      this.inThisHandler.get(owner)?.get(name) ??
      (lasting?.watch.isStale && lasting.values !== NOT_WORKED_OUT ? undefined : lasting);
    if (known) {
      if (machine.isRehearsing) machine.watches.borrow(known.watch);
      return known.values;
    }
    // Noted while still empty, since an assignment may read the very thing that it assigns.
    const answer: Answer = { values: [], watch: machine.newWatch() };
    put(this.inThisHandler, owner, name, answer);
    const [before, stepsLeft] = [machine.steps, this.stepsLeft];
    let values: readonly Value[] | undefined;
    try {
      values = machine.within(Math.min(stepsLeft, MOST_STEPS.each), () =>
        machine.watches.during(answer.watch, workOut),
      );
    } finally {
      answer.values = values ?? NOT_WORKED_OUT;
      this.stepsLeft = stepsLeft - (machine.steps - before);
    }
    if (machine.isRehearsing && stepsLeft >= MOST_STEPS.each) put(this.rehearsed, owner, name, answer);
    return answer.values;
  }

  endHandler(): void {
    this.inThisHandler.clear();
    this.stepsLeft = MOST_STEPS.inHandler;
  }
}

function put(answers: Answers, owner: object, name: string, answer: Answer): void {
  getOrAdd(answers, owner, () => new Map<string, Answer>()).set(name, answer);
}
