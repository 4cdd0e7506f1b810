import * as vscode from "vscode";
import type { TryReport } from "../../schemas/protocol/try";
import { ReadOnlyDocuments } from "../documents";

export type ShownReport = Pick<TryReport, "tool" | "text" | "saving">;

/** The last report of each tool, as a document with "Save as Test" above it. */
export class TryReports implements vscode.CodeLensProvider {
  readonly documents = new ReadOnlyDocuments("plugwright-try");
  private readonly reports = new Map<string, ShownReport>();
  private latest: ShownReport | undefined;
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeCodeLenses = this.changed.event;

  async show(report: ShownReport): Promise<void> {
    const uri = this.documents.put(`try-${report.tool}`, report.text);
    this.reports.set(uri.toString(), (this.latest = report));
    this.changed.fire();
    await vscode.window.showTextDocument(uri, { viewColumn: this.column(), preserveFocus: true });
  }

  /** Without a URI, the one that was shown last. */
  at(uri: string | undefined): ShownReport | undefined {
    return uri === undefined ? this.latest : this.reports.get(uri);
  }

  provideCodeLenses({ uri }: vscode.TextDocument): vscode.CodeLens[] {
    const command = { title: "Save as Test", command: "plugwright.saveAsTest", arguments: [uri] };
    return this.at(uri.toString())?.saving ? [new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), command)] : [];
  }

  /** In place of the last report, else beside the code. */
  private column(): vscode.ViewColumn {
    const { visibleTextEditors: editors } = vscode.window;
    const last = editors.find(({ document }) => this.documents.has(document.uri));
    return last?.viewColumn ?? (editors.length > 0 ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active);
  }
}
