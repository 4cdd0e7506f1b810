import * as vscode from "vscode";
import type { LanguageClient, Location, Position } from "vscode-languageclient/node";
import { registerLifecycle } from "./lifecycle";
import { registerManual } from "./manual";
import { registerProviders } from "./providers";
import { Credentials } from "./providers/credentials";
import { registerRemote } from "./remote";
import { registerReports } from "./reports";
import { createServer } from "./server";
import { registerCursor, registerSnippets } from "./snippets";
import { registerTesting } from "./testing";
import { registerTry } from "./try";
import { registerViews } from "./views";

let server: LanguageClient | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const log = vscode.window.createOutputChannel("Plugwright", { log: true });
  const client = (server = createServer(context, log));
  const convert = client.protocol2CodeConverter;
  const credentials = new Credentials(context);
  context.subscriptions.push(
    log,
    vscode.commands.registerCommand("plugwright.showLog", () => log.show()),
    vscode.commands.registerCommand("plugwright.restartServer", () => client.restart()),
    vscode.commands.registerCommand(
      "plugwright.showReferences",
      (uri: string, position: Position, locations: Location[]) =>
        vscode.commands.executeCommand(
          "editor.action.showReferences",
          convert.asUri(uri),
          convert.asPosition(position),
          locations.map((location) => convert.asLocation(location)),
        ),
    ),
    vscode.workspace.onDidGrantWorkspaceTrust(() => client.restart()),
    registerSnippets(client),
    registerCursor(),
    ...registerManual(client, context),
    ...registerViews(client),
    ...registerProviders(client, credentials),
    ...registerTry(client, context, credentials),
    ...registerTesting(client),
    ...registerLifecycle(client, context),
    ...registerReports(client, context),
    ...registerRemote(client, context),
  );
  await client.start();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
