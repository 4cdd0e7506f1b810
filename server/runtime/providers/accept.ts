import type { PendingContract, TargetResult } from "../../../schemas/runs";
import { list, quote } from "../../base/wording";
import { contractChanges } from "../../model/contracts/contract-diff";
import { pendingIn } from "../../model/contracts/provider-status";
import {
  contractDigest,
  entryIdOf,
  fingerprintOf,
  isMcpServer,
  type LockEntries,
  nameOrIdOf,
  type Provider,
  providersOf,
} from "../../model/contracts/providers";
import { envEntry } from "../../model/team/env";
import type { Project } from "../../model/team/project";
import type { SyncState } from "../../readers/lock";
import { namesIn } from "./inspect";
import { withoutSecrets } from "../masking/redacted-entry";
import { updateLock } from "../storage/store";

const EDITED_SINCE =
  "The server's configuration was edited after these changes were found. Sync it again to see what it offers now.";

/** Records the contract that a reviewer saw, which `digest` identifies. Nothing is fetched. */
export async function acceptPending(provider: Provider, digest: string): Promise<TargetResult> {
  const [result] = await acceptAll(provider.project, [{ provider, digest }]);
  return result as TargetResult;
}

/** All or none. A change is accepted for every agent that shares its server. */
export function acceptAll(
  project: Project,
  reviewed: readonly { provider: Provider; digest: string }[],
): Promise<TargetResult[]> {
  return updateLock(project, (entries, state) => {
    const before = new Map(entries);
    const held = { records: new Map(state.records), contracts: state.contracts };
    const named = new Set(reviewed.map(({ provider }) => provider.id));
    const others = providersOf(project).filter((provider) => isMcpServer(provider) && !named.has(provider.id));
    const record = (provider: Provider, { fingerprint, contract }: PendingContract): void => {
      const { id } = provider;
      entries.set(id, { fingerprint, contract: withoutSecrets(contract, provider) });
      state.records.set(id, { ...state.records.get(id), pending: undefined });
    };

    return reviewed.map(({ provider, digest }) => {
      const { id } = provider;
      const pending = pendingIn(held, before, provider);
      if (!pending)
        throw new Error(
          `${quote(id)} has no changes that await review, so nothing was accepted. Sync it to look for new ones.`,
        );
      if (pending.digest !== digest)
        throw new Error(
          `${quote(id)} has changed again since its changes were shown, so nothing was accepted. Review them again.`,
        );
      record(provider, pending);
      const sharers = others.filter((other) => sharesChange(other, provider, held, before));
      for (const sharer of sharers) record(sharer, pendingIn(held, before, sharer) ?? pending);
      const sharerIds = list(sharers.map((sharer) => quote(sharer.id)));
      const warnings = [
        ...(sharers.length > 0
          ? [`The same server is also used as ${sharerIds}, so the changes were accepted there too.`]
          : []),
        ...(pending.fingerprint === fingerprintOf(provider) ? [] : [EDITED_SINCE]),
      ];
      const contract = withoutSecrets(pending.contract, provider);
      const former = before.get(entryIdOf(provider, before))?.contract ?? contract;
      const changes = contractChanges(withoutSecrets(former, provider), contract);
      return { id, status: "in-sync", tools: namesIn(contract), changes, warnings, recorded: true };
    });
  });
}

/** Whether accepting `reviewed` covers `other` too: the same server and accepted contract, and the same change. */
function sharesChange(other: Provider, reviewed: Provider, state: SyncState, entries: LockEntries): boolean {
  const [theirs, ours] = [other, reviewed].map((provider) => entries.get(entryIdOf(provider, entries)));
  if (!theirs || !ours || contractDigest(theirs.contract) !== contractDigest(ours.contract)) return false;
  const isConfiguredAlike = fingerprintOf(other) === fingerprintOf(reviewed);
  const pending = pendingIn(state, entries, other);
  if (!pending) return isConfiguredAlike && getsSameValues(other, reviewed);
  const isSameServer = isConfiguredAlike || nameOrIdOf(other) === nameOrIdOf(reviewed);
  return isSameServer && pending.digest === pendingIn(state, entries, reviewed)?.digest;
}

/** With another token, a server may well offer other tools. */
function getsSameValues(one: Provider, other: Provider): boolean {
  if (one.kind !== "server" || other.kind !== "server" || one.agent.team !== other.agent.team) return false;
  return (one.agent.config?.envUses ?? [])
    .filter(({ node }) => node.path[1] === one.config.name)
    .every(({ key }) => envEntry(one.agent, key)?.value === envEntry(other.agent, key)?.value);
}
