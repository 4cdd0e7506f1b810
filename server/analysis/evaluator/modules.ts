import * as ts from "typescript";
import { quote } from "../../base/wording";
import { PACKAGE_EXPORTS, RAVEL_PACKAGE } from "../../platform/ravel";
import type { TextFile } from "../../readers/document";
import { evaluate } from "./expressions";
import type { Machine } from "./machine";
import { getMember } from "./members";
import { parse, type Parsed, parseShared } from "./parse";
import type { ModuleFinder } from "./resolve";
import { activation, Scope } from "./scope";
import { DEFAULT_BINDING, executeInOrder, hoist } from "./statements";
import { declaredNames, hasModifier, isUsedAsValue } from "./syntax";
import { type External, importedPackage, UNDEFINED, UNKNOWN, type Value } from "./values";

export interface LocalModule extends Parsed {
  readonly kind: "local";
  readonly exports: Map<string, () => Value>;
  /** The targets of `export *`. */
  readonly stars: Module[];
  /** Names that exist only as types. */
  readonly types: Set<string>;
}

/** A module that exists but whose exports cannot be known is `opaque`. */
export type Module = LocalModule | External | { readonly kind: "opaque" };

export interface ImportFault {
  readonly node: ts.Node;
  readonly message: string;
  readonly isOfKnownReleases?: boolean;
}

const OPAQUE: Module = { kind: "opaque" };

/** Loads a plugin's module graph as Node would: imports first, each module once, bindings live. */
export class ModuleLoader {
  /** Every local file reached, in the order of loading. */
  readonly modules = new Map<string, Module>();
  readonly faults: ImportFault[] = [];
  private readonly linkChecks: (() => void)[] = [];

  constructor(
    private readonly machine: Machine,
    readonly finder: ModuleFinder,
  ) {}

  loadEntry(file: TextFile): LocalModule {
    const module = this.run(parse(file));
    for (const check of this.linkChecks) check();
    return module;
  }

  /** Undefined when the module provably has no such export. */
  exportOf(module: Module, name: string, site: ts.Node, seen = new Set<Module>()): Value | undefined {
    if (module.kind === "opaque") return UNKNOWN;
    if (module.kind === "external") return getMember(this.machine, module, name, site);
    if (seen.has(module)) return undefined;
    seen.add(module);
    this.machine.tick();
    const own = module.exports.get(name);
    if (own || name === "default") return own?.();
    const locals = module.stars.filter((star) => star.kind === "local");
    for (const star of [...locals, ...module.stars]) {
      const value = this.exportOf(star, name, site, seen);
      if (value) return value;
    }
    return undefined;
  }

  /** Undefined for a local file that does not exist. */
  private load(importer: string, specifier: string): Module | undefined {
    if (specifier === RAVEL_PACKAGE) return importedPackage(specifier);
    const found = this.finder.resolve(specifier, importer, "import");
    if (found.kind === "package") return importedPackage(found.specifier);
    if (found.kind === "missing") return found.sought === "file" ? undefined : OPAQUE;
    const { path } = found;
    const known = this.modules.get(path);
    if (known) return known;
    this.modules.set(path, OPAQUE);
    const file = this.finder.readFile(path);
    if (!file || file.obstacle || !/\.(?:[cm]?[jt]sx?|json)$/.test(path)) return OPAQUE;
    const parsed = parseShared(file);
    if (path.endsWith(".json")) return parsed.errors.length > 0 ? OPAQUE : this.runJson(parsed);
    const isCommonJs = !ts.isExternalModule(parsed.file) && /\bexports\b/.test(file.text);
    return isCommonJs ? OPAQUE : this.run(parsed);
  }

  private register(parsed: Parsed): { module: LocalModule; scope: Scope } {
    const { file } = parsed;
    const module: LocalModule = { ...parsed, kind: "local", exports: new Map(), stars: [], types: new Set() };
    this.modules.set(file.fileName, module);
    const load = (specifier: string): Value => this.namespaceOf(this.load(file.fileName, specifier) ?? OPAQUE, file);
    return { module, scope: new Scope({ machine: this.machine, load }, activation(UNDEFINED)) };
  }

  private runJson(parsed: Parsed): LocalModule {
    const { module, scope } = this.register(parsed);
    const [statement] = parsed.file.statements;
    const value = statement && ts.isExpressionStatement(statement) ? evaluate(statement.expression, scope) : UNKNOWN;
    module.exports.set("default", () => value);
    if (value.kind === "object")
      for (const [key, property] of value.properties) module.exports.set(key, () => property.value);
    return module;
  }

  private run(parsed: Parsed): LocalModule {
    const { module, scope } = this.register(parsed);
    const { statements } = parsed.file;
    hoist(statements, scope);
    for (const statement of statements) noteDeclaredExports(statement, module, scope);
    for (const statement of statements) {
      if (ts.isImportDeclaration(statement)) this.linkImport(statement, scope);
      else if (ts.isExportDeclaration(statement)) this.linkExport(statement, module, scope);
    }
    const { region } = this.machine;
    executeInOrder(statements, scope);
    this.machine.region = region;
    return module;
  }

