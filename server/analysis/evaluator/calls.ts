import * as ts from "typescript";
import { getOrAdd } from "../../base/memo";
import { callBack, CALLBACK_ARGUMENTS, callUnseen } from "./callbacks";
import { construct } from "./classes";
import { evaluate } from "./expressions";
import { implementationOf, isInert, reshapesData } from "./library";
import type { Frame, Machine } from "./machine";
import { itemsOf } from "./members";
import { bindParameters } from "./patterns";
import { matchPattern, REGEXP_METHOD } from "./regexp";
import { activation, type Exit, type Scope } from "./scope";
import { executeAll } from "./statements";
import {
  type Closure,
  type External,
  isNullish,
  isSame,
  isWrittenOut,
  join,
  LOST,
  native,
  type Native,
  optionsOf,
  step,
  UNDEFINED,
  UNKNOWN,
  unknownFrom,
  type Value,
  VOID,
} from "./values";
import { callZod } from "./zod";

/** Deeper calls are put off until the stack has unwound, so that a long chain cannot overflow it. */
const DEEPEST_CALL = 80;
/** Wrappers nest, so a function may rightly be on the stack a few times. */
const MOST_REENTRIES = 4;
/** Past this many steps in one handler, precision gives way: repeated calls reuse their result. */
const FRUGAL_AFTER_STEPS = 20_000;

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
      const callable = callee.options.filter((option) => !isNullish(option));
      if (callable.length === 0) return UNKNOWN;
      return join(callable.map((option) => machine.perhaps(() => callValue(machine, option, args, site, receiver))));
    }
    default:
      if (isNullish(callee)) machine.observer?.dereferenced(callee);
      else machine.observer?.calledUnknown(args, site);
      for (const arg of args) machine.escape(arg);
      callUnseen(machine, args, site);
      return unknownFrom(callee);
  }
}

function callExternal(machine: Machine, callee: External, args: readonly Value[], site: ts.Node): Value {
  const implementation = implementationOf(callee);
  if (implementation) return implementation(machine, args, site);
  if (REGEXP_METHOD.test(callee.path)) return matchPattern(callee, args);
  const result = step(callee, "()", args);
  if (callee.module === "zod") return callZod(machine, callee, result, site);
  machine.observer?.calledExternal(callee, args, site);
  callBack(machine, callee, result, site);
  if (!machine.observer && !isInert(callee)) for (const arg of args) machine.escape(arg);
  return machine.observer && reshapesData(callee) && args.some(isWrittenOut) ? LOST : result;
}

function callClosure(machine: Machine, callee: Closure, args: readonly Value[], site: ts.Node, receiver: Value): Value {
  const isFrugal = machine.observer !== undefined && machine.steps > FRUGAL_AFTER_STEPS;
  const inputs = [receiver, ...args];
  const finished = isFrugal ? getOrAdd(machine.finishedCalls, callee, () => []) : undefined;
  const earlier = finished?.find((call) => areAlike(call.inputs, inputs));
  if (earlier) return earlier.result;

  const isRecursive = entries(machine.frame, callee.node) >= (isFrugal ? 1 : MOST_REENTRIES);
  if (isRecursive || machine.depth >= DEEPEST_CALL) {
    const caller = machine.frame;
    if (!machine.observer) for (const arg of args) machine.escape(arg);
    else if (!isRecursive) {
      finished?.push({ inputs, result: UNKNOWN });
      machine.postponed.push(() => {
        machine.frame = caller;
        machine.perhaps(() => runClosure(callee, args, site, receiver));
      });
    }
    return UNKNOWN;
  }
  const exits = runClosure(callee, args, site, receiver);
  const result = callee.node.asteriskToken ? UNKNOWN : join(exits.map((exit) => exit.value));
  // Two callers must not share one mutable result.
  finished?.push({ inputs, result: result.kind === "primitive" || result.kind === "external" ? result : UNKNOWN });
  return result;
}

function areAlike(before: readonly Value[], now: readonly Value[]): boolean {
  const isVague = (value: Value): boolean => value.kind === "unknown";
  return (
    before.length === now.length &&
    before.every((value, index) => {
      const other = now[index] ?? UNKNOWN;
      return isSame(value, other) || (isVague(value) && isVague(other));
    })
  );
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
  if (ts.isFunctionExpression(node) && node.name) scope.declare(node.name.text, callee);
  if (!ts.isArrowFunction(node)) scope.declare("arguments", machine.array(args));
  bindParameters(node.parameters, args, scope);
  onEntry?.(scope);
  if (!node.body) call.exits.push({ value: UNKNOWN, node });
  else if (!ts.isBlock(node.body)) call.exits.push({ value: evaluate(node.body, scope), node: node.body });
  else if (executeAll(node.body.statements, scope)) call.exits.push({ value: call.mayNeverEnd ? UNKNOWN : VOID, node });

  machine.depth--;
  machine.frame = frame;
  machine.region = region;
  machine.narrowings = narrowings;
  return call.exits;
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
