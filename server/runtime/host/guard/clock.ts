/** In a replay, time passes only when a timer fires, so the code reads the same times on every run. */
import { syncBuiltinESMExports } from "node:module";
import timers from "node:timers/promises";
import { once } from "../../../base/memo";
import { around } from "./wrap";

export const realNow = performance.now.bind(performance);

/** Code that spins until a deadline must get there. */
const USUAL_MS_PER_READ = 1 / 10_000;

let clock = { startMs: 0, elapsedMs: 0, reads: 0, perReadMs: USUAL_MS_PER_READ };

export function setClock(startMs: number, perReadMs = USUAL_MS_PER_READ): void {
  clock = { startMs, elapsedMs: 0, reads: 0, perReadMs };
  replaceClock();
}

export function passTime(ms: number): void {
  clock.elapsedMs += ms;
}

function elapsed(): number {
  return clock.elapsedMs + Math.floor(clock.reads++ * clock.perReadMs);
}

/** Gives the function to call when a timer that is set now fires. */
function timerFor(delay: unknown): () => void {
  const own = clock;
  const dueMs = own.elapsedMs + Math.max(1, Math.floor(Number(delay)) || 0);
  return () => void (own.elapsedMs = Math.max(own.elapsedMs, dueMs));
}

function hrtime([seconds, nanoseconds]: [number, number] = [0, 0]): [number, number] {
  const total = elapsed() * 1e6 - seconds * 1e9 - nanoseconds;
  return [Math.floor(total / 1e9), total % 1e9];
}

const replaceClock = once(() => {
  const now = (): number => clock.startMs + elapsed();
  Date.now = now;
  performance.now = elapsed;
  process.hrtime = Object.assign(hrtime, { bigint: () => BigInt(elapsed()) * 1_000_000n });
  globalThis.Date = new Proxy(Date, {
    apply: (target) => new target(now()).toString(),
    construct: (target, args, newTarget) =>
      Reflect.construct(target, args.length > 0 ? args : [now()], newTarget) as Date,
  });
  const { prototype } = Intl.DateTimeFormat;
  const format = Object.getOwnPropertyDescriptor(prototype, "format") as {
    get(this: object): (date: unknown) => string;
  };
  Object.defineProperty(prototype, "format", {
    get(this: object) {
      return (date: unknown = now()): string => format.get.call(this)(date);
    },
  });
  around(prototype, "formatToParts", (proceed, [date = now()]) => proceed(date));
  around(globalThis, "setTimeout", (proceed, [callback, delay, ...rest]) => {
    const fire = timerFor(delay);
    const run = (): void => {
      fire();
      (callback as (...args: unknown[]) => void)(...rest);
    };
    return proceed(run, delay);
  });
  around(timers, "setTimeout", async (proceed, args) => {
    const fire = timerFor(args[0]);
    const value = await proceed(...args);
    fire();
    return value;
  });
  syncBuiltinESMExports();
});
