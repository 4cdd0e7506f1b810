import * as vscode from "vscode";

/** A lifecycle command saves its edit, so an Undo or Redo of that edit is saved too. */
export class UndoSaver implements vscode.Disposable {
  /** For each file's URI, the texts that it had just before and after such an edit. */
  private readonly texts = new Map<string, Set<string>>();
  private readonly listener = vscode.workspace.onDidChangeTextDocument(({ document, reason }) => {
    if (reason !== undefined && this.texts.get(document.uri.toString())?.has(document.getText())) void document.save();
  });

  remember(documents: readonly vscode.TextDocument[]): void {
    for (const document of documents) {
      const uri = document.uri.toString();
      this.texts.set(uri, (this.texts.get(uri) ?? new Set<string>()).add(document.getText()));
    }
  }

  dispose(): void {
    this.listener.dispose();
  }
}
