/**
 * By the time a handler runs, any handler may have run before it. So all are first followed with nobody watching, and
 * what they may leave in the plugin's objects and variables stays there as a further possibility.
 */
import type * as ts from "typescript";
import { type Machine, OutOfSteps } from "./machine";
import { finishHandler } from "./reruns";
import { UNFOLLOWED, UNKNOWN, type Value } from "./values";
import type { ReadWatch } from "./watches";

const MOST_RUNS = 5;

export interface Performer {
  readonly handler: Value;
  readonly owner: Value;
  readonly site: ts.Node;
}

/** It yields after each handler. One is followed again if what it read has changed since. */
export function* rehearse(machine: Machine, performers: readonly Performer[]): Generator<undefined, void> {
  const watches = new Map<Performer, ReadWatch>();
  for (let run = 0; run < MOST_RUNS; run++) {
    for (const performer of performers) {
      if (watches.get(performer)?.isStale === false) continue;
      watches.set(performer, perform(machine, performer));
      yield;
    }
  }
}

function perform(machine: Machine, { handler, owner, site }: Performer): ReadWatch {
  const watch = machine.newWatch();
  try {
    machine.observe(undefined, () =>
      machine.watches.during(watch, () => {
        const context = machine.object({ memory: UNFOLLOWED }, { isOpen: true });
        machine.call(handler, [UNKNOWN, context], site, owner);
        finishHandler(machine);
        // What a costly handler has changed by itself is not worth a second run.
        if (machine.isShortOfSteps) watch.isStale = false;
      }),
    );
  } catch (error) {
    if (!(error instanceof OutOfSteps || error instanceof RangeError)) throw error;
    watch.isStale = false;
  }
  return watch;
}
