import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { canonical } from "../../base/paths";
import { quote } from "../../base/wording";
import { type Resolution, type ResolvedFile, Resolver } from "../../platform/ravel/resolver";
import type { FileAccess } from "../../platform/ravel/source-tree";
import { type ImportKind, isThirdParty } from "../../platform/ravel/specifiers";

export const TYPESCRIPT_FILE = /\.[cm]?tsx?$/;

const disk: FileAccess = {
  readFile: (path) =>
    orElse(undefined, () =>
      statSync(path).isFile()
        ? {
            get text() {
              return new TextDecoder().decode(readFileSync(path));
            },
          }
        : undefined,
    ),
  foldersIn: (folder) =>
    orElse([], () =>
      readdirSync(folder, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? entry.name : [])),
    ),
  realPath: (path) => orElse(path, () => canonical(realpathSync(path))),
};

function orElse<T>(fallback: T, read: () => T): T {
  try {
    return read();
  } catch {
    return fallback;
  }
}

/** Resolves a running plugin's imports with the resolver that `check` uses. */
export class PluginImports {
  readonly resolver = new Resolver(disk);

  constructor(
    private readonly plugin: string,
    private readonly onWarning: (text: string) => void,
  ) {}

  /** Undefined for an import in a third party's JavaScript, or in ours, which is left to Node. */
  resolve(specifier: string, importer: string, kind: ImportKind): Resolution | undefined {
    const path = canonical(importer);
    if (importer === __filename || (isThirdParty(path) && !TYPESCRIPT_FILE.test(path))) return undefined;
    const found = this.resolver.resolve(specifier, path, kind, canonical(this.plugin));
    if (found.kind === "file" && found.standsInFor) this.warn(found.standsInFor);
    return found;
  }

  /** With no `package.json` yet, a plugin is tried as the ES module that it must become. */
  isCommonJs(file: string): boolean {
    const path = canonical(file);
    return this.resolver.isCommonJs(path) && (path.endsWith(".cts") || this.resolver.packageOf(path) !== undefined);
  }

  private warn({ name, lacks }: NonNullable<ResolvedFile["standsInFor"]>): void {
    const [state, step] = lacks === "build" ? ["built", "Build it"] : ["installed", "Install the team's dependencies"];
    this.onWarning(`${quote(name)} is not ${state}, so its source stood in for it. ${step} before you start Ravel.`);
  }
}
