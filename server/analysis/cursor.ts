import * as ts from "typescript";
import { startOf } from "../base/location";
import { classifyNext, type Cursor, type CursorReader, findMark, MARK, tokenAt, withMark } from "../readers/cursor";
import { DataNode, type DataPath, UNKNOWN_DATA } from "../readers/data";
import { parse } from "./evaluator/parse";
import { unwrap } from "./evaluator/syntax";
import { locate } from "./locate";

const TRIVIA = /^(?:\s|\/\/.*|\/\*[\s\S]*?\*\/)*/;

export const sourceCursor: CursorReader = (file, offset) => {
  const token = tokenAt(file, offset, /[\w$]+/g);
  if (!token) return undefined;
  const marked = withMark(file, token, MARK);
  const mark = identifierAt(parse(marked).file, token.at.start);
  if (!mark) return undefined;
  const following = file.text.slice(token.at.end).replace(TRIVIA, "").charAt(0);
  // A method's name needs nothing after it, just as a key that has its colon.
  const common = {
    syntax: "typescript",
    token,
    marked,
    next: following === "(" ? "colon" : classifyNext(following),
  } as const;

  const object = objectReadBy(mark);
  if (object) {
    const slot = ts.isElementAccessExpression(mark.parent) ? "value" : "member";
    return { ...common, slot, node: new DataNode(() => token.at, MARK), next: "end", context: object.getText() };
  }
  const top = outermostLiteral(mark);
  const node = top !== mark && findMark(dataOf(top));
  if (!node) return undefined;
  const lacksComma = !"{[,:".includes(marked.text.charAt(mark.pos - 1));
  return {
    ...common,
    slot: node.key === MARK ? "key" : "value",
    node,
    missingComma: lacksComma ? mark.pos : undefined,
    context: contextOf(top),
  };
};

/** The `x` of `x.name`, `x[name]` or `const { name } = x`. */
function objectReadBy(name: ts.Identifier): ts.Expression | undefined {
  const { parent } = name;
  if (ts.isPropertyAccessExpression(parent) || ts.isElementAccessExpression(parent))
    return parent.expression === name ? undefined : parent.expression;
  if (!ts.isBindingElement(parent) || (parent.propertyName ?? parent.name) !== name) return undefined;
  const pattern = parent.parent;
  return ts.isObjectBindingPattern(pattern) ? pattern.parent.initializer : undefined;
}

function identifierAt(node: ts.Node, start: number): ts.Identifier | undefined {
  if (ts.isIdentifier(node)) return node.text === MARK ? node : undefined;
  return ts.forEachChild(node, (inner) =>
    inner.pos <= start && start < inner.end ? identifierAt(inner, start) : undefined,
  );
}

function outermostLiteral(node: ts.Node): ts.Node {
  const { parent } = node;
  const isPart =
    ts.isObjectLiteralExpression(parent) ||
    ts.isArrayLiteralExpression(parent) ||
    (ts.isObjectLiteralElementLike(parent) && ts.isObjectLiteralExpression(parent.parent)) ||
    (ts.isExpression(parent) && unwrap(parent) !== parent);
  return isPart ? outermostLiteral(parent) : node;
}

/** Strings, lists and objects as they are written. Nothing is evaluated. */
function dataOf(top: ts.Node): DataNode {
  const places = new Map<string, ts.Node>();
  function convert(written: ts.Node, path: DataPath): unknown {
    const node = ts.isExpression(written) ? unwrap(written) : written;
    places.set(JSON.stringify(path), node);
    if (ts.isStringLiteralLike(node) || (ts.isIdentifier(node) && node.text === MARK)) return node.text;
    if (ts.isArrayLiteralExpression(node)) return node.elements.map((item, index) => convert(item, [...path, index]));
    if (!ts.isObjectLiteralExpression(node)) return UNKNOWN_DATA;
    return Object.fromEntries(
      node.properties.flatMap((property) => {
        if (!property.name || ts.isComputedPropertyName(property.name)) return [];
        const key = property.name.text;
        return [[key, convert(ts.isPropertyAssignment(property) ? property.initializer : property, [...path, key])]];
      }),
    );
  }
  return new DataNode(
    (path) => {
      const node = places.get(JSON.stringify(path));
      return node ? locate(node) : startOf(top.getSourceFile().fileName);
    },
    convert(top, []),
  );
}

function contextOf(top: ts.Node): Cursor["context"] {
  const { parent } = top;
  if (ts.isSatisfiesExpression(top)) return top.type.getText();
  if (ts.isCallExpression(parent)) return parent.expression.getText();
  return ts.isVariableDeclaration(parent) ? parent.type?.getText() : undefined;
}
