/** The names that the project itself supplies. */
import { bareName, callName, ORG_WRITE_FLAG, RUNTIME_TOOLS } from "../../platform/ravel";
import { toolsOf } from "../../model/team/catalog";
import { readDefinition } from "../../readers/definition";
import { accessOf, inProcessTools, type Tool } from "../../model/access/access";
import { dependencyGraph } from "../../model/definitions/dependencies";
import { ownerNames } from "../../model/team/process-owners";
import { declaredSafety, type Server, serverOf, toolsOn } from "../../model/access/servers";
import type { Agent } from "../../model/team/team";
import { groupBy, uniqueBy } from "../../base/collections";
import { readToolsJson } from "../../readers/tools-json";
import { describePlugin, PLUGIN_KINDS, syncedTools } from "../hover/plugins";
import { describeAgent } from "../hover/team";
import { describeParameters, describeSafety, describeTool, familyOf, parametersOf, pluginTool } from "../hover/tools";
import { oneLine, paragraphs, plain } from "../markdown";
import { agentsOfProcess } from "../names/tools";
import type { Choice, Context } from "./choice";

/** The tools that the agent can reach and has no grant for, by the name that a grant must use. */
export function grantChoices({ position }: Context, agent: Agent): Choice[] {
  const config = readToolsJson(position.marked);
  const servers = config.servers.map((server) => serverOf(agent, server));
  const { plugin } = agent;
  const tools = [
    ...(plugin?.facts.tools.items.map(pluginTool) ?? []),
    ...[...(plugin ? toolsOf(plugin).byName.keys() : [])].flatMap((name) => inProcessTools(agent, name)),
    ...servers.flatMap((server) =>
      serverTools(server, []).filter(({ name }) => !server.contract?.invisible?.includes(name)),
    ),
    ...RUNTIME_TOOLS.flatMap(({ name }) => inProcessTools(agent, name)),
  ];
  const granted = new Set(config.grants.map(({ name }) => name.value));
  const flag: Choice = { label: ORG_WRITE_FLAG, kind: "value", detail: "lets the memory tools write to org memory" };
  return [...tools.filter(({ call }) => !granted.has(bareName(call))).map(toolChoice), flag].filter(
    ({ label }) => !granted.has(label),
  );
}

/** Gated tools come first, since only those ever wait for approval. */
export function approvalChoices({ position }: Context, holder: Agent): Choice[] {
  const root = position.node.parent?.parent;
  const tools = (root ? agentsOfProcess(holder, root) : []).flatMap((agent) => accessOf(agent).tools);
  return tools
    .filter(({ isOffered, grant, server }) => isOffered && (grant ?? server))
    .sort((a, b) => Number(b.policy === "ask") - Number(a.policy === "ask"))
    .map(toolChoice);
}

/** A bare grant would cover that name on every server, so a server's tool goes by its full name. */
function toolChoice(tool: Tool): Choice {
  const label = tool.server ? tool.call : tool.name;
  return { label, kind: "tool", detail: oneLine(familyOf(tool)), documentation: describeTool(tool) };
}

/** An owner must match exactly one agent, so a name that several share is left out. */
export function memberChoices({ host, position }: Context, holder: Agent): Choice[] {
  const named = holder
    .subtree()
    .flatMap((agent) =>
      uniqueBy(ownerNames(agent).toReversed(), (name) => name.toLowerCase()).map((name) => ({ name, agent })),
    );
  return [...groupBy(named, ({ name }) => name.toLowerCase()).values()]
    .filter((same) => same.length === 1 || position.node.key !== "owner")
    .map(([{ name, agent }]) => ({
      label: name,
      kind: "agent",
      detail: agent.id ? oneLine(`agent ${agent.id}`) : "root agent",
      documentation: describeAgent(host, agent),
    }));
}

/** Nothing may depend on a package, on what is deleted or on itself. A registry cannot hold a `plugin.ts`. */
export function dependencyChoices({ project, host, file, position: { source } }: Context): Choice[] {
  return dependencyGraph(project)
    .nodes.filter(({ kind, state }) => kind !== "package" && state !== "deleted")
    .filter(({ plugin, definition }) =>
      plugin ? plugin !== source?.plugin && plugin.team === source?.plugin.team : definition?.path !== file.path,
    )
    .map((node) => ({
      label: node.id.value,
      kind: "plugin",
      detail: node.kind && `${PLUGIN_KINDS[node.kind]}${node.state === "disabled" ? ", disabled" : ""}`,
      documentation: describePlugin(host, project, node),
    }));
}

export function serverToolChoices({ project, position }: Context): Choice[] {
  return syncedTools(project, readDefinition(position.marked)).map((contract) => ({
    label: contract.name,
    kind: "tool",
    detail: "tool of this server",
    documentation: paragraphs(
      contract.description && plain(contract.description),
      describeSafety({ contract }),
      describeParameters(parametersOf(contract.inputSchema)),
    ),
    value: "{\n\t$1\n}",
    leadsOn: true,
  }));
}

export function ruleChoices({ host }: Context): Choice[] {
  return host.rules.map(({ code, severity, summary }) => ({
    label: code,
    kind: "key",
    detail: `${severity} by default`,
    documentation: summary,
    value: '"$1"',
    leadsOn: true,
  }));
}

function serverTools(server: Server, grants: readonly string[]): Tool[] {
  return toolsOn(server, grants).map(({ name, contract }) => ({
    ...{ name, call: callName(server.name, name), family: "mcp", description: contract?.description, server, contract },
    safety: server.definition && declaredSafety(server.definition, name),
  }));
}
