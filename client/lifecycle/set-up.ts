import * as vscode from "vscode";
import { SET_UP, type SetupFile } from "../../schemas/protocol/lifecycle";
import { answered, itemOf, notify } from "../commands";
import { completeStep } from "../walkthrough";
import { apply, type Editing } from "./apply";

const TITLE = "Set Up This Folder";

export async function setUp(editing: Editing): Promise<void> {
  const folder = await workspaceFolder();
  const { files } = await editing.server.sendRequest(SET_UP, { folder });
  if (files.length > 0) await showPlan(files);
  await apply(editing, TITLE, () => editing.server.sendRequest(SET_UP, { folder }));
  await completeStep("create");
}

async function workspaceFolder(): Promise<string> {
  const [first, second] = vscode.workspace.workspaceFolders ?? [];
  if (!first)
    notify(vscode.window.showInformationMessage, "Open a folder first. An empty one will do.", {
      "Open Folder": ["workbench.action.files.openFolder"],
    });
  return answered(second ? await vscode.window.showWorkspaceFolderPick() : first).uri.fsPath;
}

/** The rows of the plan are there to be read, so to pick one asks again. */
async function showPlan(files: readonly SetupFile[]): Promise<void> {
  const proceed = {
    label: "$(check) Make these changes",
    description: "None of your code runs.",
  };
  const rows = files.map(({ name, isNew, purpose }) =>
    itemOf({ label: name, description: purpose, icon: isNew ? "new-file" : "edit" }),
  );
  const items = [proceed, { label: "", kind: vscode.QuickPickItemKind.Separator }, ...rows];
  const options = { title: TITLE, placeHolder: "Press Enter to go ahead, or Escape to cancel", ignoreFocusOut: true };
  while (answered(await vscode.window.showQuickPick(items, options)) !== proceed);
}
