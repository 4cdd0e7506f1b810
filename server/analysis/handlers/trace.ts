import type * as ts from "typescript";
import type { HandlerFacts } from "../../readers/facts/code";
import { isDataMethod } from "../evaluator/data-methods";
import { runClosure } from "../evaluator/functions";
import { handOver } from "../evaluator/implicit-calls";
import { type Machine, type Observer, OutOfSteps } from "../evaluator/machine";
import { TOO_DEEP, TOO_MANY_STEPS } from "../evaluator/module-obstacles";
import type { Performer } from "../evaluator/rehearsal";
import { finishHandler } from "../evaluator/reruns";
import type { Exit } from "../evaluator/scope";
import { type External, join, NEVER, optionsOf, patternOf, UNFOLLOWED, type Value } from "../evaluator/values";
import { headOf } from "../locate";
import { acceptedBy } from "../input-schema";
import { classify, isPure } from "../packages/classify";
import { EnvTracker } from "./env";
import { EffectCollector } from "./effect-collector";
import { FlowTracker } from "./flows";
import { identityOf } from "./identity";
import { partsOf } from "./parts";

export interface HandlerCall {
  readonly handler: Value;
  readonly site: ts.Node;
  readonly caller: (machine: Machine, env: EnvTracker, collector: EffectCollector) => HandlerCaller;
}

/** What is particular to the platform that calls a handler. One serves one run. */
export interface HandlerCaller {
  /** Calls the handler with any input that it may get. */
  run(): readonly Exit[];
  /** Tells whether a call into a package is the platform's own, which it then accounts for. */
  answers?(callee: External, args: readonly Value[], site: ts.Node): boolean;
  handedOn?(args: readonly Value[]): void;
  tested?(value: Value): void;
  dereferenced?(value: Value): void;
  facts?(exits: readonly Exit[]): CallerFacts;
}

type CallerFacts = Pick<HandlerFacts, "badResults" | "alwaysFails" | "missingMembers" | "memoryFaults" | "rawInput"> &
  Pick<HandlerFacts["trace"], "texts">;

const TOO_MANY_CALLS = { cause: "calls its functions in too many different ways" };

const NO_FAULTS: CallerFacts = {
  badResults: [],
  alwaysFails: false,
  missingMembers: [],
  memoryFaults: [],
  rawInput: [],
  texts: [],
};

/** Follows a handler as its platform calls it, and collects what it does. */
export function traceHandler(machine: Machine, call: HandlerCall): HandlerFacts {
  const { handler, site } = call;
  const flows = new FlowTracker(machine);
  const collector = new EffectCollector(machine, flows);
  const env = new EnvTracker(machine);
  const caller = call.caller(machine, env, collector);
  const functions = new Set<ts.Node>();
  const trace = { steps: 0, texts: [] as string[] };
  let failedCheck: ts.Node | undefined;
  let parsedInput: HandlerFacts["parsedInput"];
  const observer: Observer = {
    entered: ({ node }) => functions.add(node),
    calledExternal: (callee, args, at) => {
      env.calledExternal(callee, args, at);
      flows.sources.calledExternal(callee, args);
      flows.checks.calledExternal(callee, args);
      if (parsesInput(callee, args)) parsedInput ??= { value: acceptedBy(callee.parent), at: headOf(at) };
      if (caller.answers?.(callee, args, at)) trace.texts.push(...args.map(patternOf));
      else {
        if (!isPure(callee)) trace.texts.push(callee.path, ...textsIn(args));
        collector.calledExternal(callee, args, at);
      }
    },
    calledUnknown: (callee, args, at) => {
      caller.handedOn?.(args);
      env.handedOn(args, at);
      if (!isDataMethod(callee, args, at)) trace.texts.push(...textsIn(args));
      collector.calledUnknown(callee, args, at);
    },
    calledMethod: (subject, name, args) => {
      flows.checks.calledMethod(subject, name, args);
      flows.conditions.calledMethod(subject, name, args);
    },
    compared: (operands, at) => {
      flows.conditions.compared(operands, at);
    },
    changed: (target) => {
      flows.sources.changed(target);
    },
    notFollowed: (what, at) => {
      collector.notFollowed(what, at);
    },
    mentioned: (value, at) => {
      env.mentioned(value, at);
    },
    tested: (value, at) => {
      env.tested(value, at);
      caller.tested?.(value);
      flows.checks.tested(value, at);
      flows.conditions.tested(value, at);
    },
    failedCheck: (check) => (failedCheck ??= check),
    dereferenced: (value) => {
      caller.dereferenced?.(value);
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
      exits = caller.run();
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
        collector.stoppedAt(
          failedCheck,
          exits.some(({ value }) => value !== NEVER),
        );
      if (machine.hasSkippedCalls) collector.gaveUp(site, TOO_MANY_CALLS);
      trace.steps = machine.steps;
    });
  } catch (error) {
    if (!(error instanceof OutOfSteps || error instanceof RangeError)) throw error;
    collector.gaveUp(site, error instanceof OutOfSteps ? TOO_MANY_STEPS : TOO_DEEP);
  }
  const { texts, ...particular } = caller.facts?.(exits) ?? NO_FAULTS;
  return {
    at: headOf(handler.kind === "function" ? handler.node : site),
    identity: identityOf(handler),
    functions: [...functions].map(headOf),
    trace: { steps: trace.steps, texts: trace.texts.concat(texts) },
    ...particular,
    parsedInput,
    changesModuleState: machine.hasChangedState,
    ...env.facts(),
    ...collector.facts(),
    ...flows.facts(),
  };
}

export function exitsOf(
  machine: Machine,
  { handler, owner, site }: Performer,
  args: readonly Value[],
): readonly Exit[] {
  return handler.kind === "function"
    ? runClosure(handler, args, site, owner)
    : [{ value: machine.call(anyOf(handler), args, site, owner), node: site }];
}

/** Where the handler is one of several values, an unknown one counts as unread code, and not as missing. */
function anyOf(handler: Value): Value {
  return join(optionsOf(handler).map((option) => (option.kind === "unknown" ? UNFOLLOWED : option)));
}

function parsesInput(callee: External, [first = NEVER]: readonly Value[]): boolean {
  const isInput = (value: Value): boolean => "origin" in value && value.origin?.kind === "input";
  return callee.module === "zod" && classify(callee).row?.does === "parses-by-schema" && optionsOf(first).some(isInput);
}

function textsIn(args: readonly Value[]): string[] {
  return [...partsOf(args)].map(patternOf);
}
