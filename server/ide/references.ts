import { uniqueBy } from "../base/collections";
import { type Location, locationKey } from "../base/location";
import type { ToolAccess } from "../model/access/access";
import { projectsBelow } from "../model/access/guard-targets";
import { agentsMatching } from "../model/team/process-owners";
import type { Project } from "../model/team/project";
import { serverOf } from "../model/access/servers";
import type { Agent } from "../model/team/team";
import { bareName, callName, sanitizeName } from "../platform/ravel";
import { allMentions, type Mention, mentionsAt } from "./names/mentions";
import {
  agentsOfApproval,
  callsBackedBy,
  type Declared,
  pluginToolsNamed,
  toolsNamed,
  toolsOfAction,
  toolsOfGrant,
} from "./names/tools";
import type { Query } from "./query";

export function referencesAt(query: Query, withDeclarations: boolean): Location[] {
  const { project, role } = query;
  const subjects = mentionsAt(query);
  const projects = role.kind === "settings" ? projectsBelow(project) : [project];
  return uniqueBy(
    projects.flatMap((each) => referencesTo(each, subjects, withDeclarations)),
    locationKey,
  );
}

/** Two mentions belong together when they resolve to the same thing. Equal spelling is not enough. */
function referencesTo(project: Project, subjects: readonly Mention[], withDeclarations: boolean): Location[] {
  if (subjects.length === 0) return [];
  const stems = new Set(subjects.map(stemOf));
  const meanings = new Set(subjects.flatMap(meaningsOf));
  return allMentions(project)
    .filter((mention) => stems.has(stemOf(mention)) && (withDeclarations || !isDeclaration(mention)))
    .filter((mention) => meaningsOf(mention).some((meaning) => meanings.has(meaning)))
    .flatMap((mention) => mention.places().slice(0, 1));
}

function isDeclaration(mention: Mention): boolean {
  return mention.kind === "env"
    ? mention.isEntry === true
    : ["tool", "server-tool", "plugin", "agent"].includes(mention.kind);
}

/** A cheap key that all names of one thing share, so that only those names need resolving. */
function stemOf(mention: Mention): string {
  const { kind, name } = mention.kind === "guard" ? mention.target : mention;
  return kind === "agent" || kind === "member" ? "" : bareName(sanitizeName(name)).toLowerCase();
}

function meaningsOf(mention: Mention): string[] {
  const { name } = mention;
  switch (mention.kind) {
    case "tool":
      return [pluginTool(mention)];
    case "server-tool":
      return mention.server.ids.map((id) => `call ${callName(id, name)}`);
    case "action":
      return [
        pluginTool(mention),
        ...toolsOfAction(mention.plugin, name).map(pluginTool),
        ...callsBackedBy(mention.plugin, name).flatMap(otherTool),
      ];
    case "grant":
      return toolMeanings(mention.agent, name, toolsOfGrant(mention.agent, mention.grant));
    case "call":
      return toolMeanings(mention.agent, name, toolsNamed(mention.agent, name));
    case "approval":
      return agentsOfApproval(mention.agent, mention.process, name).flatMap((agent) =>
        toolMeanings(agent, name, toolsNamed(agent, name)),
      );
    case "operation":
      return [`call ${callName(mention.definition.id?.value ?? mention.definition.path, name)}`];
    case "server":
      return [`plugin ${serverOf(mention.agent, mention.config).definition?.path ?? name}`];
    case "plugin":
      return [`plugin ${mention.node.id.at.path}`];
    case "dependency":
      return [`plugin ${mention.edge.to?.id.at.path ?? name}`];
    case "env":
      return mention.agents.slice(0, 1).map(({ team }) => `env ${team.folder} ${name}`);
    case "member":
      return agentsMatching(mention.agent, name).map(({ folder }) => `agent ${folder}`);
    case "agent":
      return [`agent ${mention.agent.folder}`];
    case "guard":
      return meaningsOf(mention.target);
  }
}

/** A name that resolves to nothing still means the same in every file of its team. */
function toolMeanings(agent: Agent, name: string, tools: readonly ToolAccess[]): string[] {
  const meanings = [...pluginToolsNamed(agent, name).map(pluginTool), ...tools.flatMap(otherTool)];
  return meanings.length > 0 ? meanings : [`call ${agent.team.folder} ${name}`];
}

function pluginTool({ plugin, item }: Declared): string {
  return `tool ${plugin.path} ${item.name.value}`;
}

/** Servers of one name share a definition across the project. Ravel's own tools belong to a team. */
function otherTool({ family, facts, server, call, agent }: ToolAccess): string[] {
  if (family === "plugin" && facts) return [];
  return [server ? `call ${call}` : `call ${agent.team.folder} ${call}`];
}
