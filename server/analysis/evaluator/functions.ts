import * as ts from "typescript";
import { executeAll } from "./blocks";
import { scramble } from "./items";
import { bindParameters } from "./patterns";
import { activation, type Exit, type Scope } from "./scope";
import { type Closure, isUndefined, UNFOLLOWED, UNKNOWN, type Value, VOID } from "./values";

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
  else if (!ts.isBlock(node.body)) call.exits.push({ value: scope.evaluate(node.body), node: node.body });
  else if (executeAll(node.body.statements, scope)) call.exits.push({ value: call.mayNeverEnd ? UNKNOWN : VOID, node });

  machine.depth--;
  machine.frame = frame;
  machine.region = region;
  machine.narrowings = narrowings;
  if (!call.yielded) return call.exits;
  const returned = call.exits.map(({ value }) => value).filter((value) => !isUndefined(value));
  if (returned.length > 0) scramble(machine, call.yielded, returned);
  return [{ value: call.yielded, node }];
}
