import * as vscode from "vscode";
import type { WriteProposal } from "../../schemas/protocol/remote";
import type { ReadOnlyDocuments } from "../documents";
import { plain } from "../plain";

/** The list of answers covers the first lines of an editor. */
const BEHIND_THE_LIST = "\n".repeat(6);

/** The language is a diff's, with its long lines wrapped. */
export async function showWrapped(uri: vscode.Uri, options?: vscode.TextDocumentShowOptions): Promise<void> {
  const document = await vscode.workspace.openTextDocument(uri);
  await vscode.window.showTextDocument(
    await vscode.languages.setTextDocumentLanguage(document, "plugwright-report"),
    options,
  );
}

/** A list and not a dialog, so that the plan beside it can be scrolled. */
export async function confirmWrite(
  documents: ReadOnlyDocuments,
  { title, action, discardsWork, summary, details }: WriteProposal,
  token: vscode.CancellationToken,
): Promise<boolean> {
  const plan = details === undefined ? undefined : documents.put("plan", `${BEHIND_THE_LIST}${details}\n`, "", "diff");
  if (plan) await showWrapped(plan, { preview: false });
  const proceed = { label: plain(action), detail: plain(summary) };
  const options = { title: plain(title), ignoreFocusOut: true };
  const answers = [proceed, { label: "Cancel" }];
  const picked = await vscode.window.showQuickPick(discardsWork ? answers.reverse() : answers, options, token);
  return picked === proceed;
}
