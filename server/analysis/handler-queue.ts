import { once } from "../base/memo";
import type { Machine } from "./evaluator/machine";
import { rehearse } from "./evaluator/rehearsal";
import { mayChangeState } from "./evaluator/state-changes";
import { type HandlerCall, traceHandler } from "./handlers/trace";
import type { Tracer } from "./plugin-item";

/** Puts off the following of a plugin's handlers. All of them must be listed before the first is followed. */
export class HandlerQueue {
  /** Does a piece of the work that comes before any handler, and tells whether there is more. */
  readonly prepare: () => boolean;
  private readonly calls: HandlerCall[] = [];
  private readonly followers: ReturnType<Tracer>[] = [];

  constructor(
    private readonly machine: Machine,
    mayLoadMore: boolean,
  ) {
    this.prepare = stepper(this.preparation(mayLoadMore));
  }

  readonly trace: Tracer = (call) => {
    const follow = once(() => {
      while (this.prepare());
      return traceHandler(this.machine, call);
    });
    this.calls.push(call);
    this.followers.push(follow);
    return follow;
  };

  private *preparation(mayLoadMore: boolean): Generator<undefined, void> {
    const { machine, calls } = this;
    if (mayLoadMore || [...machine.moduleScopes.keys()].some(mayChangeState)) yield* rehearse(machine, calls);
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
