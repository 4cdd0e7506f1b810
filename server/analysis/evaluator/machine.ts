import type * as ts from "typescript";
import type { DeclaredEffects } from "../../../schemas/settings";
import { LIMITS } from "../../base/limits";
import {
  type ArrayValue,
  type Cell,
  type Closure,
  type External,
  isLost,
  join,
  LOST,
  type Mutable,
  type ObjectValue,
  type Property,
  UNDEFINED,
  type Union,
  UNKNOWN,
  type Unknown,
  type Value,
} from "./values";

/** Watches one evaluation. Loading a plugin needs none; following a handler uses one to collect evidence. */
export interface Observer {
  entered(closure: Closure): void;
  calledExternal(callee: External, args: readonly Value[], site: ts.Node): void;
  calledUnknown(args: readonly Value[], site: ts.Node): void;
  /** A name or a member gives a value that is not known. */
  mentioned(value: Unknown | Union, site: ts.Node): void;
  /** The code checks the value, or supplies a default for it. */
  tested(value: Value, site: ts.Node): void;
  /** The code calls, or reads a member of, `undefined` or `null`. */
  dereferenced(value: Value): void;
  /** Stands in for an external that was kept from the load, such as a value of `process.env`. */
  used(value: External, site: ts.Node): Value | undefined;
  /** Stands in for a member of an external, such as `process.env`. */
  member(owner: External, key: string): Value | undefined;
}

export interface Frame {
  readonly callee: Closure;
  readonly site: ts.Node;
  readonly caller: Frame | undefined;
}

export interface FinishedCall {
  readonly inputs: readonly Value[];
  readonly result: Value;
}

/** What the checks that guard the current code have shown. */
export type Narrowings = ReadonlyMap<Cell, Value>;

const NOTHING_CHECKED: Narrowings = new Map();

/** Stands among the narrowings of code behind a check on a lost value. */
const DOUBT: Cell = { value: LOST };

export class OutOfSteps extends Error {}

/** The state of an abstract run: nothing is executed, and both sides of an undecided branch are followed. */
export class Machine {
  /**
   * Code that may not run, or may run many times, gets a new and higher region. A write replaces a value only if
   * its target was made in the current region or later; otherwise the old value stays possible too.
   */
  region = 0;
  /** The region in which the current handler started, or 0 while the plugin loads. */
  handlerRegion = 0;
  frame: Frame | undefined;
  /** Calls now on the real stack, which is shorter than the chain of frames after a call was put off. */
  depth = 0;
  steps = 0;
  observer: Observer | undefined;
  narrowings = NOTHING_CHECKED;
  /** The `defaults` of each axios instance. */
  readonly clientDefaults = new Map<External, ObjectValue>();
  /** The globals that the top level of a module certainly reads. */
  readonly loadedGlobals = new Set<ts.Identifier>();
  postponed: (() => void)[] = [];
  readonly finishedCalls = new Map<Closure, FinishedCall[]>();
  private totalSteps = 0;
  private lastRegion = 0;
  private undo: (() => void)[] = [];

  constructor(readonly effects: DeclaredEffects) {}

  tick(cost = 1): void {
    this.steps += cost;
    this.totalSteps += cost;
    if (this.steps > LIMITS.evaluationSteps || this.totalSteps > LIMITS.pluginSteps) throw new OutOfSteps();
  }

  /** From here until the enclosing call or branch ends, code may not run. */
  becomeUncertain(): void {
    this.region = ++this.lastRegion;
  }

  perhaps<T>(run: () => T, given = this.narrowings): T {
    const { region, narrowings } = this;
    this.becomeUncertain();
    this.narrowings = given;
    const result = run();
    this.region = region;
    this.narrowings = narrowings;
    return result;
  }

  /** For code that control may leave by a jump, past the checks in it. */
  forgettingChecks<T>(run: () => T): T {
    const { narrowings } = this;
    const result = run();
    this.narrowings = narrowings;
    return result;
  }

  /** The narrowings for a branch of a check on this value. */
  behind(check: Value, given: Narrowings): Narrowings {
    return isLost(check) ? new Map(given).set(DOUBT, LOST) : given;
  }

  /** Whether the current code may be one that no call ever reaches. */
  get isInDoubt(): boolean {
    return this.narrowings.has(DOUBT);
  }

  valueIn(cell: Cell): Value {
    return this.narrowings.get(cell) ?? cell.value;
  }

  /** Follows one handler, then restores the loaded plugin, so that no handler's writes colour another's analysis. */
  observe(observer: Observer, run: () => void): void {
    this.becomeUncertain();
    this.observer = observer;
    this.handlerRegion = this.region;
    this.steps = this.depth = 0;
    this.frame = undefined;
    try {
      run();
      for (const call of this.postponed) call();
    } finally {
      for (const restore of this.undo.reverse()) restore();
      this.undo = [];
      this.observer = undefined;
      this.handlerRegion = this.region = this.steps = 0;
      this.narrowings = NOTHING_CHECKED;
      this.postponed = [];
      this.finishedCalls.clear();
    }
  }

  /** Made while the plugin loaded, and now seen from a handler. */
  outlivesHandler(target: Mutable): boolean {
    return target.region < this.handlerRegion;
  }

  isCertainFor(target: Mutable): boolean {
    return target.region >= this.region;
  }

  change<T extends Mutable, K extends keyof T>(target: T, field: K, value: T[K]): void {
    const before = target[field];
    if (this.outlivesHandler(target)) this.undo.push(() => (target[field] = before));
    target[field] = value;
  }

  /** With no property, deletes the key. */
  setProperty(target: ObjectValue, key: string, property: Property | undefined): void {
    const { properties } = target;
    const before = properties.get(key);
    const put = (next: Property | undefined): unknown => (next ? properties.set(key, next) : properties.delete(key));
    if (this.outlivesHandler(target)) this.undo.push(() => put(before));
    if (this.isCertainFor(target)) put(property);
    else put({ ...property, value: join([before?.value ?? UNDEFINED, property?.value ?? UNDEFINED]) });
  }

  /** The value reaches code that cannot be seen, which may add to any list or object in it. */
  escape(value: Value, seen = new Set<Value>()): void {
    if (seen.has(value)) return;
    seen.add(value);
    this.tick();
    if (value.kind === "union") for (const option of value.options) this.escape(option, seen);
    if (value.kind === "array") {
      this.change(value, "rest", join([value.rest ?? UNKNOWN, UNKNOWN]));
      for (const item of value.items) this.escape(item, seen);
    } else if (value.kind === "object") {
      this.change(value, "isOpen", true);
      if (value.backing) this.escape(value.backing, seen);
      for (const property of value.properties.values()) this.escape(property.value, seen);
    }
  }

  array(items: readonly Value[], rest?: Value, literal?: ts.Node): ArrayValue {
    this.tick(items.length >> 4);
    if (items.length > LIMITS.valueLength) throw new OutOfSteps();
    return { kind: "array", items, rest, literal, region: this.region };
  }

  object(values: Readonly<Record<string, Value>> = {}, more: Partial<ObjectValue> = {}): ObjectValue {
    const properties = new Map<string, Property>();
    for (const key in values) properties.set(key, { value: values[key] ?? UNDEFINED });
    return { kind: "object", properties, isOpen: false, region: this.region, ...more };
  }
}
