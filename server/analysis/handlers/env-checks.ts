/** What the code around an env value says about whether the handler needs it. */
import * as ts from "typescript";
import { isDefined } from "../../base/collections";
import { isWrapper, lastStatementOf } from "../evaluator/syntax";

/** In `env.TOKEN ?? env.API_KEY` either key will do. */
export function isSecondChoice(site: ts.Node): boolean {
  const { parent } = site;
  const isChoice = ts.isBinaryExpression(parent) && ["??", "||"].includes(parent.operatorToken.getText());
  return isChoice && parent.right === site && /\benv\b/.test(parent.left.getText());
}

/** Whether the expression only goes into a variable or a property, where it may never be looked at again. */
export function isOnlyStored(node: ts.Node): boolean {
  const { parent } = node;
  if (isWrapper(parent)) return isOnlyStored(parent);
  if (ts.isVariableDeclaration(parent)) return ts.isIdentifier(parent.name);
  // Any other target may belong to a package, which would use the value unseen.
  if (ts.isBinaryExpression(parent))
    return parent.operatorToken.kind === ts.SyntaxKind.EqualsToken && /^(?:this\.)?#?\w+$/.test(parent.left.getText());
  return ts.isPropertyAssignment(parent) || ts.isShorthandPropertyAssignment(parent) || isEntryValue(node);
}

/** The value of `[key, env[key]]`, as `Object.fromEntries` takes it. */
export function isEntryValue(node: ts.Node): boolean {
  const [key, value] = ts.isArrayLiteralExpression(node.parent) ? node.parent.elements : [];
  return value === node && ts.isElementAccessExpression(node) && key?.getText() === node.argumentExpression.getText();
}

/** The state of a key in which some code runs. With `other` that depends on its value. */
export type KeyState = "set" | "unset" | "other";

type Branches = [code: ts.Node, state: KeyState][];

/** The code that a check of a key decides on, given the states in which the checked expression is true and false. */
export function branchesOf(tested: ts.Node, ifTrue: KeyState = "set", ifFalse: KeyState = "unset"): Branches {
  const { parent } = tested;
  const all = (state: KeyState, ...nodes: (ts.Node | undefined)[]): Branches =>
    nodes.filter(isDefined).map((node) => [node, state]);
  if (isWrapper(parent)) return branchesOf(parent, ifTrue, ifFalse);
  if (ts.isPrefixUnaryExpression(parent)) return branchesOf(parent, ifFalse, ifTrue);
  if (ts.isPropertyAccessExpression(parent) || ts.isCallExpression(parent)) return branchesOf(parent, "other", ifFalse);
  if (ts.isSwitchStatement(parent)) return all("other", parent.caseBlock);
  if (ts.isConditionalExpression(parent) && parent.condition === tested)
    return [...all(ifTrue, parent.whenTrue), ...all(ifFalse, parent.whenFalse)];
  if (ts.isIfStatement(parent))
    return [...all(ifTrue, parent.thenStatement), ...all(ifFalse, parent.elseStatement, ...skippedByReturn(parent))];
  if (!ts.isBinaryExpression(parent)) return [];

  const operator = parent.operatorToken.getText();
  const right = parent.left === tested ? parent.right : undefined;
  if (operator === "??") return [...all(ifFalse, right), ...branchesOf(parent, "other", "other")];
  if (operator === "&&" || operator === "||")
    return [...all(operator === "&&" ? ifTrue : ifFalse, right), ...branchesOf(parent, ifTrue, ifFalse)];
  if (!/^[=!]==?$/.test(operator)) return [];
  const [equal, unequal] = comparesWithNothing(parent) ? [ifFalse, ifTrue] : (["other", ifFalse] as const);
  return operator.startsWith("=") ? branchesOf(parent, equal, unequal) : branchesOf(parent, unequal, equal);
}

function skippedByReturn(check: ts.IfStatement): ts.Statement[] {
  const last = lastStatementOf(check.thenStatement);
  const returns = last !== undefined && ts.isReturnStatement(last);
  return returns && ts.isBlock(check.parent) ? check.parent.statements.filter(({ pos }) => pos >= check.end) : [];
}

function comparesWithNothing(comparison: ts.Node): boolean {
  return /\b(?:undefined|null)$|(?:""|'')$/.test(comparison.getText());
}

const FAILURE = /\berror\b|isError|\bok\s*:\s*false/i;

/** Whether the check is of the form `if (!key) throw …` or `if (!key) return { error }`, which is no fallback. */
export function guardFails(tested: ts.Node): boolean {
  let node = tested;
  let isNegated = false;
  for (; ts.isExpression(node.parent); node = node.parent) {
    const { parent } = node;
    const operator = ts.isBinaryExpression(parent) ? parent.operatorToken.getText() : "";
    const isNullTest = /^===?$/.test(operator) && comparesWithNothing(parent);
    if (ts.isPrefixUnaryExpression(parent) || isNullTest) isNegated = !isNegated;
    else if (operator !== "||" && !ts.isParenthesizedExpression(parent)) return false;
  }
  if (!isNegated || !ts.isIfStatement(node.parent)) return false;
  const last = lastStatementOf(node.parent.thenStatement);
  return (
    last !== undefined && (ts.isThrowStatement(last) || (ts.isReturnStatement(last) && FAILURE.test(last.getText())))
  );
}
