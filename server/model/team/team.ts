import { flatMap, groupBy, isDefined, preorder } from "../../base/collections";
import { child, relative } from "../../base/paths";
import { FILES } from "../../platform/files";
import type { DataDocument } from "../../readers/document";
import type { PluginFacts } from "../../readers/facts/code";
import type { ToolsConfig } from "../../readers/tools-json";
import type { AgentLayout, TeamLayout } from "./layout";
import type { Project } from "./project";

export class Team {
  readonly root: Agent;
  /** In Ravel's order: a parent first, then its children by name. */
  readonly agents: readonly Agent[];
  readonly plugins: readonly Plugin[];
  /** The agents, grouped by their plugin. Work that is kept for each group is redone only for the plugin that changed. */
  readonly agentsByPlugin: readonly (readonly Agent[])[];

  constructor(
    readonly project: Project,
    readonly layout: TeamLayout,
  ) {
    this.root = new Agent(this, layout.root, undefined);
    this.agents = this.root.subtree();
    this.plugins = flatMap(this.agents, (agent) => (agent.plugin?.owner === agent ? [agent.plugin] : []));
    this.agentsByPlugin = [...groupBy(this.agents, ({ plugin }) => plugin).values()];
  }

  get folder(): string {
    return this.layout.root.folder;
  }

  get manifest(): DataDocument | undefined {
    return this.root.read(FILES.manifest, this.project.sources.manifest);
  }
}

export class Agent {
  readonly folder: string;
  /** Its own plugin, else the nearest ancestor's. Plugins never merge. */
  readonly plugin: Plugin | undefined;
  readonly children: readonly Agent[];
  /** Kept, since nearly every rule asks for this file. */
  private readonly configPath: string | undefined;

  constructor(
    readonly team: Team,
    readonly layout: AgentLayout,
    readonly parent: Agent | undefined,
  ) {
    this.folder = layout.folder;
    this.configPath = this.read(FILES.tools, (path) => path);
    this.plugin = layout.files.includes(FILES.plugin) ? new Plugin(this) : parent?.plugin;
    this.plugin?.users.push(this);
    this.children = layout.children.map((inner) => new Agent(team, inner, this));
  }

  /** Its path from the team's root, which is empty for the root. */
  get id(): string {
    return this.parent ? relative(this.team.folder, this.folder) : "";
  }

  get document(): DataDocument | undefined {
    return this.read(FILES.agent, this.team.project.sources.agent);
  }

  get config(): ToolsConfig | undefined {
    return this.configPath === undefined ? undefined : this.team.project.sources.tools(this.configPath);
  }

  get processes(): DataDocument[] {
    return this.layout.processes.map(this.team.project.sources.process).filter(isDefined);
  }

  /** From the root down to this agent. */
  lineage(): Agent[] {
    return [...(this.parent?.lineage() ?? []), this];
  }

  subtree(): Agent[] {
    return preorder<Agent>(this);
  }

  read<T>(name: string, reader: (path: string) => T | undefined): T | undefined {
    return this.layout.files.includes(name) ? reader(child(this.folder, name)) : undefined;
  }
}

export class Plugin {
  readonly path: string;
  /** The agents whose tools it supplies. */
  readonly users: Agent[] = [];

  constructor(readonly owner: Agent) {
    this.path = child(owner.folder, FILES.plugin);
  }

  get team(): Team {
    return this.owner.team;
  }

  get facts(): PluginFacts {
    return this.team.project.sources.plugin(this.path);
  }
}
