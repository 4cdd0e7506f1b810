/** What a lifecycle command may apply to, for the editor to ask about. */
import type { PickerItem, Target } from "../../schemas/protocol/common";
import type { LifecycleVerb } from "../../schemas/protocol/lifecycle";
import { relative } from "../base/paths";
import { disablingDefinition, hasFormerPolicies, isDeniedServer } from "../model/access/disabled";
import type { Project } from "../model/team/project";
import { activityOf, lifecycleStateOf } from "../model/contracts/provider-status";
import {
  definitionProvider,
  isMcpServer,
  pathOfProvider,
  type Provider,
  providersOf,
} from "../model/contracts/providers";
import type { Agent } from "../model/team/team";
import { agentsFitting, projectsFitting } from "./choices";
import { targetOf } from "./tree";
import { providerChoice } from "./tree-sync";

const APPLIES: Record<LifecycleVerb, (provider: Provider) => boolean> = {
  attach: (provider) =>
    activityOf(provider) === "active" &&
    !disablingDefinition(provider) &&
    (provider.kind === "plugin" || isMcpServer(provider)),
  disable: (provider) => activityOf(provider) === "active" && !isDeniedServer(provider),
  // Someone may have removed the flag by hand, and left the tools denied.
  enable: (provider) =>
    lifecycleStateOf(provider) === "disabled" || (activityOf(provider) === "active" && hasFormerPolicies(provider)),
  delete: (provider) => provider.kind === "definition" && activityOf(provider) !== "deleted",
  restore: (provider) => activityOf(provider) === "deleted",
};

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
  const look = providerChoice(provider, Date.now());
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
