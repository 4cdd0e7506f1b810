/** Test, sync, and the review of a changed contract. The runtime is slow to load, so it is imported on first use. */
import type { Target } from "../../schemas/protocol/common";
import type { ProviderChoice, Review } from "../../schemas/protocol/sync";
import type { TargetResult } from "../../schemas/runs";
import { groupBy } from "../base/collections";
import { configPathOf } from "../edits/grants";
import { pendingOf, statusOf, unreadableConfigs } from "../model/contracts/provider-status";
import { pathOfProvider, providersOf } from "../model/contracts/providers";
import { reviewOf } from "../reports/contract-review";
import { agentsFitting, providersFitting } from "../views/choices";
import { targetOf } from "../views/tree";
import { providerChoice } from "../views/tree-sync";
import type { Engine, Project, Provider, RunOptions } from ".";

export { nameOfProvider, pathOfProvider } from "../model/contracts/providers";
export { valueLines } from "../reports/contract-review";
export { runDetails, runSummary } from "../reports/run-reports";
export { projectsFitting, providersFitting } from "../views/choices";

/** The providers in the paths that were asked for, and the plugins that the agents there use. */
export function providersAskedAbout(engine: Engine): Provider[] {
  return engine
    .projects()
    .flatMap(providersOf)
    .filter(
      (provider) =>
        engine.isAskedAbout(pathOfProvider(provider)) ||
        (provider.kind === "plugin" && provider.plugin.users.some(({ folder }) => engine.isAskedAbout(folder))),
    );
}

export function providerChoices(engine: Engine, target: Target): ProviderChoice[] {
  return providersFitting(engine.projects(), target).map((provider) => {
    const { state, pending } = statusOf(provider);
    return { ...providerChoice(provider, Date.now()), target: targetOf(provider), state, hasPending: !!pending };
  });
}

/** A failure for each `tools.json` that cannot be read, since the servers in it were not run. */
export function unreadableResults(engine: Engine, target: Target = {}): TargetResult[] {
  const agents = agentsFitting(engine.projects(), target);
  return unreadableConfigs(agents.filter((agent) => engine.isAskedAbout(configPathOf(agent))));
}

export async function test(providers: readonly Provider[], options: RunOptions): Promise<TargetResult[]> {
  return (await import("../runtime")).testProviders(providers, options);
}

export interface SyncRequest {
  /** The projects of which every provider is being synced. */
  readonly wholeProjects: readonly Project[];
  readonly accept?: boolean;
  readonly frozen?: boolean;
}

export async function sync(
  providers: readonly Provider[],
  options: RunOptions,
  { wholeProjects, accept, frozen }: SyncRequest,
): Promise<TargetResult[]> {
  const { acceptAll, syncProviders } = await import("../runtime");
  const reviewed = (accept ? providers : []).flatMap((provider) => {
    const pending = pendingOf(provider);
    return pending ? [{ provider, digest: pending.digest }] : [];
  });
  const accepted: TargetResult[][] = [];
  for (const [project, some] of groupBy(reviewed, ({ provider }) => provider.project))
    accepted.push(await acceptAll(project, some));
  // After a review, a change that nobody has seen must not slip in with the ones that were.
  const mode = frozen ? "frozen" : accept && reviewed.length === 0 ? "record" : "hold";
  const settled = new Set(reviewed.map(({ provider }) => provider));
  const others = providers.filter((provider) => !settled.has(provider));
  return [...accepted.flat(), ...(await syncProviders(others, { ...options, mode, wholeProjects }))];
}

/** Undefined when no change is waiting for review. */
export function pendingReview(provider: Provider): Review | undefined {
  const { accepted, pending } = statusOf(provider);
  return accepted && pending && reviewOf(accepted, pending);
}

/** Records the contract that the review with this digest showed. */
export async function acceptReview(provider: Provider, digest: string): Promise<TargetResult> {
  return (await import("../runtime")).acceptPending(provider, digest);
}
