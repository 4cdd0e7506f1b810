import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { type CursorPlace, INSERT_SNIPPETS, PLACE_CURSOR, type SnippetInsertion } from "../schemas/protocol/editing";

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

export function registerCursor(): vscode.Disposable {
  return vscode.commands.registerCommand(PLACE_CURSOR, async ({ uri, before }: CursorPlace) => {
    const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(uri));
    const position = document.positionAt(document.getText().indexOf(before));
    await vscode.window.showTextDocument(document, { selection: new vscode.Range(position, position) });
  });
}
