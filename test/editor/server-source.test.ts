import assert from "node:assert/strict";
import * as vscode from "vscode";
import { screenshotInBothThemes, seeRow, workbench } from "./harness/ui";
import { eventually, faultsIn, replace, show, start } from "./harness/workspace";

const FILE = "src/index.ts";

describe("a folder with only an MCP server", () => {
  before(() => start("notes-server"));

  it("shows a wrong hint while it is typed, in the finding, the lens and the view, and mends it", async () => {
    const page = await workbench();
    await vscode.commands.executeCommand("plugwright.plugins.focus");
    await show(FILE, '"note_read"');
    await seeRow(/note_read.*verified.*read-only/);
    await page.locator(".codelens-decoration", { hasText: /Verified.*reads.notes\/\*\.md/ }).waitFor();
    assert.deepEqual(faultsIn(FILE), []);

    await replace(FILE, 'readFile(`notes/${name}.md`, "utf8")', "rm(`notes/${name}.md`)");
    await eventually(() => assert.deepEqual(faultsIn(FILE), ["error safety-behavior"]));
    await seeRow(/note_read.*contradicted/);
    await page.locator(".codelens-decoration", { hasText: /Contradicted.*deletes.notes/ }).waitFor();
    const { document } = await show(FILE, 'note_read"');
    await vscode.commands.executeCommand("editor.action.showHover");
    await page.locator(".monaco-hover:visible", { hasText: "Verdict: contradicted" }).waitFor();
    await screenshotInBothThemes("server-source");

    const { range } = vscode.languages
      .getDiagnostics(document.uri)
      .find(({ code }) => code?.value === "safety-behavior");
    const actions = await vscode.commands.executeCommand(
      "vscode.executeCodeActionProvider",
      document.uri,
      range,
      "quickfix",
      20,
    );
    await vscode.workspace.applyEdit(actions.find(({ title }) => title === 'Mark "note_read" as destructive').edit);
    await eventually(() => assert.deepEqual(faultsIn(FILE), []));
    await seeRow(/note_read.*verified.*destructive/);
  });
});
