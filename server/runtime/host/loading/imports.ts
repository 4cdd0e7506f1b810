import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { canonical, parentOf } from "../../../base/paths";
import { quote } from "../../../base/wording";
import { type Resolution, type ResolvedFile, Resolver } from "../../../platform/ravel/resolver";
import type { FileAccess } from "../../../platform/ravel/source-tree";
import { type ImportKind, isThirdParty } from "../../../platform/ravel/specifiers";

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
  /** Sources that stand in for a package's build, which is JavaScript under Ravel. */
  readonly unbuilt = new Set<string>();

  constructor(
    private readonly plugin: string,
    readonly onWarning: (text: string) => void,
  ) {}

  /** Undefined for an import in a third party's JavaScript, or in ours, which is left to Node. */
  resolve(specifier: string, importer: string, kind: ImportKind): Resolution | undefined {
    const path = canonical(importer);
    if (parentOf(path) === canonical(__dirname) || (isThirdParty(path) && !TYPESCRIPT_FILE.test(path)))
      return undefined;
    const found = this.resolver.resolve(specifier, path, kind, canonical(this.plugin));
    if (found.kind !== "file") return found;
    if (found.standsInFor) this.warn(found.standsInFor);
    if (found.standsInFor?.lacks === "build" || this.unbuilt.has(path)) this.unbuilt.add(found.path);
    return found;
  }

  private warn({ name, lacks }: NonNullable<ResolvedFile["standsInFor"]>): void {
    const [state, step] = lacks === "build" ? ["built", "Build it"] : ["installed", "Install the team's dependencies"];
    this.onWarning(`${quote(name)} is not ${state}, so its source stood in for it. ${step} before you start Ravel.`);
  }
}
