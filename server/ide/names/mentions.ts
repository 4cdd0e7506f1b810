/** Every place where one of our names is written. Hover, navigation and rename all start here. */
import { uniqueBy } from "../../base/collections";
import { covers, type Location, startOf } from "../../base/location";
import { accessOf } from "../../model/access/access";
import { projectsBelow } from "../../model/access/guard-targets";
import { agentNames, toolNames } from "../../model/access/guards";
import { stepsIn, stepsOf, type WrittenStep } from "../../model/calls/written-steps";
import { type Dependency, dependencyGraph, type PluginNode } from "../../model/definitions/dependencies";
import { type SourceServer, sourceServersOf } from "../../model/servers/source-servers";
import { envFileOf } from "../../model/team/env";
import { handlersOf } from "../../model/team/handlers";
import type { Project } from "../../model/team/project";
import { Agent, type Plugin } from "../../model/team/team";
import { callName, pluginCall } from "../../platform/ravel";
import type { DataNode } from "../../readers/data";
import type { DeclaredOperation, DefinitionDocument } from "../../readers/definition";
import type { DataDocument } from "../../readers/document";
import type { ActionFacts, NameInCode, ToolFacts } from "../../readers/facts/code";
import type { ServerToolFacts } from "../../readers/facts/server";
import type { GlobList, Guard } from "../../readers/guards";
import type { EnvUse, Grant, ServerConfig } from "../../readers/tools-json";
import type { Query } from "../query";

type Subject =
  | { readonly kind: "tool"; readonly plugin: Plugin; readonly item: ToolFacts }
  | { readonly kind: "action"; readonly plugin: Plugin; readonly item: ActionFacts }
  | { readonly kind: "server-tool"; readonly server: SourceServer; readonly item: ServerToolFacts }
  | { readonly kind: "grant"; readonly agent: Agent; readonly grant: Grant }
  | { readonly kind: "approval"; readonly agent: Agent; readonly process: DataDocument }
  /** The tool of a saved call. */
  | { readonly kind: "call"; readonly agent: Agent }
  | { readonly kind: "operation"; readonly definition: DefinitionDocument; readonly operation: DeclaredOperation }
  | { readonly kind: "server"; readonly agent: Agent; readonly config: ServerConfig }
  | { readonly kind: "plugin"; readonly node: PluginNode }
  | { readonly kind: "dependency"; readonly edge: Dependency }
  /** `agents` are those whose `.env` chains supply it there. `plugin` is set where code reads it. */
  | { readonly kind: "env"; readonly agents: readonly Agent[]; readonly isEntry?: boolean; readonly plugin?: Plugin }
  /** An `owner`, or one of the `participants`, of a process that `agent` holds. */
  | { readonly kind: "member"; readonly agent: Agent }
  | { readonly kind: "agent"; readonly agent: Agent }
  /** An entry of a guard, once for each tool, agent or definition that it selects. */
  | { readonly kind: "guard"; readonly target: Mention; readonly isGlob: boolean };

export interface Written {
  readonly name: string;
  /** Where it is used, then in code where it is spelled. A function, since a place in JSON or YAML costs a parse. */
  readonly places: () => readonly Location[];
}

export type Mention = Subject & Written;

const LONGEST_KEY = 200;

/** Several when shared code names a tool of several plugins, or one template names several tools. */
export function mentionsAt(query: Query): Mention[] {
  return mentionsIn(query).filter(({ places }) => places().some((at) => covers(at, query.file.path, query.offset)));
}

/** For code, those of every plugin that loads it, in any of their modules. */
function mentionsIn({ project, role, file, offset }: Query): Mention[] {
  const declared = (): Mention[] =>
    dependencyGraph(project)
      .nodes.filter(({ id, edges }) => [id, ...edges.map((edge) => edge.id)].some(({ at }) => at.path === file.path))
      .flatMap(inGraph);
  switch (role.kind) {
    case "source": {
      const reading = role.plugins.filter((plugin) => mayBeEnvKey(plugin, file.text, offset));
      return [
        ...role.plugins.flatMap(inPlugin),
        ...role.servers.flatMap(inServer),
        ...reading.flatMap(inHandlers),
        ...declared(),
      ];
    }
    case "definition": {
      const definition = project.sources.definition(file.path);
      return [...(definition ? inToolset(definition) : []), ...declared()];
    }
    case "calls": {
      const document = project.sources.calls(file.path);
      return document ? stepsIn(project, document).flatMap(inStep) : [];
    }
    case "agent":
    case "tools":
    case "process":
    case "env":
      return inFolder(role.agent);
    case "settings":
      return projectsBelow(project).flatMap((each) =>
        inGuards(each, project.sources.settings(file.path)?.guards ?? []),
      );
    default:
      return [];
  }
}

