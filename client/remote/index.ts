import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { CONFIRM_WRITE } from "../../schemas/protocol/remote";
import { command } from "../commands";
import { ReadOnlyDocuments } from "../documents";
import { Credentials } from "../providers/credentials";
import { attach, compare, probe, prompt, publish, showDiff } from "./commands";
import { confirmWrite } from "./confirm";
import { InstanceLink } from "./link";

/** The commands for a RevoEngine instance. Nothing connects until one of them is run. */
export function registerRemote(server: LanguageClient, context: vscode.ExtensionContext): vscode.Disposable[] {
  const documents = new ReadOnlyDocuments("plugwright-instance");
  const link = new InstanceLink(server, documents, new Credentials(context));
  return [
    vscode.workspace.registerTextDocumentContentProvider(documents.scheme, documents),
    server.onRequest(CONFIRM_WRITE, (proposal, token) => confirmWrite(documents, proposal, token)),
    command("setInstance", () => link.setUp()),
    command("remoteStatus", (target) => compare(link, target)),
    command("remoteDiff", (target) => showDiff(link, target)),
    command("remotePublish", (target) => publish(link, target)),
    command("remoteTest", (target) => probe(link, "test", target)),
    command("remoteSync", (target) => probe(link, "sync", target)),
    command("remoteAttach", (target) => attach(link, "attach", target)),
    command("remoteDetach", (target) => attach(link, "detach", target)),
    command("remotePrompt", (target) => prompt(link, target)),
  ];
}
