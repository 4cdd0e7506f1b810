import * as ts from "typescript";
import type { Location } from "../base/location";

/** Facts keep locations and never nodes, so that a syntax tree can be freed once it is read. */
export function locate(node: ts.Node): Location {
  const file = node.getSourceFile();
  return { path: file.fileName, start: Math.min(node.getStart(file), node.end), end: node.end };
}

/** A function without its body, or a call without its arguments. */
export function headOf(node: ts.Node): Location {
  if (ts.isCallExpression(node) || ts.isNewExpression(node)) return locate(node.expression);
  if (ts.isTaggedTemplateExpression(node)) return locate(node.tag);
  const body = ts.isFunctionLike(node) ? (node as ts.FunctionLikeDeclaration).body : undefined;
  return body ? { ...locate(node), end: body.pos } : locate(node);
}

const LONGEST_NAME = 60;

/** What a call calls, as written, for a message. Arguments along the way are left out, since they may hold anything. */
export function calleeName(site: ts.Node): string {
  const spell = (node: ts.Node): string => {
    if (ts.isIdentifier(node) || node.kind === ts.SyntaxKind.ThisKeyword) return node.getText();
    if (ts.isPropertyAccessExpression(node)) return `${spell(node.expression)}.${node.name.text}`;
    if (ts.isElementAccessExpression(node)) return `${spell(node.expression)}[…]`;
    if (ts.isCallExpression(node) || ts.isNewExpression(node)) return `${spell(node.expression)}()`;
    return ts.isParenthesizedExpression(node) || ts.isAwaitExpression(node) || ts.isNonNullExpression(node)
      ? spell(node.expression)
      : "…";
  };
  const callee =
    ts.isCallExpression(site) || ts.isNewExpression(site)
      ? site.expression
      : ts.isTaggedTemplateExpression(site)
        ? site.tag
        : site;
  return spell(callee).slice(-LONGEST_NAME);
}
