/** The Sync Status view: each provider with its state, last error, pending changes and tools. */
import type { ToolContract } from "../../schemas/lock";
import type { Appearance } from "../../schemas/protocol/common";
import type { ContractChange, Impact, ProviderState } from "../../schemas/runs";
import { groupBy } from "../base/collections";
import { type Location, startOf } from "../base/location";
import { nameOf, relative } from "../base/paths";
import { capitalize, count } from "../base/wording";
import { hasRun } from "../model/ravel-state/loads";
import { toolsOf } from "../model/team/catalog";
import type { Project } from "../model/team/project";
import { hidesServers, lifecycleStateOf, statusOf } from "../model/contracts/provider-status";
import { nameOfProvider, pathOfProvider, type Provider, providersOf } from "../model/contracts/providers";
import { hintOf } from "../model/access/safety";
import { valueLines } from "../reports/contract-review";
import { ageOf, folderAmong, joined, KINDS, paged, targetOf, type TreeNode } from "./tree";
import { ravelNode } from "./tree-ravel";

/** With more providers than this, the few that need attention would be lost among the rest. */
const MOST_UNGROUPED = 50;

/** From the most urgent to the least. */
const STATES: Record<ProviderState, Appearance> = {
  failed: { label: "failed", icon: "error", tone: "bad" },
  drifted: {
    label: "drifted",
    icon: "warning",
    tone: "warning",
    tooltip: "Its tools differ from those in the lock. Review the changes, then accept them.",
  },
  unknown: {
    label: "unknown",
    icon: "question",
    tooltip: "Its state is not known, because plugwright.lock.json cannot be read.",
  },
  stale: { label: "stale", icon: "history", tooltip: "It was edited after its last sync. Sync it to update the lock." },
  "never-synced": {
    label: "never synced",
    icon: "circle-large-outline",
    tooltip: "Sync it to record its tools in the lock.",
  },
  "in-sync": { label: "in sync", icon: "pass", tone: "good" },
  disabled: { label: "disabled", icon: "circle-slash", tone: "muted" },
  deleted: { label: "deleted", icon: "trash", tone: "muted" },
};

const TONES: Record<Impact, Appearance["tone"]> = {
  safety: "bad",
  breaking: "bad",
  review: "warning",
  compatible: "good",
};

export function syncTree(projects: readonly Project[], now: number): TreeNode[] {
  const shown = projects.filter(
    (project) => providersOf(project).length + unreadableFiles(project).length > 0 || project.teams.some(hasRun),
  );
  if (shown.length === 1) return shown.flatMap((project) => projectRows(project, now));
  return paged(shown, (project) => ({
    key: project.root,
    label: nameOf(project.root),
    description: folderAmong(shown, project),
    tooltip: project.root,
    icon: "root-folder",
    isExpanded: true,
    children: () => projectRows(project, now),
  }));
}

function projectRows(project: Project, now: number): TreeNode[] {
  const providers = providersOf(project);
  const nodeOf = (provider: Provider): TreeNode => providerNode(provider, now);
  const unreadable = unreadableFiles(project).map((at): TreeNode => ({
    ...STATES.failed,
    key: at.path,
    label: relative(project.root, at.path),
    description: "cannot be read",
    tooltip: "Until this file is repaired, the list below may be incomplete. Click to see the fault.",
    at,
  }));
  const rows = providers.length > MOST_UNGROUPED ? byState(providers, nodeOf) : providers.map(nodeOf);
  return [...unreadable, ...rows, ...project.teams.filter(hasRun).map((team) => ravelNode(team, now))];
}

/** The first fault of each file that hides providers, or their states. */
export function unreadableFiles({ lock, teams }: Project): Location[] {
  const configs = teams.flatMap(({ agents }) => agents.flatMap(({ config }) => config ?? [])).filter(hidesServers);
  return [...(lock?.isBroken ? [lock] : []), ...configs].map(({ path, problems }) => problems[0]?.at ?? startOf(path));
}

