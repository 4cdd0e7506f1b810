/** Keeps the time for one handler linear in its code, however often its functions call each other. */
import type * as ts from "typescript";
import { getOrAdd } from "../../base/memo";
import { Fingerprints } from "./fingerprints";
import type { Machine } from "./machine";
import type { Exit } from "./scope";
import { shapeOf } from "./shapes";
import {
  type ArrayValue,
  type Closure,
  HOLE,
  isCallable,
  patternOf,
  UNFOLLOWED,
  mayHoldCode,
  type Mutable,
  type ObjectValue,
  optionsOf,
  UNKNOWN,
  type Value,
} from "./values";
import type { ReadWatch } from "./watches";

/** A function runs this often with exactly what it is given. */
const EXACT_RUNS = 12;
/** After this many runs, the constants that it is given no longer tell its calls apart. */
const DISTINCT_RUNS = 100;
/** In a handler that is short of steps, a rough likeness does after this many runs. */
const RUNS_WHEN_SHORT = 4;
/** A call of fewer steps is quicker to repeat than to recognise. */
const CHEAP_STEPS = 60;
/** For all the deeper calls of a function to itself. */
const RECURSION_STEPS = 20_000;

interface History {
  runs: number;
  mostSteps: number;
  readonly alike: Map<string, Result>;
  readonly roughlyAlike: Map<string, Result>;
}

interface Result {
  readonly value: Value;
  readonly thrown: readonly Exit[];
  /** The objects and lists in the value that the call made. */
  readonly made: readonly (ArrayValue | ObjectValue)[];
  readonly watch: ReadWatch;
  /** Stale once code has written to something that the call made. */
  readonly asMade: ReadWatch;
}

type Run = (args: readonly Value[]) => Value;

export class RepeatedCalls {
  private readonly histories = new Map<ts.Node, History>();
  private readonly recursions = new Map<string, Value>();
  private readonly tooCostly = new Set<ts.Node>();
  private readonly fingerprints: Fingerprints;

  constructor(
    private readonly machine: Machine,
    seesOrigins = true,
  ) {
    this.fingerprints = new Fingerprints(machine, seesOrigins);
  }

  /**
   * A costly function is not followed again for values that are like those of an earlier call. Once it has run often,
   * its arguments are made vaguer, and at last a rough likeness has to do. The handler is then not verified.
   */
  call(callee: Closure, receiver: Value, args: readonly Value[], run: Run): Value {
    const { machine, fingerprints } = this;
    const history = getOrAdd(this.histories, callee.node, (): History => ({
      runs: 0,
      mostSteps: 0,
      alike: new Map(),
      roughlyAlike: new Map(),
    }));
    if (history.mostSteps < CHEAP_STEPS) return this.measured(history, args, run);
    const { isShortOfSteps, isRehearsing, mayBeUnreachable } = machine;
    const isVague = history.runs >= EXACT_RUNS;
    const isRough = history.runs >= (!isShortOfSteps ? DISTINCT_RUNS : isRehearsing ? 0 : RUNS_WHEN_SHORT);
    const given = isVague ? args.map((arg) => widened(arg, history.runs < DISTINCT_RUNS)) : args;
    const { key, lookalikes } = fingerprints.of([callee, receiver, ...given]);
    const id = `${mayBeUnreachable} ${key}`;
    const known = history.alike.get(id);
    if (known?.watch.holdsUnder(machine.narrowings) && !known.asMade.isStale) return this.reused(known);
    const roughId = isRough ? `${mayBeUnreachable} ${fingerprints.roughly([callee, receiver, ...given])}` : undefined;
    const similar = roughId === undefined ? undefined : history.roughlyAlike.get(roughId);
    if (similar && !(isRehearsing && similar.watch.isStale)) {
      machine.hasSkippedCalls = true;
      return this.reused(similar);
    }

    const result = this.recorded(() => this.measured(history, given, run));
    if (roughId !== undefined) history.roughlyAlike.set(roughId, result);
    if (!concerns(result, lookalikes)) history.alike.set(id, result);
    return result.value;
  }

  /** Keeps the results that are known to be current. */
  forNextHandler(): this {
    this.recursions.clear();
    for (const history of this.histories.values()) history.runs = 0;
    return this;
  }

