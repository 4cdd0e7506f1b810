import * as vscode from "vscode";
import type { Appearance, PickerItem, Target } from "../schemas/protocol/common";
import { plain } from "./plain";

/** Registers `plugwright.NAME`. A failure is shown as plain text, and a cancellation not at all. */
export function command(name: string, run: (target: Target) => Promise<unknown>): vscode.Disposable {
  return vscode.commands.registerCommand(`plugwright.${name}`, async (argument?: Target | vscode.Uri) => {
    // An editor's title bar passes the URI of its document.
    const given = argument instanceof vscode.Uri ? { uri: argument.toString() } : argument;
    const { provider, project, uri, tool, agent, proposal } = given ?? {};
    try {
      await run({ provider, project, uri, tool, agent, proposal });
    } catch (error) {
      showFailure(error);
    }
  });
}

function showFailure(error: unknown): void {
  if (!(error instanceof vscode.CancellationError)) showError(error);
}

export function showError(error: unknown): void {
  void vscode.window.showErrorMessage(plain(error instanceof Error ? error.message : String(error)));
}

/** Asks only when there is more than one answer, unless told to. Escape cancels the command. */
export async function choose(
  choices: readonly PickerItem[],
  title: string,
  whenNone: string,
  mustAsk = false,
): Promise<Target> {
  const [only] = choices;
  if (!only) {
    void vscode.window.showInformationMessage(whenNone);
    throw new vscode.CancellationError();
  }
  if (choices.length === 1 && !mustAsk) return only.target;
  const spansProjects = new Set(choices.map(({ target }) => target.project)).size > 1;
  const items = choices.map(({ target, ...appearance }) => ({
    ...itemOf(appearance),
    detail: spansProjects && target.project !== undefined ? plain(`in ${folderLabel(target.project)}`) : undefined,
    target,
  }));
  const options = { title: plain(title), matchOnDescription: true, matchOnDetail: true };
  return answered(await vscode.window.showQuickPick(items, options)).target;
}

/** The path from its workspace folder, and the whole path for a workspace folder itself. */
function folderLabel(path: string): string {
  return vscode.workspace.asRelativePath(vscode.Uri.file(path));
}

export function itemOf({ label, description = "", icon }: Appearance): vscode.QuickPickItem {
  return { label: plain(label), description: plain(description), iconPath: new vscode.ThemeIcon(icon) };
}

/** Cancels the command unless the user picks `action`. */
export async function confirm(title: string, action: string, detail: string): Promise<void> {
  const proceed = { label: plain(action), detail: plain(detail) };
  const items = [proceed, { label: "Cancel" }];
  const picked = await vscode.window.showQuickPick(items, { title: plain(title), ignoreFocusOut: true });
  if (picked !== proceed) throw new vscode.CancellationError();
}

export function answered<T>(answer: T | undefined): T {
  if (answer === undefined) throw new vscode.CancellationError();
  return answer;
}

/** A command with its arguments, or a function. */
type ButtonAction = [command: string, ...args: unknown[]] | (() => Promise<unknown>);

/** Runs what the user picks among the buttons of a notification, without making the command wait for that. */
export function notify(
  show: (message: string, ...buttons: string[]) => Thenable<string | undefined>,
  message: string,
  buttons: Record<string, ButtonAction | false | undefined> = {},
): void {
  const labels = Object.keys(buttons).filter((label) => buttons[label]);
  void show(plain(message), ...labels).then((label) => {
    const call = label !== undefined && buttons[label];
    if (typeof call === "function") call().catch(showFailure);
    else if (call) void vscode.commands.executeCommand(...call);
  });
}
