import { createHash } from "node:crypto";
import stringify from "safe-stable-stringify";
import type { Contract, LockEntry } from "../../schemas/lock";
import { relative } from "../base/paths";
import type { DefinitionDocument } from "../readers/definition";
import type { ServerConfig } from "../readers/tools-json";
import type { Project } from "./project";
import type { Agent, Plugin } from "./team";

/** Something that can be tested and synced. Its id is its key in the lock. */
export type Provider = ServerProvider | PluginProvider | DefinitionProvider;

interface InProject {
  readonly id: string;
  readonly project: Project;
}

export interface ServerProvider extends InProject {
  readonly kind: "server";
  readonly agent: Agent;
  readonly config: ServerConfig;
}

export interface PluginProvider extends InProject {
  readonly kind: "plugin";
  readonly plugin: Plugin;
}

export interface DefinitionProvider extends InProject {
  readonly kind: "definition";
  readonly definition: DefinitionDocument;
}

export function serverProvider(agent: Agent, config: ServerConfig): ServerProvider {
  const { project } = agent.team;
  return {
    kind: "server",
    id: `${relative(project.root, agent.folder) || "."}:${config.name}`,
    project,
    agent,
    config,
  };
}

export function pluginProvider(plugin: Plugin): PluginProvider {
  const { project } = plugin.team;
  return { kind: "plugin", id: relative(project.root, plugin.path), project, plugin };
}

export function definitionProvider(project: Project, definition: DefinitionDocument): DefinitionProvider {
  return {
    kind: "definition",
    id: definition.id?.value ?? relative(project.root, definition.path),
    project,
    definition,
  };
}

export function lockEntryOf({ project, id }: Provider): LockEntry | undefined {
  return project.lock?.entries.get(id);
}

/** The accepted contract, unless what it was read from has changed since. */
export function currentContract(provider: Provider): Contract | undefined {
  const entry = lockEntryOf(provider);
  return entry?.fingerprint === (entry && fingerprintOf(provider)) ? entry?.contract : undefined;
}

export function fingerprintOf(provider: Provider): string {
  return createHash("sha256")
    .update(stringify(origin(provider)) ?? "")
    .digest("hex")
    .slice(0, 16);
}

/** What a contract depends on, in a form that is the same in every checkout. */
function origin(provider: Provider): unknown {
  switch (provider.kind) {
    case "server":
      return provider.config.node.value;
    case "plugin":
      return provider.plugin.facts.modules.map((path) =>
        provider.project.sources.text(path)?.text.replaceAll("\r\n", "\n"),
      );
    case "definition": {
      const { kind, root } = provider.definition;
      return kind === "mcp_server" ? root.get("mcpServer").value : root.value;
    }
  }
}