  /** One run stands for all the deeper calls that get values of the same shapes, and gives back all that they can. */
  recursion(callee: Closure, values: readonly Value[], site: ts.Node, run: () => Value): Value {
    const { machine, tooCostly } = this;
    const idOf = (value: Value): number =>
      this.fingerprints.numberOf(machine.isShortOfSteps && !mayHoldCode(value) ? value.kind : shapeOf(value));
    const key = [callee, ...values].map((value) => [...new Set(optionsOf(value).map(idOf))].sort().join("|")).join();
    return getOrAdd<string, Value>(this.recursions, key, () => {
      this.recursions.set(key, UNKNOWN);
      if (!machine.isInHandler) return run();
      const result = tooCostly.has(callee.node) ? undefined : machine.within(RECURSION_STEPS, run);
      if (result) return result;
      tooCostly.add(callee.node);
      machine.observer?.notFollowed("the deeper rounds of a function that calls itself", site);
      for (const value of values) machine.escape(value);
      return UNFOLLOWED;
    });
  }

  private measured(history: History, args: readonly Value[], run: Run): Value {
    const before = this.machine.steps;
    history.runs++;
    const result = run(args);
    history.mostSteps = Math.max(history.mostSteps, this.machine.steps - before);
    return result;
  }

  private recorded(run: () => Value): Result {
    const { machine } = this;
    const [watch, thrownBefore] = [machine.newWatch(), machine.thrown.length];
    const value = machine.watches.during(watch, () => machine.perhaps(run));
    const made = structuresIn(value).filter(({ region }) => region > watch.lastRegion);
    const asMade = machine.newWatch();
    machine.watches.guard(asMade, made);
    return { value, made, watch, asMade, thrown: machine.thrown.slice(thrownBefore) };
  }

  private reused({ value, thrown, made, watch }: Result): Value {
    const { machine } = this;
    machine.watches.borrow(watch);
    for (const part of made) part.standsForMany = true;
    for (const error of thrown) if (!machine.thrown.includes(error)) machine.thrown.push(error);
    return value;
  }
}

/** A call that changed what it was given, or may give it back, did so to those very objects and not to their like. */
function concerns({ value, watch }: Result, lookalikes: ReadonlySet<Mutable>): boolean {
  if (lookalikes.size === 0) return false;
  const parts = structuresIn(value);
  return (
    [value, ...parts].flatMap(optionsOf).some(mayHoldFunction) ||
    [...watch.written, ...parts].some((each) => lookalikes.has(each))
  );
}

function mayHoldFunction(value: Value): boolean {
  return value.kind === "object"
    ? [...value.properties.values()].some((cell) => cell.value.kind === "function")
    : isCallable(value);
}

/** The objects and lists that a value holds, however deep. */
function structuresIn(value: Value): (ArrayValue | ObjectValue)[] {
  const parts = new Set<ArrayValue | ObjectValue>();
  const add = (part: Value | undefined): void => {
    for (const option of part ? optionsOf(part) : [])
      if (option.kind === "object" || option.kind === "array") parts.add(option);
  };
  add(value);
  for (const part of parts) {
    if (part.kind === "array") for (const item of [...part.items, part.rest]) add(item);
    else
      for (const inner of [part.others, part.backing, ...[...part.properties.values()].map((cell) => cell.value)])
        add(inner);
  }
  return [...parts];
}

/** Literals are few, but what is computed from them need not be. Text keeps its first word, which tells SQL apart. */
function widened(value: Value, keepsLiterals: boolean): Value {
  if (value.kind === "primitive" && typeof value.value === "number") return UNKNOWN;
  if (value.kind === "unknown" && !keepsLiterals && value.pattern === undefined) return { ...value, origin: undefined };
  const isText =
    value.kind === "primitive" ? typeof value.value === "string" : value.kind === "unknown" && value.pattern;
  if (!isText || (keepsLiterals && value.kind === "primitive" && value.spelling)) return value;
  const [firstWord = ""] = /^\s*[A-Za-z]+\s/.exec(patternOf(value)) ?? [];
  return { kind: "unknown", pattern: firstWord + HOLE };
}
