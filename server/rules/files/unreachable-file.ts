import type { Location } from "../../base/location";
import { memoByObject } from "../../base/memo";
import { child, nameOf, parentOf, relative } from "../../base/paths";
import { quote } from "../../base/wording";
import type { Fix } from "../../edits/change";
import { createAgents } from "../../edits/fixes/loading";
import type { Stray } from "../../model/team/layout";
import { filesOf } from "../../model/team/file-roles";
import type { Project } from "../../model/team/project";
import type { Team } from "../../model/team/team";
import { FILES } from "../../platform/files";
import { canHoldAgent } from "../../platform/ravel";
import { agentFile } from "../support/examples";
import type { Report, Rule } from "../support/rule";

export const unreachableFile: Rule = {
  code: "unreachable-file",
  severity: "warning",
  summary: "An `agent.md`, `tools.json`, process or plugin lies where Ravel never reads it.",
  explanation:
    "A folder is an agent only if it holds `agent.md` and so does each folder above it, up to the team's root. A symbolic link to a folder is never an agent. `tools.json`, `plugin.ts` and `processes/` count only beside an `agent.md`, and their names must be lower case. A folder with its own `package.json` or `ravel.json` starts a team of its own. When a team's root has lost its `agent.md`, Ravel refuses the whole team, so that is an error.",
  example: {
    bad: { "staff/clerk/agent.md": agentFile("Clerk") },
    good: { "staff/agent.md": agentFile("Staff") },
  },
  *team(team) {
    const { strays, isRootless } = team.layout;
    if (isRootless) yield missingRoot(team);
    const paths = new Set(strays.map(({ path }) => child(parentOf(path), nameOf(path).toLowerCase())));
    for (const stray of strays) {
      // One finding on an agent stands for its other files.
      const agent = child(homeOf(stray), FILES.agent);
      if (nameOf(stray.path).toLowerCase() !== FILES.agent && paths.has(agent)) continue;
      if (isModule(team, stray.path) || isReadThroughLink(team, stray.path)) continue;
      yield {
        at: firstLine(team, stray.path),
        message: `Ravel never reads this file, because ${cause(team, stray)}.`,
        fixes: () => (isOnlyHidden(stray) ? createAgents(team, homeOf(stray)) : []),
      };
    }
  },
};

function missingRoot(team: Team): Report {
  const { root, folder, agents } = team;
  const { files, processes } = root.layout;
  const misnamed = files.find((name) => name.toLowerCase() === FILES.agent);
  if (misnamed !== undefined) {
    const message = `Ravel refuses this team, because its root folder needs a file named exactly "${FILES.agent}". Rename this file.`;
    return { at: firstLine(team, child(folder, misnamed)), severity: "error", message };
  }
  const fixes = (): Fix[] => createAgents(team, folder);
  const hasTeam = processes.length > 0 || files.includes(FILES.manifest) || agents.some(({ document }) => document);
  if (root.plugin && !hasTeam) {
    const message =
      "Ravel would load neither this plugin nor any tools.json below it, because there is no agent.md beside it. Add one.";
    return { at: root.plugin.facts.anchor, message, fixes };
  }
  const path = root.config?.path ?? team.manifest?.path ?? processes[0] ?? folder;
  return {
    at: root.plugin?.facts.anchor ?? firstLine(team, path),
    severity: "error",
    message: "Ravel refuses this team, because its root folder has no agent.md. Restore that file, or create it.",
    fixes,
  };
}

function firstLine({ project }: Team, path: string): Location {
  return { path, start: 0, end: /.*/.exec(project.sources.text(path)?.text ?? "")?.[0].length ?? 0 };
}

/** The folder of the agent that the file would belong to. */
function homeOf({ path }: Stray): string {
  const folder = parentOf(path);
  return nameOf(folder) === FILES.processFolder && path.endsWith(FILES.processSuffix) ? parentOf(folder) : folder;
}

/** Its name and its place are right, so the missing agents are all that keeps Ravel from it. */
function isOnlyHidden(stray: Stray): boolean {
  const name = nameOf(stray.path);
  if (stray.isBehindLink) return false;
  return name.endsWith(FILES.processSuffix) ? homeOf(stray) !== parentOf(stray.path) : name === name.toLowerCase();
}

function isModule({ project }: Team, path: string): boolean {
  return !path.endsWith(".md") && project.plugins.some((plugin) => plugin.facts.modules.includes(path));
}

/** Whether it is the same file as one that Ravel reads under another name. */
function isReadThroughLink({ project }: Team, path: string): boolean {
  return realPathsRead(project).has(project.sources.realPath(path));
}

const realPathsRead = memoByObject((project: Project) => new Set(filesOf(project).map(project.sources.realPath)));

function cause(team: Team, stray: Stray): string {
  const { path, gap } = stray;
  const name = nameOf(path);
  if (name.endsWith(FILES.processSuffix)) {
    if (gap === undefined || homeOf(stray) === parentOf(path))
      return `a process must lie directly in an agent's "${FILES.processFolder}" folder. Move it there`;
  } else if (name !== name.toLowerCase()) {
    return `its name must be exactly "${name.toLowerCase()}". Rename it`;
  }
  const folder = quote(relative(team.folder, gap ?? team.folder));
  if (stray.isBehindLink)
    return `${folder} is a symbolic link, and Ravel looks for agents only in real folders. Make it a real folder: the files in it may be links`;
  return gap !== undefined && !canHoldAgent(nameOf(gap))
    ? `no folder named ${quote(nameOf(gap))} can be an agent. Rename ${folder}, or move the file`
    : `the folder ${folder} has no agent.md, and Ravel skips such a folder with all that is in it. Add an agent.md there, or move this file`;
}
