/** What the code around an env value says about whether the handler needs it. */
import * as ts from "typescript";
import { isWrapper } from "../evaluator/syntax";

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
  if (ts.isBinaryExpression(parent)) return parent.operatorToken.kind === ts.SyntaxKind.EqualsToken;
  return ts.isPropertyAssignment(parent) || ts.isShorthandPropertyAssignment(parent);
}

/** The code that runs or not, as a check of this expression comes out. */
export function codeBehind(tested: ts.Node): ts.Node[] {
  const { parent } = tested;
  if (ts.isConditionalExpression(parent) && parent.condition === tested) return [parent.whenTrue, parent.whenFalse];
  if (ts.isSwitchStatement(parent)) return [parent.caseBlock];
  if (ts.isIfStatement(parent)) {
    const { thenStatement, elseStatement = thenStatement } = parent;
    const last = lastOf(thenStatement);
    const siblings = last && ts.isReturnStatement(last) && ts.isBlock(parent.parent) ? parent.parent.statements : [];
    return [thenStatement, elseStatement, ...siblings.filter(({ pos }) => pos >= parent.end)];
  }
  if (!ts.isExpression(parent) || ts.isFunctionLike(parent)) return [];
  const isShortCircuit =
    ts.isBinaryExpression(parent) &&
    parent.left === tested &&
    /^(?:&&|\|\||\?\?)$/.test(parent.operatorToken.getText());
  return [...(isShortCircuit ? [parent.right] : []), ...codeBehind(parent)];
}

const FAILURE = /\berror\b|isError|\bok\s*:\s*false/i;

/** Whether the check is of the form `if (!key) throw …` or `if (!key) return { error }`, which is no fallback. */
export function guardFails(tested: ts.Node): boolean {
  let node = tested;
  let isNegated = false;
  for (; ts.isExpression(node.parent); node = node.parent) {
    const { parent } = node;
    const operator = ts.isBinaryExpression(parent) ? parent.operatorToken.getText() : "";
    const isNullTest = /^===?$/.test(operator) && /\b(?:undefined|null)$|(?:""|'')$/.test(parent.getText());
    if (ts.isPrefixUnaryExpression(parent) || isNullTest) isNegated = !isNegated;
    else if (operator !== "||" && !ts.isParenthesizedExpression(parent)) return false;
  }
  if (!isNegated || !ts.isIfStatement(node.parent)) return false;
  const last = lastOf(node.parent.thenStatement);
  return (
    last !== undefined && (ts.isThrowStatement(last) || (ts.isReturnStatement(last) && FAILURE.test(last.getText())))
  );
}

function lastOf(branch: ts.Statement): ts.Statement | undefined {
  return ts.isBlock(branch) ? branch.statements.at(-1) : branch;
}
