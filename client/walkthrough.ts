import * as vscode from "vscode";

/** Ticks a step of the walkthrough. Its `onCommand` event would also tick for a command that is cancelled. */
export async function completeStep(step: "create" | "install" | "attach" | "test"): Promise<void> {
  await vscode.commands.executeCommand("setContext", `plugwright.done.${step}`, true);
}

/** Where to open a file so that the walkthrough stays in sight. Its tab, like VS Code's other pages, has no `input`. */
export function columnBesideWalkthrough(): vscode.ViewColumn {
  const tab = vscode.window.tabGroups.activeTabGroup.activeTab;
  return tab && tab.input === undefined ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active;
}
