/** The files that Ravel needs before it loads anything. */
import { child, isWithin, nameOf, upward } from "../base/paths";
import { capitalize } from "../base/wording";
import { isModulePackage } from "../model/team/runtime";
import type { Sources } from "../model/team/sources";
import { FILES } from "../platform/files";
import { canHoldAgent } from "../platform/ravel";
import { type Change, create, type Step } from "./change";
import { jsonText, mergeJson, yamlScalar } from "./text/data";

export function createAgent(folder: string): Change {
  const name = yamlScalar(titleFrom(nameOf(folder)) || "Lead");
  return create(child(folder, FILES.agent), `---\nname: ${name}\n---\n\nDescribe what this agent does, and how.\n`);
}

export function createPackage(folder: string): Change {
  return create(child(folder, FILES.package), jsonText({ private: true, type: "module" }));
}

export function makeModule(sources: Sources, packagePath: string): Step {
  const manifest = sources.json(packagePath);
  if (!manifest || manifest.isBroken) return undefined;
  const before = ["main", "exports", "scripts", "dependencies", "devDependencies"];
  return isModulePackage(manifest) ? [] : mergeJson(sources, manifest.root, { type: "module" }, before);
}

export function titleFrom(name: string): string {
  return capitalize(name.replace(/[-_\s]+/g, " ").trim());
}

/** The gaps in the chain of agents from `root` down to `folder`. Undefined when Ravel would not follow that chain. */
export function foldersWithoutAgent(sources: Sources, root: string, folder: string): string[] | undefined {
  const chain = upward(folder)
    .filter((each) => isWithin(root, each))
    .reverse();
  if (!chain.slice(1).map(nameOf).every(canHoldAgent)) return undefined;
  return chain.filter((each) => !sources.text(child(each, FILES.agent)));
}
