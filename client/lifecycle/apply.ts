import * as vscode from "vscode";
import { type LanguageClient, TextDocumentEdit, type WorkspaceEdit } from "vscode-languageclient/node";
import type { Proposal } from "../../schemas/protocol/lifecycle";
import { confirm, notify } from "../commands";
import { showFile } from "../walkthrough";
import type { UndoSaver } from "./undo";

export type EditProposal = Proposal<WorkspaceEdit>;

/** What the commands that change files need. */
export interface Editing {
  readonly server: LanguageClient;
  readonly undo: UndoSaver;
}

/**
 * Gets a change from the server and applies it as one step of Undo. `action` names it in a question.
 * Ravel reads the disk, so every file that the report speaks for is saved.
 */
export async function apply(editing: Editing, action: string, propose: () => Promise<EditProposal>): Promise<void> {
  let proposal = await propose();
  if (proposal.caution !== undefined) {
    await confirm(`${action}?`, action, proposal.caution);
    // The user may have typed while a question was open.
    proposal = await propose();
  }
  for (let unsaved = unsavedIn(proposal); unsaved.length > 0; unsaved = unsavedIn(proposal)) {
    const detail = `Ravel reads only what is saved, and there are unsaved changes in ${namesOf(unsaved)}.`;
    await confirm(`${action}?`, "Save and continue", detail);
    await save(unsaved, "Nothing was changed");
    proposal = await propose();
  }

  await write(editing, proposal.edit);
  const { show, summary, installIn, hasFindings, reads = [] } = proposal;
  if (show !== undefined) await showFile(vscode.Uri.parse(show));
  // VS Code cuts a message that has no button to one line.
  notify(vscode.window.showInformationMessage, summary, {
    "Install Dependencies": installIn !== undefined && ["plugwright.install", vscode.Uri.file(installIn)],
    "Show Problems": hasFindings && ["workbench.actions.view.problems"],
    "Show Access": reads.length > 0 && ["plugwright.showAccess"],
  });
}

function unsavedIn({ edit, reads = [] }: EditProposal): vscode.TextDocument[] {
  const uris = [...reads, ...textEditsOf(edit).map(({ textDocument }) => textDocument.uri)];
  const involved = new Set(uris.map((uri) => vscode.Uri.parse(uri).toString()));
  return vscode.workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && involved.has(uri.toString()));
}

async function write({ server, undo }: Editing, change: WorkspaceEdit): Promise<void> {
  const operations = change.documentChanges ?? [];
  // VS Code refuses an edit that is empty.
  if (operations.length === 0) return;
  const created = new Set(operations.flatMap((each) => ("kind" in each && each.kind === "create" ? each.uri : [])));
  const textEdits = textEditsOf(change);
  const edit = new vscode.WorkspaceEdit();
  for (const { textDocument, edits } of textEdits) {
    const uri = vscode.Uri.parse(textDocument.uri);
    const converted = await server.protocol2CodeConverter.asTextEdits(edits.filter((each) => "newText" in each));
    // A file that is created with its text is never on disk empty, and Undo takes it away whole.
    if (created.has(textDocument.uri)) edit.createFile(uri, { contents: Buffer.from(converted[0]?.newText ?? "") });
    else edit.set(uri, converted);
  }
  for (const each of operations)
    if ("kind" in each && each.kind === "delete") edit.deleteFile(vscode.Uri.parse(each.uri));

  const open = (uris: Iterable<string>): Promise<vscode.TextDocument[]> =>
    Promise.all([...uris].map((uri) => vscode.workspace.openTextDocument(vscode.Uri.parse(uri))));
  const edited = await open(textEdits.map(({ textDocument }) => textDocument.uri).filter((uri) => !created.has(uri)));
  undo.remember(edited);
  if (!(await vscode.workspace.applyEdit(edit)))
    throw new Error("VS Code could not apply the edit. Is a file read-only?");
  undo.remember(edited);
  await save(edited, "The change is not yet in effect");
  // The server then reads them at once, before any watcher tells it.
  await open(created);
}

function textEditsOf({ documentChanges = [] }: WorkspaceEdit): TextDocumentEdit[] {
  return documentChanges.filter((each) => TextDocumentEdit.is(each));
}

async function save(documents: readonly vscode.TextDocument[], outcome: string): Promise<void> {
  for (const document of documents) await document.save();
  const failed = documents.filter(({ isDirty }) => isDirty);
  if (failed.length > 0) throw new Error(`${outcome}, because ${namesOf(failed)} could not be saved.`);
}

function namesOf(documents: readonly vscode.TextDocument[]): string {
  return documents.map(({ uri }) => vscode.workspace.asRelativePath(uri)).join(", ");
}
