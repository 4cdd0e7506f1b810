/** Module hooks that do what Ravel's loader, tsx, does for a plugin, without its native binary. */
import { readFileSync } from "node:fs";
import type { InitializeHook, LoadHook, ResolveHook } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Compiler } from "./compiler";
import { STAND_IN_REGISTRY } from "./protocol";

export interface HookData {
  readonly teamFolder: string;
  /** The export names of each package that can be stood in for. */
  readonly standIns: Readonly<Record<string, readonly string[]>>;
}

const STAND_IN_SCHEME = "plugwright:";
const TYPESCRIPT_FILE = /^file:[^?#]*\.m?tsx?(?:$|[?#])/;

let standIns: ReadonlyMap<string, readonly string[]>;
let compiler: Compiler;

export const initialize: InitializeHook<HookData> = async (data) => {
  standIns = new Map(Object.entries(data.standIns));
  compiler = new (await import("./compiler")).Compiler(data.teamFolder);
};

export const resolve: ResolveHook = async (specifier, context, nextResolve) => {
  const { parentURL = "" } = context;
  const isOwnCode = TYPESCRIPT_FILE.test(parentURL) || /^file:(?!.*\/node_modules\/)/.test(parentURL);
  if (!isOwnCode) return nextResolve(specifier, context);
  const importer = fileURLToPath(parentURL);
  const source = compiler.resolve(specifier, importer);
  try {
    return await nextResolve(source === undefined ? specifier : pathToFileURL(source).href, context);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_MODULE_NOT_FOUND") throw error;
    if (standIns.has(specifier)) return { url: STAND_IN_SCHEME + specifier, shortCircuit: true };
    throw compiler.missingImport(specifier, importer);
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
  if (TYPESCRIPT_FILE.test(url)) return compiler.transpile(fileURLToPath(url));
  if (!/^file:.*\.json$/.test(url)) return undefined;
  // Unlike Node, tsx imports JSON with no attribute, and by name.
  const text = new TextDecoder().decode(readFileSync(new URL(url)));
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
