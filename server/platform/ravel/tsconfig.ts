import { isAbsolute } from "node:path";
import { createPathsMatcher } from "get-tsconfig";
import { memoByKey } from "../../base/memo";
import { canonical, child, parentOf } from "../../base/paths";
import { FILES } from "../files";
import type { Packages } from "./packages";
import { collectUpward, type JsonObject, objectIn, type SourceTree, stringsIn } from "./source-tree";
import { isRelative, mapped, splitPackage } from "./specifiers";

export interface Tsconfig {
  readonly path: string;
  /** Its `compilerOptions`, with those that it inherits. */
  readonly options: JsonObject;
  readonly outDir: string | undefined;
  readonly rootDir: string | undefined;
  /** Where `paths` or `baseUrl` send a specifier. */
  targetsOf(specifier: string): string[];
  /** Whether a key of `paths` singles the specifier out, as `*` does not. */
  isAlias(specifier: string): boolean;
}

/** The `compilerOptions` that one file writes. */
interface Layer {
  readonly folder: string;
  readonly options: JsonObject;
}

/** Reads `tsconfig.json` files. get-tsconfig's own reader goes straight to the disk, past unsaved buffers. */
export class Tsconfigs {
  constructor(
    private readonly tree: SourceTree,
    private readonly packages: Packages,
  ) {}

  readonly at = memoByKey((folder) => {
    const path = child(folder, FILES.tsconfig);
    return this.tree.isFile(path) ? merge(path, this.layersOf(path, new Set())) : undefined;
  });

  /** Nearest first. */
  readonly around = collectUpward(this.at);

  readonly referencedBy = memoByKey((path): Tsconfig[] => {
    const references: unknown = this.tree.json(path)?.references;
    return (Array.isArray(references) ? references : [])
      .flatMap((reference) => stringsIn(objectIn(reference).path))
      .flatMap(
        (target) => this.basePaths(canonical(parentOf(path), target), parentOf(path)).find(this.tree.isFile) ?? [],
      )
      .map((found) => merge(found, this.layersOf(found, new Set())));
  });

  /** The strongest first. A base that is missing is left out, since it may be in a package not yet installed. */
  private layersOf(path: string, seen: Set<string>): Layer[] {
    if (seen.has(path)) return [];
    seen.add(path);
    const folder = parentOf(path);
    const config = this.tree.json(path);
    const bases = stringsIn(config?.extends).flatMap(
      (base) => this.basePaths(base, folder).find(this.tree.isFile) ?? [],
    );
    const own = { folder, options: objectIn(config?.compilerOptions) };
    return [own, ...bases.reverse().flatMap((base) => this.layersOf(base, seen))];
  }

  private basePaths(base: string, from: string): string[] {
    const spellings = (path: string): string[] => [path, `${path}.json`, child(path, FILES.tsconfig)];
    if (isRelative(base) || isAbsolute(base)) return spellings(canonical(from, base));
    const { name, subpath = "" } = splitPackage(base) ?? {};
    const owner = name === undefined ? undefined : this.packages.find(name, from);
    if (!owner) return [];
    const named = subpath === "" ? stringsIn(owner.manifest.tsconfig) : [];
    return [...mapped(owner, "exports", subpath, "require"), ...named, subpath].flatMap((target) =>
      spellings(canonical(owner.folder, target)),
    );
  }
}

function merge(path: string, layers: readonly Layer[]): Tsconfig {
  const setterOf = (key: string): Layer | undefined => layers.find(({ options }) => key in options);
  const place = (from: string, target: string): string =>
    canonical(from, target.replace("${configDir}", parentOf(path)));
  const folderIn = (key: string): string | undefined => {
    const layer = setterOf(key);
    const value = layer?.options[key];
    return layer && typeof value === "string" ? place(layer.folder, value) : undefined;
  };
  const baseUrl = folderIn("baseUrl");
  const { folder = "", options = {} } = setterOf("paths") ?? {};
  const isPattern = (text: string): boolean => text.indexOf("*") === text.lastIndexOf("*");
  const aliases = Object.entries(objectIn(options.paths)).filter(([key]) => isPattern(key));
  const paths = Object.fromEntries(
    aliases.map(([key, targets]) => [
      key,
      stringsIn(targets)
        .map((target) => place(baseUrl ?? folder, target))
        .filter(isPattern),
    ]),
  );
  const match = createPathsMatcher({ path, config: { compilerOptions: { paths, baseUrl } } });
  return {
    path,
    options: layers.reduceRight<JsonObject>((weaker, layer) => ({ ...weaker, ...layer.options }), {}),
    outDir: folderIn("outDir"),
    rootDir: folderIn("rootDir"),
    targetsOf: (specifier) => match?.(specifier).map((target) => canonical(target)) ?? [],
    isAlias: (specifier) =>
      aliases.some(
        ([key]) => key === specifier || (/^(?!@?\*).*\*/.test(key) && specifier.startsWith(key.replace(/\*.*/, ""))),
      ),
  };
}
