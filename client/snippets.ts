import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { INSERT_SNIPPETS, type SnippetInsertion } from "../schemas/protocol/editing";

export function registerSnippets({ protocol2CodeConverter: convert }: LanguageClient): vscode.Disposable {
  return vscode.commands.registerCommand(INSERT_SNIPPETS, async ({ uri, snippets, otherFiles }: SnippetInsertion) => {
    const edit = new vscode.WorkspaceEdit();
    edit.set(
      convert.asUri(uri),
      snippets.map(({ range, snippet, isIndented }) =>
        Object.assign(new vscode.SnippetTextEdit(convert.asRange(range), new vscode.SnippetString(snippet)), {
          keepWhitespace: isIndented,
        }),
      ),
    );
    await vscode.workspace.applyEdit(edit);
    // As a refactoring, a new file is saved at once.
    await vscode.workspace.applyEdit(await convert.asWorkspaceEdit(otherFiles), { isRefactoring: true });
  });
}
