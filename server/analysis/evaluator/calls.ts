import * as ts from "typescript";
import { asPromise, implementationOf } from "./builtins";
import { runCallbacks } from "./callbacks";
import { construct } from "./classes";
import { givesText, isDataMethod, methodAt } from "./data-methods";
import { runClosure } from "./functions";
import { handOver } from "./implicit-calls";
import type { Frame, Machine } from "./machine";
import { methodResult, withOrigin } from "./origins";
import { matchPattern, REGEXP_METHOD } from "./regexp";
import { later, repeatedly } from "./reruns";
import { generalized } from "./shapes";
import { hasModifier, isAwaited } from "./syntax";
import {
  type Closure,
  type External,
  isCallable,
  isKnown,
  isLost,
  optionsOf,
  isNullish,
  isUnfollowed,
  join,
  LOST,
  mayHoldCode,
  NEVER,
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
      return runsLater(machine, callee.node, site)
        ? callForLater(machine, callee, args, site, receiver)
        : callClosure(machine, callee, args, site, receiver);
    case "class":
      return construct(callee, args, site);
    case "native":
      return callee.call(args, site);
    case "external":
      return callExternal(machine, callee, args, site, receiver);
    case "union": {
      const present = callee.options.filter((option) => !isNullish(option));
      // Beside a function, plain data only stands for "or it is absent".
      const functions = present.filter((option) => option.kind !== "unknown" || isUnfollowed(option));
      const callable = functions.length > 0 ? functions : [present[0] ?? UNKNOWN];
      const given = callable.length > 1 ? machine.behind(callee, machine.narrowings) : machine.narrowings;
      return join(callable.map((option) => machine.perhaps(() => machine.call(option, args, site, receiver), given)));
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

function callExternal(
  machine: Machine,
  callee: External,
  args: readonly Value[],
  site: ts.Node,
  receiver: Value,
): Value {
  const implementation = implementationOf(callee);
  if (implementation) return implementation(machine, args, site, receiver);
  if (machine.isInHandler) handOver(machine, args, site);
  if (!REGEXP_METHOD.test(callee.path)) return machine.library.call(machine, callee, args, site);
  const test = { owner: args[0] ?? UNKNOWN, name: "match", args: [callee.parent ?? UNKNOWN] };
  machine.observer?.calledMethod(test.owner, test.name, test.args);
  const result = matchPattern(callee, args);
  return result.kind === "unknown" && callee.path.endsWith(".test")
    ? withOrigin(result, { kind: "method", ...test, name: "test" })
    : result;
}

/** An async function that is not awaited, and a generator, go on after their caller has. */
function runsLater({ isInHandler }: Machine, node: Closure["node"], site: ts.Node): boolean {
  if (node.asteriskToken) return isInHandler;
  if (!hasModifier(node, ts.SyntaxKind.AsyncKeyword) || isAwaited(site)) return false;
  return isInHandler || waitsInLoop(node);
}

function waitsInLoop(node: ts.Node, isInLoop = false): boolean {
  if (ts.isAwaitExpression(node) ? isInLoop : ts.isForOfStatement(node) && node.awaitModifier) return true;
  const isLoop = isInLoop || (ts.isIterationStatement(node, false) && !ts.isForOfStatement(node));
  return ts.forEachChild(node, (inner) => waitsInLoop(inner, isLoop)) ?? false;
}

function callForLater(
  machine: Machine,
  callee: Closure,
  args: readonly Value[],
  site: ts.Node,
  receiver: Value,
): Value {
  const frequency = machine.isInHandler ? "once" : "always";
  const result = later(machine, site, frequency, () => callClosure(machine, callee, args, site, receiver));
  // Its caller gets a promise that fails, and goes on.
  return result === NEVER ? UNKNOWN : asPromise(result, site);
}

function callClosure(machine: Machine, callee: Closure, args: readonly Value[], site: ts.Node, receiver: Value): Value {
  const run = (given: readonly Value[]): Value => {
    const entered = entries(machine.frame, callee.node);
    const isRecursive = entered > 0 && (entered >= MOST_REENTRIES || !isWorthReentering(machine, given));
    const isTooDeep = machine.depth >= DEEPEST_CALL;
    const follow = (values: readonly Value[]): Value =>
      join(runClosure(callee, values, site, receiver).map((exit) => exit.value));
    if (!isRecursive && !isTooDeep) return follow(given);
    if (!machine.isInHandler && (isTooDeep || !given.some(mayHoldCode))) {
      for (const arg of given) machine.escape(arg);
      return isTooDeep ? UNFOLLOWED : UNKNOWN;
    }
    const general = isRecursive ? given.map(generalized) : given;
    const followAll = (): Value => repeatedly(machine, site, () => follow(general));
    const followOrPostpone = (): Value => {
      if (!isTooDeep) return followAll();
      const { frame, narrowings } = machine;
      machine.postponed.push(() => machine.resumed(frame, narrowings, followAll));
      return UNFOLLOWED;
    };
    return isRecursive
      ? machine.repeats.recursion(callee, [receiver, ...general], site, followOrPostpone)
      : followOrPostpone();
  };
  return machine.isInHandler ? machine.repeats.call(callee, receiver, args, run) : run(args);
}

/** For a wrapper, and for code that builds tools out of what is known. A walk over unknown data gains nothing by it. */
function isWorthReentering({ isShortOfSteps }: Machine, args: readonly Value[]): boolean {
  if (isShortOfSteps) return false;
  return args.every(isKnown) || args.flatMap(optionsOf).some(isCallable);
}

function entries(top: Frame | undefined, node: ts.Node): number {
  let count = 0;
  for (let frame = top; frame; frame = frame.caller) if (frame.callee.node === node) count++;
  return count;
}
