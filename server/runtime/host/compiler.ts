import { unescape } from "node:querystring";
import * as ts from "typescript";
import { quote } from "../../base/wording";
import { errorAt } from "./failure";

/** What in a team's `tsconfig.json` changes how its code runs. */
const HONOURED_OPTIONS = [
  "experimentalDecorators",
  "useDefineForClassFields",
  "verbatimModuleSyntax",
  "paths",
  "pathsBasePath",
  "baseUrl",
];

/** Finds and transpiles TypeScript one file at a time. Types are not checked, as Ravel does not check them. */
export class Compiler {
  private readonly options: ts.CompilerOptions;

  constructor(teamFolder: string) {
    const team = teamOptions(teamFolder);
    this.options = {
      ...Object.fromEntries(HONOURED_OPTIONS.map((name) => [name, team[name]])),
      target: ts.ScriptTarget.ES2022,
      module: ts.ModuleKind.ESNext,
      moduleResolution: ts.ModuleResolutionKind.Bundler,
      resolveJsonModule: true,
      inlineSourceMap: true,
      noDtsResolution: true,
    };
  }

  /** The file for an import that Node would miss: one with no extension, `.js` for `.ts`, or a path alias. */
  resolve(specifier: string, importer: string): string | undefined {
    const found = ts.resolveModuleName(unescape(specifier), importer, this.options, ts.sys).resolvedModule;
    return found && (specifier.startsWith(".") || !found.isExternalLibraryImport) ? found.resolvedFileName : undefined;
  }

  transpile(path: string): string {
    const { outputText, diagnostics = [] } = ts.transpileModule(ts.sys.readFile(path) ?? "", {
      fileName: path,
      compilerOptions: this.options,
      reportDiagnostics: true,
    });
    const fault = diagnostics.find(({ file }) => file);
    if (!fault?.file) return outputText;
    const message = `Syntax error: ${ts.flattenDiagnosticMessageText(fault.messageText, " ")}`;
    throw errorAt(message, path, fault.file.getLineAndCharacterOfPosition(fault.start ?? 0));
  }

  missingImport(specifier: string, importer: string): Error {
    const text = ts.sys.readFile(importer) ?? "";
    const written = ts.preProcessFile(text).importedFiles.find(({ fileName }) => fileName === specifier);
    const file = ts.createSourceFile(importer, text, ts.ScriptTarget.Latest);
    const message = specifier.startsWith(".")
      ? `The import ${quote(specifier)} matches no file.`
      : `The package ${quote(specifier)} is not installed. Install the team's dependencies.`;
    return errorAt(message, importer, file.getLineAndCharacterOfPosition(written?.pos ?? 0));
  }
}

function teamOptions(teamFolder: string): ts.CompilerOptions {
  const path = ts.findConfigFile(teamFolder, (file) => ts.sys.fileExists(file));
  const host = { ...ts.sys, readDirectory: () => [], onUnRecoverableConfigFileDiagnostic: () => undefined };
  return (path === undefined ? undefined : ts.getParsedCommandLineOfConfigFile(path, undefined, host)?.options) ?? {};
}
