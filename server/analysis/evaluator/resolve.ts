import { getOrAdd } from "../../base/memo";
import { child, isWithin, parentOf, relative, upward } from "../../base/paths";
import { FILES } from "../../platform/files";
import { type Resolution, Resolver } from "../../platform/ravel/resolver";
import type { ImportKind } from "../../platform/ravel/specifiers";
import type { TextFile } from "../../readers/document";
import type { PluginInputs } from "../../readers/facts/code";

/** By the files that they read, so that what a resolver has found outlasts one evaluation. */
const resolvers = new WeakMap<PluginInputs["readFile"], Map<string, Resolver>>();

/** Finds one plugin's modules, under the paths that an editor has open. Those may pass through a link. */
export class ModuleFinder {
  readonly readFile: PluginInputs["readFile"];
  private readonly resolver: Resolver;
  private readonly isBehindLink: boolean;
  private readonly asOpened: (path: string) => string;

  constructor(
    private readonly plugin: string,
    { readFile, foldersIn, realPath }: PluginInputs,
    /** With `sources`, a built file leads back to its source. */
    private readonly prefers: "files" | "sources" = "files",
  ) {
    const links = upward(parentOf(plugin))
      .map((folder) => ({ folder, real: realPath(folder) }))
      .filter(({ folder, real }) => folder !== real);
    const asOpened = (path: string): string => {
      const link = links.find(({ real }) => isWithin(real, path));
      return !link ? path : link.real === path ? link.folder : child(link.folder, relative(link.real, path));
    };
    const create = (): Resolver =>
      new Resolver({
        readFile: (path) => readFile(asOpened(path)),
        foldersIn: (path) => foldersIn(asOpened(path)),
        realPath,
      });
    this.resolver = getOrAdd(
      getOrAdd(resolvers, readFile, () => new Map<string, Resolver>()),
      JSON.stringify(links),
      create,
    );
    this.asOpened = asOpened;
    this.isBehindLink = links.length > 0;
    this.readFile = readFile;
  }

  resolve(specifier: string, importer: string, kind: ImportKind): Resolution {
    const found = this.resolver[this.prefers === "files" ? "resolve" : "resolveToSource"](
      specifier,
      importer,
      kind,
      this.plugin,
    );
    if (found.kind !== "file" || !this.isBehindLink) return found;
    return { ...found, path: this.asOpened(found.path), tsconfig: found.tsconfig && this.asOpened(found.tsconfig) };
  }

  isCommonJs(path: string): boolean {
    return this.resolver.isCommonJs(path);
  }

  /** The nearest `package.json` above a module. */
  manifestOf(path: string): TextFile | undefined {
    const owner = this.resolver.packageOf(path);
    return owner && this.readFile(this.asOpened(child(owner.folder, FILES.package)));
  }
}