export function allMentions(project: Project): Mention[] {
  return [
    ...project.plugins.flatMap((plugin) => [...inPlugin(plugin), ...inHandlers(plugin)]),
    ...sourceServersOf(project).flatMap(inServer),
    ...project.definitions().flatMap(inToolset),
    ...dependencyGraph(project).nodes.flatMap(inGraph),
    ...project.teams.flatMap((team) => team.agents.flatMap(inFolder)),
    ...stepsOf(project).flatMap(inStep),
    ...inGuards(project, project.guards()),
  ];
}

function inPlugin(plugin: Plugin): Mention[] {
  const { tools, actions, env } = plugin.facts;
  const named = ({ name, spelling }: ActionFacts): Written => textOf({ ...name, spelling });
  return [
    ...tools.items.map((item): Mention => ({ kind: "tool", plugin, item, ...named(item) })),
    ...actions.items.map((item): Mention => ({ kind: "action", plugin, item, ...named(item) })),
    ...env.items.map(({ value, at }): Mention => ({
      kind: "env",
      agents: plugin.users,
      name: value,
      places: () => [at],
    })),
  ];
}

function inServer(server: SourceServer): Mention[] {
  return server.facts.tools.map((item) => ({ kind: "server-tool", server, item, ...textOf(item.name) }));
}

function inHandlers(plugin: Plugin): Mention[] {
  return handlersOf(plugin)
    .flatMap(({ envReads }) => envReads)
    .map(({ key, at, source }): Mention => {
      const reach = source === "ctx" ? { agents: plugin.users, plugin } : { agents: [plugin.team.root] };
      return { kind: "env", ...reach, name: key, places: () => [keyWithin(plugin.team.project, at, key)] };
    });
}

/** To find the reads of a key, every handler must be followed. Most words under a cursor are not worth that. */
function mayBeEnvKey(plugin: Plugin, text: string, offset: number): boolean {
  const before = text.slice(text.lastIndexOf("\n", offset - 1) + 1, offset);
  const after = text.slice(offset).split("\n", 1).join("");
  const word = `${/\w*$/.exec(before.slice(-LONGEST_KEY))?.[0]}${/^\w*/.exec(after)?.[0]}`;
  const isDeclared = plugin.facts.env.items.some(({ value }) => value === word);
  return isDeclared || /^[A-Z][A-Z\d_]*$/.test(word) || /env/i.test(before + after);
}

function inToolset(definition: DefinitionDocument): Mention[] {
  return definition.operations
    .filter(({ node }) => node !== definition.root)
    .map((operation) => ({ kind: "operation", definition, operation, ...keyOf(operation) }));
}

function inStep({ caller, tool }: WrittenStep): Mention[] {
  return tool && caller instanceof Agent ? [{ kind: "call", agent: caller, ...textOf(tool) }] : [];
}

