/** Code that may run many times, or later than where it stands, is followed again whenever what it read has changed. */
import type * as ts from "typescript";
import type { Machine } from "./machine";
import type { ReadWatch } from "./watches";

const MOST_PASSES = 8;
/** Every handler may wake the same code, so it gets few steps in each. */
const MOST_STEPS_AWAKE = 5000;

/** Code that may still run. */
export interface Deferred {
  readonly watch: ReadWatch;
  readonly site: ts.Node;
  readonly run: () => unknown;
}

/** A promise's callback runs `once`, and others `often`. One that runs `always`, as a timer's does, outlasts its handler. */
export type Frequency = "once" | "often" | "always";

/** For a loop's body. It gives the result of the last pass, which covers those of the others. */
export function repeatedly<T>(machine: Machine, site: ts.Node, run: () => T, watch = machine.newWatch()): T {
  for (let pass = 1; ; pass++) {
    watch.isStale = false;
    const result = watched(machine, watch, run);
    if (!(watch.isStale as boolean)) return result;
    if (pass < MOST_PASSES) continue;
    machine.observer?.notFollowed("the later rounds of code that repeats", site);
    watch.isStale = false;
    return result;
  }
}

/** Follows the code now, and again at each `await` and at the handler's end if it could then go another way. */
export function later<T>(machine: Machine, site: ts.Node, frequency: Frequency, run: () => T): T {
  const { frame, narrowings, isInHandler, observer, isRehearsing } = machine;
  const lasts = frequency === "always" && (!isInHandler || isRehearsing);
  const watch = machine.newWatch(lasts);
  const follow = (): T => {
    const result = frequency === "once" || lasts ? watched(machine, watch, run) : repeatedly(machine, site, run, watch);
    if (!lasts) watch.isStale = false;
    return result;
  };
  const result = follow();
  const again = (): void => machine.resumed(frame, narrowings, lasts ? run : follow);
  if (lasts) machine.background.push({ watch, site, run: again });
  else if (observer ?? isRehearsing) machine.deferred.push({ watch, site, run: again });
  return result;
}

/** At a point where the handler waits. */
export function runDeferred(machine: Machine): boolean {
  const due = machine.deferred.filter(({ watch }) => watch.isStale);
  // Taken off the list meanwhile, since they may wait too.
  if (due.length > 0) machine.deferred = machine.deferred.filter((each) => !due.includes(each));
  for (const { run } of due) run();
  machine.deferred.push(...due);
  return due.length > 0;
}

/** All that is left to run once a handler has returned. */
export function finishHandler(machine: Machine): void {
  const woken = new Set<Deferred>();
  for (let isBusy = true; isBusy;) {
    machine.tick();
    const postponed = machine.postponed.splice(0);
    for (const call of postponed) call();
    const due = machine.background.filter((each) => each.watch.isStale && !woken.has(each));
    for (const each of due) {
      woken.add(each);
      wake(machine, each);
    }
    isBusy = runDeferred(machine) || postponed.length + due.length > 0;
  }
}

/** A timer may well do the same with no handler's help, so what it does is no evidence. */
function wake(machine: Machine, { watch, site, run }: Deferred): void {
  const lastStep = machine.steps + MOST_STEPS_AWAKE;
  const briefly = (): void => {
    if (machine.within(lastStep - machine.steps, () => [run()])) return;
    machine.observer?.notFollowed("all that a timer or a listener does with what the tool leaves behind", site);
  };
  const follow = machine.isRehearsing ? () => watched(machine, watch, run) : briefly;
  machine.doubting(() => later(machine, site, "often", follow));
}

function watched<T>(machine: Machine, watch: ReadWatch, run: () => T): T {
  return machine.watches.during(watch, () => machine.perhaps(run));
}
