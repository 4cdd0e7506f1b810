import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { command } from "../commands";
import type { Credentials } from "../providers/credentials";
import { attachOnRequest, stopWithCall } from "./debugger";
import { tryProposal } from "./proposal";
import { TryReports } from "./reports";
import { saveAsTest } from "./save-as-test";
import { tryTool } from "./try-tool";

export function registerTry(
  server: LanguageClient,
  context: vscode.ExtensionContext,
  credentials: Credentials,
): vscode.Disposable[] {
  const reports = new TryReports();
  const services = { server, reports, credentials };
  const { scheme } = reports.documents;
  return [
    vscode.workspace.registerTextDocumentContentProvider(scheme, reports.documents),
    vscode.languages.registerCodeLensProvider({ scheme }, reports),
    attachOnRequest(server, context),
    stopWithCall(),
    command("tryTool", (target) => tryTool(services, target, false)),
    command("debugTool", (target) => tryTool(services, target, true)),
    command("debugProposal", (target) => tryProposal(services, target, true)),
    command("saveProposal", async (target) => saveAsTest(server, await tryProposal(services, target, false))),
    command("saveAsTest", ({ uri }) => saveAsTest(server, reports.at(uri))),
  ];
}
