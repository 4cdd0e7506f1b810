/** Keeps the time for one handler linear in its code, however often its functions call each other. */
import type * as ts from "typescript";
import { getOrAdd } from "../../base/memo";
import type { Machine } from "./machine";
import { shapeOf } from "./shapes";
import { type Closure, HOLE, mayHoldCode, optionsOf, patternOf, UNKNOWN, type Value } from "./values";
import type { ReadWatch } from "./watches";

/** A function runs this often with exactly what it is given. */
const EXACT_RUNS = 12;
/** After this many runs, the constants that it is given no longer tell its calls apart. */
const DISTINCT_RUNS = 100;
/** A call of fewer steps is quicker to repeat than to recognise. */
const CHEAP_STEPS = 60;
const DEEPEST_SIGNATURE = 3;

interface History {
  runs: number;
  mostSteps: number;
  readonly results: Map<string, { readonly value: Value; readonly watch: ReadWatch }>;
}

export class RepeatedCalls {
  private readonly histories = new Map<ts.Node, History>();
  private readonly recursions = new Map<string, Value>();
  private readonly ids = new Map<object, number>();

  constructor(private readonly machine: Machine) {}

  /**
   * Once a costly function has run often, its arguments are made vaguer and each such call runs once. What then
   * depends on them is unknown, and is reported so.
   */
  call(callee: Closure, receiver: Value, args: readonly Value[], run: (args: readonly Value[]) => Value): Value {
    const history = getOrAdd(this.histories, callee.node, (): History => ({
      runs: 0,
      mostSteps: 0,
      results: new Map(),
    }));
    const measured = (given: readonly Value[]): Value => {
      const before = this.machine.steps;
      history.runs++;
      const result = run(given);
      history.mostSteps = Math.max(history.mostSteps, this.machine.steps - before);
      return result;
    };
    const { isShortOfSteps } = this.machine;
    if (history.runs < (isShortOfSteps ? 1 : EXACT_RUNS) || history.mostSteps < CHEAP_STEPS) return measured(args);
    const keepsLiterals = history.runs < (isShortOfSteps ? EXACT_RUNS : DISTINCT_RUNS);
    const vague = args.map((arg) => widened(arg, keepsLiterals));
    const key = [callee, receiver, ...vague].map((value) => this.signature(value, keepsLiterals, 0)).join();
    const { machine } = this;
    const known = history.results.get(key);
    if (known && !known.watch.isStale) {
      machine.watches.borrow(known.watch);
      return known.value;
    }
    const watch = machine.newWatch();
    const value = machine.watches.during(watch, () => machine.perhaps(() => measured(vague)));
    history.results.set(key, { value, watch });
    return value;
  }

  /** Keeps the results that are known to be current. */
  forNextHandler(): this {
    this.recursions.clear();
    return this;
  }

  /** One run stands for all the deeper calls that get values of the same shapes, and gives back all that they can. */
  recursion(callee: Closure, values: readonly Value[], run: () => Value): Value {
    const idOf = (value: Value): string => {
      const shape = this.machine.isShortOfSteps && !mayHoldCode(value) ? value.kind : shapeOf(value);
      return typeof shape === "string" ? shape : `#${this.idOf(shape)}`;
    };
    const key = [callee, ...values].map((value) => [...new Set(optionsOf(value).map(idOf))].sort().join("|")).join();
    return getOrAdd<string, Value>(this.recursions, key, () => {
      this.recursions.set(key, UNKNOWN);
      return run();
    });
  }

  private signature(value: Value, keepsLiterals: boolean, depth: number): string {
    const all = (values: readonly Value[]): string =>
      depth < DEEPEST_SIGNATURE ? values.map((inner) => this.signature(inner, keepsLiterals, depth + 1)).join() : "";
    // A rehearsal only asks what stays behind, so where plain data comes from does not matter.
    if (this.machine.isRehearsing && (value.kind === "unknown" || value.kind === "external"))
      return shapeOf(value) as string;
    switch (value.kind) {
      case "primitive":
        return patternOf(widened(value, keepsLiterals));
      case "unknown":
        // What is safe with one origin may not be with another.
        return `${patternOf(widened(value, keepsLiterals))}${value.origin ? this.idOf(value.origin) : ""}`;
      case "object":
        return `{${this.idOf(value.literal ?? value.prototype ?? this)} ${all([...value.properties.values()].map((cell) => cell.value))}}`;
      case "array":
        return `[${all([...value.items.slice(0, 3), ...value.items.slice(3).filter(mayHoldCode), value.rest ?? UNKNOWN])}]`;
      case "union":
        return [...new Set(value.options.map((option) => all([option])))].sort().join("|");
      case "external":
        return value.module + value.path.slice(-100);
      case "function":
        return `f${this.idOf(value.node)}(${all(value.scope.activation.args)})`;
      default:
        return `#${this.idOf(value)}`;
    }
  }

  private idOf(thing: object): number {
    return getOrAdd(this.ids, thing, () => this.ids.size);
  }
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
