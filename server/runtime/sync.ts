import type { Contract, LockEntry } from "../../schemas/lock";
import type { ContractChange, TargetResult } from "../../schemas/runs";
import type { ProviderRecord } from "../../schemas/state";
import { firstBy, groupBy } from "../base/collections";
import { quote } from "../base/wording";
import { contractChanges } from "../model/contracts/contract-diff";
import type { Project } from "../model/team/project";
import { pendingIn } from "../model/contracts/provider-status";
import { contractDigest, fingerprintOf, isMcpServer, type Provider, providersOf } from "../model/contracts/providers";
import { inspect, type Inspection, namesIn, resultOf, runRecordOf } from "./inspect";
import type { RunOptions } from "./run";
import { type EditableState, lockEntriesOnDisk, updateLock } from "./store";

export interface SyncOptions extends RunOptions {
  /** `hold` keeps a server's changes for review, `record` accepts them as they come, and `frozen` writes no lock. */
  readonly mode?: "hold" | "record" | "frozen";
  /** The projects that are synced as a whole, so that entries of providers that are gone can be dropped. */
  readonly wholeProjects?: readonly Project[];
}

type Entries = Map<string, LockEntry>;

/** Reads each provider's contract and compares it with the lock. Nothing is written before all have ended. */
export async function syncProviders(providers: readonly Provider[], options: SyncOptions): Promise<TargetResult[]> {
  const { mode = "hold", wholeProjects = [] } = options;
  const projects = new Set([...providers.map(({ project }) => project), ...wholeProjects]);
  for (const project of projects) await lockEntriesOnDisk(project);
  const inspections = groupBy(await inspect(providers, options), ({ provider }) => provider.project);

  const results: TargetResult[][] = [];
  for (const project of projects) {
    const settled = await updateLock(project, (entries, state) => {
      if (mode !== "frozen") followMoves(project, inspections.get(project) ?? [], entries);
      const own = (inspections.get(project) ?? []).map((inspection) => settle(inspection, entries, state, mode));
      const isWhole = wholeProjects.includes(project) && own.every(({ status }) => status !== "failed");
      return isWhole ? [...own, ...dropLeftovers(project, entries, state, mode)] : own;
    });
    results.push(settled);
  }
  return results.flat();
}

/** Records the contract that a reviewer saw, which `digest` identifies. Nothing is fetched. */
export async function acceptPending(provider: Provider, digest: string): Promise<TargetResult> {
  const [result] = await acceptAll(provider.project, [{ provider, digest }]);
  return result as TargetResult;
}

/** All or none. */
export function acceptAll(
  project: Project,
  reviewed: readonly { provider: Provider; digest: string }[],
): Promise<TargetResult[]> {
  return updateLock(project, (entries, state) =>
    reviewed.map(({ provider, digest }) => {
      const { id } = provider;
      const pending = pendingIn(state, provider, entries.get(id));
      if (!pending) throw new Error(`${quote(id)} has no changes that await review. Sync it again.`);
      if (pending.digest !== digest) throw new Error(`${quote(id)} has changed since it was shown. Review it again.`);
      const { contract, changes } = pending;
      entries.set(id, { fingerprint: fingerprintOf(provider), contract });
      state.records.set(id, { ...state.records.get(id), pending: undefined });
      return { id, status: "in-sync", tools: namesIn(contract), changes, warnings: [], recorded: true };
    }),
  );
}

/** A server that was renamed or moved keeps its accepted contract, so that a move accepts no change. */
function followMoves(project: Project, inspections: readonly Inspection[], entries: Entries): void {
  const present = new Set(providersOf(project).map(({ id }) => id));
  const left = [...entries].flatMap(([id, entry]) => (present.has(id) ? [] : entry));
  const byFingerprint = firstBy(left, ({ fingerprint }) => fingerprint);
  for (const { provider, fingerprint, contract } of inspections) {
    const entry = byFingerprint.get(fingerprint);
    if (entry && contract && !entries.has(provider.id)) entries.set(provider.id, entry);
  }
}

function settle(
  inspection: Inspection,
  entries: Entries,
  state: EditableState,
  mode: SyncOptions["mode"],
): TargetResult {
  const { provider, fingerprint } = inspection;
  const { id } = provider;
  const result = resultOf(inspection);
  const accepted = entries.get(id);
  if (result.status === "skipped") return result;
  const record: ProviderRecord = { ...state.records.get(id), sync: runRecordOf(inspection) };
  state.records.set(id, record);
  if (!inspection.contract) return { ...result, tools: namesIn(accepted?.contract) };

  record.pending = undefined;
  const contract = withLastGoodTools(inspection.contract, accepted?.contract);
  const changes = accepted ? contractChanges(accepted.contract, contract) : [];
  const isEmptied = contract.tools.length === 0 && accepted?.contract.tools.length !== 0;
  if (accepted && changes.length > 0 && isMcpServer(provider) && (mode !== "record" || isEmptied)) {
    record.pending = { fingerprint, contract: contractDigest(contract), against: contractDigest(accepted.contract) };
    state.contracts.set(contractDigest(contract), contract);
    return { ...result, status: "drifted", changes };
  }
  if (accepted?.fingerprint === fingerprint && changes.length === 0) return { ...result, status: "in-sync" };
  if (mode === "frozen") {
    if (!accepted || changes.length > 0)
      return { ...result, status: "drifted", changes: accepted ? changes : [MISSING] };
    return { ...result, status: "in-sync", warnings: [...result.warnings, STALE] };
  }
  entries.set(id, { fingerprint, contract: accepted && changes.length === 0 ? accepted.contract : contract });
  return { ...result, status: "in-sync", changes, recorded: true };
}

const MISSING: ContractChange = { impact: "review", message: "The lock has no entry for it." };
const LEFT_OVER: ContractChange = { impact: "review", message: "It is in the lock, but no longer in the project." };
const STALE =
  "It was edited since it was recorded, though its contract is the same. A sync brings the lock up to date.";

/** A malformed tool is still there, so it keeps the definition that was last accepted. */
function withLastGoodTools(contract: Contract, accepted: Contract | undefined): Contract {
  if (!contract.malformed || !accepted) return contract;
  const malformed = new Set(contract.malformed);
  const lastGood = new Map(accepted.tools.filter(({ name }) => malformed.has(name)).map((tool) => [tool.name, tool]));
  return { ...contract, tools: contract.tools.map((tool) => lastGood.get(tool.name) ?? tool) };
}

function dropLeftovers(
  project: Project,
  entries: Entries,
  state: EditableState,
  mode: SyncOptions["mode"],
): TargetResult[] {
  if (mayHideProviders(project)) return [];
  const present = new Set(providersOf(project).map(({ id }) => id));
  for (const id of state.records.keys()) if (!present.has(id)) state.records.delete(id);
  return [...entries.keys()]
    .filter((id) => !present.has(id))
    .map((id) => {
      const result = { id, tools: [], changes: [LEFT_OVER], warnings: [] };
      if (mode === "frozen") return { ...result, status: "drifted" };
      entries.delete(id);
      return { ...result, status: "in-sync", recorded: true };
    });
}

function mayHideProviders(project: Project): boolean {
  return (
    project.layout.unreadableFolders.length > 0 ||
    project.definitions().some(({ isBroken, id }) => isBroken || !id) ||
    project.teams.some((team) => team.agents.some(({ config }) => config?.isComplete === false))
  );
}
