import type { LockEntry } from "../../../schemas/lock";
import type { PendingContract, ProviderState, ProviderStatus, TargetResult } from "../../../schemas/runs";
import type { RunRecord } from "../../../schemas/state";
import { relative } from "../../base/paths";
import type { SyncState } from "../../readers/lock";
import { disablingDefinition, isDeniedServer } from "../access/disabled";
import type { Agent } from "../team/team";
import { contractChanges } from "./contract-diff";
import { contractDigest, entryIdOf, fingerprintOf, type LockEntries, lockEntryOf, type Provider } from "./providers";

export function statusOf(provider: Provider): ProviderStatus {
  const { id } = provider;
  const entry = lockEntryOf(provider);
  const lastRun = lastRunOf(provider);
  const error = lastRun?.error;
  const pending = pendingOf(provider);
  return {
    id,
    state: stateOf(provider, entry, error === undefined ? pending && "drifted" : "failed"),
    lastRun: lastRun && { kind: lastRun.kind, time: lastRun.time },
    error,
    accepted: entry?.contract,
    pending,
  };
}

/** The later of the last test and the last sync. A failure says nothing about a provider that was edited since. */
function lastRunOf(provider: Provider): (RunRecord & { readonly kind: "test" | "sync" }) | undefined {
  const { test, sync } = provider.project.state?.records.get(provider.id) ?? {};
  const kind = test && (!sync || test.time > sync.time) ? "test" : "sync";
  const run = kind === "test" ? test : sync;
  return run && (run.error === undefined || currentRun(provider, kind)) ? { ...run, kind } : undefined;
}

function stateOf(provider: Provider, entry: LockEntry | undefined, trouble?: "failed" | "drifted"): ProviderState {
  const activity = activityOf(provider);
  if (activity !== "active") return activity;
  if (trouble) return trouble;
  if (lifecycleStateOf(provider) === "disabled") return "disabled";
  if (provider.project.lock?.isBroken) return "unknown";
  if (!entry) return "never-synced";
  return entry.fingerprint === fingerprintOf(provider) ? "in-sync" : "stale";
}

/** Ravel starts every server in a `tools.json`, whatever a definition says of it, so test and sync do too. */
export function activityOf(provider: Provider): "active" | "disabled" | "deleted" {
  if (provider.kind === "definition") return provider.definition.state;
  return provider.kind === "plugin" && provider.plugin.facts.safety.enabled?.value === false ? "disabled" : "active";
}

/** What the views and the lifecycle commands take a provider to be. */
export function lifecycleStateOf(provider: Provider): ReturnType<typeof activityOf> {
  return disablingDefinition(provider) || isDeniedServer(provider) ? "disabled" : activityOf(provider);
}

/** A `tools.json` whose fault may hide its servers fails in their place, so that no gate passes on what was not seen. */
export function unreadableConfigs(agents: readonly Agent[]): TargetResult[] {
  return agents.flatMap(({ config, team }) => {
    if (!config || !hidesServers(config)) return [];
    const error = `The servers in this file cannot be read. ${config.problems[0]?.message ?? ""}`;
    return {
      id: relative(team.project.root, config.path),
      status: "failed",
      tools: [],
      changes: [],
      warnings: [],
      error,
    };
  });
}

export function hidesServers({ isComplete, servers }: NonNullable<Agent["config"]>): boolean {
  return !isComplete && servers.length === 0;
}

/** The last run of this kind, unless the provider has been edited since. */
export function currentRun(provider: Provider, kind: "test" | "sync"): RunRecord | undefined {
  const run = provider.project.state?.records.get(provider.id)?.[kind];
  return run && run.fingerprint === fingerprintOf(provider) ? run : undefined;
}

export function pendingOf(provider: Provider): PendingContract | undefined {
  const { state, lock } = provider.project;
  return state && lock && pendingIn(state, lock.entries, provider);
}

/** A server that goes by another's entry in the lock also shares the changes that await review there. */
export function pendingIn(state: SyncState, entries: LockEntries, provider: Provider): PendingContract | undefined {
  const entryId = entryIdOf(provider, entries);
  const accepted = entries.get(entryId);
  return pendingFor(state, provider.id, accepted) ?? pendingFor(state, entryId, accepted);
}

/** A held contract outlasts edits to its server. It lapses only when the lock moves on, as after a pull. */
export function pendingFor(state: SyncState, id: string, accepted: LockEntry | undefined): PendingContract | undefined {
  const held = state.records.get(id)?.pending;
  const contract = held && state.contracts.get(held.contract);
  if (!contract || !accepted || held.against !== contractDigest(accepted.contract)) return undefined;
  const changes = contractChanges(accepted.contract, contract);
  return changes.length > 0 ? { contract, changes, digest: held.contract, fingerprint: held.fingerprint } : undefined;
}
