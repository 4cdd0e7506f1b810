/** Module hooks that do what Ravel's loader, tsx, does for a plugin, without its native binary. */
import { readFileSync } from "node:fs";
import type { InitializeHook, LoadHook, ResolveHook } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { MessagePort } from "node:worker_threads";
import { canonical } from "../../base/paths";
import { isThirdParty } from "../../platform/ravel/specifiers";
import type { Compiler } from "./compiler";
import { PluginImports, TYPESCRIPT_FILE } from "./imports";
import { LOAD_PARAMETER, STAND_IN_REGISTRY } from "./protocol";

export interface HookData {
  readonly teamFolder: string;
  /** The export names of each package that can be stood in for. */
  readonly standIns: Readonly<Record<string, readonly string[]>>;
  /** Takes warnings to the main thread. */
  readonly warnings: MessagePort;
}

const STAND_IN_SCHEME = "plugwright:";

let teamFolder: string;
let warnings: MessagePort;
let standIns: ReadonlyMap<string, readonly string[]>;
/** Set by the first import of a file, which is the plugin. */
let loading: { readonly imports: PluginImports; readonly compiler: Compiler } | undefined;

export const initialize: InitializeHook<HookData> = (data) => {
  ({ teamFolder, warnings } = data);
  standIns = new Map(Object.entries(data.standIns));
};

export const resolve: ResolveHook = async (specifier, context, nextResolve) => {
  if (!loading && specifier.startsWith("file:")) {
    const imports = new PluginImports(fileURLToPath(specifier), (text) => warnings.postMessage(text));
    loading = { imports, compiler: new (await import("./compiler")).Compiler(imports, teamFolder) };
  }
  const { parentURL = "" } = context;
  if (!loading || !parentURL.startsWith("file:")) return nextResolve(specifier, context);
  const importer = fileURLToPath(parentURL);
  const found = loading.imports.resolve(specifier, importer, "import");
  if (!found) return nextResolve(specifier, context);
  if (found.kind === "missing") throw loading.compiler.missingImport(specifier, importer, found);
  try {
    if (found.kind !== "file") return await nextResolve(found.specifier, context);
    const load = isThirdParty(canonical(found.path)) ? null : new URL(parentURL).searchParams.get(LOAD_PARAMETER);
    return await nextResolve(pathToFileURL(found.path).href + (load ? `?${LOAD_PARAMETER}=${load}` : ""), context);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_MODULE_NOT_FOUND") throw error;
    if (standIns.has(specifier)) return { url: STAND_IN_SCHEME + specifier, shortCircuit: true };
    throw loading.compiler.missingImport(specifier, importer, found);
  }
};

export const load: LoadHook = (url, context, nextLoad) => {
  const source = sourceOf(url);
  return source === undefined ? nextLoad(url, context) : { format: "module", source, shortCircuit: true };
};

function sourceOf(url: string): string | undefined {
  if (url.startsWith(STAND_IN_SCHEME)) {
    const specifier = url.slice(STAND_IN_SCHEME.length);
    return moduleFor(`globalThis.${STAND_IN_REGISTRY}(${JSON.stringify(specifier)})`, standIns.get(specifier) ?? []);
  }
  if (!loading || !url.startsWith("file:")) return undefined;
  const { imports, compiler } = loading;
  const path = fileURLToPath(url);
  if (TYPESCRIPT_FILE.test(path)) {
    if (!imports.isCommonJs(path)) return compiler.transpile(path, "import");
    const required = `(await import("node:module")).createRequire(import.meta.url)(${JSON.stringify(path)})`;
    return moduleFor(required, compiler.exportNames(path));
  }
  if (!path.endsWith(".json")) return undefined;
  // Unlike Node, tsx imports JSON with no attribute, and by name.
  const text = new TextDecoder().decode(readFileSync(path));
  return moduleFor(`JSON.parse(${JSON.stringify(text)})`, Object.keys(Object(JSON.parse(text)) as object));
}

/** A module that exports the value of an expression, and its members by name. */
function moduleFor(expression: string, names: readonly string[]): string {
  const exports = names
    .filter((name) => name !== "default")
    .map((name) => JSON.stringify(name))
    .map((name, index) => `const member${index} = value[${name}]; export { member${index} as ${name} };`);
  return [`const value = ${expression}; export default value;`, ...exports].join("\n");
}
