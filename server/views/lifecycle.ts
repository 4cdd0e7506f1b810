/** What a lifecycle command may apply to, for the editor to ask about. */
import type { PickerItem, Target } from "../../schemas/protocol/common";
import type { Draft, Home, LifecycleVerb } from "../../schemas/protocol/lifecycle";
import { uniqueBy } from "../base/collections";
import { child, isWithin, nameOf, parentOf, relative } from "../base/paths";
import { callableTools, serversOf } from "../edits/lifecycle/denial";
import type { Project } from "../model/team/project";
import { activityOf } from "../model/contracts/provider-status";
import {
  definitionProvider,
  isMcpServer,
  pathOfProvider,
  type Provider,
  providersOf,
} from "../model/contracts/providers";
import type { Sources } from "../model/team/sources";
import type { Agent } from "../model/team/team";
import { FILES } from "../platform/files";
import { agentsFitting, projectsFitting } from "./choices";
import { targetOf } from "./tree";
import { providerAppearance } from "./tree-sync";

const APPLIES: Record<LifecycleVerb, (provider: Provider) => boolean> = {
  attach: (provider) => activityOf(provider) === "active" && (provider.kind === "plugin" || isMcpServer(provider)),
  disable: (provider) => activityOf(provider) === "active" && !isDenied(provider),
  enable: (provider) => activityOf(provider) === "disabled" || isDenied(provider),
  delete: (provider) => provider.kind === "definition" && activityOf(provider) !== "deleted",
  restore: (provider) => activityOf(provider) === "deleted",
};

/** A server in a `tools.json` has no flag: it is disabled when no call gets through. */
function isDenied(provider: Provider): boolean {
  if (provider.kind !== "server") return false;
  return serversOf(provider).some(({ isSynced }) => isSynced) && callableTools(provider).length === 0;
}

/** A target may name a definition by its path, since several deleted ones can share an id. */
export function subjectsOf(projects: readonly Project[], verb: LifecycleVerb, target: Target): Provider[] {
  const agent = target.agent === undefined ? undefined : agentsFitting(projects, target)[0];
  return projectsFitting(projects, target)
    .flatMap((project) =>
      verb === "restore"
        ? project.definitions().map((each) => definitionProvider(project, each))
        : providersOf(project),
    )
    .filter((provider) => [undefined, provider.id, pathOfProvider(provider)].includes(target.provider))
    .filter((provider) => APPLIES[verb](provider) && (!agent || mayHave(agent, provider)));
}

export function subjectChoice(provider: Provider, verb: LifecycleVerb, target: Target): PickerItem {
  const look = providerAppearance(provider, Date.now());
  const chosen = { ...target, ...targetOf(provider) };
  if (verb !== "restore") return { ...look, target: chosen };
  const path = pathOfProvider(provider);
  const description = relative(provider.project.root, path);
  return { ...look, icon: "trash", description, target: { ...chosen, provider: path } };
}

export function recipientsOf(provider: Provider, target: Target): Agent[] {
  return agentsFitting([provider.project], target).filter((agent) => mayHave(agent, provider));
}

/** An agent has the nearest `plugin.ts` above it, and no other. */
function mayHave(agent: Agent, provider: Provider): boolean {
  return provider.kind === "plugin" ? agent.plugin === provider.plugin : agent.team.project === provider.project;
}

export function recipientChoice({ document, id, folder, team }: Agent, target: Target): PickerItem {
  return {
    label: document?.root.get("name").text()?.value ?? id,
    description: relative(team.project.root, folder),
    icon: "hubot",
    target: { ...target, agent: folder },
  };
}

/** `roots` are the workspace's folders. */
export function homesFor(
  sources: Sources,
  projects: readonly Project[],
  roots: readonly string[],
  draft: Draft,
): Home[] {
  const home = (folder: string, description: string, icon: string): Home => {
    const root = roots.find((each) => isWithin(each, folder)) ?? folder;
    return { folder, label: [nameOf(root), relative(root, folder)].filter(Boolean).join("/"), description, icon };
  };
  if (draft.kind !== "source") {
    const used = projects.flatMap(({ layout }) => layout.definitions.map(parentOf));
    const homes = [
      ...used.map((folder) => home(folder, "beside other definitions", "library")),
      ...roots.map((folder) => home(folder, "", "root-folder")),
    ];
    return uniqueBy(homes, ({ folder }) => folder);
  }
  const agents = agentsFitting(projects, {});
  const isTaken = (folder: string): boolean =>
    [FILES.package, FILES.agent, FILES.tools, FILES.plugin].some((name) => sources.text(child(folder, name)));
  return [
    ...agents
      .filter((agent) => agent.plugin?.owner !== agent)
      .map(({ folder, plugin }) => home(folder, plugin ? "in place of its inherited plugin" : "this agent's", "hubot")),
    // A folder that belongs to other code is left as it is.
    ...roots
      .map((root) => (isTaken(root) ? child(root, draft.name) : root))
      .filter((folder) => !isTaken(folder))
      .map((folder) => {
        const isInTeam = agents.some((agent) => agent.folder === parentOf(folder));
        return home(folder, isInTeam ? "a new agent" : "a new team", "new-folder");
      }),
  ];
}
