/** What a module's text alone says about its imports and exports. It is kept for as long as the text is. */
import * as ts from "typescript";
import { getOrAdd, once } from "../../base/memo";
import type { ImportKind } from "../../platform/ravel/specifiers";
import type { TextFile } from "../../readers/document";
import type { Silence } from "../../readers/facts/code";
import { silencesIn } from "../comments";
import { DEFAULT_BINDING } from "./blocks";
import { isCompilerHelper } from "./compiler-helpers";
import { type InlinedPackages, inlinedPackagesIn } from "./inlined-packages";
import { type LateImport, lateImportsIn } from "./late-imports";
import { parse, type Parsed } from "./parse";
import { declaredNames, hasModifier, isUsedAsValue } from "./syntax";

export interface ModuleSyntax extends Parsed {
  readonly requests: readonly ModuleRequest[];
  /** For each export that the module declares itself, its local name. */
  readonly exports: ReadonlyMap<string, string>;
  /** Exports that exist only as types. */
  readonly types: ReadonlySet<string>;
  /** It exports by `module.exports`, `exports.x` or `export =`. */
  readonly assignsExports: boolean;
  /** The statements that run. */
  readonly body: readonly ts.Statement[];
  /** The compiler's helpers that it declares, which are left out of `body`. */
  readonly helpers: readonly string[];
  /** The names that a bundle takes from the packages that it holds. Their code is left out of `body` too. */
  readonly inlined: InlinedPackages["names"];
  readonly silences: readonly Silence[];
  readonly lateImports: readonly LateImport[];
}

/** One `import`, or one `export … from`. */
export interface ModuleRequest {
  readonly specifier: ts.StringLiteral;
  readonly kind: ImportKind;
  readonly role: "import" | "export" | "export-all";
  readonly names: readonly RequestedName[];
  /** False for an import that the compiler drops, as only types use it. */
  readonly isKept: () => boolean;
}

export interface RequestedName {
  /** What this module calls it. */
  readonly name: ts.ModuleExportName;
  /** Undefined for the whole module. */
  readonly imported: string | undefined;
  readonly isUsed: () => boolean;
}

const known = new WeakMap<TextFile, ModuleSyntax>();

/** Throws a RangeError on code that is nested too deeply for the parser. */
export function moduleSyntax(text: TextFile): ModuleSyntax {
  return getOrAdd(known, text, () => readModuleSyntax(parse(text)));
}

export function forgetSyntax(text: TextFile): void {
  known.delete(text);
}

function readModuleSyntax(parsed: Parsed): ModuleSyntax {
  const { file } = parsed;
  const { statements } = file;
  const requests = statements.flatMap((statement) => requestIn(statement) ?? []);
  const exports = new Map(statements.flatMap(exportsOf));
  const types = statements
    .filter((node) => ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node))
    .filter((node) => hasModifier(node, ts.SyntaxKind.ExportKeyword))
    .map(({ name }) => name.text);
  const hasExportSyntax = exports.size > 0 || statements.some(ts.isExportDeclaration);
  const helpers = new Set(/\.[cm]?js$/.test(file.fileName) ? statements.filter(isCompilerHelper) : []);
  const inlined = inlinedPackagesIn(file);
  return {
    ...parsed,
    requests,
    exports,
    types: new Set(types),
    assignsExports: !hasExportSyntax && /\bexports\b|\bexport\s*=/.test(file.text),
    body: statements.filter((node) => !helpers.has(node) && !inlined.statements.has(node) && !isLinkage(node)),
    helpers: [...helpers].flatMap(declaredNames),
    inlined: inlined.names,
    silences: silencesIn(file),
    lateImports: lateImportsIn(file),
  };
}

function isLinkage(node: ts.Statement): boolean {
  return ts.isImportDeclaration(node) || ts.isExportDeclaration(node) || requiredBy(node) !== undefined;
}

function requiredBy(node: ts.Statement): ts.Expression | undefined {
  return ts.isImportEqualsDeclaration(node) && ts.isExternalModuleReference(node.moduleReference)
    ? node.moduleReference.expression
    : undefined;
}

function requestIn(node: ts.Statement): ModuleRequest | undefined {
  const isFrom = ts.isImportDeclaration(node) || ts.isExportDeclaration(node);
  const specifier = isFrom ? node.moduleSpecifier : requiredBy(node);
  if (!specifier || !ts.isStringLiteral(specifier)) return undefined;
  if (ts.isExportDeclaration(node)) {
    if (node.isTypeOnly) return undefined;
    const { exportClause: clause } = node;
    const names = namesIn(clause).map((each) => ({ ...each, isUsed: () => false }));
    const role = clause ? "export" : "export-all";
    return { specifier, kind: "import", role, names, isKept: () => !clause || names.length > 0 };
  }
  if (ts.isImportEqualsDeclaration(node))
    return node.isTypeOnly ? undefined : importing(specifier, "require", [{ name: node.name, imported: undefined }]);
  const clause = (node as ts.ImportDeclaration).importClause;
  if (!clause) return { specifier, kind: "import", role: "import", names: [], isKept: () => true };
  if (clause.phaseModifier === ts.SyntaxKind.TypeKeyword) return undefined;
  const first = clause.name ? [{ name: clause.name, imported: "default" }] : [];
  return importing(specifier, "import", [...first, ...namesIn(clause.namedBindings)]);
}

type Naming = Omit<RequestedName, "isUsed">;

function importing(specifier: ts.StringLiteral, kind: ImportKind, namings: readonly Naming[]): ModuleRequest {
  const file = specifier.getSourceFile();
  const names = namings.map((each) => ({ ...each, isUsed: once(() => isUsedAsValue(file, each.name.text)) }));
  return { specifier, kind, role: "import", names, isKept: () => names.some(({ isUsed }) => isUsed()) };
}

function namesIn(clause: ts.NamedImportBindings | ts.NamedExportBindings | undefined): Naming[] {
  if (!clause) return [];
  if (ts.isNamespaceImport(clause) || ts.isNamespaceExport(clause)) return [{ name: clause.name, imported: undefined }];
  const elements: readonly (ts.ImportSpecifier | ts.ExportSpecifier)[] = clause.elements;
  return elements
    .filter(({ isTypeOnly }) => !isTypeOnly)
    .map(({ name, propertyName = name }) => ({ name, imported: propertyName.text }));
}

function exportsOf(node: ts.Statement): [exported: string, local: string][] {
  if (ts.isExportAssignment(node)) return node.isExportEquals ? [] : [["default", DEFAULT_BINDING]];
  if (ts.isExportDeclaration(node)) {
    if (node.moduleSpecifier || node.isTypeOnly) return [];
    return namesIn(node.exportClause).map(({ name, imported = name.text }) => [name.text, imported]);
  }
  const isType = ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node);
  if (isType || !hasModifier(node, ts.SyntaxKind.ExportKeyword)) return [];
  const names = declaredNames(node);
  return hasModifier(node, ts.SyntaxKind.DefaultKeyword)
    ? [["default", names[0] ?? DEFAULT_BINDING]]
    : names.map((name) => [name, name]);
}
