import { type Contract, type LockEntry, REDACTED } from "../../../schemas/lock";
import type { ContractChange, TargetResult } from "../../../schemas/runs";
import type { ProviderRecord } from "../../../schemas/state";
import { groupBy } from "../../base/collections";
import { quote } from "../../base/wording";
import { contractChanges } from "../../model/contracts/contract-diff";
import { activityOf } from "../../model/contracts/provider-status";
import { contractDigest, isMcpServer, type Provider, providersOf } from "../../model/contracts/providers";
import type { Project } from "../../model/team/project";
import { type Baseline, baselineFinder } from "./baseline";
import { inspect, type Inspection, namesIn, resultOf, runRecordOf } from "./inspect";
import { redactedAlike } from "../masking/redacted-entry";
import type { RunOptions } from "../run";
import { type EditableState, lockEntriesOnDisk, updateLock } from "../storage/store";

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
      const inProject = inspections.get(project) ?? [];
      const baselines = inProject.map(baselineFinder(project, new Map(entries), state));
      const own = inProject.map((inspection, index) => settle(inspection, baselines[index], entries, state, mode));
      // A server that could not be read may be one that was renamed, so the old entries must wait for it.
      const isWhole =
        wholeProjects.includes(project) &&
        inProject.every(({ provider, contract, error }) => contract ?? (!error && activityOf(provider) !== "active"));
      return isWhole ? [...own, ...dropLeftovers(project, entries, state, mode)] : own;
    });
    results.push(settled);
  }
  return results.flat();
}

/** Notes the run in the state, then holds the contract for review or records it, as the mode says. */
function settle(
  inspection: Inspection,
  baseline: Baseline | undefined,
  entries: Entries,
  state: EditableState,
  mode: SyncOptions["mode"],
): TargetResult {
  const { provider, fingerprint } = inspection;
  const { id } = provider;
  const result = resultOf(inspection);
  if (result.status === "skipped") return result;
  const record: ProviderRecord = { ...state.records.get(id), sync: runRecordOf(inspection) };
  state.records.set(id, record);
  if (!inspection.contract) return { ...result, tools: namesIn(baseline?.entry.contract) };
  record.pending = undefined;
  if (!baseline) {
    if (mode === "frozen") return { ...result, status: "drifted", changes: [MISSING] };
    entries.set(id, { fingerprint, contract: inspection.contract });
    return { ...result, status: "in-sync", recorded: true };
  }

  const { entry, heldSecret } = redactedAlike(baseline.entry, inspection.contract, provider);
  const accepted = asModelGetsIt(entry, inspection);
  const contract = withLastGoodTools(inspection.contract, accepted.contract);
  const changes = contractChanges(accepted.contract, contract);
  const report = (status: "in-sync" | "drifted", ...notes: string[]): TargetResult => {
    const warnings = [...result.warnings, ...(heldSecret ? [secretInLock(mode)] : []), ...notes];
    return { ...result, status, changes, warnings };
  };
  if (changes.length > 0 && isMcpServer(provider) && (mode !== "record" || mustBeSeen(contract, baseline))) {
    if (mode !== "frozen") entries.set(id, accepted);
    const against = contractDigest((mode === "frozen" ? baseline.entry : accepted).contract);
    record.pending = { fingerprint, contract: contractDigest(contract), against };
    state.contracts.set(contractDigest(contract), contract);
    return baseline.id === id ? report("drifted") : report("drifted", comparedWith(baseline.id));
  }
  const isCurrent = accepted.fingerprint === fingerprint && changes.length === 0;
  if (mode === "frozen")
    return changes.length > 0 ? report("drifted") : report("in-sync", ...(isCurrent ? [] : [STALE]));
  if (isCurrent && entries.get(id) === accepted) return report("in-sync");
  entries.set(id, { fingerprint, contract: changes.length === 0 ? accepted.contract : contract });
  return { ...report("in-sync"), recorded: true };
}

/**
 * Whether `--accept` must hold this contract for review anyway: its list became empty, or it differs from the one that
 * was held.
 */
function mustBeSeen(contract: Contract, { entry, pending }: Baseline): boolean {
  const isEmptied = contract.tools.length === 0 && entry.contract.tools.length > 0;
  return isEmptied || (pending !== undefined && pending.digest !== contractDigest(contract));
}

/** A lock may hold zod 4 schemas as they are written. Holding them as the model gets them is no change. */
function asModelGetsIt(entry: LockEntry, { contract, writtenContract }: Inspection): LockEntry {
  if (!contract || !writtenContract) return entry;
  const matches = (other: Contract): boolean => contractChanges(entry.contract, other).length === 0;
  return matches(contract) || !matches(writtenContract) ? entry : { ...entry, contract };
}

function comparedWith(id: string): string {
  return `This server had no entry in the lock. It was compared with that of ${quote(id)}, which seems to be the same server.`;
}

function secretInLock(mode: SyncOptions["mode"]): string {
  const fact =
    mode === "frozen"
      ? `The lock holds a value that counts as a secret here. Run \`plugwright sync\` to replace it by ${REDACTED}.`
      : `The lock held a value that counts as a secret here, and now has ${REDACTED} in its place.`;
  return `${fact} If it is a credential and the lock was committed, change the credential.`;
}

const MISSING: ContractChange = { impact: "review", message: "The lock has no entry for this provider." };
const LEFT_OVER: ContractChange = { impact: "review", message: "This provider is no longer in the project." };
const STALE =
  "This provider was edited after its last sync, though its contract is the same. Run a sync to update the lock.";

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
      return { ...result, status: "removed", recorded: true };
    });
}

function mayHideProviders(project: Project): boolean {
  return (
    project.layout.unreadableFolders.length > 0 ||
    project.definitions().some(({ isBroken, id }) => isBroken || !id) ||
    project.teams.some((team) => team.agents.some(({ config }) => config?.isComplete === false))
  );
}
