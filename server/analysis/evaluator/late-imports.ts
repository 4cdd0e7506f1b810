import * as ts from "typescript";
import type { ImportKind } from "../../platform/ravel/specifiers";

/** An `import()` or a `require`. Without a specifier, it may load any module. */
export interface LateImport {
  readonly specifier: string | undefined;
  readonly kind: ImportKind;
}

const MAY_IMPORT = /\bimport\s*[(/]|require\b/i;

/** The ways in which a module's code may load another while it runs. */
export function lateImportsIn(file: ts.SourceFile): LateImport[] {
  const found: LateImport[] = [];
  const nodes: ts.Node[] = MAY_IMPORT.test(file.text) ? [file] : [];
  for (const node of nodes) {
    const name = ts.isIdentifier(node) ? node.text : undefined;
    if (name === "createRequire") found.push({ specifier: undefined, kind: "require" });
    else if (name === "require") found.push({ specifier: literalGivenTo(node), kind: "require" });
    else if (node.kind === ts.SyntaxKind.ImportKeyword) found.push({ specifier: literalGivenTo(node), kind: "import" });
    ts.forEachChild(node, (inner) => void nodes.push(inner));
  }
  return found;
}

function literalGivenTo(callee: ts.Node): string | undefined {
  const { parent } = callee;
  const first = ts.isCallExpression(parent) && parent.expression === callee ? parent.arguments[0] : undefined;
  return first && ts.isStringLiteralLike(first) ? first.text : undefined;
}
