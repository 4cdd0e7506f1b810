import * as vscode from "vscode";

/** Ticks a step of the walkthrough. Its `onCommand` event would also tick for a command that is cancelled. */
export async function completeStep(step: "create" | "install" | "test"): Promise<void> {
  await vscode.commands.executeCommand("setContext", `plugwright.done.${step}`, true);
}

/**
 * Opens a file below the walkthrough, which hides its page when it is narrow. Its tab, like VS Code's other pages, has
 * no `input`.
 */
export async function showFile(uri: vscode.Uri): Promise<void> {
  const { activeTabGroup, all } = vscode.window.tabGroups;
  if (activeTabGroup.activeTab && activeTabGroup.activeTab.input === undefined)
    await vscode.commands.executeCommand(`workbench.action.${all.length > 1 ? "focusNextGroup" : "newGroupBelow"}`);
  await vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.Active });
}
