/** Keeps track of the plugin's timers, so that the work which it leaves behind can be waited for, up to a limit. */
import timers from "node:timers";
import { LIMITS } from "../../../base/limits";
import { isCalledByAuthor } from "../failure";
import { realNow } from "./clock";
import { around, before } from "./wrap";

interface Timer {
  readonly handle: NodeJS.Timeout;
  readonly repeats: boolean;
  /** It was set while the plugin loaded, or by an earlier call. */
  isOld: boolean;
  dueMs: number;
  /** It would keep the process alive, but was told not to, so that Node says when nothing else is left. */
  isParked: boolean;
  /** The author told it not to keep the process alive. Under Ravel, which stays alive, it fires all the same. */
  isDetached: boolean;
  fire(): void;
}

/** Taken before the guard replaces it. */
export const realSetTimeout = setTimeout;

const pending = new Set<Timer>();
/** What a replay has not waited for. */
let skippedMs = 0;
let isParking = false;

const now = (): number => realNow() + skippedMs;

export function watchTimers(): void {
  for (const [name, repeats] of [
    ["setTimeout", false],
    ["setInterval", true],
  ] as const) {
    around(globalThis, name, (proceed, [callback, delay, ...rest]) => {
      if (typeof callback !== "function") return proceed(callback, delay);
      const dueMs = (): number => now() + (Number(delay) || 1);
      const fire = (): void => {
        if (repeats) timer.dueMs = dueMs();
        else pending.delete(timer);
        Reflect.apply(callback, timer.handle, rest);
      };
      const handle = proceed(fire, delay) as NodeJS.Timeout;
      const timer: Timer = { handle, repeats, isOld: false, dueMs: dueMs(), isParked: false, isDetached: false, fire };
      before(handle, "unref", () => (timer.isDetached ||= !timer.isParked && isCalledByAuthor()));
      pending.add(timer);
      if (isParking) queueMicrotask(() => park(timer));
      return handle;
    });
    Reflect.set(timers, name, globalThis[name]);
  }
}

export function clearTimers(which: "all" | "of this call"): void {
  for (const timer of pending) if (which === "all" || (!timer.isOld && timer.handle.hasRef())) clear(timer);
}

export function markTimersOld(): void {
  for (const timer of pending) timer.isOld = true;
}

/**
 * Resolves once the process has nothing left to do within the limit, to what is left undone. A repeating timer that is
 * older than the call gets one turn. `idle` resolves when Node has nothing to wait for.
 */
export async function finishLateWork(
  idle: () => Promise<void>,
  skipsWaits: boolean,
): Promise<"timer" | "work" | undefined> {
  const startMs = now();
  const lastTurns = new Map([...pending].flatMap((timer) => (timer.isOld ? [[timer, timer.dueMs]] : [])));
  const isAwaited = (timer: Timer): boolean =>
    timer.isParked && timer.dueMs <= Math.min(startMs + LIMITS.lateWorkMs, lastTurns.get(timer) ?? Infinity);
  let limit: NodeJS.Timeout | undefined;
  const expired = new Promise<"work">(
    (resolve) => (limit = realSetTimeout(resolve, LIMITS.lateWorkMs, "work").unref()),
  );
  isParking = true;
  pending.forEach(park);
  try {
    for (;;) {
      if (await Promise.race([idle(), expired])) return "work";
      for (const timer of pending) if (Reflect.get(timer.handle, "_destroyed")) pending.delete(timer);
      const [next] = [...pending].filter(isAwaited).sort((a, b) => a.dueMs - b.dueMs);
      if (!next) return [...pending].some(({ isParked, isOld }) => isParked && !isOld) ? "timer" : undefined;
      if (skipsWaits) fireEarly(next);
      else await new Promise((resolve) => realSetTimeout(resolve, Math.max(1, next.dueMs - now())));
    }
  } finally {
    clearTimeout(limit);
    isParking = false;
    for (const timer of pending) if (timer.isParked) unpark(timer);
  }
}

function fireEarly(timer: Timer): void {
  skippedMs += Math.max(0, timer.dueMs - now());
  if (!timer.repeats) clear(timer);
  setImmediate(() => timer.fire());
}

function park(timer: Timer): void {
  if (!isParking || !(timer.isDetached || timer.handle.hasRef())) return;
  timer.isParked = true;
  timer.handle.unref();
}

/** What a call left for later must not land in the middle of another call. */
function unpark(timer: Timer): void {
  timer.isParked = false;
  if (!timer.isOld && !timer.repeats) clear(timer);
  else if (!timer.isDetached) timer.handle.ref();
}

function clear(timer: Timer): void {
  clearTimeout(timer.handle);
  pending.delete(timer);
}
