import type { ToolContract } from "../../../schemas/lock";
import type { ProviderState } from "../../../schemas/runs";
import { uniqueBy } from "../../base/collections";
import { count, list } from "../../base/wording";
import { componentVerdictsOf } from "../../model/definitions/component-verdicts";
import { type Dependency, dependencyGraph, isDangling, type PluginNode } from "../../model/definitions/dependencies";
import { verdictBehind } from "../../model/servers/server-verdicts";
import type { Project } from "../../model/team/project";
import { statusOf } from "../../model/contracts/provider-status";
import { definitionProvider, lockEntryOf, pluginProvider, type Provider } from "../../model/contracts/providers";
import type { Server } from "../../model/access/servers";
import type { DeclaredOperation, DefinitionDocument } from "../../readers/definition";
import { code, link, paragraphs, plain } from "../markdown";
import type { FeatureHost } from "../query";
import { describeEffects, describeVerdict } from "./effects";
import { describeParameters, describeSafety, heading, parametersOf } from "./tools";

export const PLUGIN_KINDS = {
  tools: "component tools",
  mcp_server: "MCP server",
  skill: "skill",
  package: "package",
  source: "Ravel plugin",
};

export const SYNC_STATES: Readonly<Record<ProviderState, string>> = {
  unknown: "state unknown, because the lock cannot be read",
  "never-synced": "never synced",
  "in-sync": "in sync",
  stale: "changed since the last sync",
  drifted: "changes await review",
  failed: "last test or sync failed",
  disabled: "disabled",
  deleted: "deleted",
};

export function describePlugin(host: FeatureHost, project: Project, node: PluginNode): string {
  const { id, kind, state, definition, plugin, edges } = node;
  const description = definition?.root.get("description").text();
  const provider = definition ? definitionProvider(project, definition) : plugin && pluginProvider(plugin);
  return paragraphs(
    heading(id.value, `${kind ? PLUGIN_KINDS[kind] : "definition"}, ${state}`),
    description && plain(description.value),
    edges.length > 0 && `**Depends on:** ${names(edges.map((edge) => edge.id.value))}.`,
    provider && state === "active" && describeSync(provider),
    `Defined in ${link(host, id.at)}.`,
  );
}

export function describeDependents(project: Project, node: PluginNode): string {
  const dependents = dependencyGraph(project).nodes.filter(({ edges }) => edges.some(({ to }) => to === node));
  return dependents.length > 0 ? `**Needed by:** ${names(dependents.map(({ id }) => id.value))}.` : "";
}

export function describeDependency(host: FeatureHost, project: Project, edge: Dependency): string {
  const { id, to } = edge;
  const graph = dependencyGraph(project);
  if (to)
    return paragraphs(
      describePlugin(host, project, to),
      graph.isOnCycle(edge) && "This dependency is part of a cycle: it leads back to the plugin that names it.",
    );
  if (!isDangling(edge))
    return paragraphs(
      heading(id.value, "plugin on a RevoEngine instance"),
      "It is not defined in this project, so it is not checked.",
    );
  return graph.isComplete ? `No plugin in this project has the id ${code(id.value)}.` : "";
}

export function describeServer(host: FeatureHost, { name, provider, definition, contract }: Server): string {
  const tools = contract?.tools.map((tool) => tool.name) ?? [];
  const state = definition?.state === "active" ? "" : `, which is ${definition?.state ?? ""}`;
  return paragraphs(
    heading(name, `MCP server over ${provider.config.transport}`),
    describeSync(provider),
    tools.length > 0 && `**${count(tools.length, "tool")}:** ${names(tools)}.`,
    definition?.id && `Its safety is declared in ${link(host, definition.id.at)}${state}.`,
  );
}

export function describeOperation(
  host: FeatureHost,
  project: Project,
  definition: DefinitionDocument,
  operation: DeclaredOperation,
): string {
  const { name, node, safety } = operation;
  const contract = syncedTools(project, definition).find((tool) => tool.name === name);
  const judged = componentVerdictsOf(project, definition).get(name) ?? verdictBehind(project, definition, name);
  const description = node.get("description").text()?.value ?? contract?.description;
  return paragraphs(
    heading(name, `tool of ${definition.id?.value ?? "this definition"}`),
    description && plain(description),
    describeSafety({ safety, contract }),
    describeParameters(parametersOf(node.get("inputSchema").value ?? contract?.inputSchema)),
    describeVerdict(judged),
    judged?.code[0] && describeEffects(host, judged.code[0].role, judged.code[0].facts),
  );
}

/** The tools of a definition's server, whether the definition was synced or an agent's server of the same name. */
export function syncedTools(project: Project, definition: DefinitionDocument): readonly ToolContract[] {
  const own = lockEntryOf(definitionProvider(project, definition));
  const suffix = `:${definition.id?.value ?? ""}`;
  const entries = own
    ? [own]
    : [...(project.lock?.entries ?? [])].flatMap(([id, entry]) => (id.endsWith(suffix) ? entry : []));
  return uniqueBy(
    entries.flatMap(({ contract }) => contract.tools),
    ({ name }) => name,
  );
}

function describeSync(provider: Provider): string {
  const { state, error } = statusOf(provider);
  return `**Sync:** ${SYNC_STATES[state]}.${error === undefined ? "" : ` Last error: ${plain(error)}`}`;
}

function names(all: readonly string[]): string {
  return list(all.map(code), "and", 12);
}
