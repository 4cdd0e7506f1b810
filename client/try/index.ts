import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { command } from "../commands";
import { ReadOnlyDocuments } from "../documents";
import { tryTool } from "./try-tool";

export function registerTry(server: LanguageClient): vscode.Disposable[] {
  const reports = new ReadOnlyDocuments("plugwright-try");
  return [
    vscode.workspace.registerTextDocumentContentProvider(reports.scheme, reports),
    command("tryTool", (target) => tryTool(server, reports, target)),
  ];
}
