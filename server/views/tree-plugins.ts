/** The Plugins view: teams with their agents and tools, MCP servers, and definitions with their dependencies. */
import { compareText } from "../base/collections";
import { type Location, startOf } from "../base/location";
import { nameOf, relative } from "../base/paths";
import { count } from "../base/wording";
import { explainVerdict, labelOfVerdict } from "../model/access/verdict-words";
import { type CodeVerdict, verdictsOf } from "../model/access/verdicts";
import { componentVerdictsOf } from "../model/definitions/component-verdicts";
import {
  type Dependency,
  dependencyGraph,
  isDangling,
  liveEdges,
  type PluginNode,
} from "../model/definitions/dependencies";
import { sourceServersOf } from "../model/servers/source-servers";
import { toolsOf } from "../model/team/catalog";
import type { Project } from "../model/team/project";
import { definitionProvider, pluginProvider } from "../model/contracts/providers";
import type { Team } from "../model/team/team";
import { folderAmong, joined, KINDS, paged, targetOf, type TreeNode } from "./tree";
import { agentNode, evidenceNodes } from "./tree-agents";
import { serverNode } from "./tree-servers";

const KIND_ORDER = Object.keys(KINDS);

export function pluginsTree(projects: readonly Project[]): TreeNode[] {
  const teams = projects.flatMap((project) => project.teams);
  const servers = projects.flatMap((project) => sourceServersOf(project));
  return [
    ...paged(teams, (team) => teamNode(team, teams)),
    ...paged(servers, (server) => serverNode(server, teams.length === 0 && servers.length === 1)),
    ...projects
      .filter((project) => project.layout.definitions.length > 0)
      .map((project) => definitionsNode(project, projects)),
  ];
}

function nameOfTeam({ manifest, folder }: Team): string {
  return manifest?.root.get("name").text()?.value ?? nameOf(folder);
}

function teamNode(team: Team, all: readonly Team[]): TreeNode {
  const { project, manifest, folder, agents } = team;
  const source = manifest ?? team.root.document;
  const label = nameOfTeam(team);
  const hasNamesake = all.some((other) => other !== team && nameOfTeam(other) === label);
  return {
    key: folder,
    label,
    description: joined(" · ", count(agents.length, "agent"), hasNamesake && folder),
    isExpanded: all.length === 1,
    tooltip: `The Ravel team in ${folder}`,
    icon: "organization",
    at: source && startOf(source.path),
    target: { project: project.root },
    children: () => [
      ...paged(
        dependencyGraph(project).nodes.filter((node) => node.plugin?.team === team),
        (node) => pluginNode(project, node, []),
      ),
      ...paged(agents, agentNode),
    ],
  };
}

function definitionsNode(project: Project, all: readonly Project[]): TreeNode {
  const rank = ({ kind = "tools" }: PluginNode): number => KIND_ORDER.indexOf(kind);
  return {
    key: `definitions ${project.root}`,
    label: "Definitions",
    description: joined(" · ", nameOf(project.root), folderAmong(all, project)),
    isExpanded: all.length === 1,
    tooltip: `The RevoEngine definitions in ${project.root}`,
    icon: "library",
    tags: ["definitions"],
    target: { project: project.root },
    children: () =>
      paged(
        dependencyGraph(project)
          .nodes.filter((node) => node.definition)
          .sort((a, b) => rank(a) - rank(b) || compareText(a.id.value, b.id.value)),
        (node) => pluginNode(project, node, []),
      ),
  };
}

/** `above` holds the plugins that lead here, so that a cycle ends where it closes. */
function pluginNode(project: Project, node: PluginNode, above: readonly PluginNode[]): TreeNode {
  const { id, kind = "tools", state, definition, plugin } = node;
  const provider = definition ? definitionProvider(project, definition) : plugin && pluginProvider(plugin);
  const closesCycle = above.includes(node);
  const edges = closesCycle ? [] : liveEdges(node);
  const target = provider && targetOf(provider);
  const operations = definition ? [...componentVerdictsOf(project, definition).values()] : [];
  const toolCount = plugin ? toolsOf(plugin).byName.size : operations.length;
  // A plugin's handlers are followed only once its row is opened.
  const toolRows = (): TreeNode[] =>
    plugin
      ? paged([...verdictsOf(plugin).values()], (tool) => ({
          ...judgedNode(tool, tool.name, tool.facts?.name.at ?? id.at),
          target: { ...target, tool: tool.name },
          tags: ["tool"],
        }))
      : paged(operations, (tool) => judgedNode(tool, tool.operation.name, tool.operation.node.keyAt));
  return {
    key: id.value,
    label: id.value,
    description: joined(
      " · ",
      plugin ? relative(plugin.team.folder, plugin.path) : KINDS[kind].noun,
      state !== "active" && state,
      closesCycle && "cycle",
    ),
    tooltip: definition?.root.get("description").text()?.value,
    icon: KINDS[kind].icon,
    tone: closesCycle ? "bad" : state === "active" ? undefined : "muted",
    at: id.at,
    target,
    tags: ["provider", kind, state],
    children:
      edges.length + toolCount > 0
        ? () => [...toolRows(), ...paged(edges, (edge) => dependencyNode(project, edge, [...above, node]))]
        : undefined,
  };
}

function judgedNode(tool: CodeVerdict, name: string, at: Location): TreeNode {
  const { verdict, effects, unread } = tool;
  return {
    key: `tool ${name}`,
    label: name,
    description: labelOfVerdict(tool),
    tooltip: explainVerdict(tool),
    icon: "tools",
    tone: verdict === "contradicted" ? "warning" : undefined,
    at,
    children: effects.length + unread.length > 0 ? () => evidenceNodes(tool) : undefined,
  };
}

function dependencyNode(project: Project, edge: Dependency, above: readonly PluginNode[]): TreeNode {
  if (edge.to) return pluginNode(project, edge.to, above);
  const row = { key: edge.id.value, label: edge.id.value, at: edge.id.at };
  return isDangling(edge)
    ? { ...row, description: "not found", icon: "question", tone: "bad" }
    : { ...row, description: "on the RevoEngine instance, not checked", icon: "cloud" };
}
