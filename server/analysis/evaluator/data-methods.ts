/** Tells the methods of plain data from those of a client, where only the name is known. */
import * as ts from "typescript";
import { unwrap } from "./syntax";
import { isUnfollowed, stringOf, type Value } from "./values";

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
export function isDataMethod(callee: Value, args: readonly Value[], site: ts.Node): boolean {
  const name = methodAt(site)?.name.text;
  if (name === undefined) return false;
  return isUnfollowed(callee)
    ? isDataMethodName(name, !replacesText(name, args))
    : isDataMethodName(name, false) || isOnHeaders(site);
}

/** As in `error.response.headers.get("retry-after")`. */
function isOnHeaders(site: ts.Node): boolean {
  const method = methodAt(site);
  const owner = method && unwrap(method.expression);
  const name = owner && ts.isPropertyAccessExpression(owner) ? owner.name : owner;
  return (
    !!name && ts.isIdentifier(name) && name.text === "headers" && /^(?:get|set|append)$/.test(method?.name.text ?? "")
  );
}

/** Whether the call is of a method that only text has, so that what it gives is plain data. */
export function givesText(site: ts.Node): boolean {
  const name = methodAt(site)?.name.text ?? "";
  return name === "join" || name === "toString" || (name in String.prototype && !(name in Array.prototype));
}

/** Only text is replaced by a regular expression, or by one string for another. */
export function replacesText(name: string, [first, second]: readonly Value[]): boolean {
  if (name !== "replace" || !first || !second) return false;
  return first.kind === "external"
    ? first.path === ".RegExp()"
    : stringOf(first) !== undefined && second.kind !== "object";
}

export function methodAt(site: ts.Node): ts.PropertyAccessExpression | undefined {
  return ts.isCallExpression(site) && ts.isPropertyAccessExpression(site.expression) ? site.expression : undefined;
}
