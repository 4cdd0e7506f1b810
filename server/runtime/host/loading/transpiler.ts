import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { transform } from "sucrase";
import { getOrAdd, once } from "../../../base/memo";
import { canonical, nameOf } from "../../../base/paths";
import { quote } from "../../../base/wording";
import type { ImportKind } from "../../../platform/ravel/specifiers";
import type * as compiler from "./compiler";
import { type PluginImports, TYPESCRIPT_FILE } from "./imports";

/** What in a team's `tsconfig.json` changes how its code runs. */
const HONOURED_OPTIONS = ["experimentalDecorators", "useDefineForClassFields", "verbatimModuleSyntax"] as const;
export type CompilerSettings = Partial<Record<(typeof HONOURED_OPTIONS)[number], boolean>>;

/** Sucrase drops a namespace, and passes on syntax that Node may lack. A match in a comment or a text only costs time. */
const NEEDS_COMPILER =
  /\b(?:namespace|module)\s+[\w$.]+\s*\{|\busing\s+[\w$]+\s*(?:[=:]|of\b)|\baccessor\s+[\w$#]|^(?![ \t]*[*/])(?:.*[\s(,{;=])?@[\w$(]|\bimport\s+[\w$]+\s*=/m;

/** The ways in which TypeScript's CommonJS output exports a name, and all the names of another module. */
const EXPORTED_NAME = /\bexports\.([\w$]+) =|\bdefineProperty\(exports, "([\w$]+)"/g;
const REQUIRED_MODULE = /\b(__exportStar\()?require\("(.+?)"\)/g;

/** Transpiles TypeScript one file at a time. Types are not checked, as Ravel does not check them. */
export class Transpiler {
  private readonly settings: CompilerSettings;
  private readonly outputs = new Map<string, string>();

  readonly compiler = once(() => {
    const { Compiler } = createRequire(__filename)("./plugin-compiler.js") as typeof compiler;
    return new Compiler(this.settings);
  });

  constructor(
    private readonly imports: PluginImports,
    teamFolder: string,
  ) {
    const team = imports.resolver.tsconfigFor(canonical(teamFolder))?.options ?? {};
    this.settings = Object.fromEntries(
      HONOURED_OPTIONS.flatMap((name) => (name in team ? [[name, team[name] === true]] : [])),
    );
  }

  transpile(path: string, kind: ImportKind): string {
    return getOrAdd(
      this.outputs,
      `${kind} ${path}`,
      () => (kind === "import" ? this.withoutTypes(path) : undefined) ?? this.compiler().transpile(path, kind),
    );
  }

  /** What an ES module can import from TypeScript that runs as CommonJS. Under tsx, `export *` adds nothing to it. */
  exportNames(path: string): string[] {
    const names = new Set<string>();
    const reached = new Set([path]);
    for (const each of reached) {
      const code = this.transpile(each, "require");
      for (const [, assigned, defined = ""] of code.matchAll(EXPORTED_NAME)) names.add(assigned ?? defined);
      for (const [, isExported, specifier = ""] of code.matchAll(REQUIRED_MODULE)) {
        const found = this.imports.resolve(specifier, each, "require");
        if (found?.kind !== "file" || !TYPESCRIPT_FILE.test(found.path)) continue;
        if (!this.imports.unbuilt.has(found.path))
          this.imports.onWarning(
            `${quote(nameOf(each))} is CommonJS, and imports the TypeScript of ${quote(specifier)}. The installed \`ravel\` command cannot load that, and skips the plugin. Make it an ES module.`,
          );
        else if (isExported) reached.add(found.path);
      }
    }
    return [...names];
  }

  /** Undefined where stripping the types is not enough, and for a syntax error, which TypeScript words better. */
  private withoutTypes(path: string): string | undefined {
    const text = new TextDecoder().decode(readFileSync(path));
    if (path.endsWith("x") || this.settings.useDefineForClassFields === false || NEEDS_COMPILER.test(text))
      return undefined;
    try {
      const { code, sourceMap } = transform(text, {
        transforms: ["typescript"],
        disableESTransforms: true,
        keepUnusedImports: this.settings.verbatimModuleSyntax,
        filePath: pathToFileURL(path).href,
        sourceMapOptions: { compiledFilename: path },
      });
      return `${code}\n//# sourceMappingURL=data:application/json;base64,${Buffer.from(JSON.stringify(sourceMap)).toString("base64")}`;
    } catch {
      return undefined;
    }
  }
}
