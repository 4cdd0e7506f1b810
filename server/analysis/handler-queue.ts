import { once } from "../base/memo";
import type { Machine } from "./evaluator/machine";
import { rehearse } from "./evaluator/rehearsal";
import { type HandlerCall, traceHandler } from "./handlers/trace";
import type { Tracer } from "./plugin-item";

/** Puts off the following of a plugin's handlers. All of them must be listed before the first is followed. */
export class HandlerQueue {
  /** Does a piece of the work that comes before any handler, and tells whether there is more. */
  readonly prepare: () => boolean;
  private readonly calls: HandlerCall[] = [];
  private readonly followers: ReturnType<Tracer>[] = [];

  constructor(private readonly machine: Machine) {
    this.prepare = stepper(rehearse(machine, this.calls));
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
