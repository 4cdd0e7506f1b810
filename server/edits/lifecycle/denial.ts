/** Ravel reads no flag of ours, so only grants can take a plugin out of use. */
import type { FormerGrant } from "../../../schemas/protocol/lifecycle";
import { groupBy, uniqueBy } from "../../base/collections";
import { accessOf, type ToolAccess } from "../../model/access/access";
import { isMcpServer, type Provider } from "../../model/contracts/providers";
import type { Server } from "../../model/access/servers";
import type { Agent } from "../../model/team/team";
import { areUsesKnown, usesOf } from "../../model/access/uses";
import type { Grant } from "../../readers/tools-json";
import type { Step } from "../change";
import { mergeJson } from "../text/data";
import { jsonAt } from "../text/editable";
import { removeItems } from "../text/lists";

/** The entries in `tools.json` files that a provider is, or that it defines. */
export function serversOf(provider: Provider): Server[] {
  if (provider.kind === "plugin") return [];
  return candidatesFor(provider)
    .flatMap((agent) => accessOf(agent).servers)
    .filter((server) =>
      provider.kind === "server" ? server.name === provider.config.name : server.definition === provider.definition,
    );
}

/** Each of its tools that some agent can call. */
export function callableTools(provider: Provider): ToolAccess[] {
  const tools =
    provider.kind === "plugin"
      ? [...usesOf(provider.plugin).values()].flat()
      : serversOf(provider).flatMap((server) =>
          accessOf(server.provider.agent).tools.filter((tool) => tool.server === server),
        );
  return tools.filter(({ policy }) => policy !== "deny");
}

/** Whether a fault in some `tools.json` may hide a grant of its tools. */
export function mayHideGrants(provider: Provider): boolean {
  if (provider.kind === "plugin") return !areUsesKnown(provider.plugin);
  return isMcpServer(provider) && candidatesFor(provider).some(({ config }) => config?.isComplete === false);
}

function candidatesFor(provider: Provider): readonly Agent[] {
  return provider.kind === "server" ? [provider.agent] : provider.project.teams.flatMap((team) => team.agents);
}

/** The grants that a denial may change or add, as they are before it. */
export function formerGrantsOf(tools: readonly ToolAccess[]): FormerGrant[] {
  const grants = tools.flatMap(({ agent, grant, call }): FormerGrant[] => [
    ...(grant ? [{ agent: agent.folder, name: grant.name.value, policy: grant.policy }] : []),
    ...(grant?.name.value === call ? [] : [{ agent: agent.folder, name: call }]),
  ]);
  return uniqueBy(grants, ({ agent, name }) => `${agent}\n${name}`);
}

/** Takes back a `deny`. A grant that the user has changed since stays as it is. */
export function undeny({ project }: Provider, formerGrants: readonly FormerGrant[]): Step[] {
  const byFolder = groupBy(formerGrants, ({ agent }) => agent);
  return project.teams.flatMap((team) => team.agents.flatMap((agent) => restore(agent, byFolder.get(agent.folder))));
}

function restore({ config, team }: Agent, formerGrants: readonly FormerGrant[] | undefined): Step[] {
  if (!config || !formerGrants) return [];
  if (!config.isComplete) return [undefined];
  const { sources } = team.project;
  const added: Grant[] = [];
  const steps = formerGrants.map(({ name, policy }): Step => {
    const grant = config.grants.find((each) => each.name.value === name);
    if (grant?.policy !== "deny") return [];
    if (policy) return mergeJson(sources, grant.node, { policy });
    added.push(grant);
    return [];
  });
  const list = added.length > 0 ? jsonAt(sources, config.root.get("tools").at) : undefined;
  return [...steps, list ? removeItems(list, (_, index) => added.some(({ node }) => node.key === index)) : []];
}
