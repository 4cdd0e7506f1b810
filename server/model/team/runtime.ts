import intersects from "semver/ranges/intersects";
import subset from "semver/ranges/subset";
import validRange from "semver/ranges/valid";
import { memoByObject } from "../../base/memo";
import { child, upward } from "../../base/paths";
import { FILES } from "../../platform/files";
import { KNOWN_RELEASES, RAVEL_PACKAGE } from "../../platform/ravel";
import type { DataNode } from "../../readers/data";
import type { DataDocument } from "../../readers/document";
import { ravelDependency } from "../../readers/recognition";
import type { Sources } from "./sources";
import type { LoadFault } from "../../readers/facts/code";
import type { Plugin, Team } from "./team";

/** `known` is a release whose behaviour has been observed; `later` is certainly a newer one. */
export type RuntimeAge = "known" | "later" | "unsure";

export const runtimeAge = memoByObject((team: Team): RuntimeAge => {
  const packageJson = nearestPackage(team.project.sources, team.folder);
  const claims = [installedVersion(team), packageJson && ravelDependency(packageJson.root), runtimePin(team)];
  const ages = claims.map((claim) => ageOf(claim?.value));
  return ages.find((age) => age !== "unsure") ?? "unsure";
});

function ageOf(version: string | undefined): RuntimeAge {
  const range = version && validRange(version);
  if (!range) return "unsure";
  if (!intersects(range, KNOWN_RELEASES)) return "later";
  return subset(range, KNOWN_RELEASES) ? "known" : "unsure";
}

export function runtimePin(team: Team): DataNode<string> | undefined {
  return team.manifest?.root.get("runtimeVersion").text();
}

/** The version of the package that Node would resolve, which inside Ravel's own repository is that repository. */
export function installedVersion({ project: { sources }, folder }: Team): DataNode<string> | undefined {
  const own = nearestPackage(sources, folder);
  const installed =
    own?.root.get("name").value === RAVEL_PACKAGE
      ? own
      : nearest(sources, folder, `node_modules/${RAVEL_PACKAGE}/${FILES.package}`);
  return installed?.root.get("version").text();
}

export function nearestPackage(sources: Sources, folder: string): DataDocument | undefined {
  return nearest(sources, folder, FILES.package);
}

/** Ravel loads a `plugin.ts` only from a package of ES modules. */
export function isModulePackage(manifest: DataDocument | undefined): boolean {
  return manifest?.root.get("type").value === "module";
}

function nearest(sources: Sources, start: string, name: string): DataDocument | undefined {
  const owner = upward(start).find((folder) => sources.json(child(folder, name)));
  return owner === undefined ? undefined : sources.json(child(owner, name));
}

/** Why the team's release of Ravel skips the plugin. */
export function loadFaultsOf({ facts, team }: Plugin): LoadFault[] {
  return facts.loadFaults.filter((fault) => !fault.isOfKnownReleases || runtimeAge(team) === "known");
}
