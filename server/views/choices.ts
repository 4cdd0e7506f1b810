/** What a command's `Target` may mean, for the editor to ask about. */
import type { PickerItem, Target } from "../../schemas/protocol/common";
import type { Policy } from "../../schemas/tools-json";
import { uniqueBy } from "../base/collections";
import { relative } from "../base/paths";
import { accessOf, inProcessTools, type Tool } from "../model/access/access";
import { type Caller, serverDefinitions } from "../model/calls/callers";
import { definitionRuling } from "../model/calls/definition-ruling";
import { toolsOfDefinition } from "../model/definitions/tools";
import type { Proposal } from "../model/ravel-state/proposals";
import { toolsOf } from "../model/team/catalog";
import type { Project } from "../model/team/project";
import { pluginProvider, type Provider, providersOf } from "../model/contracts/providers";
import type { Agent } from "../model/team/team";
import { joined } from "./tree";
import { POLICIES } from "./tree-agents";

interface Candidate {
  readonly agent: Agent;
  readonly tool: Tool & { readonly policy?: Policy };
  /** The id of the plugin, or the name of the server. */
  readonly source: string;
}

export function providersFitting(projects: readonly Project[], target: Target): Provider[] {
  return projectsFitting(projects, target)
    .flatMap(providersOf)
    .filter(({ id }) => fits(target.provider, id));
}

export function agentsFitting(projects: readonly Project[], target: Target): Agent[] {
  return projectsFitting(projects, target)
    .flatMap((project) => project.teams.flatMap((team) => team.agents))
    .filter(({ folder }) => fits(target.agent, folder));
}

/** The agent that a target names or, with none, the `mcp_server` definition. */
export function callerFitting(projects: readonly Project[], target: Target): Caller | undefined {
  if (target.agent !== undefined) return agentsFitting(projects, target)[0];
  return projectsFitting(projects, target)
    .flatMap(serverDefinitions)
    .find(({ id }) => id === target.provider);
}

export function targetOfProposal({ team, agent, action, id }: Proposal): Target {
  return { project: team.project.root, agent: agent?.folder, tool: action, proposal: id };
}

export function projectsFitting(projects: readonly Project[], target: Target): Project[] {
  return projects.filter(({ root }) => fits(target.project, root));
}

/** The plugin and MCP tools that can be tried or, once the target names one, the agents that have it. */
export function tryChoices(projects: readonly Project[], target: Target): PickerItem[] {
  return [
    ...agentChoices(projects, target),
    ...(target.agent === undefined ? definitionChoices(projects, target) : []),
  ];
}

function definitionChoices(projects: readonly Project[], target: Target): PickerItem[] {
  return projectsFitting(projects, target)
    .flatMap(serverDefinitions)
    .filter(({ id }) => fits(target.provider, id))
    .flatMap(({ id, project, definition }) =>
      toolsOfDefinition(project, definition)
        .tools.filter(({ name }) => fits(target.tool, name))
        .map(({ name, contract }): PickerItem => {
          const { policy } = definitionRuling(definition, name);
          const chosen = { project: project.root, provider: id, tool: name };
          return target.tool === undefined
            ? {
                label: name,
                description: `${id} on RevoEngine`,
                tooltip: contract?.description,
                icon: "symbol-method",
                target: chosen,
              }
            : {
                label: "RevoEngine",
                description: joined(" · ", policy, id),
                icon: POLICIES[policy].icon,
                target: chosen,
              };
        }),
    );
}

function agentChoices(projects: readonly Project[], target: Target): PickerItem[] {
  const candidates = agentsFitting(projects, target)
    .flatMap(candidatesOf)
    .filter(({ tool, source }) => fits(target.provider, source, tool.server?.provider.id));
  if (target.tool === undefined) {
    return uniqueBy(candidates, ({ agent, source, tool }) => `${agent.team.project.root} ${source} ${tool.call}`).map(
      ({ agent, source, tool }) => ({
        label: tool.name,
        description: (tool.family === "plugin" && agent.plugin?.facts.name?.value) || source,
        tooltip: tool.description,
        icon: "symbol-method",
        target: { provider: source, ...target, project: agent.team.project.root, tool: tool.call },
      }),
    );
  }
  const holders = candidates.filter(({ tool }) => fits(target.tool, tool.name, tool.call));
  const mayCall = holders.filter(({ tool }) => tool.policy !== undefined);
  // Those with no grant come last. Trying the tool as one of them tells why it does not run.
  return [...new Set([...mayCall, ...holders])].map(({ agent, tool }) => ({
    icon: POLICIES[tool.policy ?? "deny"].icon,
    label: agent.document?.root.get("name").text()?.value ?? agent.id,
    description: joined(" · ", tool.policy ?? "not granted", relative(agent.team.project.root, agent.folder)),
    target: { ...target, project: agent.team.project.root, agent: agent.folder, tool: tool.call },
  }));
}

function candidatesOf(agent: Agent): Candidate[] {
  const { plugin } = agent;
  const written = plugin ? [...toolsOf(plugin).byName.keys()].flatMap((name) => inProcessTools(agent, name)) : [];
  return uniqueBy<Candidate["tool"]>([...accessOf(agent).tools, ...written], ({ call }) => call).flatMap((tool) => {
    const source = tool.family === "plugin" && plugin ? pluginProvider(plugin).id : tool.server?.name;
    return source === undefined ? [] : [{ agent, tool, source }];
  });
}

function fits(wanted: string | undefined, ...names: (string | undefined)[]): boolean {
  return wanted === undefined || names.includes(wanted);
}
