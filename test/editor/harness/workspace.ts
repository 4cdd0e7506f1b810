import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import * as vscode from "vscode";
import { writeFiles } from "../../support/files";
import { REPOSITORY, workbench } from "./ui";

/** The window's one folder, which starts empty. */
export const ROOT = vscode.workspace.workspaceFolders[0].uri.fsPath;

export const uriOf = (name) => vscode.Uri.file(path.join(ROOT, name));

/** Fills the folder with these files, or with a copy of the named folder of examples/, and starts the extension. */
export async function start(filesOrExample = {}) {
  if (typeof filesOrExample !== "string") writeFiles(ROOT, filesOrExample);
  else cpSync(path.join(REPOSITORY, "examples", filesOrExample), ROOT, { recursive: true });
  await vscode.extensions.getExtension("plugwright.plugwright").activate();
  // The window may have started the server on the empty folder. A new one has read the files before it answers.
  await vscode.commands.executeCommand("plugwright.restartServer");
}

/** Shows a file, with the cursor at the start of the first `text` in it. */
export async function show(name, text = "") {
  const document = await vscode.workspace.openTextDocument(uriOf(name));
  const { start } = rangeOf(document, text);
  return vscode.window.showTextDocument(document, { selection: new vscode.Range(start, start), preview: false });
}

/**
 * VS Code's TypeScript support starts late. VS Code then drops the commands behind all lenses, and goes on showing
 * the lenses until TypeScript has answered. So a test that clicks one first opens another file, and waits here.
 */
export async function awaitTypeScript(name) {
  const { document } = await show(name);
  await eventually(async () =>
    assert.ok((await vscode.commands.executeCommand("vscode.executeDocumentSymbolProvider", document.uri))?.length),
  );
  await vscode.commands.executeCommand("workbench.action.closeActiveEditor");
}

/** Replaces the first `before` in a file's buffer, and leaves it unsaved. */
export async function replace(name, before, after) {
  const editor = await show(name);
  assert.ok(await editor.edit((edit) => edit.replace(rangeOf(editor.document, before), after)));
}

function rangeOf(document, text) {
  const start = document.getText().indexOf(text);
  assert.notEqual(start, -1, `${document.fileName} does not hold ${text}`);
  return new vscode.Range(document.positionAt(start), document.positionAt(start + text.length));
}

/** Our errors and warnings in a file, each as "severity code". */
export function faultsIn(name) {
  return vscode.languages
    .getDiagnostics(uriOf(name))
    .filter(
      ({ source, severity }) => source?.toLowerCase() === "plugwright" && severity <= vscode.DiagnosticSeverity.Warning,
    )
    .map(({ severity, code }) => `${vscode.DiagnosticSeverity[severity].toLowerCase()} ${code.value ?? code}`);
}

/** Repeats an assertion until it holds, and returns its result. */
export async function eventually(assertion) {
  const deadline = Date.now() + 45_000;
  for (;;) {
    try {
      return await assertion();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await setTimeout(100);
    }
  }
}

/** The active file and the text that is selected in it. */
export function selected() {
  const { document, selection } = vscode.window.activeTextEditor;
  return `${vscode.workspace.asRelativePath(document.uri)} ${document.getText(selection)}`;
}

/**
 * Opens the menu at the cursor, which must have this fix first. In a file that it has just opened, VS Code at times
 * drops the request and opens no menu at all, not even with TypeScript's own actions.
 */
export async function openQuickFix(title) {
  const page = await workbench();
  await eventually(async () => {
    await vscode.commands.executeCommand("editor.action.quickFix");
    await page.locator(".action-widget .monaco-list-row").first().waitFor({ timeout: 5000 });
  });
  await page.locator(".action-widget .monaco-list-row.focused", { hasText: title }).waitFor();
}
