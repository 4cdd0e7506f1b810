import * as ts from "typescript";
import { flatMap } from "../../base/collections";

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

/** Whether the code waits for this promise before it goes on, by `await` or by returning it from an async function. */
export function isAwaited(node: ts.Node): boolean {
  if (ts.isSourceFile(node)) return false;
  const { parent } = node;
  if (ts.isAwaitExpression(parent)) return true;
  if (isWrapper(parent)) return isAwaited(parent);
  const returner = ts.isReturnStatement(parent) ? ts.findAncestor(parent, ts.isFunctionLike) : parent;
  return returner !== undefined && ts.isFunctionLike(returner) && hasModifier(returner, ts.SyntaxKind.AsyncKeyword);
}

export function hasModifier(node: ts.Node, kind: ts.SyntaxKind): boolean {
  return ts.canHaveModifiers(node) && (node.modifiers?.some((modifier) => modifier.kind === kind) ?? false);
}

/** The statement with which a branch ends. */
export function lastStatementOf(branch: ts.Statement | undefined): ts.Statement | undefined {
  return branch && ts.isBlock(branch) ? branch.statements.at(-1) : branch;
}

export function boundNames(name: ts.BindingName): string[] {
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

/** Whether it is nothing but literals, as JSON is. */
export function isPlainData(node: ts.Node): boolean {
  if (ts.isArrayLiteralExpression(node)) return node.elements.every(isPlainData);
  if (ts.isObjectLiteralExpression(node))
    return node.properties.every((property) => ts.isPropertyAssignment(property) && isPlainData(property.initializer));
  if (ts.isPrefixUnaryExpression(node)) return isPlainData(node.operand);
  const { TrueKeyword, FalseKeyword, NullKeyword } = ts.SyntaxKind;
  return ts.isLiteralExpression(node) || [TrueKeyword, FalseKeyword, NullKeyword].includes(node.kind);
}

export type MemberAccess = ts.PropertyAccessExpression | ts.ElementAccessExpression;

export function isAccess(node: ts.Node): node is MemberAccess {
  return ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);
}

/** Every name that the code spells. It uses no recursion, as the code may be too deep for the stack. */
export function namesIn(code: ts.Node): Set<string> {
  const names = new Set<string>();
  const nodes = [code];
  for (const node of nodes) {
    if (ts.isIdentifier(node)) names.add(node.text);
    ts.forEachChild(node, (inner) => void nodes.push(inner));
  }
  return names;
}
