import type * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";

export const registerLifecycle: (
  server: LanguageClient,
  context: vscode.ExtensionContext,
) => vscode.Disposable[] = () => [];
