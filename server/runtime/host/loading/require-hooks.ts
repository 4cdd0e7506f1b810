/** Node's module hooks do not see `require`, so this does for it what `hooks.ts` does for `import`, as tsx does. */
import Module from "node:module";
import { once } from "../../../base/memo";
import { PluginImports } from "./imports";
import { type HostSetup, STAND_IN_REGISTRY } from "../protocol";
import { report } from "../report";
import { Transpiler } from "./transpiler";

interface CommonJsLoader {
  _load: (specifier: string, parent: { filename?: string | null } | undefined, ...rest: unknown[]) => unknown;
  _extensions: Record<string, (module: { _compile(code: string, path: string): void }, path: string) => void>;
}

export function hookRequire({ path: plugin, teamFolder }: HostSetup): void {
  const loader = Module as unknown as CommonJsLoader;
  const imports = new PluginImports(plugin, (text) => report({ event: "warning", text }));
  const transpiler = once(() => new Transpiler(imports, teamFolder));
  for (const extension of [".ts", ".cts", ".mts", ".tsx"])
    loader._extensions[extension] = (module, path) => module._compile(transpiler().transpile(path, "require"), path);

  const load = loader._load.bind(Module);
  loader._load = (specifier, parent, ...rest) => {
    const found = parent?.filename ? imports.resolve(specifier, parent.filename, "require") : undefined;
    if (!found) return load(specifier, parent, ...rest);
    if (found.kind === "file") return load(found.path, parent, ...rest);
    try {
      return load(found.kind === "package" ? found.specifier : specifier, parent, ...rest);
    } catch (error) {
      const standInFor = Reflect.get(globalThis, STAND_IN_REGISTRY) as (specifier: string) => object | undefined;
      const standIn = (error as NodeJS.ErrnoException).code === "MODULE_NOT_FOUND" && standInFor(specifier);
      if (!standIn) throw error;
      return standIn;
    }
  };
}
