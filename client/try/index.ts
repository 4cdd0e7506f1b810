import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { command } from "../commands";
import { attachOnRequest } from "./debugger";
import { TryReports } from "./reports";
import { saveAsTest } from "./save-as-test";
import { tryTool } from "./try-tool";

export function registerTry(server: LanguageClient, context: vscode.ExtensionContext): vscode.Disposable[] {
  const reports = new TryReports();
  const { scheme } = reports.documents;
  return [
    vscode.workspace.registerTextDocumentContentProvider(scheme, reports.documents),
    vscode.languages.registerCodeLensProvider({ scheme }, reports),
    attachOnRequest(server, context),
    command("tryTool", (target) => tryTool(server, reports, target, false)),
    command("debugTool", (target) => tryTool(server, reports, target, true)),
    command("saveAsTest", ({ uri }) => saveAsTest(server, reports.at(uri))),
  ];
}
