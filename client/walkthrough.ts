import * as vscode from "vscode";

/** Ticks a step of the walkthrough. Its `onCommand` event would also tick for a command that is cancelled. */
export async function completeStep(step: "create" | "install" | "attach" | "test"): Promise<void> {
  await vscode.commands.executeCommand("setContext", `plugwright.done.${step}`, true);
}
