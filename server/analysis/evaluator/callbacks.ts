/** When code that cannot be seen runs the functions that it is given. */
import * as ts from "typescript";
import { flatMap } from "../../base/collections";
import { callValue } from "./calls";
import type { Machine } from "./machine";
import { type External, optionsOf, step, UNKNOWN, type Value } from "./values";

export const CALLBACK_ARGUMENTS = 4;

/** Calls that keep a function for later, or only look at it, by module and path. */
const DOES_NOT_CALL = [
  /^(?:globalThis\.)?process\.(?:on|once)$/,
  /^globalThis\.console\./,
  /^better-sqlite3\(\)\.transaction$/,
  /^(?:lodash(?:-es)?|es-toolkit|underscore)(?:\.(?:debounce|throttle|memoize|once))?$/,
  /^(?:p-throttle\(\)|(?:p-|lodash\.)?(?:debounce|memoize)|lodash\.throttle|memoizee|pify)$/,
];

const ITERATORS = new Set(["forEach", "map", "flatMap"]);

/** Code that cannot be seen may call any function that it is given. */
export function callUnseen(machine: Machine, args: readonly Value[], site: ts.Node, given: Value = UNKNOWN): Value {
  for (const callback of flatMap(args, optionsOf)) {
    if (!isLocalFunction(callback) && !(callback.kind === "external" && isIteration(site))) continue;
    machine.perhaps(() => callValue(machine, callback, Array<Value>(CALLBACK_ARGUMENTS).fill(given), site, UNKNOWN));
  }
  return UNKNOWN;
}

/** Follows the local functions that a call into a package runs. */
export function callBack(machine: Machine, callee: External, result: External, site: ts.Node): void {
  const { args = [] } = result;
  // A package's wrapper around a local function, such as a throttle, passes its arguments on.
  const wrapper = /\.transaction\(\)\.(?:deferred|immediate|exclusive)$/.test(callee.path) ? callee.parent : callee;
  for (const wrapped of flatMap(wrapper?.args ?? [], optionsOf)) {
    if (isLocalFunction(wrapped)) machine.perhaps(() => callValue(machine, wrapped, args, site, UNKNOWN));
  }
  if (args.every(({ kind }) => kind === "primitive" || kind === "object" || kind === "unknown")) return;
  const name = callee.module + callee.path;
  if (!DOES_NOT_CALL.some((pattern) => pattern.test(name))) callUnseen(machine, args, site, step(result, "{}"));
}

function isLocalFunction(value: Value): boolean {
  return value.kind === "function" || (value.kind === "native" && value.bound !== undefined);
}

/** Only here is something from a package sure to be a function: `files.forEach(unlinkSync)`. */
function isIteration(site: ts.Node): boolean {
  const callee = ts.isCallExpression(site) ? site.expression : site;
  return ts.isPropertyAccessExpression(callee) && ITERATORS.has(callee.name.text);
}
