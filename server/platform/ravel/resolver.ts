/** Where Ravel's loader, tsx, finds a module. The evaluator and the process that runs a plugin both ask here. */
import { isBuiltin } from "node:module";
import { isAbsolute } from "node:path";
import { unescape } from "node:querystring";
import { memoByKey } from "../../base/memo";
import { canonical, child, isWithin, nameOf, parentOf, relative } from "../../base/paths";
import { Packages } from "./packages";
import { type FileAccess, type NodePackage, SourceTree, stringsIn } from "./source-tree";
import { type ImportKind, isRelative, isThirdParty, mapped, spellingsOf, splitPackage } from "./specifiers";
import { type Tsconfig, Tsconfigs } from "./tsconfig";

export type Resolution = ResolvedFile | ResolvedPackage | Unresolved;

export interface ResolvedFile {
  readonly kind: "file";
  readonly path: string;
  /** The `tsconfig.json` without which it would not be found. */
  readonly tsconfig?: string;
  /** Ravel would not find this file, which stands in for a package of the project that is not ready. */
  readonly standsInFor?: { readonly name: string; readonly lacks: "build" | "install" };
}

/** A built-in module or a third party's package, installed or not. */
export interface ResolvedPackage {
  readonly kind: "package";
  readonly specifier: string;
}

/** Meant for the project's own code, which is not there. */
export interface Unresolved {
  readonly kind: "missing";
  readonly sought: "file" | "alias" | "subpath-import" | "workspace-package";
  /** It has the alias, but is only among the `references` of a `tsconfig.json`, which tsx does not follow. */
  readonly referencedTsconfig?: string;
}

const BUILD_FOLDERS = /^(?:(?:dist|build|lib|out|esm|cjs|es)\/)+/;

export class Resolver {
  private readonly tree: SourceTree;
  private readonly packages: Packages;
  private readonly tsconfigs: Tsconfigs;

  constructor(private readonly files: FileAccess) {
    this.tree = new SourceTree(files);
    this.packages = new Packages(this.tree);
    this.tsconfigs = new Tsconfigs(this.tree, this.packages);
  }

  /** Resolves an import in one of the modules that `plugin` loads. */
  resolve(specifier: string, importer: string, kind: ImportKind, plugin: string): Resolution {
    if (specifier.startsWith("node:")) return { kind: "package", specifier };
    const start = isRelative(specifier) ? "" : parentOf(plugin);
    const language = /\.[cm]?tsx?$/.test(importer) ? "ts" : "js";
    return this.cached([kind, language, start, this.folderOf(importer), specifier].join("\0"));
  }

  /** The same, but a file that its package builds, or would build, leads back to its source. */
  resolveToSource(specifier: string, importer: string, kind: ImportKind, entry: string): Resolution {
    const found = this.resolve(specifier, importer, kind, entry);
    const isPath = isRelative(specifier) || isAbsolute(specifier);
    const output = found.kind === "file" ? found.path : isPath ? canonical(parentOf(importer), specifier) : undefined;
    const folder = output === undefined ? undefined : this.packageOf(output)?.folder;
    if (output === undefined || folder === undefined) return found;
    const config = this.tsconfigs.at(folder);
    const isBuilt = BUILD_FOLDERS.test(relative(folder, output)) || isWithin(config?.outDir ?? "\0", output);
    // A published package may carry sources, but not all that their build needs.
    const isPublished = found.kind === "file" && (!config || isThirdParty(output) || !/\.[cm]?js$/.test(output));
    const sources = isBuilt && !isPublished ? this.sourcesOf(output, folder) : [];
    const source = this.firstFile(sources, kind);
    return source && (found.kind !== "file" || /\.[cm]?tsx?$/.test(source.path)) ? source : found;
  }

  /** Whether Node takes a file for CommonJS, whatever its syntax. */
  isCommonJs(path: string): boolean {
    const [, flavour] = /\.([cm])[jt]s$/.exec(path) ?? [];
    return flavour ? flavour === "c" : this.packageOf(path)?.manifest.type !== "module";
  }

  packageOf(path: string): NodePackage | undefined {
    return this.tree.packagesAround(this.folderOf(path))[0];
  }

  /** The one that tsx uses when Ravel is started in this folder. */
  tsconfigFor(folder: string): Tsconfig | undefined {
    return this.tsconfigs.around(folder)[0];
  }

  /** Node resolves from where a link leads. */
  private readonly folderOf = memoByKey((path) => parentOf(this.files.realPath(path)));

  private readonly cached = memoByKey((key): Resolution => {
    const [kind, language, start, from, specifier] = key.split("\0") as [ImportKind, string, string, string, string];
    // A specifier is a URL, so it may have a query and percent escapes.
    const path = specifier.replace(/^file:\/\/(?:\/(?=\w:))?|\?.*/g, "");
    if (!isRelative(path) && !isAbsolute(path)) return this.bare(specifier, from, kind, start);
    return this.fileAt(canonical(from, unescape(path)), language === "ts", kind) ?? { kind: "missing", sought: "file" };
  });

