import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import type { Target } from "../../schemas/protocol/common";
import { INSTALL, PACKAGES } from "../../schemas/protocol/lifecycle";
import { answered, itemOf, notify } from "../commands";
import { requestWithProgress, requireTrust, saveFiles } from "../running";
import { completeStep } from "../walkthrough";

/** The target's `uri` is the folder of a `package.json`. */
export async function installDependencies(server: LanguageClient, { uri }: Target): Promise<void> {
  requireTrust();
  const folder = uri === undefined ? await chooseFolder(server) : vscode.Uri.parse(uri).fsPath;
  await saveFiles();
  const { command, error } = await requestWithProgress(server, "Installing dependencies", INSTALL, {
    target: {},
    folder,
  });
  if (error === undefined) {
    notify(vscode.window.showInformationMessage, `Installed the dependencies with "${command}".`);
    await completeStep("install");
    // TypeScript can miss a new node_modules, and would go on reporting the imports.
    if (vscode.extensions.getExtension("vscode.typescript-language-features")?.isActive)
      await vscode.commands.executeCommand("typescript.restartTsServer");
  } else {
    notify(vscode.window.showErrorMessage, `"${command}" failed: ${error}`, {
      "Try Again": ["plugwright.install", vscode.Uri.file(folder)],
      "Show Log": ["plugwright.showLog"],
    });
  }
}

async function chooseFolder(server: LanguageClient): Promise<string> {
  const items = (await server.sendRequest(PACKAGES, {})).map((home) => ({ ...itemOf(home), folder: home.folder }));
  if (items.length === 0) throw new Error("There is no plugin.ts with a package.json here. Run New Plugin first.");
  const options = { title: "Install the dependencies of which folder?" };
  return answered(items.length === 1 ? items[0] : await vscode.window.showQuickPick(items, options)).folder;
}
