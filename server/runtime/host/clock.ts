/** In a replay, time passes only when a timer fires, so the code reads the same times on every run. */
import { syncBuiltinESMExports } from "node:module";
import timers from "node:timers/promises";
import { once } from "../../base/memo";

export const realNow = performance.now.bind(performance);

/** Code that spins until a deadline must get there. */
const READS_PER_MS = 10_000;

let clock = { startMs: 0, elapsedMs: 0, reads: 0 };

export function setClock(startMs: number): void {
  clock = { startMs, elapsedMs: 0, reads: 0 };
  replaceClock();
}

function elapsed(): number {
  return clock.elapsedMs + Math.floor(clock.reads++ / READS_PER_MS);
}

/** Gives the function to call when a timer that is set now fires. */
function timerFor(delay: unknown): () => void {
  const own = clock;
  const dueMs = own.elapsedMs + Math.max(1, Math.floor(Number(delay)) || 0);
  return () => void (own.elapsedMs = Math.max(own.elapsedMs, dueMs));
}

const replaceClock = once(() => {
  const now = (): number => clock.startMs + elapsed();
  Date.now = now;
  performance.now = elapsed;
  globalThis.Date = new Proxy(Date, {
    apply: (target) => new target(now()).toString(),
    construct: (target, args, newTarget) =>
      Reflect.construct(target, args.length > 0 ? args : [now()], newTarget) as Date,
  });
  globalThis.setTimeout = new Proxy(setTimeout, {
    apply(target, _, [callback, delay, ...rest]: [(...args: unknown[]) => void, number, ...unknown[]]) {
      const fire = timerFor(delay);
      return target(() => {
        fire();
        callback(...rest);
      }, delay);
    },
  });
  timers.setTimeout = new Proxy(timers.setTimeout, {
    async apply(target, _, args: Parameters<typeof timers.setTimeout>) {
      const fire = timerFor(args[0]);
      const value = await target(...args);
      fire();
      return value;
    },
  });
  syncBuiltinESMExports();
});
