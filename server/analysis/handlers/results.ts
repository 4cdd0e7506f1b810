import * as ts from "typescript";
import { flatMap } from "../../base/collections";
import { type HandlerRole, RAVEL_PACKAGE } from "../../platform/ravel";
import type { HandlerFacts } from "../../readers/facts/code";
import { findProperty, mayHaveMore } from "../evaluator/members";
import type { Exit } from "../evaluator/scope";
import { isUndefined, optionsOf, type Value } from "../evaluator/values";
import { headOf, locate } from "../locate";

/** The exits at which a handler gives the runtime nothing, or an action gives no `ok`, whatever the input. */
export function badResults(exits: readonly Exit[], role: HandlerRole): HandlerFacts["badResults"] {
  return flatMap(exits, ({ value, node }): HandlerFacts["badResults"] => {
    const options = optionsOf(value);
    const isBad = options.every((option) => isVoid(option) || (role === "action" && lacksOk(option)));
    if (!isBad || options.length === 0 || (exits.length > 1 && endsInCases(node))) return [];
    const at = ts.isFunctionLike(node) ? headOf(node) : locate((ts.isReturnStatement(node) && node.expression) || node);
    return [{ value: options.every(isVoid) ? "nothing" : "no-ok", at }];
  });
}

/** Also true of code that can only throw, which has no exit. */
export function alwaysFails(exits: readonly Exit[]): boolean {
  const isFailure = (value: Value): boolean => {
    const ok = value.kind === "object" ? findProperty(value, "ok")?.value : undefined;
    return ok?.kind === "primitive" && ok.value === false;
  };
  return exits.every(({ value }) => optionsOf(value).every(isFailure));
}

function isVoid(value: Value): boolean {
  return value.kind === "primitive" && value.isVoid === true;
}

/** `{ error }` has no `ok` either, but it counts as failed just as its author meant. */
function lacksOk(value: Value): boolean {
  switch (value.kind) {
    case "object":
      return !mayHaveMore(value) && !findProperty(value, "ok") && !findProperty(value, "error");
    case "primitive":
      return !isUndefined(value);
    case "external":
      return value.module === RAVEL_PACKAGE && value.path === ".json()";
    case "unknown":
      return value.pattern !== undefined;
    default:
      return value.kind === "array";
  }
}

/** A run of `if`s at the end of a function may cover every case, in a way that only the input's type shows. */
function endsInCases(node: ts.Node): boolean {
  const body = ts.isFunctionLike(node) ? (node as ts.FunctionLikeDeclaration).body : undefined;
  const [previous, last] = body && ts.isBlock(body) ? [body.statements.at(-2), body.statements.at(-1)] : [];
  if (!last || !ts.isIfStatement(last)) return false;
  return last.elseStatement
    ? ts.isIfStatement(last.elseStatement)
    : previous !== undefined && ts.isIfStatement(previous);
}
