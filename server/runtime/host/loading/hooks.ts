/** Module hooks that do what Ravel's loader, tsx, does for a plugin, without its native binary. */
import { readFileSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import { canonical } from "../../../base/paths";
import { isThirdParty } from "../../../platform/ravel/specifiers";
import { LOAD_PARAMETER, STAND_IN_REGISTRY } from "../protocol";
import { PluginImports, TYPESCRIPT_FILE } from "./imports";
import { Transpiler } from "./transpiler";

export interface HookData {
  readonly plugin: string;
  readonly teamFolder: string;
  /** The export names of each package that can be stood in for. */
  readonly standIns: Readonly<Record<string, readonly string[]>>;
}

interface Found {
  readonly url: string;
  readonly shortCircuit?: boolean;
}

/** What Node is to resolve, and what follows if it finds nothing there. */
interface Lookup {
  readonly specifier: string;
  orElse(error: unknown): Found;
}

const STAND_IN_SCHEME = "plugwright:";

export class ImportHooks {
  private readonly imports: PluginImports;
  private readonly transpiler: Transpiler;

  constructor(
    private readonly data: HookData,
    onWarning: (text: string) => void,
  ) {
    this.imports = new PluginImports(data.plugin, onWarning);
    this.transpiler = new Transpiler(this.imports, data.teamFolder);
  }

  /** Undefined for an import that is left to Node. */
  lookupFor(specifier: string, parentURL = ""): Lookup | undefined {
    if (!parentURL.startsWith("file:")) return undefined;
    const importer = fileURLToPath(parentURL);
    const found = this.imports.resolve(specifier, importer, "import");
    if (!found) return undefined;
    const missing = (): Error => this.transpiler.compiler().missingImport(specifier, importer, found);
    if (found.kind === "missing") throw missing();
    const orElse = (error: unknown): Found => {
      if ((error as NodeJS.ErrnoException).code !== "ERR_MODULE_NOT_FOUND") throw error;
      if (!Object.hasOwn(this.data.standIns, specifier)) throw missing();
      return { url: STAND_IN_SCHEME + specifier, shortCircuit: true };
    };
    if (found.kind !== "file") return { specifier: found.specifier, orElse };
    const load = isThirdParty(canonical(found.path)) ? null : new URL(parentURL).searchParams.get(LOAD_PARAMETER);
    return { specifier: pathToFileURL(found.path).href + (load ? `?${LOAD_PARAMETER}=${load}` : ""), orElse };
  }

  /** Undefined for a module that is left to Node. */
  load(url: string): { format: "module"; source: string; shortCircuit: true } | undefined {
    const source = this.sourceOf(url);
    return source === undefined ? undefined : { format: "module", source, shortCircuit: true };
  }

  private sourceOf(url: string): string | undefined {
    if (url.startsWith(STAND_IN_SCHEME)) {
      const specifier = url.slice(STAND_IN_SCHEME.length);
      return moduleFor(
        `globalThis.${STAND_IN_REGISTRY}(${JSON.stringify(specifier)})`,
        this.data.standIns[specifier] ?? [],
      );
    }
    if (!url.startsWith("file:")) return undefined;
    const path = fileURLToPath(url);
    if (TYPESCRIPT_FILE.test(path)) {
      if (!this.imports.resolver.isCommonJs(canonical(path))) return this.transpiler.transpile(path, "import");
      const required = `(await import("node:module")).createRequire(import.meta.url)(${JSON.stringify(path)})`;
      return moduleFor(required, this.transpiler.exportNames(path));
    }
    if (!path.endsWith(".json")) return undefined;
    // Unlike Node, tsx imports JSON with no attribute, and by name.
    const text = new TextDecoder().decode(readFileSync(path));
    return moduleFor(`JSON.parse(${JSON.stringify(text)})`, Object.keys(Object(JSON.parse(text)) as object));
  }
}

/** A module that exports the value of an expression, and its members by name. */
function moduleFor(expression: string, names: readonly string[]): string {
  const exports = names
    .filter((name) => name !== "default")
    .map((name) => JSON.stringify(name))
    .map((name, index) => `const member${index} = value[${name}]; export { member${index} as ${name} };`);
  return [`const value = ${expression}; export default value;`, ...exports].join("\n");
}