  private target(specifier: ts.Expression, isNeeded: () => boolean): Module {
    if (!ts.isStringLiteral(specifier)) return OPAQUE;
    const module = this.load(specifier.getSourceFile().fileName, specifier.text);
    if (!module && isNeeded())
      this.faults.push({ node: specifier, message: `the import ${quote(specifier.text)} matches no file` });
    return module ?? OPAQUE;
  }

  private linkImport({ importClause: clause, moduleSpecifier }: ts.ImportDeclaration, scope: Scope): void {
    if (clause?.phaseModifier === ts.SyntaxKind.TypeKeyword) return;
    const named = clause?.namedBindings;
    const bindings: { local: ts.Identifier; imported: string | undefined }[] = [
      ...(clause?.name ? [{ local: clause.name, imported: "default" }] : []),
      ...(named && ts.isNamespaceImport(named) ? [{ local: named.name, imported: undefined }] : []),
      ...(named && ts.isNamedImports(named) ? named.elements : [])
        .filter((element) => !element.isTypeOnly)
        .map((element) => ({ local: element.name, imported: (element.propertyName ?? element.name).text })),
    ];
    const isUsed = ({ local }: { local: ts.Identifier }): boolean => isUsedAsValue(local.getSourceFile(), local.text);
    const module = this.target(moduleSpecifier, () => !clause || bindings.some(isUsed));
    const isRavel = ts.isStringLiteral(moduleSpecifier) && moduleSpecifier.text === RAVEL_PACKAGE;
    for (const binding of bindings) {
      const { local, imported } = binding;
      scope.declare(local.text, UNKNOWN, undefined, this.follower(module, imported, local));
      this.linkChecks.push(() => {
        if (isRavel && imported !== undefined && !PACKAGE_EXPORTS.includes(imported) && isUsed(binding)) {
          const message = `${RAVEL_PACKAGE} has no export ${quote(imported)}`;
          this.faults.push({ node: local, message, isOfKnownReleases: true });
        }
        if (imported === undefined || module.kind !== "local" || module.types.has(imported)) return;
        if (this.exportOf(module, imported, local) || !isUsed(binding)) return;
        const what = imported === "default" ? "default export" : `export ${quote(imported)}`;
        this.faults.push({ node: local, message: `${moduleSpecifier.getText()} has no ${what}` });
      });
    }
  }

  private linkExport(
    { exportClause: clause, moduleSpecifier, isTypeOnly }: ts.ExportDeclaration,
    module: LocalModule,
    scope: Scope,
  ): void {
    if (isTypeOnly) return;
    const elements =
      clause && ts.isNamedExports(clause) ? clause.elements.filter((element) => !element.isTypeOnly) : undefined;
    const source = moduleSpecifier && this.target(moduleSpecifier, () => elements?.length !== 0);
    if (source && !clause) module.stars.push(source);
    if (source && clause && ts.isNamespaceExport(clause))
      module.exports.set(clause.name.text, this.follower(source, undefined, clause));
    for (const element of elements ?? []) {
      const inner = (element.propertyName ?? element.name).text;
      module.exports.set(
        element.name.text,
        source ? this.follower(source, inner, element) : () => scope.read(inner) ?? UNKNOWN,
      );
    }
  }

  /** Reads an export, or with no name the namespace, when it is used. Re-exports that go round in a circle are unknown. */
  private follower(module: Module, name: string | undefined, site: ts.Node): () => Value {
    let isFollowing = false;
    return () => {
      if (isFollowing) return UNKNOWN;
      isFollowing = true;
      try {
        return name === undefined ? this.namespaceOf(module, site) : (this.exportOf(module, name, site) ?? UNKNOWN);
      } finally {
        isFollowing = false;
      }
    };
  }

  private namespaceOf(module: Module, site: ts.Node): Value {
    if (module.kind !== "local") return module.kind === "external" ? module : UNKNOWN;
    const reached = new Set<Module>([module]);
    for (const each of reached) if (each.kind === "local") for (const star of each.stars) reached.add(star);
    const locals = [...reached].filter((each) => each.kind === "local");
    const namespace = this.machine.object({}, { isOpen: locals.length < reached.size });
    for (const name of locals.flatMap((each) => [...each.exports.keys()]).sort()) {
      const value = this.exportOf(module, name, site);
      if (value) namespace.properties.set(name, { value });
    }
    return namespace;
  }
}

function noteDeclaredExports(statement: ts.Statement, module: LocalModule, scope: Scope): void {
  const reading = (name: string) => (): Value => scope.read(name) ?? UNKNOWN;
  if (ts.isExportAssignment(statement)) module.exports.set("default", reading(DEFAULT_BINDING));
  if (!hasModifier(statement, ts.SyntaxKind.ExportKeyword)) return;
  const names = declaredNames(statement);
  if (ts.isInterfaceDeclaration(statement) || ts.isTypeAliasDeclaration(statement))
    module.types.add(statement.name.text);
  else if (hasModifier(statement, ts.SyntaxKind.DefaultKeyword))
    module.exports.set("default", reading(names[0] ?? DEFAULT_BINDING));
  else for (const name of names) module.exports.set(name, reading(name));
}
