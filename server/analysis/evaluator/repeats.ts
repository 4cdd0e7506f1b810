/** Keeps the time for one handler linear in its code, however often its functions call each other. */
import type * as ts from "typescript";
import { getOrAdd } from "../../base/memo";
import { Fingerprints } from "./fingerprints";
import type { Machine } from "./machine";
import type { Exit } from "./scope";
import { shapeOf, widened } from "./shapes";
import {
  type ArrayValue,
  type Closure,
  isCallable,
  mayHoldCode,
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
/** A call of fewer steps is quicker to repeat than to recognise. */
const CHEAP_STEPS = 60;

interface History {
  runs: number;
  mostSteps: number;
  readonly results: Map<string, Result>;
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
  private readonly exact: Fingerprints;
  private readonly vague: Fingerprints;

  constructor(private readonly machine: Machine) {
    this.exact = new Fingerprints(machine, true);
    this.vague = new Fingerprints(machine, false);
  }

  /**
   * A costly function is not followed again for values that are like those of an earlier call. Once it has run often,
   * its arguments are made vaguer. What then depends on them is unknown, and is reported so.
   */
  call(callee: Closure, receiver: Value, args: readonly Value[], run: Run): Value {
    const { machine } = this;
    const history = getOrAdd(this.histories, callee.node, (): History => ({
      runs: 0,
      mostSteps: 0,
      results: new Map(),
    }));
    if (history.mostSteps < CHEAP_STEPS) return this.measured(history, args, run);
    const { isShortOfSteps, isRehearsing, mayBeUnreachable } = machine;
    const isExact = history.runs < (isShortOfSteps ? 1 : EXACT_RUNS);
    const keepsLiterals = history.runs < (isShortOfSteps ? EXACT_RUNS : DISTINCT_RUNS);
    const given = isExact ? args : args.map((arg) => widened(arg, keepsLiterals));
    // A rehearsal only asks what stays behind, so where plain data comes from does not matter.
    const { key, lookalikes } = (isRehearsing || !keepsLiterals ? this.vague : this.exact).of([
      callee,
      receiver,
      ...given,
    ]);
    const id = `${mayBeUnreachable} ${keepsLiterals} ${key}`;
    const known = history.results.get(id);
    if (known?.watch.holdsUnder(machine.narrowings) && !known.asMade.isStale) return this.reused(known);

    const watch = machine.newWatch();
    const thrownBefore = machine.thrown.length;
    const value = machine.watches.during(watch, () => machine.perhaps(() => this.measured(history, given, run)));
    const parts = [...structuresIn(value)];
    const made = parts.flatMap((part) => ("region" in part && part.region > watch.lastRegion ? part : []));
    // A call that changed what it was given, or may give it back, did so to those very objects.
    const isAboutThese =
      [...watch.written].some((target) => lookalikes.has(target)) ||
      (lookalikes.size > 0 && parts.some((part) => isCallable(part) || lookalikes.has(part as ObjectValue)));
    if (isAboutThese) return value;
    const asMade = machine.newWatch();
    machine.watches.guard(asMade, made);
    history.results.set(id, { value, made, watch, asMade, thrown: machine.thrown.slice(thrownBefore) });
    return value;
  }

  /** Keeps the results that are known to be current. */
  forNextHandler(): this {
    this.recursions.clear();
    return this;
  }

  /** One run stands for all the deeper calls that get values of the same shapes, and gives back all that they can. */
  recursion(callee: Closure, values: readonly Value[], run: () => Value): Value {
    const idOf = (value: Value): number =>
      this.vague.numberOf(this.machine.isShortOfSteps && !mayHoldCode(value) ? value.kind : shapeOf(value));
    const key = [callee, ...values].map((value) => [...new Set(optionsOf(value).map(idOf))].sort().join("|")).join();
    return getOrAdd<string, Value>(this.recursions, key, () => {
      this.recursions.set(key, UNKNOWN);
      return run();
    });
  }

  private measured(history: History, args: readonly Value[], run: Run): Value {
    const before = this.machine.steps;
    history.runs++;
    const result = run(args);
    history.mostSteps = Math.max(history.mostSteps, this.machine.steps - before);
    return result;
  }

  private reused({ value, thrown, made, watch }: Result): Value {
    const { machine } = this;
    machine.watches.borrow(watch);
    for (const part of made) part.standsForMany = true;
    for (const error of thrown) if (!machine.thrown.includes(error)) machine.thrown.push(error);
    return value;
  }
}

/** The objects, lists and functions that a value holds, however deep. */
function structuresIn(value: Value): Set<Value> {
  const parts = new Set<Value>();
  const add = (part: Value | undefined): void => {
    for (const option of part ? optionsOf(part) : [])
      if (option.kind === "object" || option.kind === "array" || option.kind === "function") parts.add(option);
  };
  add(value);
  for (const part of parts) {
    if (part.kind === "array") for (const item of [...part.items, part.rest]) add(item);
    if (part.kind !== "object") continue;
    for (const inner of [part.others, part.backing]) add(inner);
    for (const cell of part.properties.values()) add(cell.value);
  }
  return parts;
}
