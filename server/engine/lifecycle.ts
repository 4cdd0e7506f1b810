/** Creating, attaching, disabling, enabling, deleting and restoring a plugin. Each change is worked out, not made. */
import type { Target } from "../../schemas/protocol/common";
import type { ActivityVerb, LifecycleVerb } from "../../schemas/protocol/lifecycle";
import { disable } from "../edits/lifecycle/disable";
import { enable, type EnableOptions } from "../edits/lifecycle/enable";
import { oncePerFile, type Plan } from "../edits/lifecycle/plan";
import { restore, softDelete } from "../edits/lifecycle/soft-delete";
import { hasRun, lastLoadOf } from "../model/ravel-state/loads";
import type { Installation } from "../runtime/processes/install";
import { recipientsOf, subjectsOf } from "../views/lifecycle";
import type { Agent, Engine, Provider, RunOptions } from ".";

export { attach } from "../edits/lifecycle/attach";
export { createPlugin } from "../edits/lifecycle/create";
export { offersOf, toolsToAttach } from "../edits/lifecycle/offers";
export { homesFor, packagesOf } from "../views/homes";
export { recipientChoice, recipientsOf, subjectChoice, subjectsOf } from "../views/lifecycle";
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

export function planActivity(provider: Provider, verb: ActivityVerb, options: EnableOptions): Plan {
  if (provider.kind === "definition" && verb === "delete") return softDelete(provider, new Date());
  if (provider.kind === "definition" && verb === "restore") return restore(provider);
  const plan = verb === "disable" ? disable(provider) : enable(provider, options);
  return { ...plan, edit: oncePerFile(provider.project.sources, plan.edit) };
}

/** Whether a plugin loads the file, and Ravel has run its team, unless Ravel's log shows that it has this code. */
export function needsRestart(engine: Engine, path: string): boolean {
  return engine
    .projects()
    .flatMap(({ plugins }) => plugins)
    .filter(({ facts, team }) => facts.modules.includes(path) && hasRun(team))
    .map(lastLoadOf)
    .some((load) => !load || load.changedModule !== undefined);
}

/** The runtime is slow to load, so it is imported on first use. */
export async function install(engine: Engine, folder: string, options: RunOptions): Promise<Installation> {
  return (await import("../runtime")).install(engine.sources, folder, options);
}

function only<T>([first, second]: readonly T[]): T {
  if (first === undefined || second !== undefined) throw new Error("The files have changed. Run the command again.");
  return first;
}
