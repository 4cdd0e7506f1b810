/** The `package.json` that a new `plugin.ts` needs: one that makes it an ES module and lists what it imports. */
import intersects from "semver/ranges/intersects";
import validRange from "semver/ranges/valid";
import { child, isWithin, parentOf, relative } from "../../base/paths";
import { isModulePackage, nearestPackage } from "../../model/team/runtime";
import type { Sources } from "../../model/team/sources";
import { FILES } from "../../platform/files";
import { RAVEL_PACKAGE, RAVEL_RANGE } from "../../platform/ravel";
import type { DataDocument } from "../../readers/document";
import { DEPENDENCY_SECTIONS } from "../../readers/recognition";
import { create, type Step } from "../change";
import { jsonText, mergeJson } from "../text/data";

/** The Ravel release that Plugwright knows. Under zod 4, Ravel drops the parameters' descriptions and bounds. */
const PACKAGES = {
  dependencies: { [RAVEL_PACKAGE]: RAVEL_RANGE, zod: "^3.25.0" },
  devDependencies: { "@types/node": "^22.0.0" },
};
const COMMON_JS = /\brequire\s*[(.]|\bmodule\.exports\b|\bexports\.\w+\s*=|\b__(?:dir|file)name\b/;
const ES_MODULE = /^\s*(?:import\s+[\w{*"']|export\s)/m;

export interface PackageSetup {
  readonly path: string;
  readonly step: Step;
  /** An existing `package.json` gets `"type": "module"`, which the user must agree to. */
  readonly changesType: boolean;
  /** A CommonJS file that would stop working. With one, the plugin cannot go here. */
  readonly breaks: string | undefined;
  readonly needsInstall: boolean;
  readonly hasZod4: boolean;
}

/** `team` is the folder of the team that the plugin joins. A new team never uses a `package.json` above it. */
export function packageSetup(sources: Sources, folder: string, team: string | undefined): PackageSetup {
  const nearest = nearestPackage(sources, folder);
  const isModule = isModulePackage(nearest);
  const isBeside = nearest !== undefined && parentOf(nearest.path) === folder;
  const isInTeam = nearest !== undefined && team !== undefined && isWithin(team, nearest.path);
  if (nearest && (isBeside || (isModule && team !== undefined) || (isInTeam && nearest.isBroken)))
    return extended(sources, nearest, isModule);

  const home = team === undefined || isInTeam || commonJsFileIn(sources, team) ? folder : team;
  const path = child(home, FILES.package);
  return {
    path,
    step: create(path, jsonText({ private: true, type: "module", ...PACKAGES })),
    changesType: false,
    breaks: isModule ? undefined : commonJsFileIn(sources, home),
    needsInstall: true,
    hasZod4: false,
  };
}

/** A package that is listed already keeps its version. */
function extended(sources: Sources, { path, root, isBroken }: DataDocument, isModule: boolean): PackageSetup {
  const rangeOf = (name: string): string | undefined =>
    DEPENDENCY_SECTIONS.map((section) => root.get(section).get(name).text()?.value).find(
      (range) => range !== undefined,
    );
  const missing = (wanted: Record<string, string>): object | undefined => {
    const entries = Object.entries(wanted).filter(([name]) => rangeOf(name) === undefined);
    return entries.length > 0 ? Object.fromEntries(entries) : undefined;
  };
  const added = { dependencies: missing(PACKAGES.dependencies), devDependencies: missing(PACKAGES.devDependencies) };
  const isInstalled = (name: string): boolean =>
    sources.text(child(parentOf(path), `node_modules/${name}/${FILES.package}`)) !== undefined;
  const zod = validRange(rangeOf("zod"));
  return {
    path,
    step: isBroken ? undefined : mergeJson(sources, root, { type: isModule ? undefined : "module", ...added }),
    changesType: !isModule,
    breaks: isModule ? undefined : commonJsFileIn(sources, parentOf(path)),
    needsInstall: Object.values(PACKAGES).some((wanted) => missing(wanted) ?? !Object.keys(wanted).every(isInstalled)),
    hasZod4: zod !== null && !intersects(zod, "<4"),
  };
}

/** The first CommonJS `.js` file that a `package.json` in `top` would govern, as a path from there. */
function commonJsFileIn(sources: Sources, top: string): string | undefined {
  const pending = [top];
  for (const folder of pending) {
    const { files, folders } = sources.list(folder);
    if (folder !== top && files.includes(FILES.package)) continue;
    const found = files.find((name) => {
      const text = name.endsWith(".js") ? (sources.text(child(folder, name))?.text ?? "") : "";
      return COMMON_JS.test(text) && !ES_MODULE.test(text);
    });
    if (found !== undefined) return relative(top, child(folder, found));
    const inner = folders.filter((name) => name !== "node_modules" && !name.startsWith("."));
    pending.push(...inner.map((name) => child(folder, name)));
  }
  return undefined;
}
