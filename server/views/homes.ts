/** The folders that New Plugin and Install Dependencies offer. */
import type { Draft, Home } from "../../schemas/protocol/lifecycle";
import { uniqueBy } from "../base/collections";
import { child, isWithin, nameOf, parentOf, relative } from "../base/paths";
import { agentFolderName } from "../edits/lifecycle/create";
import { packageSetup } from "../edits/lifecycle/package-setup";
import type { Project } from "../model/team/project";
import { nearestPackage } from "../model/team/runtime";
import type { Sources } from "../model/team/sources";
import type { Team } from "../model/team/team";
import { FILES } from "../platform/files";
import { agentsFitting } from "./choices";

/** `roots` are the workspace's folders. */
export function homesFor(
  sources: Sources,
  projects: readonly Project[],
  roots: readonly string[],
  draft: Draft,
): Home[] {
  if (draft.kind === "source") return sourceHomes(sources, projects, roots, draft.name);
  const used = projects.flatMap(({ layout }) => layout.definitions.map(parentOf));
  const homes = [
    ...used.map((folder) => home(roots, folder, "beside other definitions", "library")),
    ...roots.map((folder) => home(roots, folder, "", "root-folder")),
  ];
  return uniqueBy(homes, ({ folder }) => folder);
}

/** A folder that belongs to other code is left as it is. */
function sourceHomes(sources: Sources, projects: readonly Project[], roots: readonly string[], name: string): Home[] {
  const agents = agentsFitting(projects, {});
  const holdsCommonJs = (folder: string, team?: Team): boolean =>
    packageSetup(sources, folder, team).breaks !== undefined;
  const isTaken = (folder: string): boolean =>
    [FILES.package, FILES.agent, FILES.tools, FILES.plugin].some((file) => sources.text(child(folder, file))) ||
    holdsCommonJs(folder);
  return [
    ...agents
      .filter((agent) => agent.plugin?.owner !== agent)
      .filter(({ folder, team }) => folder !== team.folder || !holdsCommonJs(folder, team))
      .map(({ folder, plugin }) =>
        home(roots, folder, plugin ? "in place of its inherited plugin" : "for this agent", "hubot"),
      ),
    ...roots
      .map((root) => (isTaken(root) ? child(root, agentFolderName(name)) : root))
      .filter((folder) => !isTaken(folder))
      .map((folder) => {
        const isInTeam = agents.some((agent) => agent.folder === parentOf(folder));
        return home(roots, folder, isInTeam ? "a new agent" : "a new team", "new-folder");
      }),
  ];
}

export function packagesOf(projects: readonly Project[], roots: readonly string[]): Home[] {
  const paths = projects.flatMap(({ plugins, sources }) =>
    plugins.flatMap(({ owner }) => nearestPackage(sources, owner.folder)?.path ?? []),
  );
  return [...new Set(paths)].map((path) => home(roots, parentOf(path), FILES.package, "package"));
}

function home(roots: readonly string[], folder: string, description: string, icon: string): Home {
  const root = roots.find((each) => isWithin(each, folder)) ?? folder;
  return { folder, label: [nameOf(root), relative(root, folder)].filter(Boolean).join("/"), description, icon };
}
