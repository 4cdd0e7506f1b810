import * as vscode from "vscode";
import { LanguageClient, TransportKind } from "vscode-languageclient/node";
import type { ClientOptions } from "../schemas/protocol/common";
import { showError } from "./commands";

/** VS Code's own support for a language, which may be off, as TypeScript's is in Restricted Mode. */
const BUILT_IN_SUPPORT = { json: "vscode.json-language-features", typescript: "vscode.typescript-language-features" };

const PATTERNS = ["**/*.{ts,mts,cts,js,mjs,cjs,json}", "**/{agent.md,*.process.md,.env,.gitignore}"];

/** The language server runs on the editor's own Node, from the same bundle as the CLI. */
export function createServer(context: vscode.ExtensionContext, log: vscode.LogOutputChannel): LanguageClient {
  const module = context.asAbsolutePath("dist/cli.js");
  return new LanguageClient(
    "plugwright",
    "Plugwright",
    { module, args: ["lsp"], transport: TransportKind.ipc },
    {
      documentSelector: PATTERNS.map((pattern) => ({ scheme: "file", pattern })),
      outputChannel: log,
      initializationOptions: (): ClientOptions => ({
        builtInSyntax: Object.entries(BUILT_IN_SUPPORT).flatMap(([language, id]) =>
          vscode.extensions.getExtension(id) ? [language] : [],
        ),
        hasCommands: true,
        isTrusted: vscode.workspace.isTrusted,
      }),
      middleware: {
        // After a refusal VS Code would ask the next provider, and TypeScript would rename one end alone.
        provideRenameEdits: async (document, position, name, token, next) => {
          try {
            return await next(document, position, name, token);
          } catch (error) {
            if (!token.isCancellationRequested) showError(error);
            return new vscode.WorkspaceEdit();
          }
        },
        provideCodeLenses: (document, token, next) =>
          vscode.workspace.getConfiguration("plugwright").get<boolean>("codeLens") ? next(document, token) : [],
      },
    },
  );
}
