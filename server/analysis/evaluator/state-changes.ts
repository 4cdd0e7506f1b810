/** Tells from the text alone that a file's functions leave nothing behind, which spares its plugin the rehearsal. */
import * as ts from "typescript";
import { targetOf } from "./assignments";
import { boundNames, isAccess, unwrap } from "./syntax";

/** The methods that change an object in place, or that leave a function to be called later. */
const CHANGING =
  /^(?:push|unshift|pop|shift|splice|sort|reverse|fill|copyWithin|clear|delete|use|on|once|extend|update|unset|(?:set|add|assign|define|merge|defaults|prepend|register)(?:[A-Z]\w*)?)$/;

const byFile = new WeakMap<ts.SourceFile, boolean>();

/** False when no function of the file changes anything but its own variables and the objects that it has just made. */
export function mayChangeState(file: ts.SourceFile): boolean {
  const isChange = (node: ts.Node): boolean => changes(node) && ts.findAncestor(node, ts.isFunctionLike) !== undefined;
  const search = (node: ts.Node): boolean => isChange(node) || (ts.forEachChild(node, search) ?? false);
  if (!byFile.has(file)) byFile.set(file, search(file));
  return byFile.get(file) === true;
}

function changes(node: ts.Node): boolean {
  if (ts.isMemberName(node) || ts.isStringLiteralLike(node)) {
    const { parent } = node;
    return CHANGING.test(node.text) && !(ts.isPropertyAccessExpression(parent) && isFresh(parent.expression));
  }
  const target = ts.isDeleteExpression(node) ? node.expression : targetOf(node);
  const place = target && ts.isExpression(target) ? unwrap(target) : undefined;
  if (!place) return false;
  return isAccess(place) ? !isFresh(place.expression) : !ts.isIdentifier(place) || !ownDeclaration(place);
}

function isFresh(expression: ts.Expression): boolean {
  const declaration = ts.isIdentifier(expression) ? ownDeclaration(expression) : undefined;
  const made = declaration && declaration.parent.flags & ts.NodeFlags.Const && declaration.initializer;
  if (!made || !ts.isIdentifier(declaration.name)) return false;
  const node = unwrap(made);
  const isBuiltIn = ts.isNewExpression(node) && /^(?:Map|Set|URLSearchParams|Headers)$/.test(node.expression.getText());
  return isBuiltIn || ts.isObjectLiteralExpression(node) || ts.isArrayLiteralExpression(node);
}

/** The variable's declaration, if that is in the very function that names it. */
function ownDeclaration(name: ts.Identifier): ts.VariableDeclaration | undefined {
  for (let node = name.parent; !ts.isFunctionLike(node) && !ts.isSourceFile(node); node = node.parent) {
    const statements = ts.isBlock(node) ? node.statements.filter(ts.isVariableStatement) : [];
    const head = ts.isForStatement(node) || ts.isForOfStatement(node) ? node.initializer : undefined;
    const lists = head && ts.isVariableDeclarationList(head) ? [head] : statements.map((each) => each.declarationList);
    const found = lists.flatMap((list) => list.declarations).find((each) => boundNames(each.name).includes(name.text));
    if (found) return found;
  }
  return undefined;
}
