import * as ts from "typescript";
import { quote } from "../../../base/wording";
import type { Resolution, Unresolved } from "../../../platform/ravel/resolver";
import type { ImportKind } from "../../../platform/ravel/specifiers";
import { errorAt } from "../failure";
import type { CompilerSettings } from "./transpiler";

const NOT_FOUND: Readonly<Record<Unresolved["sought"], string>> = {
  file: "matches no file.",
  alias: 'matches no file. Check the "paths" in tsconfig.json.',
  "subpath-import": 'matches no file. Check the "imports" in package.json.',
  "workspace-package": "names a package of this project whose code was not found. Install and build it.",
};

/** TypeScript's own transpiler. It is a bundle by itself, since loading it takes longer than a whole call. */
export class Compiler {
  private readonly options: ts.CompilerOptions;

  constructor(team: CompilerSettings) {
    this.options = { ...team, target: ts.ScriptTarget.ES2022, inlineSourceMap: true };
  }

  transpile(path: string, kind: ImportKind): string {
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
