import picomatch from "picomatch";
import { parse } from "yaml";
import { firstBy, isDefined } from "../../base/collections";
import { memoByKey } from "../../base/memo";
import { canonical, child, relative } from "../../base/paths";
import { FILES } from "../files";
import { collectUpward, type NodePackage, objectIn, type SourceTree, stringsIn } from "./source-tree";
import { isThirdParty } from "./specifiers";

const DEPENDENCY_FIELDS = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"];

/** Finds a package by name, whether or not the project's dependencies have been installed. */
export class Packages {
  constructor(private readonly tree: SourceTree) {}

  find(name: string, from: string): NodePackage | undefined {
    const { tree } = this;
    const [own] = tree.packagesAround(from);
    if (own?.manifest.name === name && own.manifest.exports) return own;
    const installed = tree.installed(name, from);
    if (installed !== undefined && !isThirdParty(installed)) return tree.packageAt(installed);
    // pnpm and Yarn install a copy of a `file:` dependency. The original is what people edit.
    const { owner, range = "" } = this.dependency(name, from) ?? {};
    const [, path] = /^(?:(?:file|link|portal):|(?:workspace:)?(?=\.\.?\/))(.+)/.exec(range) ?? [];
    const original = owner && path !== undefined ? tree.packageAt(canonical(owner.folder, path)) : undefined;
    if (original) return original;
    if (installed !== undefined && !range.startsWith("workspace:")) return tree.packageAt(installed);
    return this.workspacesAround(from)
      .map((members) => members.get(name))
      .find(isDefined);
  }

  /** The nearest package that lists the dependency, and what it asks for. */
  dependency(name: string, from: string): { owner: NodePackage; range: string } | undefined {
    for (const owner of this.tree.packagesAround(from)) {
      const [range] = DEPENDENCY_FIELDS.flatMap((field) => stringsIn(objectIn(owner.manifest[field])[name]));
      if (range !== undefined) return { owner, range };
    }
    return undefined;
  }

  private readonly workspacesAround = collectUpward((root) => {
    const patterns = this.workspacePatterns(root).map((pattern) => pattern.replace(/^(!?)\.\/|\/+$/g, "$1"));
    if (patterns.length === 0) return undefined;
    const isLeftOut = picomatch(patterns.filter((pattern) => /^!./.test(pattern)).map((pattern) => pattern.slice(1)));
    const members = patterns
      .filter((pattern) => !pattern.startsWith("!"))
      .flatMap((pattern) => this.expand(root, pattern.split("/").filter(Boolean)))
      .filter((folder) => !isLeftOut(relative(root, folder)))
      .flatMap((folder) => this.tree.packageAt(folder) ?? []);
    return firstBy(members, ({ manifest }) => manifest.name);
  });

  private readonly workspacePatterns = memoByKey((root) => {
    const pnpm = this.tree.files.readFile(child(root, FILES.pnpmWorkspace));
    const listed = pnpm ? readYaml(pnpm.text) : this.tree.packageAt(root)?.manifest.workspaces;
    return stringsIn(Array.isArray(listed) ? listed : objectIn(listed).packages);
  });

  /** The folders that a glob matches. It lists only those that can lead to a match. */
  private expand(folder: string, segments: readonly string[]): string[] {
    const [first, ...rest] = segments;
    if (first === undefined) return [folder];
    if (!picomatch.scan(first).isGlob) return this.expand(canonical(folder, first), rest);
    const isMatch = picomatch(first);
    const below = this.tree.files
      .foldersIn(folder)
      .filter((name) => name !== "node_modules" && isMatch(name))
      .flatMap((name) => this.expand(child(folder, name), first === "**" ? segments : rest));
    return first === "**" ? [...this.expand(folder, rest), ...below] : below;
  }
}

function readYaml(text: string): unknown {
  try {
    return parse(text, { logLevel: "silent" });
  } catch {
    return undefined;
  }
}
