import * as ts from "typescript";
import type { ImportKind } from "../../platform/ravel/specifiers";
import { hasModifier } from "./syntax";

/** An `import()` or a `require`. Without a specifier, it may load any module. */
export interface LateImport {
  readonly specifier: string | undefined;
  readonly kind: ImportKind;
}

const MAY_IMPORT = /\bimport\s*[(/]|require\b/i;

/** The ways in which a module's functions may load another module. */
export function lateImportsIn(file: ts.SourceFile): LateImport[] {
  const nodes: ts.Node[] = MAY_IMPORT.test(file.text) ? [file] : [];
  for (const node of nodes) ts.forEachChild(node, (inner) => void nodes.push(inner));
  const uses = (names: readonly string[]): ts.Node[] =>
    nodes.filter((node) => ts.isIdentifier(node) && names.includes(node.text) && !isDeclaredName(node));
  const made = uses(["createRequire"]).map(resultOfCall);
  const aliases = made.flatMap((call) => nameGivenTo(call) ?? []);
  const requires = [...made.filter((call) => nameGivenTo(call) === undefined), ...uses(["require", ...aliases])];
  const imports = nodes.filter(({ kind }) => kind === ts.SyntaxKind.ImportKeyword);
  return [...loadsBy(requires, "require"), ...loadsBy(imports, "import")];
}

function loadsBy(callees: readonly ts.Node[], kind: ImportKind): LateImport[] {
  return callees.flatMap((callee): LateImport[] => {
    const { parent } = callee;
    const isCalled = ts.isCallExpression(parent) && parent.expression === callee;
    const isOnlyAsked =
      ts.isTypeOfExpression(parent) ||
      (ts.isPropertyAccessExpression(parent) && ["resolve", "main", "cache"].includes(parent.name.text));
    // A call at the top level has run by the time that any handler does.
    if (
      isOnlyAsked ||
      (isCalled && !ts.findAncestor(callee, (node) => ts.isFunctionLike(node) || ts.isClassLike(node)))
    )
      return [];
    const first = isCalled ? parent.arguments[0] : undefined;
    return [{ specifier: first && ts.isStringLiteralLike(first) ? first.text : undefined, kind }];
  });
}

function isDeclaredName(node: ts.Identifier): boolean {
  const { parent } = node;
  return (ts.isVariableDeclaration(parent) || ts.isImportSpecifier(parent)) && parent.name === node;
}

/** The call of `name(…)` or `owner.name(…)`, or else the name itself. */
function resultOfCall(name: ts.Node): ts.Node {
  const callee = ts.isPropertyAccessExpression(name.parent) ? name.parent : name;
  return ts.isCallExpression(callee.parent) && callee.parent.expression === callee ? callee.parent : name;
}

/** The variable that a call's result is kept in, unless other modules can use it too. */
function nameGivenTo(call: ts.Node): string | undefined {
  const { parent } = call;
  const isKept = ts.isCallExpression(call) && ts.isVariableDeclaration(parent) && ts.isIdentifier(parent.name);
  return isKept && !hasModifier(parent.parent.parent, ts.SyntaxKind.ExportKeyword) ? parent.name.getText() : undefined;
}
