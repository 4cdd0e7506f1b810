/** Where a file's functions assign to variables and properties, found by name alone. */
import * as ts from "typescript";
import { getOrAdd } from "../../base/memo";
import { unwrap } from "./syntax";

export interface Assignment {
  /** The variable, or the property access, that is assigned. */
  readonly target: ts.Identifier | ts.PropertyAccessExpression;
  /** Absent when the new value is not simply an expression's, as with `+=` or destructuring. */
  readonly source: ts.Expression | undefined;
}

/** By the name of the variable, or by a dot and the name of the property. */
export type Assignments = ReadonlyMap<string, readonly Assignment[]>;

const MAY_ASSIGN = /(?<![=!])=(?![=>])|\+\+|--|\bfor\b/g;

const byFile = new WeakMap<ts.SourceFile, Assignments>();

export function assignmentsIn(file: ts.SourceFile): Assignments {
  return getOrAdd(byFile, file, findAssignments);
}

function findAssignments(file: ts.SourceFile): Assignments {
  const found = new Map<string, Assignment[]>();
  const note = (node: ts.Node, source: ts.Expression | undefined): void => {
    if (ts.isIdentifier(node) || ts.isPropertyAccessExpression(node)) {
      const name = ts.isIdentifier(node) ? node.text : `.${node.name.text}`;
      getOrAdd(found, name, () => []).push({ target: node, source });
    } else if (!ts.isElementAccessExpression(node)) ts.forEachChild(node, (inner) => note(inner, undefined));
  };
  // Only the parts of the tree that hold such a sign are visited.
  const signs = Array.from(file.text.matchAll(MAY_ASSIGN), ({ index }) => index);
  let next = 0;
  const visit = (node: ts.Node, runsAgain: boolean): void => {
    while ((signs[next] ?? Infinity) < node.pos) next++;
    if ((signs[next] ?? Infinity) >= node.end) return;
    const target = runsAgain ? targetOf(node) : undefined;
    if (target) note(ts.isExpression(target) ? unwrap(target) : target, sourceOf(node));
    const isFunction = ts.isFunctionLike(node) && !ts.isConstructorDeclaration(node);
    ts.forEachChild(node, (inner) => visit(inner, runsAgain || isFunction));
  };
  visit(file, false);
  return found;
}

export function targetOf(node: ts.Node): ts.Node | undefined {
  const { FirstAssignment, LastAssignment, PlusPlusToken, MinusMinusToken } = ts.SyntaxKind;
  if (ts.isBinaryExpression(node)) {
    const { kind } = node.operatorToken;
    return kind >= FirstAssignment && kind <= LastAssignment ? node.left : undefined;
  }
  if (ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node))
    return node.operator === PlusPlusToken || node.operator === MinusMinusToken ? node.operand : undefined;
  const isLoop = ts.isForOfStatement(node) || ts.isForInStatement(node);
  return isLoop && !ts.isVariableDeclarationList(node.initializer) ? node.initializer : undefined;
}

function sourceOf(node: ts.Node): ts.Expression | undefined {
  if (!ts.isBinaryExpression(node)) return undefined;
  return ["=", "??=", "||=", "&&="].includes(ts.tokenToString(node.operatorToken.kind) ?? "") ? node.right : undefined;
}
