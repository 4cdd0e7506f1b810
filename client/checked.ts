import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { CHECKED } from "../schemas/protocol/checking";

const checked = new vscode.EventEmitter<void>();

/** Listens for the end of each check. A language client keeps one handler for a notification, so all share this one. */
export function onDidCheck(server: LanguageClient, listener: () => void): vscode.Disposable {
  server.onNotification(CHECKED, () => checked.fire());
  return checked.event(listener);
}
