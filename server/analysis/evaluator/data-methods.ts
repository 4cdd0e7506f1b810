/** Tells the methods of plain data from those of a client, where only the name is known. */
import * as ts from "typescript";
import { isUnfollowed, type Value } from "./values";

/** Names that data has, but that mostly mean something else: a browser's `fill`, a shell's `exec`. */
const MISLEADING = ["fill", "exec", "search", "link", "anchor", "compile", "constructor", "sub"];

const DATA_METHODS = new Set(
  [String, Array, Number, Date, RegExp, Object]
    .flatMap(({ prototype }: { prototype: object }) => Object.getOwnPropertyNames(prototype))
    .concat("has", "json", "text", "removeListener", "removeAllListeners", "removeEventListener")
    .filter((name) => !MISLEADING.includes(name)),
);

/** Clients have these too, and reach outside by them: git's `push`, a collection's `find` or `replace`. */
const SHARED_WITH_CLIENTS = new Set(["push", "pop", "shift", "unshift", "splice", "replace", "find", "keys", "test"]);

/** Whether a call of this name only computes. `mayBeClient` is false for what is known to be data. */
export function isDataMethodName(name: string, mayBeClient: boolean): boolean {
  return DATA_METHODS.has(name) && !(mayBeClient && SHARED_WITH_CLIENTS.has(name));
}

/** For a call of an unknown value. */
export function isDataMethod(callee: Value, site: ts.Node): boolean {
  if (!ts.isCallExpression(site) || !ts.isPropertyAccessExpression(site.expression)) return false;
  const name = site.expression.name.text;
  return isDataMethodName(name, isUnfollowed(callee) && !takesPattern(name, site));
}

/** Only text is replaced by a regular expression or a string literal. */
export function takesPattern(name: string, site: ts.Node): boolean {
  const [first, second] = ts.isCallExpression(site) ? site.arguments : [];
  if (name !== "replace" || !first || !second) return false;
  return ts.isRegularExpressionLiteral(first) || (ts.isStringLiteralLike(first) && ts.isStringLiteralLike(second));
}
