import * as vscode from "vscode";
import type { LanguageClient, WorkspaceEdit } from "vscode-languageclient/node";
import type * as z from "zod";
import type { Proposal } from "../../schemas/protocol/lifecycle";
import type { ServerRequest } from "../../schemas/protocol/request";
import { confirm, notify } from "../commands";

/**
 * Asks the server for a change and applies it as one step of Undo. `action` names the button that confirms it.
 * Ravel reads the disk, so each file is saved, unless it holds unsaved work of the user's.
 */
export async function apply<Schema extends z.ZodType>(
  server: LanguageClient,
  request: ServerRequest<Schema, Proposal<WorkspaceEdit>>,
  params: z.input<Schema>,
  action: string,
): Promise<Proposal<unknown>> {
  const propose = (): Promise<Proposal<WorkspaceEdit>> => server.sendRequest(request.method, params);
  let proposal = await propose();
  if (proposal.caution !== undefined) {
    await confirm(`${action}?`, action, proposal.caution);
    // The user may have typed while the question was open.
    proposal = await propose();
  }
  const edit = await server.protocol2CodeConverter.asWorkspaceEdit(proposal.edit);
  const unsaved = vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty);
  if (!(await vscode.workspace.applyEdit(edit))) throw new Error("Nothing was changed: VS Code refused the edit.");

  for (const [uri] of edit.entries()) {
    const document = await vscode.workspace.openTextDocument(uri);
    if (!unsaved.includes(document)) await document.save();
  }
  await vscode.window.showTextDocument(vscode.Uri.parse(proposal.show));
  notify(vscode.window.showInformationMessage, proposal.summary);
  return proposal;
}