  private bare(specifier: string, from: string, kind: ImportKind, pluginFolder: string): Resolution {
    const configs = this.configsFor(pluginFolder, from);
    for (const config of configs) {
      const found = this.firstFile(config.targetsOf(specifier), kind);
      if (found && !isThirdParty(found.path)) return { ...found, tsconfig: config.path };
    }
    const isAlias = configs.some((config) => config.isAlias(specifier));
    const referenced = configs
      .flatMap((config) => this.tsconfigs.referencedBy(config.path))
      .find((config) => config.isAlias(specifier) && this.firstFile(config.targetsOf(specifier), kind));
    const found =
      specifier.startsWith("#") && !isAlias
        ? this.subpathImport(specifier, from, kind)
        : this.inPackage(specifier, from, kind, isAlias || referenced !== undefined);
    return found.kind === "missing" && found.sought === "alias" && referenced
      ? { ...found, referencedTsconfig: referenced.path }
      : found;
  }

  /**
   * tsx has one `tsconfig.json` for all files, by where Ravel is started: any folder at or above the plugin's.
   * Another package's own comes first for its files, since its build settles its aliases.
   */
  private configsFor(pluginFolder: string, from: string): Tsconfig[] {
    if (isThirdParty(from) && !isThirdParty(pluginFolder)) return [];
    const start = this.tsconfigs.around(this.files.realPath(pluginFolder));
    const home = this.tree.packagesAround(from)[0]?.folder;
    const isElsewhere = home !== undefined && !isWithin(home, this.files.realPath(pluginFolder));
    return [...new Set([...(isElsewhere ? this.tsconfigs.around(from) : []), ...start])];
  }

  private subpathImport(specifier: string, from: string, kind: ImportKind): Resolution {
    const [owner] = this.tree.packagesAround(from);
    const targets = owner ? mapped(owner, "imports", specifier, kind) : [];
    const [first] = targets;
    if (first !== undefined && !isRelative(first)) return this.inPackage(first, from, kind, false);
    return (owner && this.entryOf(owner, targets, kind)) ?? { kind: "missing", sought: "subpath-import" };
  }

  private inPackage(specifier: string, from: string, kind: ImportKind, isAlias: boolean): Resolution {
    const foreign = { kind: "package", specifier } as const;
    const { name, subpath = "" } = splitPackage(specifier) ?? {};
    if (isBuiltin(specifier) || /^\w+:/.test(specifier)) return foreign;
    if (name === undefined) return { kind: "missing", sought: "alias" };
    const owner = this.packages.find(name, from);
    if (!owner) {
      const range = this.packages.dependency(name, from)?.range;
      if (range === undefined) return isAlias ? { kind: "missing", sought: "alias" } : foreign;
      const isOwn = /^(?:workspace|file|link|portal):(?!.*\.(?:tgz|gz|tar)$)/.test(range);
      return isOwn ? { kind: "missing", sought: "workspace-package" } : foreign;
    }
    if (isThirdParty(owner.folder)) return foreign;
    const { exports, main } = owner.manifest;
    const plain = subpath === "" ? [...stringsIn(main), "index.js"] : [subpath];
    const found = this.entryOf(owner, exports ? mapped(owner, "exports", subpath, kind) : plain, kind, subpath);
    if (!found) return { kind: "missing", sought: "workspace-package" };
    const isReachable = isWithin(owner.folder, from) || this.tree.installed(name, from) !== undefined;
    return isReachable ? found : { ...found, standsInFor: { name, lacks: "install" } };
  }

  /** The first target that exists. Failing that, the source that one would be built from. */
  private entryOf(
    owner: NodePackage,
    targets: readonly string[],
    kind: ImportKind,
    subpath?: string,
  ): ResolvedFile | undefined {
    const paths = targets.map((target) => canonical(owner.folder, target));
    const built = this.firstFile(paths, kind);
    if (built || paths.length === 0) return built;
    const usual = subpath === undefined ? [] : [canonical(owner.folder, "src", subpath)];
    const source = this.firstFile([...paths.flatMap((path) => this.sourcesOf(path, owner.folder)), ...usual], kind);
    const [name = nameOf(owner.folder)] = stringsIn(owner.manifest.name);
    return source && { ...source, standsInFor: { name, lacks: "build" } };
  }

  private sourcesOf(output: string, folder: string): string[] {
    const { outDir, rootDir } = this.tsconfigs.at(folder) ?? {};
    const inner =
      outDir !== undefined && isWithin(outDir, output)
        ? relative(outDir, output)
        : relative(folder, output).replace(BUILD_FOLDERS, "");
    return [...stringsIn(rootDir), child(folder, "src"), folder].flatMap((root) => [
      child(root, inner),
      child(root, inner.replace(BUILD_FOLDERS, "").replace(/\.[cm]?js$/, "")),
    ]);
  }

  private firstFile(paths: readonly string[], kind: ImportKind): ResolvedFile | undefined {
    for (const path of paths) {
      const found = this.fileAt(path, true, kind);
      if (found && !/\.d\.[cm]?ts$/.test(found.path)) return found;
    }
    return undefined;
  }

  private fileAt(target: string, prefersTypeScript: boolean, kind: ImportKind): ResolvedFile | undefined {
    const mains = kind === "require" ? stringsIn(this.tree.packageAt(target)?.manifest.main) : [];
    const path = [...mains.map((main) => canonical(target, main)), target]
      .flatMap((each) => spellingsOf(each, prefersTypeScript))
      .find(this.tree.isFile);
    return path === undefined ? undefined : { kind: "file", path };
  }
}
