import type * as ts from "typescript";
import { LIMITS } from "../../base/limits";
import { getOrAdd } from "../../base/memo";
import type { ProjectDeclarations } from "../../readers/facts/code";
import { AssignedElsewhere } from "./assigned-elsewhere";
import { type Assignment, assignmentsIn } from "./assignments";
import { EarlyReads } from "./early-reads";
import { RepeatedCalls } from "./repeats";
import type { Deferred } from "./reruns";
import type { Exit, Scope } from "./scope";
import { generalized, hasNewShape } from "./shapes";
import {
  type ArrayValue,
  type Cell,
  type ClassValue,
  type Closure,
  type External,
  isLost,
  join,
  LOST,
  type Mutable,
  type Narrowings,
  type ObjectValue,
  type Property,
  UNDEFINED,
  type Union,
  type Unknown,
  UNKNOWN,
  type Value,
  takeJoinedOptions,
} from "./values";
import { ReadWatch, Watches } from "./watches";

/** Watches one evaluation. Loading a plugin needs none; following a handler uses one to collect evidence. */
export interface Observer {
  entered(closure: Closure): void;
  calledExternal(callee: External, args: readonly Value[], site: ts.Node): void;
  calledUnknown(callee: Value, args: readonly Value[], site: ts.Node): void;
  /** `what` is a noun phrase for code that may run there, and that was not followed. */
  notFollowed(what: string, site: ts.Node): void;
  /** A method of plain data is called, and it or an argument has an origin. */
  calledMethod(owner: Value, name: string, args: readonly Value[]): void;
  /** The code writes to this object, list or variable, or to a member of what a package has made. */
  changed(target: Mutable | External): void;
  /** A name or a member gives a value that is not known. */
  mentioned(value: Unknown | Union, site: ts.Node): void;
  /** The code checks the value, or supplies a default for it. */
  tested(value: Value, site: ts.Node): void;
  /** The code asks which of the two is greater. */
  compared(operands: readonly Value[], site: ts.Node): void;
  /** A check is sure to fail and throw. */
  failedCheck(check: ts.Node): void;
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

/** The parts of the evaluator need each other in a circle. They reach each other through this, and not by imports. */
export interface Interpreter {
  evaluate(expression: ts.Expression, scope: Scope): Value;
  /** Tells whether control can go on. */
  execute(statement: ts.Statement, scope: Scope): boolean;
  call(machine: Machine, callee: Value, args: readonly Value[], site: ts.Node, receiver?: Value): Value;
  member(machine: Machine, owner: Value, key: string | undefined, site: ts.Node): Value;
  sharedVariable(holder: Scope, name: string, declaration: ts.Node, current: Value): Value;
}

/** What is known about packages and the runtime's globals. The evaluator itself names none. */
export interface Library {
  readonly declared: ProjectDeclarations;
  call(machine: Machine, callee: External, args: readonly Value[], site: ts.Node): Value;
  /** The code assigns to a member of an external. */
  assigned(machine: Machine, member: External, value: Value, site: ts.Node | undefined): void;
  /** The values of the code's own that a member of an external may be too. With no key, that is any member. */
  handedBack(owner: External, key: string | undefined): readonly Value[];
  /** Undefined for a member that is just one more step of the path. */
  member(owner: External, key: string): Value | undefined;
}

const NOTHING_CHECKED: Narrowings = new Map();

/** Stands among the narrowings of code behind a check on a lost value. */
const MAYBE_UNREACHABLE: Cell = { value: LOST };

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
  /** What the code has assigned to members of externals: by module or by call, and then by the rest of the path. */
  readonly patches = new Map<External | string, ObjectValue>();
  readonly moduleScopes = new Map<ts.SourceFile, Scope>();
  readonly assignedElsewhere = new AssignedElsewhere(this);
  repeats = new RepeatedCalls(this);
  /** The globals that the top level of a module certainly reads. */
  readonly loadedGlobals = new Set<ts.Identifier>();
  readonly earlyReads = new EarlyReads();
  postponed: (() => void)[] = [];
  readonly watches = new Watches();
  /** The handler's callbacks that may still run. */
  deferred: Deferred[] = [];
  /** Timers and the like, which go on between handlers. */
  readonly background: Deferred[] = [];
  /** See `implicit-calls.ts`. */
  readonly touched = new Set<Value>();
  readonly handedOver = new Set<Value>();
  /** See `rehearsal.ts`. */
  isRehearsing = false;
  /** What the handler may have thrown, and not yet caught. */
  thrown: Exit[] = [];
  /** Those of them that a promise's `catch` takes. */
  readonly caught = new WeakSet<Exit>();
  /** The handler has changed something that outlasts it. */
  hasChangedState = false;
  /** To save steps, a call was passed over for one that only roughly resembles it. */
  hasSkippedCalls = false;
  private assignments: Map<string, Assignment[]> | undefined;
  /** The spans of regions in which what earlier calls left behind was made. */
  private earlierRegions: [first: number, last: number][] = [];
  private lastRegion = 0;
  private firstHandlerRegion: number | undefined;
  private lastStep: number = LIMITS.evaluationSteps;
  private readonly rehearsedCalls = new RepeatedCalls(this, false);
  private undo: (() => void)[] = [];
  private cleanups: (() => void)[] = [];

