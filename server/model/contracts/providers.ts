import { createHash } from "node:crypto";
import stringify from "safe-stable-stringify";
import type { Contract, LockEntry } from "../../../schemas/lock";
import { groupBy, uniqueBy } from "../../base/collections";
import type { Location } from "../../base/location";
import { getOrAdd, memoByObject } from "../../base/memo";
import { child, relative } from "../../base/paths";
import { FILES } from "../../platform/files";
import type { DefinitionDocument } from "../../readers/definition";
import type { TextFile } from "../../readers/document";
import type { ServerConfig } from "../../readers/tools-json";
import { contentFileOf } from "../definitions/content";
import type { Project } from "../team/project";
import type { Agent, Plugin } from "../team/team";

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

/** A deleted definition whose id a live one has taken is left out. */
export const providersOf = memoByObject((project: Project): readonly Provider[] => {
  const definitions = project
    .definitions()
    .map((definition) => (definition.id && project.definitionWithId(definition.id.value)) ?? definition);
  return uniqueBy(
    [
      ...project.plugins.map(pluginProvider),
      ...project.teams.flatMap((team) => team.agents.flatMap(serverProviders)),
      ...definitions.map((definition) => definitionProvider(project, definition)),
    ],
    ({ id }) => id,
  );
});

export function serverProviders(agent: Agent): ServerProvider[] {
  return agent.config?.servers.map((config) => serverProvider(agent, config)) ?? [];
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

/** The name that a provider goes by in its own file, and where that is written. */
export function nameOfProvider(provider: Provider): { readonly value: string | undefined; readonly at: Location } {
  switch (provider.kind) {
    case "server":
      return { value: provider.config.name, at: provider.config.node.keyAt };
    case "plugin":
      return { value: provider.plugin.facts.name?.value, at: provider.plugin.facts.anchor };
    case "definition":
      return { value: provider.definition.id?.value, at: provider.definition.root.get("id").at };
  }
}

/** That name, or its id while the name cannot be read. */
export function nameOrIdOf(provider: Provider): string {
  return nameOfProvider(provider).value ?? provider.id;
}

export function pathOfProvider(provider: Provider): string {
  if (provider.kind === "server") return child(provider.agent.folder, FILES.tools);
  return provider.kind === "plugin" ? provider.plugin.path : provider.definition.path;
}

/** Someone else can change what it offers, so a difference is held for review. */
export function isMcpServer(provider: Provider): boolean {
  return provider.kind === "server" || (provider.kind === "definition" && provider.definition.kind === "mcp_server");
}

export type LockEntries = ReadonlyMap<string, LockEntry>;

export function lockEntryOf(provider: Provider): LockEntry | undefined {
  const entries = provider.project.lock?.entries;
  return entries?.get(entryIdOf(provider, entries));
}

const idsByFingerprint = new WeakMap<LockEntries, Map<string, string[]>>();

/**
 * The id of the entry that holds a provider's contract. A server with no entry of its own, because it was just renamed,
 * moved or attached to another agent, goes by one that is configured alike. `entries` must not change afterwards.
 */
export function entryIdOf(provider: Provider, entries: LockEntries): string {
  if (provider.kind !== "server" || entries.has(provider.id)) return provider.id;
  const index = getOrAdd(idsByFingerprint, entries, () =>
    groupBy(entries.keys(), (id) => entries.get(id)?.fingerprint ?? ""),
  );
  const alike = index.get(fingerprintOf(provider)) ?? [];
  return alike.find((id) => id.endsWith(`:${provider.config.name}`)) ?? alike[0] ?? provider.id;
}

/** The accepted contract, unless what it was read from has changed since. */
export function currentContract(provider: Provider): Contract | undefined {
  const entry = lockEntryOf(provider);
  return entry?.fingerprint === (entry && fingerprintOf(provider)) ? entry?.contract : undefined;
}

export function fingerprintOf(provider: Provider): string {
  return digestOf(origin(provider));
}

const contractDigests = new WeakMap<Contract, string>();

/** Kept, since thousands of agents may share one contract. */
export function contractDigest(contract: Contract): string {
  return getOrAdd(contractDigests, contract, () => digestOf(contract));
}

/** A hash that does not depend on the order of keys. */
export function digestOf(value: unknown): string {
  return createHash("sha256")
    .update(stringify(value) ?? "")
    .digest("hex")
    .slice(0, 16);
}

/** A skill's or package's instructions, wherever they are written. */
export function instructionsOf({ project, definition }: DefinitionProvider): string | undefined {
  return portable(contentFileOf(project, definition)?.file) ?? definition.guide?.get("content").text()?.value;
}

/** What a contract depends on, in a form that is the same in every checkout. */
function origin(provider: Provider): unknown {
  switch (provider.kind) {
    case "server":
      return provider.config.node.value;
    case "plugin":
      return provider.plugin.facts.modules.map((path) => portable(provider.project.sources.text(path)));
    case "definition": {
      const { kind, root } = provider.definition;
      if (kind === "mcp_server") return root.get("mcpServer").value;
      const fields = root.entries().filter(([key]) => !LIFECYCLE_KEYS.includes(key));
      return [Object.fromEntries(fields.map(([key, node]) => [key, node.value])), instructionsOf(provider)];
    }
  }
}

const LIFECYCLE_KEYS = ["active", "deletedAt"];

function portable(file: TextFile | undefined): string | undefined {
  return file?.text.replaceAll("\r\n", "\n");
}
