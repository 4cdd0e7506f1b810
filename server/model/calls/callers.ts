/** Who makes a call: a Ravel agent, or RevoEngine through an `mcp_server` definition. */
import { isWithin } from "../../base/paths";
import { didYouMean, list, nearMiss, quote } from "../../base/wording";
import { type DefinitionProvider, definitionProvider } from "../contracts/providers";
import type { Project } from "../team/project";
import { Agent } from "../team/team";

export type Caller = Agent | DefinitionProvider;

/** How a saved step names its caller. */
export interface CallerName {
  readonly agent?: string;
  readonly definition?: string;
}

export function projectOfCaller(caller: Caller): Project {
  return caller instanceof Agent ? caller.team.project : caller.project;
}

/** Its saved calls are found in or below this folder. */
export function folderOfCaller(caller: Caller): string {
  return caller instanceof Agent ? caller.team.folder : caller.project.root;
}

export function nameOfCaller(caller: Caller): CallerName {
  return caller instanceof Agent ? { agent: caller.id || "." } : { definition: caller.id };
}

export function serverDefinitions(project: Project): DefinitionProvider[] {
  return project
    .definitions()
    .filter((each) => each.kind === "mcp_server" && each.id && project.definitionWithId(each.id.value) === each)
    .map((each) => definitionProvider(project, each));
}

/** Those that a file of saved calls can name. The agents are those of the team that it lies in, or else of any team. */
export function callersAround(project: Project, path: string, kind: keyof CallerName): readonly Caller[] {
  if (kind === "definition") return serverDefinitions(project);
  const holders = project.teams.filter(({ folder }) => isWithin(folder, path));
  const [innermost] = holders.toSorted((a, b) => b.folder.length - a.folder.length);
  return innermost?.agents ?? project.teams.flatMap(({ agents }) => agents);
}

/** The caller that a file of saved calls means, or why there is none. */
export function callerNamed(project: Project, path: string, { agent, definition = "" }: CallerName): Caller | string {
  const candidates = callersAround(project, path, agent === undefined ? "definition" : "agent");
  const wanted = agent === undefined ? definition : agent || ".";
  const idOf = ({ id }: Caller): string => id || ".";
  const [found, other] = candidates.filter((each) => idOf(each) === wanted);
  if (other)
    return `Several teams have the agent ${quote(wanted)}. Move this file into the folder of the team that it tests.`;
  if (found) return found;
  const ids = candidates.map(idOf);
  const choices = ids.length > 0 ? ` The choices are ${list(ids.map(quote), "and", 10)}.` : "";
  const noun = agent === undefined ? '"mcp_server" definition' : "agent";
  return `No ${noun} has the id ${quote(wanted)}.${didYouMean(nearMiss(wanted, ids)) || choices}`;
}