  constructor(
    readonly interpreter: Interpreter,
    readonly library: Library,
  ) {}

  call(callee: Value, args: readonly Value[], site: ts.Node, receiver?: Value): Value {
    return this.interpreter.call(this, callee, args, site, receiver);
  }

  /** Reads `owner[key]`. The key is undefined when it is not known. */
  member(owner: Value, key: string | undefined, site: ts.Node): Value {
    return this.interpreter.member(this, owner, key, site);
  }

  /** What a variable that outlasts the handler may hold, after any earlier calls. */
  sharedVariable(holder: Scope, name: string, declaration: ts.Node, current: Value): Value {
    return this.interpreter.sharedVariable(holder, name, declaration, current);
  }

  get isInHandler(): boolean {
    return this.handlerRegion > 0;
  }

  /** From here on precision gives way, so that the rest of the handler is still reached. */
  get isShortOfSteps(): boolean {
    return this.isInHandler && this.steps > LIMITS.evaluationSteps / (this.isRehearsing ? 100 : 20);
  }

  tick(cost = 1): void {
    this.steps += cost + takeJoinedOptions();
    if (this.steps > this.lastStep) throw new OutOfSteps();
  }

  /** Gives up on the code once it has taken this many steps, and is then undefined. */
  within<T>(steps: number, run: () => T): T | undefined {
    const { lastStep, region, narrowings, frame, depth } = this;
    this.lastStep = Math.min(lastStep, this.steps + steps);
    try {
      return run();
    } catch (error) {
      if (!(error instanceof OutOfSteps) || this.steps > lastStep) throw error;
      Object.assign(this, { region, narrowings, frame, depth });
      return undefined;
    } finally {
      this.lastStep = lastStep;
    }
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

  /** For code that may never run at all, so that its effects prove nothing. */
  doubting<T>(run: () => T): T {
    return this.perhaps(run, this.behind(LOST, this.narrowings));
  }

  /** Goes back to where a callback was handed over. */
  resumed(frame: Frame | undefined, narrowings: Narrowings, run: () => unknown): void {
    const current = this.frame;
    this.frame = frame;
    this.perhaps(run, this.mayBeUnreachable ? this.behind(LOST, narrowings) : narrowings);
    this.frame = current;
  }

  newWatch(lasts = false): ReadWatch {
    return new ReadWatch(this.lastRegion, this.narrowings, lasts);
  }

  /** What the checks so far have shown about the cell, if anything. */
  narrowed(cell: Cell): Value | undefined {
    const value = this.narrowings.get(cell);
    if (value) this.watches.reliedOn(cell, value);
    return value;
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
    return isLost(check) ? new Map(given).set(MAYBE_UNREACHABLE, LOST) : given;
  }

  /** Whether the current code may be one that no call ever reaches. */
  get mayBeUnreachable(): boolean {
    return this.narrowings.has(MAYBE_UNREACHABLE);
  }

  /** Follows one handler, then restores the loaded plugin. With no observer it is a rehearsal, whose writes stay. */
  observe(observer: Observer | undefined, run: () => void): void {
    this.isRehearsing = !observer;
    if (observer) {
      this.watches.clear();
      for (const { watch } of this.background) watch.isStale = false;
    }
    this.becomeUncertain();
    this.observer = observer;
    this.handlerRegion = this.region;
    this.firstHandlerRegion ??= this.region;
    this.steps = this.depth = 0;
    this.frame = undefined;
    this.hasChangedState = this.hasSkippedCalls = false;
    this.thrown = [];
    // What a helper leaves behind for one handler, it leaves for all.
    this.repeats = observer ? new RepeatedCalls(this) : this.rehearsedCalls.forNextHandler();
    try {
      run();
    } finally {
      for (const restore of [...(observer ? this.undo.reverse() : []), ...this.cleanups.reverse()]) restore();
      this.undo = [];
      this.cleanups = [];
      this.deferred = [];
      this.touched.clear();
      this.handedOver.clear();
      this.isRehearsing = false;
      this.observer = undefined;
      this.handlerRegion = this.region = this.steps = 0;
      this.narrowings = NOTHING_CHECKED;
      this.postponed = [];
      this.earlierRegions = [];
      this.assignedElsewhere.endHandler();
    }
  }

  /** Works out what some earlier call may have made. The observer sees none of it, and it counts as older than the handler. */
  inEarlierCall<T>(run: () => T): T {
    const { observer, frame, hasChangedState, repeats, postponed } = this;
    const first = this.lastRegion + 1;
    Object.assign(this, { observer: undefined, frame: undefined, repeats: new RepeatedCalls(this), postponed: [] });
    try {
      return this.perhaps(run, NOTHING_CHECKED);
    } finally {
      Object.assign(this, { observer, frame, hasChangedState, repeats, postponed });
      this.earlierRegions.push([first, this.lastRegion]);
    }
  }

  /** In any function of any module. The name is spelt as `assignmentsIn` spells it. */
  assignmentsTo(name: string): readonly Assignment[] {
    if (!this.assignments) {
      this.assignments = new Map();
      for (const file of this.moduleScopes.keys())
        for (const [each, found] of assignmentsIn(file)) getOrAdd(this.assignments, each, () => []).push(...found);
    }
    return this.assignments.get(name) ?? [];
  }

  /** With no scope, forgets the module. */
  setModuleScope(file: ts.SourceFile, scope: Scope | undefined): void {
    if (scope) this.moduleScopes.set(file, scope);
    else this.moduleScopes.delete(file);
    this.assignments = undefined;
  }

  /** Made while the plugin loaded, and now seen from a handler. */
  outlivesHandler({ region }: Mutable): boolean {
    if (region < this.handlerRegion) return true;
    for (const [first, last] of this.earlierRegions) if (first <= region && region <= last) return true;
    return false;
  }

  wasMadeAtLoad({ region }: Mutable): boolean {
    return region < (this.firstHandlerRegion ?? Infinity);
  }

  isCertainFor(target: Mutable): boolean {
    return target.region >= this.region && !target.standsForMany && !this.outlivesHandler(target);
  }

  change<T extends Mutable, K extends keyof T>(target: T, field: K, value: T[K]): void {
    if (this.outlivesHandler(target)) this.remember(fieldRestorer(target, field));
    this.observer?.changed(target);
    target[field] = value;
  }

  /** What a variable or a property of the target holds after a write. With no key, the write is to any part of it. */
  written(target: Mutable, key: string | undefined, before: Value | undefined, value: Value, isCertain = false): Value {
    if (isCertain) {
      this.watches.wrote(target, key, "replaces");
      return value;
    }
    // To add to many possible values is much work.
    if (before?.kind === "union") this.tick(before.options.length >> 1);
    const added = this.watches.isRepeatedFor(target) ? generalized(value) : value;
    const after = join(before ? [before, added] : [added]);
    this.watches.wrote(target, key, hasNewShape(before, after) ? "adds" : "repeats");
    return after;
  }

  /** With no property, deletes the key. */
  setProperty(target: ObjectValue, key: string, property: Property | undefined): void {
    if (this.outlivesHandler(target)) this.remember(propertyRestorer(target, key));
    this.observer?.changed(target);
    const isCertain = this.isCertainFor(target);
    const before = target.properties.get(key);
    const old = before?.value ?? inheritedValue(target.prototype, key);
    const value = this.written(target, key, old, property?.value ?? UNDEFINED, isCertain);
    put(target, key, isCertain ? property : { ...before, ...property, value, mayBeDeleted: !property });
  }

  afterHandler(action: () => void): void {
    this.cleanups.push(action);
  }

  private remember(restore: () => void): void {
    this.undo.push(restore);
    this.hasChangedState = true;
  }

  /** The value reaches code that cannot be seen, which may add to any list or object in it. */
  escape(value: Value, seen = new Set<Value>(), onCode?: (code: Closure | ClassValue) => void): void {
    // Else one call that is not read would blur the constants of every other tool.
    if (seen.has(value) || this.isRehearsing) return;
    seen.add(value);
    this.tick();
    if (value.kind === "function" || value.kind === "class") onCode?.(value);
    if (value.kind === "union") for (const option of value.options) this.escape(option, seen, onCode);
    if (value.kind === "array") {
      this.change(value, "rest", join([value.rest ?? UNKNOWN, UNKNOWN]));
      for (const item of value.items) this.escape(item, seen, onCode);
    } else if (value.kind === "object") {
      this.change(value, "isOpen", true);
      if (value.backing) this.escape(value.backing, seen, onCode);
      for (const property of value.properties.values()) this.escape(property.value, seen, onCode);
    }
  }

  array(items: readonly Value[], rest?: Value, literal?: ts.Node): ArrayValue {
    this.tick(items.length >> 4);
    if (items.length > LIMITS.valueLength) return this.array([], join([...items, rest ?? UNKNOWN]), literal);
    return { kind: "array", items, rest, literal, region: this.region };
  }

  object(values: Readonly<Record<string, Value>> = {}, more: Partial<ObjectValue> = {}): ObjectValue {
    const properties = new Map<string, Property>();
    for (const key in values) properties.set(key, { value: values[key] ?? UNDEFINED });
    return { kind: "object", properties, isOpen: false, region: this.region, ...more };
  }
}

function inheritedValue(object: ObjectValue | undefined, key: string): Value {
  return object ? (object.properties.get(key)?.value ?? inheritedValue(object.prototype, key)) : UNDEFINED;
}

function put({ properties }: ObjectValue, key: string, property: Property | undefined): void {
  if (property) properties.set(key, property);
  else properties.delete(key);
}

function propertyRestorer(target: ObjectValue, key: string): () => void {
  const before = target.properties.get(key);
  return () => put(target, key, before);
}

function fieldRestorer<T>(target: T, field: keyof T): () => void {
  const before = target[field];
  return () => (target[field] = before);
}