function inGuards(project: Project, guards: readonly Guard[]): Mention[] {
  if (guards.length === 0) return [];
  const agents = project.teams.flatMap((team) => team.agents);
  const called = (name: string, call: string, target: Mention): [string[], Mention] => [
    toolNames({ name, call }),
    target,
  ];
  const tools = [
    ...project.plugins
      .flatMap(inPlugin)
      .flatMap((each) => (each.kind === "tool" ? [called(each.name, pluginCall(each.name), each)] : [])),
    ...project
      .definitions()
      .flatMap((definition) =>
        inToolset(definition).map((each) => called(each.name, callName(definition.id?.value ?? "", each.name), each)),
      ),
    ...uniqueBy(
      agents.flatMap((agent) => accessOf(agent).tools.filter(({ family }) => family !== "plugin")),
      ({ agent, call }) => `${agent.team.folder} ${call}`,
    ).map(({ agent, name, call }) => called(name, call, { kind: "call", agent, name: call, places: () => [] })),
  ];
  const selected = (list: GlobList | undefined, targets: readonly [string[], Mention][]): Mention[] =>
    (list?.entries ?? []).flatMap((glob) =>
      targets
        .filter(([names]) => glob.matches(names))
        .map(([names, target]): Mention => {
          const isGlob = !names.includes(glob.node.value.replace(/^!/, ""));
          return { kind: "guard", target, isGlob, name: target.name, places: () => [glob.node.at] };
        }),
    );
  return guards.flatMap((guard) => [
    ...selected(guard.tools, tools),
    ...selected(guard.except, [
      ...agents.map((agent): [string[], Mention] => [
        agentNames(agent, guard),
        { kind: "agent", agent, name: agent.id, places: () => (agent.document ? [startOf(agent.document.path)] : []) },
      ]),
      ...dependencyGraph(project).nodes.flatMap((node): [string[], Mention][] =>
        node.definition ? [[[node.id.value], { kind: "plugin", node, ...textOf(node.id) }]] : [],
      ),
    ]),
  ]);
}

function inGraph(node: PluginNode): Mention[] {
  return [
    { kind: "plugin", node, ...textOf(node.id) },
    ...node.edges.map((edge): Mention => ({ kind: "dependency", edge, ...textOf(edge.id) })),
  ];
}

function inFolder(agent: Agent): Mention[] {
  const { config, document } = agent;
  const names = ["name", "role"].flatMap((key) => document?.root.get(key).text() ?? []);
  const entries = [...(envFileOf(agent)?.entries.values() ?? [])];
  return [
    ...names.map((node): Mention => ({ kind: "agent", agent, ...textOf(node) })),
    ...(config?.grants ?? []).map((grant): Mention => ({ kind: "grant", agent, grant, ...textOf(grant.name) })),
    ...(config?.servers ?? []).map((each): Mention => ({ kind: "server", agent, config: each, ...keyOf(each) })),
    ...(config?.envUses ?? []).map((use, _, all) => envUse(agent, use, all)),
    ...entries.map(({ key, at }): Mention => ({
      kind: "env",
      agents: [agent],
      isEntry: true,
      name: key,
      places: () => [at],
    })),
    ...agent.processes.flatMap((process) => inProcess(agent, process)),
  ];
}

function inProcess(agent: Agent, process: DataDocument): Mention[] {
  const { root } = process;
  const members = [root.get("owner"), ...root.get("participants").items()].flatMap((node) => node.text() ?? []);
  return [
    ...members.map((node): Mention => ({ kind: "member", agent, ...textOf(node) })),
    ...root
      .get("approvals")
      .texts()
      .map((node): Mention => ({ kind: "approval", agent, process, ...textOf(node) })),
  ];
}

function envUse(agent: Agent, use: EnvUse, all: readonly EnvUse[]): Mention {
  const { key, node, place } = use;
  const nth = (): number => all.filter((other) => other.node === node && other.key === key).indexOf(use);
  return {
    kind: "env",
    agents: [place === "sdk" ? agent.team.root : agent],
    name: key,
    places: () => [keyWithin(agent.team.project, node.at, key, place === "list" ? WORD : VARIABLE, nth())],
  };
}

const WORD = /\w+/g;
const VARIABLE = /(?<=\$\{)\w+/g;

/** The key alone, in `"KEY=${KEY}"` or `ctx.env.KEY`. */
function keyWithin({ sources }: Project, at: Location, key: string, pattern = WORD, nth = 0): Location {
  const words = sources.text(at.path)?.text.slice(at.start, at.end).matchAll(pattern) ?? [];
  const index = [...words].filter(([word]) => word === key)[nth]?.index;
  return index === undefined ? at : { ...at, start: at.start + index, end: at.start + index + key.length };
}

function textOf(text: NameInCode): Written {
  return { name: text.value, places: () => (text.spelling ? [text.at, text.spelling] : [text.at]) };
}

function keyOf({ name, node }: { name: string; node: DataNode }): Written {
  return { name, places: () => [node.keyAt] };
}
