import type { LockEntry } from "../../../schemas/lock";
import type { PendingContract } from "../../../schemas/runs";
import { pendingFor } from "../../model/contracts/provider-status";
import { entryIdOf, isMcpServer, type LockEntries, providersOf } from "../../model/contracts/providers";
import type { Project } from "../../model/team/project";
import type { SyncState } from "../../readers/lock";
import { type Inspection, namesIn } from "./inspect";

/** The entry of the lock that a provider's contract is compared with. */
export interface Baseline {
  readonly id: string;
  readonly entry: LockEntry;
  readonly pending?: PendingContract;
}

/**
 * A server with no entry may be an old one under a new name and configuration, and must not skip the review for that.
 * So it takes over the entry with most of its tools, among those that are left over or under review.
 */
export function baselineFinder(
  project: Project,
  entries: LockEntries,
  state: SyncState,
): (inspection: Inspection) => Baseline | undefined {
  const present = new Set(providersOf(project).map(({ id }) => id));
  const baselines = new Map(
    [...entries].map(([id, entry]) => [id, { id, entry, pending: pendingFor(state, id, entry) }]),
  );
  const candidates = [...baselines.values()].filter(({ id, pending }) => pending ?? !present.has(id));
  return (inspection) => {
    const own = baselines.get(entryIdOf(inspection.provider, entries));
    if (own || !isMcpServer(inspection.provider)) return own;
    const likenesses = candidates.map((candidate) => likeness(candidate, inspection, present.has(candidate.id)));
    const former = candidates[likenesses.indexOf(likenesses.reduce((a, b) => Math.max(a, b), 1))];
    // A frozen sync holds changes under the new name, while the entry keeps the old one.
    return former && { ...former, pending: pendingFor(state, inspection.provider.id, former.entry) ?? former.pending };
  };
}

/** While the other server is still in the project, a common name such as `search` is no sign that the two are one. */
function likeness({ entry, pending }: Baseline, { fingerprint, contract }: Inspection, isPresent: boolean): number {
  if (entry.fingerprint === fingerprint) return Infinity;
  const known = new Set([...namesIn(entry.contract), ...namesIn(pending?.contract)]);
  const found = namesIn(contract);
  const shared = found.filter((name) => known.has(name)).length;
  return isPresent && shared * 2 <= Math.min(known.size, found.length) ? 0 : shared;
}
