import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { SECRET } from "../../schemas/protocol/running";
import { command } from "../commands";
import type { Credentials } from "./credentials";
import { ReadOnlyDocuments } from "../documents";
import { accept, review } from "./review";
import { runAll, runOne } from "./run";

/** Test, sync, review and accept. */
export function registerProviders(server: LanguageClient, credentials: Credentials): vscode.Disposable[] {
  const reviews = new ReadOnlyDocuments("plugwright-review");
  return [
    vscode.workspace.registerTextDocumentContentProvider(reviews.scheme, reviews),
    server.onRequest(SECRET, (request, token) => credentials.get(request, token)),
    ...(["test", "sync"] as const).flatMap((kind) => [
      command(kind, (target) => runOne(server, credentials, kind, target)),
      command(`${kind}All`, () => runAll(server, credentials, kind)),
    ]),
    command("review", (target) => review(server, reviews, target)),
    command("accept", (target) => accept(server, reviews, target)),
    command("forgetSecrets", () => credentials.forget()),
  ];
}
