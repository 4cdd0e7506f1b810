import type * as ts from "typescript";
import { flatMap } from "../../base/collections";
import type { HandlerRole } from "../../platform/ravel";
import type { HandlerFacts } from "../../readers/plugin-facts";
import { isLocalFunction } from "../evaluator/callbacks";
import { callValue } from "../evaluator/calls";
import { isDataMethod } from "../evaluator/data-methods";
import { runClosure } from "../evaluator/functions";
import { handOver } from "../evaluator/implicit-calls";
import { type Machine, type Observer, OutOfSteps } from "../evaluator/machine";
import { TOO_DEEP, TOO_MANY_STEPS } from "../evaluator/module-obstacles";
import { finishHandler } from "../evaluator/reruns";
import type { Exit } from "../evaluator/scope";
import { INPUT } from "../evaluator/origins";
import { chainOf, join, NEVER, optionsOf, patternOf, UNFOLLOWED, UNKNOWN, type Value } from "../evaluator/values";
import { headOf } from "../locate";
import { isPure } from "../packages/classify";
import { contentsOf } from "../packages/kept";
import { acceptedByShape, runSchemaCode } from "../packages/zod";
import { ContextTracker } from "./context";
import { EnvTracker } from "./env";
import { Evidence } from "./evidence";
import { FlowTracker } from "./flows";
import { identityOf } from "./identity";
import { MemoryTracker } from "./memory";
import { partsOf } from "./parts";
import { RawInputTracker } from "./raw-input";
import { badResults } from "./results";

export interface HandlerCall {
  readonly handler: Value;
  readonly role: HandlerRole;
  /** The tool or action, which is the handler's `this`. */
  readonly owner: Value;
  readonly site: ts.Node;
  /** A tool's schema. */
  readonly shape?: Value;
}

/** Follows a handler with any input that the shape accepts, and Ravel's `ctx`. Undefined when it is not code that can be seen. */
export function traceHandler(
  machine: Machine,
  { handler, role, owner, site, shape = UNKNOWN }: HandlerCall,
): HandlerFacts | undefined {
  if (!optionsOf(handler).some(leadsToCode)) return undefined;
  const flows = new FlowTracker(machine);
  const evidence = new Evidence(machine, flows);
  const input = new RawInputTracker();
  const env = new EnvTracker(machine);
  const memory = new MemoryTracker(machine, evidence);
  const context = new ContextTracker(machine, role, env, memory);
  const functions = new Set<ts.Node>();
  const trace = { steps: 0, texts: [] as string[] };
  let failedCheck: ts.Node | undefined;
  const observer: Observer = {
    entered: ({ node }) => functions.add(node),
    calledExternal: (callee, args, at) => {
      env.calledExternal(callee, args, at);
      input.calledExternal(callee, args);
      flows.sources.calledExternal(callee, args);
      flows.checks.calledExternal(callee, args);
      if (memory.calledHelper(callee, args, at)) trace.texts.push(...args.map(patternOf));
      else {
        if (!isPure(callee)) trace.texts.push(callee.path, ...textsIn(args));
        evidence.calledExternal(callee, args, at);
      }
    },
    calledUnknown: (callee, args, at) => {
      input.handedOn(args);
      env.handedOn(args, at);
      if (!isDataMethod(callee, args, at)) trace.texts.push(...textsIn(args));
      evidence.calledUnknown(callee, args, at);
    },
    calledMethod: (subject, name, args) => {
      flows.checks.calledMethod(subject, name, args);
    },
    notFollowed: (what, at) => {
      evidence.notFollowed(what, at);
    },
    mentioned: (value, at) => {
      env.mentioned(value, at);
    },
    tested: (value, at) => {
      env.tested(value, at);
      context.tested(value);
      memory.tested(value);
      flows.checks.tested(value, at);
    },
    failedCheck: (check) => (failedCheck ??= check),
    dereferenced: (value) => {
      context.dereferenced(value);
    },
    used: (external, at) => env.keptVariable(external, at),
    member: (external, key) => {
      flows.checks.readMember(external, key);
      return env.processMember(external, key);
    },
  };

  let exits: readonly Exit[] = [];
  try {
    machine.observe(observer, () => {
      const args = [role === "tool" ? acceptedByShape(machine, shape, INPUT) : input.create(machine), context.create()];
      runSchemaCode(machine, shape, site);
      exits =
        handler.kind === "function"
          ? runClosure(handler, args, site, owner)
          : [{ value: callValue(machine, anyOf(handler), args, site, owner), node: site }];
      handOver(
        machine,
        exits.map(({ value }) => value),
        site,
      );
      finishHandler(machine);
      for (const { value, node } of exits) env.handedOn([value], node);
      flows.ended(
        exits,
        machine.thrown.filter((error) => !machine.caught.has(error)),
      );
      if (failedCheck)
        evidence.stoppedAt(
          failedCheck,
          exits.some(({ value }) => value !== NEVER),
        );
      trace.steps = machine.steps;
    });
  } catch (error) {
    if (!(error instanceof OutOfSteps || error instanceof RangeError)) throw error;
    evidence.gaveUp(site, error instanceof OutOfSteps ? TOO_MANY_STEPS : TOO_DEEP);
  }
  return {
    at: headOf(handler.kind === "function" ? handler.node : site),
    identity: identityOf(handler),
    functions: [...functions].map(headOf),
    trace: { steps: trace.steps, texts: trace.texts.concat(memory.keys) },
    badResults: badResults(exits, role),
    missingMembers: context.missingMembers(),
    memoryFaults: memory.faults(),
    changesModuleState: machine.hasChangedState,
    rawInput: input.uses(),
    ...env.facts(),
    ...evidence.facts(),
    ...flows.facts(),
  };
}

/** Beside a function, an unknown handler is code that cannot be seen, and not an absent one. */
function anyOf(handler: Value): Value {
  return join(optionsOf(handler).map((option) => (option.kind === "unknown" ? UNFOLLOWED : option)));
}

/** A function, or what a package has made of one. */
function leadsToCode(value: Value): boolean {
  if (value.kind !== "external") return value.kind === "function" || value.kind === "native";
  return contentsOf(flatMap(chainOf(value), ({ args = [] }) => args)).some(([, part]) => isLocalFunction(part));
}

function textsIn(args: readonly Value[]): string[] {
  return [...partsOf(args)].map(patternOf);
}
