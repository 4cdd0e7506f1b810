import { resolveExports, resolveImports } from "resolve-pkg-maps";
import type { NodePackage } from "./source-tree";

/** How a module is asked for, which decides among the conditions in `exports` and `imports`. */
export type ImportKind = "import" | "require";

const EXTENSIONS = [".ts", ".tsx", ".jsx", ".js", ".json"];

export function isRelative(specifier: string): boolean {
  return /^\.\.?(?:\/|$)/.test(specifier);
}

export function isThirdParty(path: string): boolean {
  return path.includes("/node_modules/");
}

/** Undefined for a specifier that no package could be called, such as `@/db` or `~/db`. */
export function splitPackage(specifier: string): { name: string; subpath: string } | undefined {
  const [, name, subpath = ""] = /^((?:@[\w.-]+\/)?\w[\w.-]*)(?:\/(.*))?$/.exec(specifier) ?? [];
  return name === undefined ? undefined : { name, subpath };
}

/** The files that a path may mean, in the order in which tsx tries them. */
export function spellingsOf(path: string, prefersTypeScript: boolean): string[] {
  const [, stem, flavour = ""] = /^(.*)\.([cm]?)jsx?$/.exec(path) ?? [];
  const sources = stem === undefined ? [] : [`${stem}.${flavour}ts`, `${stem}.tsx`];
  return [
    ...(prefersTypeScript ? [...sources, path] : [path, ...sources]),
    ...EXTENSIONS.map((extension) => path + extension),
    ...EXTENSIONS.map((extension) => `${path}/index${extension}`),
  ];
}

/** What a package's `exports` or `imports` give for a subpath. */
export function mapped(
  { manifest }: NodePackage,
  field: "exports" | "imports",
  subpath: string,
  kind: ImportKind,
): string[] {
  const resolve = field === "exports" ? resolveExports : resolveImports;
  try {
    return resolve(manifest[field] as Parameters<typeof resolve>[0], subpath, ["node", kind]);
  } catch {
    // It throws for a subpath that is not listed.
    return [];
  }
}
