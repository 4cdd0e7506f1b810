import * as vscode from "vscode";

/** Reports that open in an editor and are never written to disk. */
export class ReadOnlyDocuments implements vscode.TextDocumentContentProvider {
  private readonly texts = new Map<string, string>();
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;

  constructor(readonly scheme: string) {}

  put(name: string, text: string, query = "", extension = "yaml"): vscode.Uri {
    const uri = vscode.Uri.from({ scheme: this.scheme, path: `/${encodeURIComponent(name)}.${extension}`, query });
    this.texts.set(uri.toString(), text);
    this.changed.fire(uri);
    return uri;
  }

  has(uri: vscode.Uri): boolean {
    return this.texts.has(uri.toString());
  }

  provideTextDocumentContent(uri: vscode.Uri): string {
    return this.texts.get(uri.toString()) ?? "# This is from before the window was reloaded. Run the command again.\n";
  }
}
