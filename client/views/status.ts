import type * as vscode from "vscode";
import type { Overview } from "../../schemas/protocol/views";

/** Without an overview the server has stopped. A workspace with nothing of ours gets no status item. */
export function showStatus(item: vscode.StatusBarItem, overview: Overview | undefined): void {
  if (overview) {
    item.text = `$(plug) ${needsAttention(overview)?.tooltip ?? "Plugwright"}`;
    item.tooltip = `Plugwright: ${overview.inSync} of ${overview.providers} providers in sync. Click to show Sync Status.`;
    item.command = "plugwright.sync.focus";
  } else {
    item.text = "$(debug-disconnect) Plugwright stopped";
    item.tooltip = "Findings are not being updated. Click to restart the language server.";
    item.command = "plugwright.restartServer";
  }
  if (overview?.projects === 0) item.hide();
  else item.show();
}

export function needsAttention({ failed, drifted, unreadableFiles }: Overview): vscode.ViewBadge | undefined {
  const parts = [
    failed > 0 && `${failed} failed`,
    drifted > 0 && `${drifted} to review`,
    unreadableFiles > 0 && `${unreadableFiles} unreadable ${unreadableFiles === 1 ? "file" : "files"}`,
  ].filter(Boolean);
  return parts.length > 0 ? { value: failed + drifted + unreadableFiles, tooltip: parts.join(", ") } : undefined;
}
