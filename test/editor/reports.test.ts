import assert from "node:assert/strict";
import * as vscode from "vscode";
import { bundle, desk, mcpServer, PLUGIN, skill } from "../reports/team";
import { notification, palette, pick, screenshotInBothThemes, webview, workbench } from "./harness/ui";
import { eventually, replace, selected, show, start } from "./harness/workspace";

const MARKUP = "<b>bold</b>";

describe("reports", () => {
  before(() =>
    start(
      desk({
        "plugin.ts": `import "./db";\n${PLUGIN.replace("tools:", 'dependencies: ["triage"], tools:')}`,
        "db.ts": "export const limit = 1;\n",
        ".ravel/audit.jsonl": "",
        "support.plugin.json": bundle("support", ["triage", "refunds", "tone"]),
        "triage.plugin.json": skill("triage", ["tracker", "escalation"]),
        "escalation.plugin.json": skill("escalation", ["pager"]),
        "refunds.plugin.json": skill("refunds", ["payments", "tracker"]),
        "tone.plugin.json": skill("tone", []),
        "tracker.plugin.json": mcpServer("tracker"),
        "payments.plugin.json": mcpServer("payments"),
        "pager.plugin.json": mcpServer("pager", { active: false }),
        "wiki.plugin.json": mcpServer("wiki"),
      }),
    ),
  );
  afterEach(async () => {
    await vscode.commands.executeCommand("workbench.action.files.saveAll");
    await vscode.commands.executeCommand("workbench.action.closeAllEditors");
  });

  it("exports what can be created before anything has a UUID", async () => {
    await palette("Plugwright: Export for RevoEngine");
    await pick("Export What Can Be Created Now");
    const { plugins } = await eventually(() => JSON.parse(vscode.window.activeTextEditor.document.getText()));
    assert.deepEqual(plugins.map(({ id }) => id).sort(), ["pager", "payments", "tone", "tracker", "wiki"]);
    await vscode.commands.executeCommand("workbench.action.revertAndCloseActiveEditor");
  });

  it("draws the graph, opens sources by click and by key, and follows unsaved edits", async () => {
    await palette("Plugwright: Show Dependency Graph");
    const page = await webview();
    const link = (name) => page.getByRole("link", { name, exact: true });
    await link("pager, MCP server · disabled").click();
    await eventually(() => assert.equal(selected(), 'pager.plugin.json "pager"'));
    await link("refunds depends on payments").press("Enter");
    await eventually(() => assert.equal(selected(), 'refunds.plugin.json "payments"'));
    await vscode.commands.executeCommand("workbench.action.closeEditorsInGroup");

    const editor = await show("escalation.plugin.json");
    await replace("escalation.plugin.json", '"pager"', '"pager", "triage"');
    await vscode.commands.executeCommand("plugwright.showGraph");
    await link("triage, skill · in a cycle").waitFor();
    assert.ok(editor.document.isDirty);
    await screenshotInBothThemes("graph");

    await replace("wiki.plugin.json", '"wiki"', JSON.stringify(MARKUP));
    await vscode.commands.executeCommand("plugwright.showGraph");
    await page.getByRole("searchbox").fill("bold");
    await eventually(async () => assert.deepEqual(await page.locator(".label").allTextContents(), [MARKUP]));
  });

  it("shows access, opens a grant and copies Markdown", async () => {
    await palette("Plugwright: Show Access");
    const page = await webview();
    await page.getByText("destructive (declared), runs without approval").waitFor();
    await screenshotInBothThemes("access");
    await page.getByRole("button", { name: "Copy All as Markdown" }).click();
    await (await workbench()).getByText("Copied the access report").waitFor();
    await page
      .getByRole("row", { name: /^send_email/ })
      .getByRole("link", { name: "its grant" })
      .click();
    await eventually(() => assert.equal(selected(), 'sales/tools.json "send_email"'));
  });

  it("reminds of a restart when a plugin's module is saved, and can be turned off", async () => {
    await replace("db.ts", "1", "2");
    await vscode.window.activeTextEditor.document.save();
    await (await notification("ravel serve")).getByRole("button", { name: "Don't Remind Me Again" }).click();
    await eventually(() => assert.equal(vscode.workspace.getConfiguration("plugwright").get("restartReminder"), false));
  });

  it("opens the walkthrough", async () => {
    // A narrow editor shows no page beside the steps.
    await vscode.commands.executeCommand("workbench.action.closeSidebar");
    // A new profile first shows VS Code's own.
    await eventually(async () => {
      await vscode.commands.executeCommand("workbench.action.openWalkthrough", "plugwright.plugwright#start");
      await (await workbench()).getByText("See faults while you type").waitFor({ timeout: 3000 });
    });
    await (await webview()).getByText("A plugin is one file").waitFor();
    await screenshotInBothThemes("walkthrough");
  });
});
