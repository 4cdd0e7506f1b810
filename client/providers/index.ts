import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { SECRET } from "../../schemas/messages";
import type { SecretRequest } from "../../schemas/runs";
import { command } from "../commands";
import { Credentials } from "./credentials";
import { ReadOnlyDocuments } from "./documents";
import { accept, review } from "./review";
import { runAll, runOne } from "./run";
import { tryTool } from "./try";

/** Test, sync, review, accept and try. */
export function registerProviders(server: LanguageClient, context: vscode.ExtensionContext): vscode.Disposable[] {
  const credentials = new Credentials(context);
  const [reviews, trials] = [new ReadOnlyDocuments("plugwright-review"), new ReadOnlyDocuments("plugwright-try")];
  return [
    ...[reviews, trials].map((documents) =>
      vscode.workspace.registerTextDocumentContentProvider(documents.scheme, documents),
    ),
    server.onRequest(SECRET, (request: SecretRequest, token: vscode.CancellationToken) =>
      credentials.get(request, token),
    ),
    ...(["test", "sync"] as const).flatMap((kind) => [
      command(kind, (target) => runOne(server, credentials, kind, target)),
      command(`${kind}All`, () => runAll(server, credentials, kind)),
    ]),
    command("review", (target) => review(server, reviews, target)),
    command("accept", (target) => accept(server, reviews, target)),
    command("tryTool", (target) => tryTool(server, trials, target)),
    command("forgetSecrets", () => credentials.forget()),
  ];
}
