import { uniqueBy } from "../base/collections";
import { covers, type Location, locationKey, startOf } from "../base/location";
import type { ToolAccess } from "../model/access/access";
import { backingOf } from "../model/team/actions";
import { contentFileOf } from "../model/definitions/content";
import { envEntry } from "../model/team/env";
import { agentsMatching } from "../model/team/process-owners";
import { serverOf, sourceOfTool } from "../model/access/servers";
import { serverToolsOf, sourcesNamed } from "../model/servers/source-servers";
import type { Project } from "../model/team/project";
import type { Agent } from "../model/team/team";
import { type Mention, mentionsAt } from "./names/mentions";
import {
  actionsOfTool,
  agentsOfApproval,
  callsBackedBy,
  type Declared,
  pluginToolsNamed,
  toolsNamed,
  toolsOfAction,
  toolsOfGrant,
} from "./names/tools";
import type { Query } from "./query";

/** Where the name at the cursor is declared. A tool and its action lead to each other. */
export function definitionsAt(query: Query): Location[] {
  return uniqueBy(
    [...mentionsAt(query).flatMap((mention) => definitionsOf(query.project, mention)), ...contentAt(query)],
    locationKey,
  );
}

function contentAt({ project, role, file, offset }: Query): Location[] {
  const definition = role.kind === "definition" ? project.sources.definition(file.path) : undefined;
  const content = definition && contentFileOf(project, definition);
  return content?.file && covers(content.node.at, file.path, offset) ? [startOf(content.path)] : [];
}

function definitionsOf(project: Project, mention: Mention): readonly Location[] {
  const { name } = mention;
  const orItself = (found: readonly Location[]): readonly Location[] =>
    found.length > 0 ? found : mention.places().slice(0, 1);
  switch (mention.kind) {
    case "tool":
      return orItself(actionsOfTool(mention.plugin, name).map(nameAt));
    case "action": {
      const tools = toolsOfAction(mention.plugin, name).map(nameAt);
      const gates = (): Location[] => callsBackedBy(mention.plugin, name).flatMap(({ grant }) => grant?.name.at ?? []);
      return orItself(tools.length > 0 ? tools : gates());
    }
    case "grant":
      return toolPlaces(mention.agent, name, toolsOfGrant(mention.agent, mention.grant));
    case "call":
      return toolPlaces(mention.agent, name, toolsNamed(mention.agent, name));
    case "approval":
      return agentsOfApproval(mention.agent, mention.process, name).flatMap((agent) =>
        toolPlaces(agent, name, toolsNamed(agent, name)),
      );
    case "server": {
      const { definition, source } = serverOf(mention.agent, mention.config);
      return orItself([...(source ? [startOf(source.path)] : []), ...(definition?.id ? [definition.id.at] : [])]);
    }
    case "dependency":
      return mention.edge.to ? [mention.edge.to.id.at] : [];
    case "env": {
      const entries = mention.agents.flatMap((agent) => envEntry(agent, name)?.at ?? []);
      const declared = mention.plugin?.facts.env.items.filter(({ value }) => value === name) ?? [];
      return entries.length > 0 ? entries : declared.map(({ at }) => at);
    }
    case "member":
      return agentsMatching(mention.agent, name).flatMap((agent) => agentPlace(agent, name));
    case "operation":
      return orItself(
        sourcesNamed(project, mention.definition.id?.value).flatMap(
          (server) => serverToolsOf(server).get(name)?.name.at ?? [],
        ),
      );
    case "guard":
      return mention.target.kind === "tool"
        ? mention.target.places().slice(0, 1)
        : definitionsOf(project, mention.target);
    case "server-tool":
    case "plugin":
    case "agent":
      return orItself([]);
  }
}

function toolPlaces(agent: Agent, name: string, tools: readonly ToolAccess[]): Location[] {
  return [...pluginToolsNamed(agent, name).map(nameAt), ...tools.flatMap(placeOfOtherTool)];
}

/** A server's tool is written in its source or its definition, if anywhere. Of a built-in, only an action can be. */
function placeOfOtherTool(tool: ToolAccess): Location[] {
  const { server, family } = tool;
  const source = sourceOfTool(tool);
  if (source) return [source.name.at];
  if (server) {
    const operation = server.definition?.operations.find(({ name }) => name === tool.name);
    return [(operation ?? server.provider.config).node.keyAt];
  }
  const backing = backingOf(tool);
  return family !== "plugin" && backing.kind === "plugin" && backing.action ? [backing.action.name.at] : [];
}

function agentPlace({ document }: Agent, name: string): Location[] {
  if (!document) return [];
  const fields = ["role", "name"].flatMap((key) => document.root.get(key).text() ?? []);
  const field = fields.find(({ value }) => value.toLowerCase() === name.trim().toLowerCase()) ?? fields.at(-1);
  return [field?.at ?? startOf(document.path)];
}

function nameAt({ item }: Declared): Location {
  return item.name.at;
}
