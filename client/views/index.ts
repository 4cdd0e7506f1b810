import * as vscode from "vscode";
import { type LanguageClient, State } from "vscode-languageclient/node";
import { OVERVIEW } from "../../schemas/protocol/views";
import { onDidCheck } from "../checked";
import { rowsOf } from "./rows";
import { needsAttention, showStatus } from "./status";

/** The views wait for a pause in typing, which findings do not. */
const PAUSE_MS = 250;
/** Rows show ages, to the minute. */
const AGE_STEP_MS = 60_000;

/** The two trees and the status item. They come back with a restarted server. */
export function registerViews(server: LanguageClient): vscode.Disposable[] {
  const rows = { sync: rowsOf(server, "sync"), plugins: rowsOf(server, "plugins") };
  const viewOf = (name: keyof typeof rows): vscode.TreeView<unknown> =>
    vscode.window.createTreeView(`plugwright.${name}`, { treeDataProvider: rows[name], showCollapseAll: true });
  const [syncView, pluginsView] = [viewOf("sync"), viewOf("plugins")];
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Left);
  item.name = "Plugwright";

  async function refresh(): Promise<void> {
    if (server.state === State.Starting) return;
    await Promise.all([rows.sync.refresh(), rows.plugins.refresh()]);
    const overview = server.isRunning() ? await server.sendRequest(OVERVIEW) : undefined;
    showStatus(item, overview);
    syncView.badge = overview && needsAttention(overview);
    const state = overview ? (overview.projects > 0 ? "ready" : "empty") : "stopped";
    await vscode.commands.executeCommand("setContext", "plugwright.state", state);
  }

  let pause: NodeJS.Timeout | undefined;
  const schedule = (): void => {
    clearTimeout(pause);
    // If the server dies before it answers, its change of state brings another refresh.
    pause = setTimeout(() => void refresh().catch(() => undefined), PAUSE_MS);
  };
  const ageing = setInterval(schedule, AGE_STEP_MS);

  return [
    syncView,
    pluginsView,
    item,
    onDidCheck(server, schedule),
    server.onDidChangeState(schedule),
    new vscode.Disposable(() => [pause, ageing].forEach(clearTimeout)),
  ];
}
