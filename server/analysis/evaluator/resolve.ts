import { unescape } from "node:querystring";
import { canonical, parentOf } from "../../base/paths";

export function isLocal(specifier: string): boolean {
  return /^\.\.?(?:\/|$)/.test(specifier);
}

/** The files that a relative import may mean, in the order in which Ravel's loader, tsx, tries them. */
export function candidatesFor(importer: string, specifier: string): string[] {
  // A specifier is a URL, so it may have a query and percent escapes.
  const target = canonical(parentOf(importer), unescape(specifier.replace(/\?.*/, "")));
  const [, stem, flavour = ""] = /^(.*)\.([cm]?)jsx?$/.exec(target) ?? [];
  if (stem !== undefined) return [`${stem}.${flavour}ts`, `${stem}.tsx`, target];
  const extensions = [".ts", ".tsx", ".js", ".jsx", ".json"];
  return [
    target,
    ...extensions.map((extension) => target + extension),
    ...extensions.map((extension) => `${target}/index${extension}`),
  ];
}

/** One name for every way to import a package: `node:fs/promises` is `fs`, `zod/v4` is `zod`. */
export function packageOf(specifier: string): string {
  const parts = specifier.replace(/^node:/, "").split("/");
  // `@/lib/x` and `~/lib/x` are path aliases, which lead to code that is not followed.
  if (/^[@~#]?$/.test(parts[0] ?? "")) return specifier;
  return parts.slice(0, specifier.startsWith("@") ? 2 : 1).join("/");
}
