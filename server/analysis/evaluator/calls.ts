import * as ts from "typescript";
import { implementationOf } from "./builtins";
import { runCallbacks } from "./callbacks";
import { construct } from "./classes";
import { givesText, isDataMethod, methodAt } from "./data-methods";
import { runClosure } from "./functions";
import type { Frame, Machine } from "./machine";
import { methodResult } from "./origins";
import { matchPattern, REGEXP_METHOD } from "./regexp";
import {
  type Closure,
  type External,
  isLost,
  isNullish,
  isUnfollowed,
  join,
  LOST,
  UNDEFINED,
  UNFOLLOWED,
  UNKNOWN,
  type Value,
} from "./values";

/** Deeper calls are put off until the stack has unwound, so that a long chain cannot overflow it. */
const DEEPEST_CALL = 80;
/** Wrappers nest, so a function may rightly be on the stack a few times. */
const MOST_REENTRIES = 4;

/** Calls or constructs: the two differ only for classes and constructor functions. */
export function callValue(
  machine: Machine,
  callee: Value,
  args: readonly Value[],
  site: ts.Node,
  receiver: Value = UNDEFINED,
): Value {
  machine.tick();
  switch (callee.kind) {
    case "function":
      return callClosure(machine, callee, args, site, receiver);
    case "class":
      return construct(callee, args, site);
    case "native":
      return callee.call(args, site);
    case "external":
      return callExternal(machine, callee, args, site);
    case "union": {
      const present = callee.options.filter((option) => !isNullish(option));
      // Beside a function, plain data only stands for "or it is absent".
      const functions = present.filter((option) => option.kind !== "unknown" || isUnfollowed(option));
      const callable = functions.length > 0 ? functions : [present[0] ?? UNKNOWN];
      const given = callable.length > 1 ? machine.behind(callee, machine.narrowings) : machine.narrowings;
      return join(
        callable.map((option) => machine.perhaps(() => callValue(machine, option, args, site, receiver), given)),
      );
    }
    default:
      return callUnknown(machine, callee, args, site);
  }
}

function callUnknown(machine: Machine, callee: Value, args: readonly Value[], site: ts.Node): Value {
  if (isNullish(callee)) machine.observer?.dereferenced(callee);
  machine.observer?.calledUnknown(callee, args, site);
  const isData = isDataMethod(callee, args, site);
  if (!isData || !machine.isInHandler) for (const arg of args) machine.escape(arg);
  const unknown = isData && (!isUnfollowed(callee) || givesText(site)) ? UNKNOWN : UNFOLLOWED;
  runCallbacks(machine, args, site, unknown);
  const result = isLost(callee) ? LOST : unknown;
  const origin = callee.kind === "unknown" ? callee.origin : undefined;
  const method = origin?.kind === "member" ? { owner: origin.owner, name: origin.key ?? "" } : undefined;
  return methodResult(machine, result, { owner: UNKNOWN, name: methodAt(site)?.name.text ?? "", ...method, args });
}

function callExternal(machine: Machine, callee: External, args: readonly Value[], site: ts.Node): Value {
  const implementation = implementationOf(callee);
  if (implementation) return implementation(machine, args, site);
  if (!REGEXP_METHOD.test(callee.path)) return machine.library.call(machine, callee, args, site);
  machine.observer?.calledMethod(args[0] ?? UNKNOWN, "match", [callee.parent ?? UNKNOWN]);
  return matchPattern(callee, args);
}

function callClosure(machine: Machine, callee: Closure, args: readonly Value[], site: ts.Node, receiver: Value): Value {
  const run = (given: readonly Value[]): Value => {
    const isRecursive = entries(machine.frame, callee.node) >= (machine.isShortOfSteps ? 1 : MOST_REENTRIES);
    if (!isRecursive && machine.depth < DEEPEST_CALL)
      return join(runClosure(callee, given, site, receiver).map((exit) => exit.value));
    const caller = machine.frame;
    if (!machine.isInHandler) for (const arg of given) machine.escape(arg);
    else if (!isRecursive) {
      machine.postponed.push(() => {
        machine.frame = caller;
        machine.perhaps(() => runClosure(callee, given, site, receiver));
      });
    }
    // The outer calls of a recursion give back all that it can.
    return isRecursive ? UNKNOWN : UNFOLLOWED;
  };
  return machine.isInHandler ? machine.repeats.call(callee, receiver, args, run) : run(args);
}

function entries(top: Frame | undefined, node: ts.Node): number {
  let count = 0;
  for (let frame = top; frame; frame = frame.caller) if (frame.callee.node === node) count++;
  return count;
}
