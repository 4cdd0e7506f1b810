import type { LockEntry } from "../../../schemas/lock";
import type { PendingContract, ProviderState, ProviderStatus, TargetResult } from "../../../schemas/runs";
import type { RunRecord } from "../../../schemas/state";
import { relative } from "../../base/paths";
import type { SyncState } from "../../readers/lock";
import { contractChanges } from "./contract-diff";
import { contractDigest, fingerprintOf, lockEntryOf, type Provider } from "./providers";
import type { Agent } from "../team/team";

export function statusOf(provider: Provider): ProviderStatus {
  const { id, project } = provider;
  const entry = lockEntryOf(provider);
  const { test, sync } = project.state?.records.get(id) ?? {};
  const kind = test && (!sync || test.time > sync.time) ? "test" : "sync";
  const last = kind === "test" ? test : sync;
  const pending = pendingOf(provider);
  return {
    id,
    state: stateOf(provider, entry, pending),
    lastRun: last && { kind, time: last.time },
    error: currentRun(provider, kind)?.error ?? currentRun(provider, "sync")?.error,
    accepted: entry?.contract,
    pending,
  };
}

function stateOf(provider: Provider, entry: LockEntry | undefined, pending?: PendingContract): ProviderState {
  const activity = activityOf(provider);
  if (activity !== "active") return activity;
  if (currentRun(provider, "sync")?.error !== undefined) return "failed";
  if (pending) return "drifted";
  if (!entry) return "never-synced";
  return entry.fingerprint === fingerprintOf(provider) ? "in-sync" : "stale";
}

/** Ravel starts every server in a `tools.json`, whatever a definition says of it. */
export function activityOf(provider: Provider): "active" | "disabled" | "deleted" {
  if (provider.kind === "definition") return provider.definition.state;
  return provider.kind === "plugin" && provider.plugin.facts.safety.enabled?.value === false ? "disabled" : "active";
}

/** A `tools.json` whose fault may hide its servers fails in their place, so that no gate passes on what was not seen. */
export function unreadableConfigs(agents: readonly Agent[]): TargetResult[] {
  return agents.flatMap(({ config, team }) => {
    if (config?.isComplete !== false || config.servers.length > 0) return [];
    const error = `Its servers cannot be read. ${config.problems[0]?.message ?? ""}`;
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

/** The last run of this kind, unless the provider has been edited since. */
export function currentRun(provider: Provider, kind: "test" | "sync"): RunRecord | undefined {
  const run = provider.project.state?.records.get(provider.id)?.[kind];
  return run && run.fingerprint === fingerprintOf(provider) ? run : undefined;
}

export function pendingOf(provider: Provider): PendingContract | undefined {
  return pendingIn(provider.project.state, provider, lockEntryOf(provider));
}

/** A held contract lapses when the provider is edited, or when the lock moves on, as after a pull. */
export function pendingIn(
  state: SyncState | undefined,
  provider: Provider,
  accepted: LockEntry | undefined,
): PendingContract | undefined {
  const held = state?.records.get(provider.id)?.pending;
  const contract = held && state.contracts.get(held.contract);
  if (!contract || !accepted || held.fingerprint !== fingerprintOf(provider)) return undefined;
  if (held.against !== contractDigest(accepted.contract)) return undefined;
  return { contract, changes: contractChanges(accepted.contract, contract), digest: held.contract };
}
