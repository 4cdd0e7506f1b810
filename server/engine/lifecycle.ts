/** Creating, attaching, disabling, enabling, deleting and restoring a plugin. Each change is worked out, not made. */
import type { Target } from "../../schemas/protocol/common";
import type { ActivityVerb, FormerGrant, LifecycleVerb } from "../../schemas/protocol/lifecycle";
import { disable, enable, restore, softDelete } from "../edits/lifecycle/activity";
import type { Plan } from "../edits/lifecycle/plan";
import { recipientsOf, subjectsOf } from "../views/lifecycle";
import type { Agent, Engine, Provider } from ".";

export { attach } from "../edits/lifecycle/attach";
export { createPlugin } from "../edits/lifecycle/create";
export { offerOf, toolsToAttach } from "../edits/lifecycle/offers";
export { homesFor, recipientChoice, recipientsOf, subjectChoice, subjectsOf } from "../views/lifecycle";
export type { Plan };

/** The one provider that the target names. */
export function subjectAt(engine: Engine, verb: LifecycleVerb, target: Target): Provider {
  return only(subjectsOf(engine.projects(), verb, target));
}

/** The provider that the target names, and the agent to attach it to. */
export function attachmentAt(engine: Engine, target: Target): [Provider, Agent] {
  const provider = subjectAt(engine, "attach", target);
  return [provider, only(recipientsOf(provider, target))];
}

export function planActivity(provider: Provider, verb: ActivityVerb, formerGrants: readonly FormerGrant[]): Plan {
  if (provider.kind === "definition" && verb === "delete") return softDelete(provider, new Date());
  if (provider.kind === "definition" && verb === "restore") return restore(provider);
  return verb === "disable" ? disable(provider) : enable(provider, formerGrants);
}

/** Whether the file is a `plugin.ts` or a module that one loads. */
export function isPluginCode(engine: Engine, path: string): boolean {
  return engine.projects().some(({ plugins }) => plugins.some(({ facts }) => facts.modules.includes(path)));
}

function only<T>([first, second]: readonly T[]): T {
  if (first === undefined || second !== undefined) throw new Error("The files have changed. Run the command again.");
  return first;
}
