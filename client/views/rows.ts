import { isDeepStrictEqual } from "node:util";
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

export interface RowProvider extends vscode.TreeDataProvider<Row> {
  /** Redraws the view if a row has changed. It does not otherwise, since a click during a redraw reaches its command with no row. */
  refresh(): Promise<void>;
}

/** Shows the rows that the server builds. VS Code asks only for those that are in sight. */
export function rowsOf(server: LanguageClient, view: ViewName): RowProvider {
  const changed = new vscode.EventEmitter<void>();
  const lastAnswers = new Map<string, Row[]>();
  /** What VS Code was given since the last redraw, by the path of the parent. */
  const given = new Map<Row["path"], Promise<Row[]>>();

  async function rowsBelow(path: Row["path"]): Promise<Row[]> {
    if (server.state === State.Stopped) return [];
    const key = JSON.stringify(path);
    // If the server dies before it answers, the rows stay, and stay open, until it is back.
    const rows = await server.sendRequest(ROWS, { view, path }).catch(() => lastAnswers.get(key) ?? []);
    lastAnswers.set(key, rows);
    return rows;
  }

  return {
    onDidChangeTreeData: changed.event,
    async refresh() {
      const comparisons = [...given].map(async ([path, rows]) => isDeepStrictEqual(await rows, await rowsBelow(path)));
      if ((await Promise.all(comparisons)).every(Boolean)) return;
      given.clear();
      changed.fire();
    },
    getChildren(parent) {
      const path = parent?.path ?? [];
      const rows = rowsBelow(path);
      given.set(path, rows);
      return rows;
    },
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
