import { type Location, startOf } from "../../base/location";
import { child, nameOf, parentOf, relative } from "../../base/paths";
import { quote } from "../../base/wording";
import { createAgents } from "../../edits/fixes/loading";
import type { Stray } from "../../model/team/layout";
import type { Team } from "../../model/team/team";
import { FILES } from "../../platform/files";
import { canHoldAgent } from "../../platform/ravel";
import { agentFile } from "../support/examples";
import type { Rule } from "../support/rule";

export const unreachableFile: Rule = {
  code: "unreachable-file",
  severity: "warning",
  summary: "Ravel will never read this agent, grant file, process or plugin.",
  explanation:
    "A folder is an agent only if it holds `agent.md` and so does each folder above it, up to the team's root. `tools.json`, `plugin.ts` and `processes/` count only beside an `agent.md`, and their names are lower case. A folder with its own `package.json` or `ravel.json` starts a team of its own.",
  example: {
    bad: { "staff/clerk/agent.md": agentFile("Clerk") },
    good: { "staff/agent.md": agentFile("Staff") },
  },
  *team(team) {
    const { strays, isRootless } = team.layout;
    const firstLine = (path: string): Location => ({
      path,
      start: 0,
      end: /.*/.exec(team.project.sources.text(path)?.text ?? "")?.[0].length ?? 0,
    });
    if (isRootless) {
      const message =
        "Ravel would load neither this plugin nor any tools.json below it, because there is no agent.md beside it. Add one.";
      yield {
        at: team.root.plugin?.facts.anchor ?? startOf(team.folder),
        message,
        fixes: () => createAgents(team, team.folder),
      };
    }
    const paths = new Set(strays.map(({ path }) => child(parentOf(path), nameOf(path).toLowerCase())));
    for (const stray of strays) {
      // One finding on an agent stands for its other files.
      const agent = child(homeOf(stray), FILES.agent);
      if ((nameOf(stray.path).toLowerCase() !== FILES.agent && paths.has(agent)) || isModule(team, stray.path))
        continue;
      yield {
        at: firstLine(stray.path),
        message: `Ravel never reads this file: ${cause(team, stray)}.`,
        fixes: () => (isOnlyHidden(stray) ? createAgents(team, homeOf(stray)) : []),
      };
    }
  },
};

/** The folder of the agent that the file would belong to. */
function homeOf({ path }: Stray): string {
  const folder = parentOf(path);
  return nameOf(folder) === FILES.processFolder && path.endsWith(FILES.processSuffix) ? parentOf(folder) : folder;
}

/** Its name and its place are right, so the missing agents are all that keeps Ravel from it. */
function isOnlyHidden(stray: Stray): boolean {
  const name = nameOf(stray.path);
  return name.endsWith(FILES.processSuffix) ? homeOf(stray) !== parentOf(stray.path) : name === name.toLowerCase();
}

function isModule({ project }: Team, path: string): boolean {
  return !path.endsWith(".md") && project.plugins.some((plugin) => plugin.facts.modules.includes(path));
}

function cause(team: Team, stray: Stray): string {
  const { path, gap } = stray;
  const name = nameOf(path);
  if (name.endsWith(FILES.processSuffix)) {
    if (gap === undefined || homeOf(stray) === parentOf(path))
      return `a process must lie directly in an agent's "${FILES.processFolder}" folder`;
  } else if (name !== name.toLowerCase()) {
    return `its name must be exactly "${name.toLowerCase()}". Rename it`;
  }
  const folder = quote(relative(team.folder, gap ?? team.folder));
  return gap !== undefined && !canHoldAgent(nameOf(gap))
    ? `it does not look for agents in ${folder}. Move the file`
    : `the folder ${folder} has no agent.md, which hides all that is in it. Add one, or move the file`;
}
