/** The evaluator's own interpreter, with each call passing through what a server needs. */
import type * as ts from "typescript";
import { LIMITS } from "../../base/limits";
import type { Location } from "../../base/location";
import { servesRequests } from "../../platform/mcp/frameworks";
import type { Note, ProjectDeclarations } from "../../readers/facts/code";
import { isLocalFunction } from "../evaluator/callbacks";
import { INTERPRETER } from "../evaluator/interpreter";
import { type Machine, OutOfSteps } from "../evaluator/machine";
import type { Deferred } from "../evaluator/reruns";
import { TOO_DEEP, TOO_MANY_STEPS } from "../evaluator/module-obstacles";
import { type Closure, UNFOLLOWED, UNKNOWN, type Value } from "../evaluator/values";
import { headOf } from "../locate";
import { createMachine } from "../packages";
import { OpaqueCalls } from "./opaque-calls";
import { Recorder } from "./recorder";
import { StdoutTracker } from "./stdout";

export class ServerInterpreter {
  readonly machine: Machine;
  readonly recorder: Recorder;
  readonly stdout: StdoutTracker;
  /** Where loading ran into a limit. */
  readonly overruns: Note[] = [];
  private steps = 0;
  /** What a factory has made for one request. It makes the same for the next. */
  private readonly built = new Map<Closure, Value>();
  private readonly opaque: OpaqueCalls;
  /** The functions that are written into a call such as `app.post(…)`. A request runs them, and never a tool. */
  private readonly routes = new Set<ts.Node>();
  /** The calls that start a timer. */
  private readonly timers = new Set<ts.Node>();
  /** The calls into packages that are under way while the server loads. Any code that runs meanwhile is a callback. */
  private readonly packageCalls: ts.Node[] = [];

  constructor(declared: ProjectDeclarations) {
    this.machine = createMachine(declared, { ...INTERPRETER, call: (_, ...call) => this.call(...call) });
    this.recorder = new Recorder(this.machine);
    this.stdout = new StdoutTracker(this.machine, this.packageCalls);
    this.opaque = new OpaqueCalls(this.machine, () => this.recorder.count);
  }

  private call(callee: Value, args: readonly Value[], site: ts.Node, receiver?: Value): Value {
    const { machine } = this;
    if (callee.kind === "external") this.stdout.called(callee, args, site);
    if (!machine.isInHandler) {
      const depth = this.packageCalls.length;
      if (callee.kind === "external") this.packageCalls.push(site);
      try {
        return this.atLoad(callee, args, site, receiver);
      } finally {
        this.packageCalls.length = depth;
      }
    }
    if (callee.kind === "external" && callee.path === ".createServer" && waitsForOutside(callee, args)) {
      machine.observer?.notFollowed("what a server that the tool starts does with its requests", site);
      return UNFOLLOWED;
    }
    const isRoute = callee.kind === "function" && this.routes.has(callee.node);
    return isRoute ? UNKNOWN : INTERPRETER.call(machine, callee, args, site, receiver);
  }

  private atLoad(callee: Value, args: readonly Value[], site: ts.Node, receiver: Value | undefined): Value {
    const { machine, recorder } = this;
    const [registered, waiting] = [recorder.count, machine.background.length];
    const asUsual = (): Value => INTERPRETER.call(machine, callee, args, site, receiver);
    const recorded = recorder.record(callee, args, site, receiver);
    if (recorded) return recorded;
    if (callee.kind === "function") {
      const isInCallback = this.packageCalls.length > 0;
      const built = isInCallback && args.length === 0 ? this.built.get(callee) : undefined;
      const result = built ?? this.opaque.call(callee, args, receiver, isInCallback, asUsual);
      if (recorder.count === registered) return result;
      if (isInCallback && args.length === 0 && receiver?.kind !== "object") this.built.set(callee, result);
      return result;
    }
    if (callee.kind === "external" && /\.set(?:Interval|Timeout)$/.test(callee.path)) this.timers.add(site);
    if (!waitsForOutside(callee, args)) return asUsual();
    const result = this.withinLimits(headOf(site), asUsual) ?? UNFOLLOWED;
    for (const arg of args) if (arg.kind === "function" && arg.node.parent === site) this.routes.add(arg.node);
    // Of what a request leaves waiting, a tool can only set off a timer. A command may start the whole server.
    const goesOn = (each: Deferred): boolean =>
      each.site !== site && (recorder.count > registered || this.timers.has(each.site));
    machine.background.push(...machine.background.splice(waiting).filter(goesOn));
    return result;
  }

  /** Gives the code a budget of its own, so that one route or command cannot starve another. Undefined if it overruns. */
  withinLimits<T>(at: Location, run: () => T): T | undefined {
    const { machine } = this;
    const { steps, region, narrowings, frame, depth } = machine;
    const isOverall = this.steps > LIMITS.serverSteps;
    machine.steps = isOverall ? LIMITS.evaluationSteps : 0;
    try {
      return run();
    } catch (error) {
      if (!(error instanceof OutOfSteps || error instanceof RangeError)) throw error;
      const { cause } = error instanceof OutOfSteps ? TOO_MANY_STEPS : TOO_DEEP;
      this.overruns.push({ at, message: `the code ${cause}` });
      return undefined;
    } finally {
      this.steps += machine.steps;
      Object.assign(machine, { steps, region, narrowings, frame, depth });
    }
  }
}

function waitsForOutside(callee: Value, args: readonly Value[]): boolean {
  return callee.kind === "external" && args.some(isLocalFunction) && servesRequests(callee);
}
