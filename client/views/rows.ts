import * as vscode from "vscode";
import { type LanguageClient, State } from "vscode-languageclient/node";
import type { Appearance } from "../../schemas/protocol/common";
import { type Row, ROWS, type ViewName } from "../../schemas/protocol/views";

const COLORS = {
  good: "testing.iconPassed",
  warning: "list.warningForeground",
  bad: "list.errorForeground",
  muted: "disabledForeground",
};

const FOLDS = {
  none: vscode.TreeItemCollapsibleState.None,
  collapsed: vscode.TreeItemCollapsibleState.Collapsed,
  expanded: vscode.TreeItemCollapsibleState.Expanded,
};

/** Shows the rows that the server builds. VS Code asks only for those that are in sight. */
export function rowsOf(
  server: LanguageClient,
  view: ViewName,
  onDidChangeTreeData: vscode.Event<void>,
): vscode.TreeDataProvider<Row> {
  const shown = new Map<string, Row[]>();
  async function getChildren(parent?: Row): Promise<Row[]> {
    if (server.state === State.Stopped) return [];
    const path = parent?.path ?? [];
    const key = JSON.stringify(path);
    // If the server dies before it answers, the rows stay, and stay open, until it is back.
    const rows = await server.sendRequest(ROWS, { view, path }).catch(() => shown.get(key) ?? []);
    shown.set(key, rows);
    return rows;
  }
  return {
    onDidChangeTreeData,
    getChildren,
    getTreeItem: (row) => ({
      id: JSON.stringify(row.path),
      label: row.label,
      description: row.description,
      tooltip: row.tooltip,
      iconPath: iconOf(row),
      contextValue: row.tags.join(" "),
      collapsibleState: FOLDS[row.fold ?? "none"],
      command: openSource(server, row),
    }),
  };
}

function iconOf({ icon, tone }: Appearance): vscode.ThemeIcon {
  return new vscode.ThemeIcon(icon, tone && new vscode.ThemeColor(COLORS[tone]));
}

function openSource({ protocol2CodeConverter: convert }: LanguageClient, row: Row): vscode.Command | undefined {
  if (row.uri === undefined) return undefined;
  const options: vscode.TextDocumentShowOptions = { selection: convert.asRange(row.range) };
  return { title: "Open", command: "vscode.open", arguments: [convert.asUri(row.uri), options] };
}
