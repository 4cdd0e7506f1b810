/** The `package.json` that a new `plugin.ts` needs: one that makes it an ES module and lists what it imports. */
import intersects from "semver/ranges/intersects";
import validRange from "semver/ranges/valid";
import { child, isWithin, parentOf, relative, upward } from "../../base/paths";
import { isModulePackage, nearestPackage, runtimePin } from "../../model/team/runtime";
import type { Sources } from "../../model/team/sources";
import type { Team } from "../../model/team/team";
import { FILES } from "../../platform/files";
import { RAVEL_PACKAGE, RAVEL_RANGE } from "../../platform/ravel";
import type { DataDocument } from "../../readers/document";
import { DEPENDENCY_SECTIONS } from "../../readers/recognition";
import { create, type Step } from "../change";
import { jsonText, mergeJson } from "../text/data";

type Packages = Readonly<Record<"dependencies" | "devDependencies", Readonly<Record<string, string>>>>;

/** What a package that exists must list beside Ravel. A new one lists all. */
interface Needs {
  readonly zod: boolean;
  readonly types: boolean;
}

const ALL: Needs = { zod: true, types: true };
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

/** `joined` is the team that the plugin joins. A new team never uses a `package.json` above it. */
export function packageSetup(sources: Sources, folder: string, joined?: Team, needs = ALL): PackageSetup {
  const team = joined?.folder;
  const nearest = nearestPackage(sources, folder);
  const isModule = isModulePackage(nearest);
  const isBeside = nearest !== undefined && parentOf(nearest.path) === folder;
  const isInTeam = nearest !== undefined && team !== undefined && isWithin(team, nearest.path);
  if (nearest && (isBeside || (isModule && team !== undefined) || (isInTeam && nearest.isBroken)))
    return extended(sources, nearest, isModule, packagesFor(joined, needs));

  const home = team === undefined || isInTeam || commonJsFileIn(sources, team) ? folder : team;
  const path = child(home, FILES.package);
  return {
    path,
    step: create(path, jsonText({ private: true, type: "module", ...packagesFor(joined, ALL) })),
    changesType: false,
    breaks: isModule ? undefined : commonJsFileIn(sources, home),
    needsInstall: true,
    hasZod4: false,
  };
}

/** The release of Ravel that the team's `ravel.json` asks for. Under zod 4, Ravel drops descriptions and bounds. */
function packagesFor(team: Team | undefined, { zod, types }: Needs): Packages {
  const pin = team && runtimePin(team)?.value;
  return {
    dependencies: { [RAVEL_PACKAGE]: pin && validRange(pin) ? pin : RAVEL_RANGE, ...(zod && { zod: "^3.25.0" }) },
    devDependencies: types ? { "@types/node": "^22.0.0" } : {},
  };
}

/** A package that is listed already keeps its version. */
function extended(
  sources: Sources,
  { path, root, isBroken }: DataDocument,
  isModule: boolean,
  packages: Packages,
): PackageSetup {
  const rangeOf = (name: string): string | undefined =>
    DEPENDENCY_SECTIONS.map((section) => root.get(section).get(name).text()?.value).find(
      (range) => range !== undefined,
    );
  const missing = (wanted: Record<string, string>): object | undefined => {
    const entries = Object.entries(wanted).filter(([name]) => rangeOf(name) === undefined);
    return entries.length > 0 ? Object.fromEntries(entries) : undefined;
  };
  const added = { dependencies: missing(packages.dependencies), devDependencies: missing(packages.devDependencies) };
  const isInstalled = (name: string): boolean =>
    upward(parentOf(path)).some((folder) => sources.text(child(folder, `node_modules/${name}/${FILES.package}`)));
  const zod = validRange(rangeOf("zod"));
  return {
    path,
    step: isBroken ? undefined : mergeJson(sources, root, { type: isModule ? undefined : "module", ...added }),
    changesType: !isModule,
    breaks: isModule ? undefined : commonJsFileIn(sources, parentOf(path)),
    needsInstall: Object.values(packages).some((wanted) => missing(wanted) ?? !Object.keys(wanted).every(isInstalled)),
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
