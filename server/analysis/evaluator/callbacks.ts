/** When code that is not followed runs the functions that it is given. */
import type * as ts from "typescript";
import { flatMap } from "../../base/collections";
import type { Machine } from "./machine";
import { optionsOf, UNKNOWN, type Value } from "./values";

export const CALLBACK_ARGUMENTS = 4;

/** Calls each function among the values with `given` for every parameter, and lists what they give back. */
export function runCallbacks(machine: Machine, args: readonly Value[], site: ts.Node, given: Value = UNKNOWN): Value[] {
  return flatMap(args, optionsOf)
    .filter(isLocalFunction)
    .map((callback) =>
      machine.perhaps(() => machine.call(callback, Array<Value>(CALLBACK_ARGUMENTS).fill(given), site, UNKNOWN)),
    );
}

export function isLocalFunction(value: Value): boolean {
  return value.kind === "function" || (value.kind === "native" && value.bound !== undefined);
}
