/** How the code uses a call. A request is waited for, where a change in memory is not. */
import * as ts from "typescript";
import { isDataMethodName } from "../../evaluator/data-methods";
import { isWrapper } from "../../evaluator/syntax";

export interface Usage {
  /** `returned` leaves it to the caller, and `dropped` is a statement of its own. */
  readonly result: "awaited" | "returned" | "dropped" | "kept";
  /** Further methods are called on what it gives, as in `delete().eq("id", 1)`. */
  readonly isChained: boolean;
}

/** A chain that ends in one of these has only built something. */
const BUILDS = /^(?:build|digest|compile|format|render|to[A-Z]\w*|valueOf)$/;

export function usageOf(call: ts.Node, isChained = false): Usage {
  const { parent } = call;
  const usage = (result: Usage["result"]): Usage => ({ result, isChained });
  const last = ts.isCallExpression(call) ? call.arguments.at(-1) : undefined;
  const takesCallback = last && ts.isFunctionLike(last) && /^err/.test(last.parameters[0]?.name.getText() ?? "");
  if (ts.isAwaitExpression(parent) || ts.isYieldExpression(parent) || ts.isVoidExpression(parent) || takesCallback)
    return usage("awaited");
  if (ts.isPropertyAccessExpression(parent)) {
    const { text } = parent.name;
    if (text in Promise.prototype && !BUILDS.test(text)) return usage("awaited");
    if (BUILDS.test(text) || (isDataMethodName(text, true) && text !== "json")) return usage("kept");
    return usageOf(
      ts.isCallExpression(parent.parent) && parent.parent.expression === parent ? parent.parent : parent,
      true,
    );
  }
  if (ts.isReturnStatement(parent) || ts.isArrowFunction(parent))
    return usage(isAwaitedCallback(parent) ? "awaited" : "returned");
  if (ts.isExpressionStatement(parent)) return usage("dropped");
  if (ts.isVariableDeclaration(parent)) return usage(isAwaitedLater(parent) ? "awaited" : "kept");
  if (ts.isCallExpression(parent) && parent.expression !== call)
    return usageOf(parent).result === "awaited" || parent.expression.getText().startsWith("Promise.")
      ? usage("awaited")
      : usage("kept");
  const passesOn =
    isWrapper(parent) ||
    ts.isConditionalExpression(parent) ||
    ts.isArrayLiteralExpression(parent) ||
    ts.isBinaryExpression(parent);
  return passesOn ? usageOf(parent, isChained) : usage("kept");
}

/** As in `await retry(() => call())`. */
function isAwaitedCallback(node: ts.Node): boolean {
  const callback = ts.findAncestor(node, ts.isFunctionLike);
  return callback !== undefined && ts.isCallExpression(callback.parent) && ts.isAwaitExpression(callback.parent.parent);
}

function isAwaitedLater({ name, parent }: ts.VariableDeclaration): boolean {
  const search = (node: ts.Node): boolean =>
    ts.isIdentifier(node) && node !== name && node.text === name.getText()
      ? ts.isAwaitExpression(node.parent) ||
        (ts.isArrayLiteralExpression(node.parent) && usageOf(node).result === "awaited")
      : (ts.forEachChild(node, search) ?? false);
  const block = ts.findAncestor(parent, ts.isBlock);
  return block !== undefined && search(block);
}
