import { once } from "../base/memo";
import type { Machine } from "./evaluator/machine";
import { type Performer, rehearse } from "./evaluator/rehearsal";
import { mayChangeState } from "./evaluator/state-changes";
import { ravelCall } from "./handlers/ravel-caller";
import { traceHandler } from "./handlers/trace";
import type { Tracer } from "./plugin-item";

/** Puts off the following of a plugin's or a server's handlers. All of them must be listed before the first is followed. */
export class HandlerQueue {
  /** Does a piece of the work that comes before any handler, and tells whether there is more. */
  readonly prepare: () => boolean;
  private readonly performers: Performer[] = [];
  private readonly followers: (() => unknown)[] = [];

  constructor(
    private readonly machine: Machine,
    mayLoadMore: boolean,
  ) {
    this.prepare = stepper(this.preparation(mayLoadMore));
  }

  readonly trace: Tracer = (handler) => {
    const call = ravelCall(handler);
    this.rehearse(handler);
    return this.add(() => call && traceHandler(this.machine, call));
  };

  rehearse(performer: Performer): void {
    this.performers.push(performer);
  }

  /** Gives a function that follows the handler when it is first called. */
  add<T>(run: () => T): () => T {
    const follow = once(() => {
      while (this.prepare());
      return run();
    });
    this.followers.push(follow);
    return follow;
  }

  private *preparation(mayLoadMore: boolean): Generator<undefined, void> {
    const { machine, performers } = this;
    if (mayLoadMore || [...machine.moduleScopes.keys()].some(mayChangeState)) yield* rehearse(machine, performers);
  }

  followAll(): void {
    for (const follow of this.followers) follow();
  }
}

/** Facts keep this function, so it lets go of the work once that is done. */
function stepper(work: Iterator<undefined> | undefined): () => boolean {
  return () => {
    if (work?.next().done) work = undefined;
    return work !== undefined;
  };
}
