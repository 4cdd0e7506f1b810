import * as vscode from "vscode";
import type { LanguageClient, Location } from "vscode-languageclient/node";

export async function openPlace(server: LanguageClient, at: Location, viewColumn?: vscode.ViewColumn): Promise<void> {
  const { uri, range } = server.protocol2CodeConverter.asLocation(at);
  await vscode.commands.executeCommand("vscode.open", uri, { selection: range, viewColumn });
}
