import { uniqueBy } from "../../base/collections";
import { type Location, locationKey } from "../../base/location";
import { quote } from "../../base/wording";
import type { Edit } from "../../edits/change";
import { renameInDisabledFiles } from "../../edits/lifecycle/disabled-file";
import { setText } from "../../edits/text/data";
import { stepsOf } from "../../model/calls/written-steps";
import { dependencyGraph, type PluginNode } from "../../model/definitions/dependencies";
import type { Project } from "../../model/team/project";
import { pluginProvider, serverProvider, serverProviders, type ServerProvider } from "../../model/contracts/providers";
import { accessOf } from "../../model/access/access";
import { toolsOfDefinition } from "../../model/definitions/tools";
import { serverOf } from "../../model/access/servers";
import { callName, RUNTIME_SERVERS, sanitizeName } from "../../platform/ravel";
import { isRegistryId } from "../../platform/revoengine";
import type { DefinitionDocument } from "../../readers/definition";
import type { NameInCode } from "../../readers/facts/code";
import { shortPath } from "../markdown";
import { agentsOfApproval } from "../names/tools";
import type { Query } from "../query";
import { exceptionEdits, serverGuardEdits } from "./guards";
import { computedName, Refusal, type Renaming, requireReadable, requireSameCode, respellInCode } from "./renaming";

/** The id, the dependencies that resolve to it, and the servers whose safety it declares by having their name. */
export function pluginRenaming({ project, host }: Query, node: PluginNode): Renaming {
  const name = node.id.value;
  const { nodes } = dependencyGraph(project);
  const agents = project.teams.flatMap((team) => team.agents);
  const isServer = node.kind === "mcp_server";
  requireReadable(project, [...project.definitions(), ...project.plugins.map(({ facts }) => facts)], name);
  requireReadable(project, isServer ? agents.map(({ config }) => config) : [], name);
  const edges = nodes.flatMap((other) => other.edges.filter(({ to }) => to === node));
  const ids = [{ from: node, id: node.id }, ...edges].map(({ from: { plugin }, id }) => ({
    plugin,
    at: plugin ? spellingOf(id) : id.at,
  }));
  const servers = (isServer ? agents.flatMap(serverProviders) : []).filter(
    ({ agent, config }) => serverOf(agent, config).definition === node.definition,
  );

  return {
    name,
    editsFor(newName) {
      if (newName.trim() !== newName || !/^\P{C}+$/u.test(newName))
        throw new Refusal("An id must be one line of text, with no space around it.");
      if (isRegistryId(newName))
        throw new Refusal("An id cannot be a UUID, because a UUID stands for a plugin on a RevoEngine instance.");
      const holder = nodes.find((other) => other.id.value === newName && mayClash(node, other));
      if (holder) throw new Refusal(`The id ${quote(newName)} is taken by ${shortPath(holder.id.at.path)}.`);
      const edits = uniqueBy(ids, ({ at }) => locationKey(at)).flatMap(({ plugin, at }) =>
        plugin ? respellInCode(plugin, at, newName) : (setText(project.sources, at, newName) ?? []),
      );
      requireSameCode(host, project, edits, [name, newName]);
      const ownsEntry = node.definition !== undefined && node.definition === project.definitionWithId(name);
      return [
        ...edits,
        ...(node.definition
          ? [...exceptionEdits(project, name, newName), ...inGuards(project, [name, newName], servers, node.definition)]
          : []),
        ...(node.plugin ? renameInDisabledFiles(pluginProvider(node.plugin), newName) : []),
        ...(ownsEntry ? [...lockEdits(project, name, newName), ...savedCallEdits(project, name, newName)] : []),
        ...uniqueBy(
          servers.flatMap((server) => serverEdits(server, newName)),
          ({ at }) => locationKey(at),
        ),
      ];
    },
  };
}

/** A server that no definition shares a name with. */
export function serverRenaming(server: ServerProvider): Renaming {
  const { project, agent, config } = server;
  requireReadable(project, [agent.config], config.name);
  return {
    name: config.name,
    editsFor: (newName) => [...serverEdits(server, newName), ...inGuards(project, [config.name, newName], [server])],
  };
}

function inGuards(
  project: Project,
  names: readonly [string, string],
  renamed: readonly ServerProvider[],
  definition?: DefinitionDocument,
): Edit[] {
  if (project.guards().length === 0) return [];
  const tools = [
    ...renamed.flatMap(({ agent }) => accessOf(agent).tools.filter(({ server }) => server?.name === names[0])),
    ...(definition ? toolsOfDefinition(project, definition).tools : []),
  ];
  const namesakes = project.teams
    .flatMap(({ agents }) => agents.flatMap(serverProviders))
    .filter(({ config }) => config.name === names[0]);
  return serverGuardEdits(
    project,
    names,
    tools.map(({ name }) => name),
    namesakes.length > renamed.length,
  );
}

function savedCallEdits(project: Project, id: string, newId: string): Edit[] {
  return stepsOf(project)
    .filter(({ callerName }) => callerName.key === "definition" && callerName.value === id)
    .flatMap(({ callerName }) => setText(project.sources, callerName.at, newId) ?? []);
}

function spellingOf({ value, at, spelling }: NameInCode): Location {
  if (!spelling) throw computedName(value, at);
  return spelling;
}

/** Definition ids belong to the project, and the names of sources to a team. */
function mayClash(node: PluginNode, other: PluginNode): boolean {
  return !node.plugin || !other.plugin || node.plugin.team === other.plugin.team;
}

/** Its key, the grants and approvals that name its tools in full, and its entries in the lock and in what Disable keeps. */
function serverEdits(server: ServerProvider, newName: string): Edit[] {
  const { project, agent, config, id } = server;
  if (newName !== sanitizeName(newName) || /^$|__|_$/.test(newName))
    throw new Refusal(
      `A server's name may have only the letters A to Z, digits and "-", and a single "_" between those.`,
    );
  if (Object.values<string>(RUNTIME_SERVERS).includes(newName))
    throw new Refusal(`Ravel has a server of its own named ${quote(newName)}. Choose another name.`);
  if (agent.config?.servers.some((other) => other !== config && sanitizeName(other.name) === newName))
    throw new Refusal(`The name ${quote(newName)} is taken by a server in ${shortPath(agent.config.path)}.`);

  const [before, after] = [callName(config.name, ""), callName(newName, "")];
  const approvals = agent.lineage().flatMap((holder) =>
    holder.processes.flatMap((process) =>
      process.root
        .get("approvals")
        .texts()
        .filter(({ value }) => agentsOfApproval(holder, process, value).includes(agent)),
    ),
  );
  const saved = stepsOf(project).flatMap(({ caller, tool }) => (caller === agent && tool) || []);
  const calls = [...(agent.config?.grants.map((grant) => grant.name) ?? []), ...approvals, ...saved].filter(
    ({ value }) => value.startsWith(before),
  );
  return [
    ...(setText(project.sources, config.node.keyAt, newName) ?? []),
    ...calls.flatMap(({ at, value }) => setText(project.sources, at, after + value.slice(before.length)) ?? []),
    ...renameInDisabledFiles(server, newName),
    ...lockEdits(project, id, serverProvider(agent, { ...config, name: newName }).id),
  ];
}

/** Without its entry, the next sync would accept whatever the server offers, with no review. */
function lockEdits({ sources, lock }: Project, id: string, newId: string): Edit[] {
  if (!lock?.entries.has(id) || lock.entries.has(newId)) return [];
  const entry = sources.json(lock.path)?.root.get("providers").get(id);
  return (entry && setText(sources, entry.keyAt, newId)) ?? [];
}
