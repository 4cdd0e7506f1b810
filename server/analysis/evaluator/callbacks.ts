/** When code that is not followed runs the functions that it is given. */
import * as ts from "typescript";
import { flatMap } from "../../base/collections";
import { isDataMethodName, methodAt } from "./data-methods";
import type { Machine } from "./machine";
import { type Frequency, later } from "./reruns";
import { optionsOf, stringOf, UNKNOWN, type Value } from "./values";

export const CALLBACK_ARGUMENTS = 4;

/** Calls each function among the values with `given` for every parameter, and lists what they give back. */
export function runCallbacks(machine: Machine, args: readonly Value[], site: ts.Node, given: Value = UNKNOWN): Value[] {
  return flatMap(args, optionsOf)
    .filter(isLocalFunction)
    .map((callback) =>
      later(machine, site, frequencyOf(machine, args, site), () =>
        machine.call(callback, Array<Value>(CALLBACK_ARGUMENTS).fill(given), site, UNKNOWN),
      ),
    );
}

/** One that is handed over at load time may run at any time, unless it is registered under a name, as a tool or a route is. */
function frequencyOf({ isInHandler }: Machine, [first]: readonly Value[], site: ts.Node): Frequency {
  // A method of data, such as `replace` or `sort`, is done with its callback when it returns.
  const method = methodAt(site)?.name.text ?? "";
  if (isInHandler || method.startsWith("replace") || isDataMethodName(method, true)) return "often";
  const isListener =
    ts.isCallExpression(site) && /\b(?:on|once|subscribe|watch|add\w*Listener)$/.test(site.expression.getText());
  return isListener || !/^[\w/:.-]+$/.test(stringOf(first) ?? "") ? "always" : "often";
}

export function isLocalFunction(value: Value): boolean {
  return value.kind === "function" || (value.kind === "native" && value.bound !== undefined);
}
