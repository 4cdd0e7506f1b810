import * as ts from "typescript";
import { implementationOf } from "./builtins";
import { CALLBACK_ARGUMENTS, runCallbacks } from "./callbacks";
import { construct } from "./classes";
import { evaluate } from "./expressions";
import type { Frame, Machine } from "./machine";
import { itemsOf } from "./members";
import { bindParameters } from "./patterns";
import { matchPattern, REGEXP_METHOD } from "./regexp";
import { activation, type Exit, type Scope } from "./scope";
import { executeAll } from "./statements";
import {
  type Closure,
  type External,
  isLost,
  isNullish,
  isUnfollowed,
  join,
  LOST,
  native,
  type Native,
  optionsOf,
  UNDEFINED,
  UNFOLLOWED,
  UNKNOWN,
  type Value,
  VOID,
} from "./values";
import { isDataMethod } from "./data-methods";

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
      return join(callable.map((option) => machine.perhaps(() => callValue(machine, option, args, site, receiver))));
    }
    default:
      return callUnknown(machine, callee, args, site);
  }
}

function callUnknown(machine: Machine, callee: Value, args: readonly Value[], site: ts.Node): Value {
  if (isNullish(callee)) machine.observer?.dereferenced(callee);
  machine.observer?.calledUnknown(callee, args, site);
  const isData = isDataMethod(callee, site);
  if (!isData || !machine.isInHandler) for (const arg of args) machine.escape(arg);
  const unknown = isData && !isUnfollowed(callee) ? UNKNOWN : UNFOLLOWED;
  runCallbacks(machine, args, site, unknown);
  return isLost(callee) ? LOST : unknown;
}

function callExternal(machine: Machine, callee: External, args: readonly Value[], site: ts.Node): Value {
  const implementation = implementationOf(callee);
  if (implementation) return implementation(machine, args, site);
  return REGEXP_METHOD.test(callee.path)
    ? matchPattern(callee, args)
    : machine.library.call(machine, callee, args, site);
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

/** Runs a function's body and lists the ways out of it. `onEntry` sees the scope once the parameters are bound. */
export function runClosure(
  callee: Closure,
  args: readonly Value[],
  site: ts.Node,
  receiver: Value,
  onEntry?: (scope: Scope) => void,
): readonly Exit[] {
  const { node } = callee;
  const { machine } = callee.scope;
  const { frame, region, narrowings } = machine;
  machine.frame = { callee, site, caller: frame };
  machine.depth++;
  machine.observer?.entered(callee);

  const call = activation(ts.isArrowFunction(node) ? callee.scope.activation.receiver : receiver, args);
  const scope = callee.scope.nested(call);
  // A generator is followed at once, and stands for the list of what it yields.
  if (node.asteriskToken) call.yielded = machine.array([]);
  if (ts.isFunctionExpression(node) && node.name) scope.declare(node.name.text, callee);
  if (!ts.isArrowFunction(node)) scope.declare("arguments", machine.array(args));
  bindParameters(node.parameters, args, scope);
  onEntry?.(scope);
  if (!node.body) call.exits.push({ value: UNFOLLOWED, node });
  else if (!ts.isBlock(node.body)) call.exits.push({ value: evaluate(node.body, scope), node: node.body });
  else if (executeAll(node.body.statements, scope)) call.exits.push({ value: call.mayNeverEnd ? UNKNOWN : VOID, node });

  machine.depth--;
  machine.frame = frame;
  machine.region = region;
  machine.narrowings = narrowings;
  return call.yielded ? [{ value: call.yielded, node }] : call.exits;
}

/** `call`, `apply` and `bind`. */
export function functionMember(
  machine: Machine,
  callee: Closure | Native | External,
  key: string | undefined,
): Value | undefined {
  // On what a package returns, these names are as likely to be its own methods.
  if (callee.kind === "external" && callee.path.endsWith(")")) return undefined;
  switch (key) {
    case "call":
      return native(([receiver, ...args], site) => callValue(machine, callee, args, site, receiver));
    case "apply":
      return native(([receiver, list = machine.array([])], site) =>
        callValue(machine, callee, spreadArguments(machine, list), site, receiver),
      );
    case "bind":
      return native(([receiver = UNDEFINED, ...first]) => ({
        kind: "native",
        bound: [callee, receiver, ...first],
        call: (args, site) => callValue(machine, callee, [...first, ...args], site, receiver),
      }));
    default:
      return undefined;
  }
}

/** A spread list of unknown length fills several positions with what it may hold. */
export function spreadArguments(machine: Machine, list: Value): readonly Value[] {
  const { items, rest } = itemsOf(machine, list);
  if (!rest || optionsOf(rest).length === 0) return items;
  return [...items, ...Array<Value>(CALLBACK_ARGUMENTS).fill(join([UNKNOWN, rest]))];
}
