import * as ts from "typescript";
import { getOrAdd } from "../../base/memo";
import { canonical } from "../../base/paths";
import { quote } from "../../base/wording";
import type { Resolution, Unresolved } from "../../platform/ravel/resolver";
import type { ImportKind } from "../../platform/ravel/specifiers";
import { errorAt } from "./failure";
import type { PluginImports } from "./imports";

/** What in a team's `tsconfig.json` changes how its code runs. */
const HONOURED_OPTIONS = ["experimentalDecorators", "useDefineForClassFields", "verbatimModuleSyntax"];

/** The ways in which TypeScript's CommonJS output exports a name, and all the names of another module. */
const EXPORTED_NAME = /\bexports\.([\w$]+) =|\bdefineProperty\(exports, "([\w$]+)"/g;
const EXPORTED_MODULE = /\b__exportStar\(require\("(.+?)"\)/g;

const NOT_FOUND: Readonly<Record<Unresolved["sought"], string>> = {
  file: "matches no file.",
  alias: 'matches no file. Check the "paths" in tsconfig.json.',
  "subpath-import": 'matches no file. Check the "imports" in package.json.',
  "workspace-package": "names a package of this project whose code was not found. Install and build it.",
};

/** Transpiles TypeScript one file at a time. Types are not checked, as Ravel does not check them. */
export class Compiler {
  private readonly options: ts.CompilerOptions;
  private readonly outputs = new Map<string, string>();

  constructor(
    private readonly imports: PluginImports,
    teamFolder: string,
  ) {
    const team = imports.resolver.tsconfigFor(canonical(teamFolder))?.options ?? {};
    const honoured = HONOURED_OPTIONS.filter((name) => name in team).map(
      (name) => [name, team[name] === true] as const,
    );
    this.options = { ...Object.fromEntries(honoured), target: ts.ScriptTarget.ES2022, inlineSourceMap: true };
  }

  transpile(path: string, kind: ImportKind): string {
    return getOrAdd(this.outputs, `${kind} ${path}`, () => this.outputOf(path, kind));
  }

  private outputOf(path: string, kind: ImportKind): string {
    const format =
      kind === "import"
        ? { module: ts.ModuleKind.ESNext }
        : { module: ts.ModuleKind.CommonJS, verbatimModuleSyntax: false };
    const { outputText, diagnostics = [] } = ts.transpileModule(ts.sys.readFile(path) ?? "", {
      fileName: path,
      compilerOptions: { ...this.options, ...format },
      reportDiagnostics: true,
    });
    const fault = diagnostics.find(({ file }) => file);
    if (!fault?.file) return outputText;
    const message = `Syntax error: ${ts.flattenDiagnosticMessageText(fault.messageText, " ")}`;
    throw errorAt(message, path, fault.file.getLineAndCharacterOfPosition(fault.start ?? 0));
  }

  /** The names that an ES module can import from TypeScript that runs as CommonJS. */
  exportNames(path: string): string[] {
    const names = new Set<string>();
    const reached = new Set([path]);
    for (const each of reached) {
      const code = this.transpile(each, "require");
      for (const [, assigned, defined = ""] of code.matchAll(EXPORTED_NAME)) names.add(assigned ?? defined);
      for (const [, specifier = ""] of code.matchAll(EXPORTED_MODULE)) {
        const found = this.imports.resolve(specifier, each, "require");
        if (found?.kind === "file") reached.add(found.path);
      }
    }
    return [...names];
  }

  missingImport(specifier: string, importer: string, found: Resolution): Error {
    const text = ts.sys.readFile(importer) ?? "";
    const written = ts.preProcessFile(text).importedFiles.find(({ fileName }) => fileName === specifier);
    const file = ts.createSourceFile(importer, text, ts.ScriptTarget.Latest);
    const message =
      found.kind === "missing"
        ? `The import ${quote(specifier)} ${NOT_FOUND[found.sought]}`
        : `The package ${quote(specifier)} is not installed. Install the team's dependencies.`;
    return errorAt(message, importer, file.getLineAndCharacterOfPosition(written?.pos ?? 0));
  }
}