function byState(providers: readonly Provider[], nodeOf: (provider: Provider) => TreeNode): TreeNode[] {
  const groups = groupBy(providers, (provider): string => statusOf(provider).state);
  return Object.entries(STATES).flatMap(([key, look]) => {
    const group = groups.get(key);
    if (!group) return [];
    const description = count(group.length, "provider");
    return { ...look, key, label: capitalize(look.label), description, children: () => paged(group, nodeOf) };
  });
}

function providerAppearance(provider: Provider, now: number): Appearance {
  const { state, lastRun, error, accepted } = statusOf(provider);
  const { label, icon, tone, tooltip } = STATES[state];
  const verb = error !== undefined ? `${lastRun?.kind ?? "sync"} failed` : `${lastRun?.kind ?? "sync"}ed`;
  const age = lastRun && ageOf(lastRun.time, now);
  const file = relative(provider.project.root, pathOfProvider(provider));
  return {
    label: provider.id,
    description:
      state === "failed"
        ? joined(" · ", accepted ? "failed, last known good kept" : label, age)
        : joined(" · ", label, age && (verb === "synced" ? age : `${verb} ${age}`)),
    tooltip: joined("\n\n", `${capitalize(KINDS[kindOf(provider)].noun)} in ${file}`, tooltip, error),
    icon,
    tone: error === undefined ? tone : "bad",
  };
}

/** A plugin goes by its name, as in the Plugins view. Its id, which is its path, follows. */
export function providerChoice(provider: Provider, now: number): Appearance {
  const look = providerAppearance(provider, now);
  const name = provider.kind === "plugin" ? nameOfProvider(provider).value : undefined;
  return name ? { ...look, label: name, description: joined(" · ", provider.id, look.description) } : look;
}

function providerNode(provider: Provider, now: number): TreeNode {
  const { error, accepted, pending } = statusOf(provider);
  const { at } = nameOfProvider(provider);
  const target = targetOf(provider);
  const errors = error === undefined ? [] : [{ ...STATES.failed, key: "error", label: error, tooltip: error, at }];
  const [changes, tools] = [pending?.changes ?? [], accepted?.tools ?? []];
  const children = (): TreeNode[] => [
    ...errors,
    ...paged(changes, (change) => ({ ...changeNode(change), at, target })),
    ...paged(tools, (tool) => toolNode(provider, tool)),
  ];
  const kind = provider.kind === "server" ? "server" : kindOf(provider);
  return {
    ...providerAppearance(provider, now),
    key: provider.id,
    at,
    target,
    tags: ["provider", kind, lifecycleStateOf(provider), ...(pending ? ["pending"] : [])],
    children: errors.length + changes.length + tools.length > 0 ? children : undefined,
  };
}

function changeNode(change: ContractChange): TreeNode {
  const { tool, impact, message } = change;
  return {
    key: message,
    label: tool ?? "The server",
    description: `${impact} · ${message}`,
    tooltip: [message, ...valueLines(change)].join("\n"),
    icon: "diff",
    tone: TONES[impact],
    tags: ["change"],
  };
}

function toolNode(provider: Provider, tool: ToolContract): TreeNode {
  const facts = provider.kind === "plugin" ? toolsOf(provider.plugin).byName.get(tool.name) : undefined;
  const hint = hintOf(tool);
  return {
    key: `tool ${tool.name}`,
    label: tool.name,
    description: facts?.safety.mutationIntent?.value ?? (hint === "undeclared" ? undefined : hint),
    tooltip: tool.description,
    icon: "symbol-method",
    at: facts?.name.at ?? nameOfProvider(provider).at,
    target: { ...targetOf(provider), tool: tool.name },
    tags: provider.kind === "definition" ? [] : ["tool"],
  };
}

function kindOf(provider: Provider): keyof typeof KINDS {
  if (provider.kind === "definition") return provider.definition.kind ?? "tools";
  return provider.kind === "plugin" ? "source" : "mcp_server";
}
