import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import type { Target } from "../../schemas/protocol/common";
import { ACCEPT, PROVIDERS, REVIEW } from "../../schemas/protocol/sync";
import { choose, confirm, notify } from "../commands";
import type { ReadOnlyDocuments } from "../documents";
import { requireTrust } from "../running";

/** What a diff shows. It is the query of the diff's URIs. */
interface Shown {
  readonly target: Target;
  readonly digest: string;
  readonly summary: string;
}

const NOTHING_PENDING = "No changes are waiting for review. Run Sync to see whether a server's tools have changed.";

/** Opens the accepted contract beside the one that the last sync found. */
export async function review(server: LanguageClient, documents: ReadOnlyDocuments, given: Target): Promise<Shown> {
  const providers = await server.sendRequest(PROVIDERS, given);
  const drifted = providers.filter(({ hasPending }) => hasPending);
  const target = await choose(drifted, "Choose a provider whose changes await review", NOTHING_PENDING);
  const found = await server.sendRequest(REVIEW, target);
  if (!found) throw new Error(NOTHING_PENDING);
  const shown = { target, digest: found.digest, summary: found.summary };
  const sides = (["accepted", "pending"] as const).map((side) =>
    documents.put(side, found[side], JSON.stringify(shown)),
  );
  await vscode.commands.executeCommand("vscode.diff", ...sides, `${target.provider ?? ""} (Accepted ↔ Pending)`);
  return shown;
}

/** Records only a contract that the user has had in front of them. */
export async function accept(server: LanguageClient, documents: ReadOnlyDocuments, given: Target): Promise<void> {
  requireTrust();
  const isMeant = ({ shown: { target }, uri }: OpenReview): boolean =>
    given.provider === undefined
      ? uri.toString() === (given.uri ?? vscode.window.activeTextEditor?.document.uri.toString())
      : target.provider === given.provider && target.project === (given.project ?? target.project);
  const { target, digest } =
    openReviews(documents).find(isMeant)?.shown ?? (await reviewFirst(server, documents, given));
  try {
    await server.sendRequest(ACCEPT, { target, digest });
    notify(vscode.window.showInformationMessage, `Recorded the new contract of ${target.provider ?? ""} in the lock.`);
  } finally {
    // Accepted or outdated, this diff has no further use.
    const done = openReviews(documents).filter(({ shown }) => JSON.stringify(shown.target) === JSON.stringify(target));
    await vscode.window.tabGroups.close(done.map(({ tab }) => tab));
  }
}

async function reviewFirst(server: LanguageClient, documents: ReadOnlyDocuments, given: Target): Promise<Shown> {
  const shown = await review(server, documents, given);
  await confirm(`Accept the changes of ${shown.target.provider ?? ""}?`, "Accept", shown.summary);
  return shown;
}

interface OpenReview {
  readonly tab: vscode.Tab;
  readonly uri: vscode.Uri;
  readonly shown: Shown;
}

function openReviews(documents: ReadOnlyDocuments): OpenReview[] {
  return vscode.window.tabGroups.all
    .flatMap((group) => group.tabs)
    .flatMap((tab) => {
      const uri = tab.input instanceof vscode.TabInputTextDiff ? tab.input.modified : undefined;
      return uri && documents.has(uri) ? [{ tab, uri, shown: JSON.parse(uri.query) as Shown }] : [];
    });
}
