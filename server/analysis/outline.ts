import * as ts from "typescript";
import { isDefined } from "../base/collections";
import { getOrAdd } from "../base/memo";
import type { TextFile } from "../readers/document";
import type { Syntax } from "../readers/syntax";
import { parse } from "./evaluator/parse";
import { locate } from "./locate";

/** Not the evaluator's trees, which the next edit takes apart. */
const trees = new WeakMap<TextFile, ts.SourceFile>();

export function outline(file: TextFile): Syntax {
  const tree = getOrAdd(trees, file, () => parse(file).file);
  return new OutlineNode(tree, undefined);
}

/**
 * Children are converted when they are asked for, so an edit pays only for the branch that it walks. It is a class
 * because object literals with getters are many times slower to make.
 */
class OutlineNode implements Syntax {
  readonly path: string;
  readonly start: number;
  readonly end: number;
  readonly kind: Syntax["kind"];

  constructor(
    private readonly node: ts.Node,
    readonly parent: Syntax | undefined,
  ) {
    ({ path: this.path, start: this.start, end: this.end } = locate(node));
    this.kind = describe(node).kind;
  }

  get value(): string | undefined {
    const { node, kind } = this;
    if (ts.isIdentifier(node) || ts.isStringLiteralLike(node)) return node.text;
    return kind === "keyword" ? node.getText() : undefined;
  }

  get returnType(): Syntax["returnType"] {
    const type = ts.isFunctionLike(this.node) ? this.node.type : undefined;
    return type && { ...locate(type), start: type.pos - 1 };
  }

  get key(): Syntax | undefined {
    const { key } = describe(this.node);
    return key && new OutlineNode(key, this);
  }

  get children(): Syntax[] {
    const { parts = childrenOf(this.node) } = describe(this.node);
    return parts.filter(isDefined).map((part) => new OutlineNode(part, this));
  }
}

function describe(node: ts.Node): { kind: Syntax["kind"]; parts?: readonly (ts.Node | undefined)[]; key?: ts.Node } {
  if (ts.isPropertyAssignment(node)) return { kind: "property", key: node.name, parts: [node.initializer] };
  if (ts.isShorthandPropertyAssignment(node)) return { kind: "property", key: node.name, parts: [node.name] };
  if (ts.isBindingElement(node)) return { kind: "property", key: node.propertyName ?? node.name, parts: [node.name] };
  if (ts.isVariableDeclaration(node)) return { kind: "variable", key: node.name, parts: [node.initializer] };
  if (ts.isCallExpression(node)) return { kind: "call", parts: [node.expression, ...node.arguments] };
  if (ts.isPropertyAccessExpression(node)) return { kind: "member", parts: [node.expression, node.name] };
  if (
    ts.isArrowFunction(node) ||
    ts.isFunctionExpression(node) ||
    ts.isFunctionDeclaration(node) ||
    ts.isMethodDeclaration(node)
  ) {
    const key = ts.isMethodDeclaration(node) ? node.name : undefined;
    return { kind: "function", key, parts: [...node.parameters.map(({ name }) => name), node.body] };
  }
  if (
    ts.isParenthesizedExpression(node) ||
    ts.isAsExpression(node) ||
    ts.isSatisfiesExpression(node) ||
    ts.isNonNullExpression(node) ||
    ts.isComputedPropertyName(node)
  )
    return { kind: "wrapper", parts: [node.expression] };
  return { kind: PLAIN_KINDS.get(node.kind) ?? "other" };
}

const PLAIN_KINDS = new Map<ts.SyntaxKind, Syntax["kind"]>([
  [ts.SyntaxKind.ArrayLiteralExpression, "array"],
  [ts.SyntaxKind.AwaitExpression, "await"],
  [ts.SyntaxKind.Block, "block"],
  [ts.SyntaxKind.CatchClause, "branch"],
  [ts.SyntaxKind.IfStatement, "branch"],
  [ts.SyntaxKind.SwitchStatement, "branch"],
  [ts.SyntaxKind.FalseKeyword, "keyword"],
  [ts.SyntaxKind.NullKeyword, "keyword"],
  [ts.SyntaxKind.ThisKeyword, "keyword"],
  [ts.SyntaxKind.TrueKeyword, "keyword"],
  [ts.SyntaxKind.ImportDeclaration, "import"],
  [ts.SyntaxKind.Identifier, "name"],
  [ts.SyntaxKind.ObjectLiteralExpression, "object"],
  [ts.SyntaxKind.ObjectBindingPattern, "pattern"],
  [ts.SyntaxKind.ReturnStatement, "return"],
  [ts.SyntaxKind.StringLiteral, "string"],
  [ts.SyntaxKind.NoSubstitutionTemplateLiteral, "template"],
  [ts.SyntaxKind.TemplateExpression, "template"],
]);

function childrenOf(node: ts.Node): ts.Node[] {
  const children: ts.Node[] = [];
  ts.forEachChild(node, (inner) => void children.push(inner));
  return children;
}
