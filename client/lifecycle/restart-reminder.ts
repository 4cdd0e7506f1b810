import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { NEEDS_RESTART } from "../../schemas/protocol/lifecycle";

const SETTING = "plugwright.restartReminder";
const TURN_OFF = "Don't Remind Me Again";

/** The finding `restart-needed` is easy to miss, so the first save that brings it also shows a notice. */
export function remindOfRestart(server: LanguageClient): vscode.Disposable[] {
  const edited = new WeakSet<vscode.TextDocument>();
  let hasReminded = false;

  async function onSave(document: vscode.TextDocument): Promise<void> {
    const isDue = (): boolean => !hasReminded && vscode.workspace.getConfiguration().get(SETTING) === true;
    if (!edited.delete(document) || !isDue() || !server.isRunning()) return;
    const needsRestart = await server.sendRequest(NEEDS_RESTART, { uri: document.uri.toString() });
    // Save All may have reminded for another file meanwhile.
    if (!needsRestart || !isDue()) return;
    hasReminded = true;
    const message = 'Ravel loads plugin code once. If "ravel serve" is running, restart it to pick up this change.';
    if ((await vscode.window.showInformationMessage(message, TURN_OFF)) === TURN_OFF) {
      await vscode.workspace.getConfiguration().update(SETTING, false, vscode.ConfigurationTarget.Global);
    }
  }

  return [
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (contentChanges.length > 0) edited.add(document);
    }),
    vscode.workspace.onDidSaveTextDocument(onSave),
  ];
}
