import path from "node:path";
import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { RULE_PAGE, RULE_SCHEME } from "../schemas/protocol/manual";
import { command } from "./commands";

/** The packaged manual, and the rule pages that findings link to. package.json has those open as a preview. */
export function registerManual(server: LanguageClient, context: vscode.ExtensionContext): vscode.Disposable[] {
  const firstPage = vscode.Uri.joinPath(context.extensionUri, "docs/editor.md");
  return [
    vscode.workspace.registerTextDocumentContentProvider(RULE_SCHEME, {
      provideTextDocumentContent: (uri) =>
        server.sendRequest(RULE_PAGE, { code: path.posix.basename(uri.path, ".md") }),
    }),
    command("showManual", async () => vscode.commands.executeCommand("markdown.showPreview", firstPage)),
  ];
}
