import { isAbsolute } from "node:path";
import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { SAVE_CALL } from "../../schemas/protocol/try";
import { answered, notify } from "../commands";
import { plain } from "../plain";
import { requestWithProgress, requireTrust, saveFiles } from "../running";
import type { ShownReport } from "./reports";

const SUFFIX = ".calls.json";

/** Adds the call of a Try report to a file of saved calls, without making the call again. */
export async function saveAsTest(server: LanguageClient, report: ShownReport | undefined): Promise<void> {
  requireTrust();
  if (!report) throw new Error("There is no call to save yet. Run Try Tool first.");
  const { tool, saving } = report;
  if (!saving)
    throw new Error("This call cannot be saved, because it did not run to its end or could not be recorded whole.");
  const name = await chooseFile(tool, saving.files);
  const folder = vscode.Uri.parse(saving.folder);
  const uri = isAbsolute(name) ? vscode.Uri.file(name) : vscode.Uri.joinPath(folder, name);
  await saveFiles();
  const params = { target: {}, id: saving.id, uri: uri.toString() };
  const { index, replays, notes } = await requestWithProgress(server, `Saving the call of ${tool}`, SAVE_CALL, params);
  notify(
    replays ? vscode.window.showInformationMessage : vscode.window.showWarningMessage,
    [`Saved as step ${index + 1} of ${name}.`, ...notes].join(" "),
    { "Open File": ["vscode.open", uri], "Show Tests": ["workbench.view.testing.focus"] },
  );
}

async function chooseFile(tool: string, files: readonly string[]): Promise<string> {
  const title = "Save the call as a step of which file?";
  const items = [
    { label: "$(new-file) New file…", name: undefined },
    ...files.map((name) => ({ label: plain(name), name })),
  ];
  const picked = files.length > 0 ? answered(await vscode.window.showQuickPick(items, { title })).name : undefined;
  const validateInput = (text: string): string | undefined =>
    text.endsWith(SUFFIX) ? undefined : `The name must end in ${SUFFIX}.`;
  const value = `tests/${tool.replace(/[^\w-]/g, "_")}${SUFFIX}`;
  const prompt = "A path from the folder of the team or the project. The file is meant to be committed.";
  return (
    picked ?? answered(await vscode.window.showInputBox({ title, prompt, value, validateInput, ignoreFocusOut: true }))
  );
}
