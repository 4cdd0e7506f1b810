import * as vscode from "vscode";
import type { WriteProposal } from "../../schemas/protocol/remote";
import type { ReadOnlyDocuments } from "../documents";
import { plain } from "../plain";

/** The list of answers covers the first lines of an editor. */
const BEHIND_THE_LIST = "\n".repeat(6);

/** A list and not a dialog, so that the plan beside it can be scrolled. */
export async function confirmWrite(
  documents: ReadOnlyDocuments,
  { title, action, discardsWork, summary, details }: WriteProposal,
  token: vscode.CancellationToken,
): Promise<boolean> {
  const plan = details === undefined ? undefined : documents.put("plan", `${BEHIND_THE_LIST}${details}\n`, "", "diff");
  if (plan) await vscode.window.showTextDocument(plan, { preview: false });
  const proceed = { label: plain(action), detail: plain(summary) };
  const options = { title: plain(title), ignoreFocusOut: true };
  const answers = [proceed, { label: "Cancel" }];
  const picked = await vscode.window.showQuickPick(discardsWork ? answers.reverse() : answers, options, token);
  return picked === proceed;
}
