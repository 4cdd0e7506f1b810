import assert from "node:assert/strict";
import * as vscode from "vscode";
import { desk, mcpServer, PLUGIN, skill } from "../reports/team";
import { grants } from "../support/files";
import { asRepository, commit, git } from "../support/git";
import { palette, pick, screenshot, screenshotInBothThemes, webview, workbench } from "./harness/ui";
import { eventually, replace, ROOT, selected, show, start } from "./harness/workspace";

describe("access", () => {
  before(async () => {
    await start(
      desk({
        "plugwright.json": '{ "guards": [] }',
        "tracker.plugin.json": mcpServer("tracker", { approvalPolicy: { mode: "always" } }),
        "triage.plugin.json": skill("triage", ["tracker"]),
      }),
    );
    git(asRepository(ROOT), "checkout", "--quiet", "-b", "feature");
    commit(ROOT, {
      "plugin.ts": PLUGIN.replace('"destructive"', '"write"'),
      "sales/tools.json": grants({ refund: "ask", wipe: "deny", send_email: "ask", fnid: "auto" }),
      "triage.plugin.json": skill("triage", []),
    });
  });
  afterEach(async () => {
    await vscode.commands.executeCommand("workbench.action.files.saveAll");
    await vscode.commands.executeCommand("workbench.action.closeAllEditors");
  });

  it("compares unsaved work with HEAD, then with a branch, and opens each cause", async () => {
    await show("sales/tools.json");
    await palette("Plugwright: Show Access Changes");
    await pick("HEAD");
    const page = await webview();
    await page.getByText("No access changes since HEAD").waitFor();

    await vscode.commands.executeCommand("workbench.action.focusFirstEditorGroup");
    await replace("sales/tools.json", '"ask"', '"auto"');
    await page.getByRole("link", { name: "Now runs without approval (ask → auto)." }).click();
    await eventually(() => assert.equal(selected(), 'sales/tools.json "refund"'));
    assert.ok(vscode.window.activeTextEditor.document.isDirty);

    await page.getByRole("button", { name: "Compare With…" }).click();
    await pick("main");
    await page.getByText("2 wider, 1 narrower").waitFor();
    await screenshotInBothThemes("access-changes");
    await page.getByRole("link", { name: 'It no longer depends on "tracker".' }).click();
    await eventually(() => {
      const { document, selection } = vscode.window.activeTextEditor;
      assert.deepEqual([document.uri.scheme, document.getText(selection)], ["plugwright-base", '"tracker"']);
    });
  });

  it("is in the Source Control view's menu, and Escape opens nothing", async () => {
    await vscode.workspace.getConfiguration("git").update("enabled", true, vscode.ConfigurationTarget.Global);
    await vscode.commands.executeCommand("workbench.view.scm");
    const window = await workbench();
    await eventually(async () => {
      await window.keyboard.press("Escape");
      const header = window.locator(".pane-header", { hasText: "Changes" }).first();
      await header.hover({ timeout: 3000 });
      await header.getByRole("button", { name: "More Actions" }).click({ timeout: 3000 });
      await window.getByRole("menuitem", { name: "Show Access Changes" }).hover({ timeout: 3000 });
    });
    await screenshot("access-changes-menu");
    await window.keyboard.press("Enter");
    await window.getByText("Show access changes since").waitFor();
    await window.keyboard.press("Escape");
    assert.deepEqual(
      vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs),
      [],
    );
  });

  it("shows idle grants and definitions, and cuts nothing off beside an editor", async () => {
    await show("tools.json");
    await vscode.commands.executeCommand("plugwright.showAccess");
    const page = await webview();
    await page.getByText("this grant does nothing").waitFor();
    await page.getByText("tracker (server, tracker.plugin.json)").waitFor();
    assert.ok(await page.locator("main").evaluate((main) => main.scrollWidth <= main.clientWidth));
    await screenshot("access-narrow");
  });

  it("shows what each agent can touch without approval", async () => {
    await vscode.commands.executeCommand("plugwright.showAccess");
    const page = await webview();
    await page.getByText("mail to anyone").waitFor();
    await screenshot("access-reach");
    await page.getByRole("searchbox").fill("without approval");
    await page.getByText("mail to anyone").waitFor({ state: "detached" });
    await page.getByText("any secret, such as those in .env").waitFor();
  });

  it("keeps a new guard's tab stops after a tool is chosen", async () => {
    const { document } = await show("plugwright.json");
    const caret = document.positionAt(document.getText().indexOf("]"));
    vscode.window.activeTextEditor.selection = new vscode.Selection(caret, caret);
    await vscode.commands.executeCommand("editor.action.triggerSuggest");
    const window = await workbench();
    for (const label of ["guard on tools", "find"])
      await window.locator(".suggest-widget .monaco-list-row", { hasText: label }).first().click();
    await eventually(() => assert.match(document.getText(), /\["find"\]/));
    await window.keyboard.press("Tab");
    await eventually(() => assert.equal(selected(), "plugwright.json deny"));
  });
});
