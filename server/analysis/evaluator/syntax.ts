import * as ts from "typescript";
import { flatMap } from "../../base/collections";
import { getOrAdd } from "../../base/memo";

const WRAPPERS = new Set([
  ts.SyntaxKind.ParenthesizedExpression,
  ts.SyntaxKind.AsExpression,
  ts.SyntaxKind.SatisfiesExpression,
  ts.SyntaxKind.NonNullExpression,
  ts.SyntaxKind.TypeAssertionExpression,
  ts.SyntaxKind.ExpressionWithTypeArguments,
  ts.SyntaxKind.AwaitExpression,
]);

/** Strips what has no effect on a value: parentheses, type assertions, `!` and `await`. */
export function unwrap(node: ts.Expression): ts.Expression {
  return isWrapper(node) ? unwrap(node.expression) : node;
}

export function isWrapper(node: ts.Node): node is ts.Expression & { readonly expression: ts.Expression } {
  return WRAPPERS.has(node.kind);
}

export function hasModifier(node: ts.Node, kind: ts.SyntaxKind): boolean {
  return ts.canHaveModifiers(node) && (ts.getModifiers(node)?.some((modifier) => modifier.kind === kind) ?? false);
}

function boundNames(name: ts.BindingName): string[] {
  if (ts.isIdentifier(name)) return [name.text];
  return name.elements.flatMap((element) => (ts.isOmittedExpression(element) ? [] : boundNames(element.name)));
}

/** The run-time names that a statement declares. */
export function declaredNames(statement: ts.Statement): string[] {
  if (ts.isVariableStatement(statement)) {
    return flatMap(statement.declarationList.declarations, (declaration) => boundNames(declaration.name));
  }
  const isNamed =
    ts.isFunctionDeclaration(statement) ||
    ts.isClassDeclaration(statement) ||
    ts.isEnumDeclaration(statement) ||
    ts.isModuleDeclaration(statement) ||
    ts.isImportEqualsDeclaration(statement);
  return isNamed && statement.name ? [statement.name.text] : [];
}

/** Whether an imported name is used outside types. The compiler drops an import that is not, so it cannot fail. */
export function isUsedAsValue(file: ts.SourceFile, name: string): boolean {
  const search = (node: ts.Node): boolean => {
    if (ts.isIdentifier(node)) {
      const { parent } = node;
      const isLabel = (parent as ts.NamedDeclaration).name === node && !ts.isShorthandPropertyAssignment(parent);
      return node.text === name && !isLabel;
    }
    if (ts.isHeritageClause(node)) {
      return node.token === ts.SyntaxKind.ExtendsKeyword && node.types.some((type) => search(type.expression));
    }
    const isErased =
      ts.isImportDeclaration(node) ||
      ts.isTypeNode(node) ||
      ts.isInterfaceDeclaration(node) ||
      ts.isExportDeclaration(node);
    return !isErased && (ts.forEachChild(node, search) ?? false);
  };
  return search(file);
}

const assignedNames = new WeakMap<ts.SourceFile, Set<string>>();

/** Whether the file assigns to a variable of this name, in whatever scope. No other file can. */
export function isAssignedIn(file: ts.SourceFile, name: string): boolean {
  return getOrAdd(assignedNames, file, () => namesAssignedIn(file)).has(name);
}

function namesAssignedIn(file: ts.SourceFile): Set<string> {
  const names = new Set<string>();
  const visit = (node: ts.Node, isInTarget: boolean): void => {
    if (isInTarget && ts.isIdentifier(node)) names.add(node.text);
    const target = targetOf(node);
    const staysInTarget = isInTarget && !ts.isPropertyAccessExpression(node) && !ts.isElementAccessExpression(node);
    ts.forEachChild(node, (inner) => {
      visit(inner, staysInTarget || inner === target);
    });
  };
  visit(file, false);
  return names;
}

function targetOf(node: ts.Node): ts.Node | undefined {
  const { FirstAssignment, LastAssignment, PlusPlusToken, MinusMinusToken } = ts.SyntaxKind;
  if (ts.isBinaryExpression(node)) {
    const { kind } = node.operatorToken;
    return kind >= FirstAssignment && kind <= LastAssignment ? node.left : undefined;
  }
  if (ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node))
    return node.operator === PlusPlusToken || node.operator === MinusMinusToken ? node.operand : undefined;
  return ts.isForOfStatement(node) || ts.isForInStatement(node) ? node.initializer : undefined;
}
