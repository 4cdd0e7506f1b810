import assert from "node:assert/strict";
import * as vscode from "vscode";
import { notification, screenshot, screenshotInBothThemes, workbench } from "./harness/ui";
import { awaitTypeScript, eventually, faultsIn, replace, show, start, uriOf } from "./harness/workspace";

const run = (command, ...args) => vscode.commands.executeCommand(command, ...args);
const textOf = async (name) => (await vscode.workspace.openTextDocument(uriOf(name))).getText();

describe("editing", () => {
  let page;

  before(async () => {
    await start("support-desk");
    await awaitTypeScript("lib/shop.ts");
    page = await workbench();
  });

  afterEach(async () => {
    await page.keyboard.press("Escape");
    for (const document of vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
      await vscode.window.showTextDocument(document);
      await run("workbench.action.files.revert");
    }
  });

  const suggestion = (text) => page.locator(".suggest-widget.visible .monaco-list-row", { hasText: text }).first();

  /** Presses F2 at the start of `text`, and types the new name. */
  async function rename(name, text, newName) {
    await show(name, text);
    await page.keyboard.press("F2");
    const input = page.locator(".rename-box .rename-input:visible");
    await input.fill(newName);
    await input.press("Enter");
  }

  it("shows lenses, and lists a tool's grants from one", async () => {
    await show("plugin.ts");
    await page.locator(".codelens-decoration", { hasText: "Never synced" }).waitFor();
    const grants = page.locator(".codelens-decoration a", { hasText: /grants?:/ }).first();
    await grants.waitFor();
    await screenshotInBothThemes("lenses");
    await grants.click();
    await page.locator(".peekview-widget", { hasText: "tools.json" }).waitFor();
  });

  it("explains a grant on hover", async () => {
    await show("billing/tools.json", "refund_issue");
    await run("editor.action.showHover");
    await page.locator(".monaco-hover:visible", { hasText: "approval runs refund_issue" }).waitFor();
    await screenshotInBothThemes("hover");
  });

  it("completes a grant as it is typed", async () => {
    await replace("triage/tools.json", '"tools": [', '"tools": [\n    { "name": @ },');
    await replace("triage/tools.json", "@", "");
    await show("triage/tools.json", " },");
    await page.keyboard.type('"ref');
    await suggestion("refund_issue").waitFor();
    await run("toggleSuggestionDetails");
    await page.locator(".suggest-details", { hasText: "Propose a refund" }).waitFor();
    await screenshotInBothThemes("completion");
    await page.keyboard.press("Enter");
    await eventually(async () => assert.match(await textOf("triage/tools.json"), /\{ "name": "refund_issue" \},/));
  });

  it("offers no granted tool, and nothing twice", async () => {
    await replace("billing/tools.json", '"tools": [', '"tools": [\n    { "name": "" },');
    const { document, selection } = await show("billing/tools.json", '" },');
    const { items } = await run("vscode.executeCompletionItemProvider", document.uri, selection.active);
    const labels = items
      .filter(({ kind }) => kind !== 0)
      .map(({ label }) => (label.label ?? label).replaceAll('"', ""));
    assert.deepEqual(labels, [...new Set(labels)]);
    assert.ok(labels.includes("Bash") && !labels.includes("refund_issue"), labels.join());
    await run("workbench.action.files.revert");
  });

  it("inserts a gated tool with its action, beside TypeScript's own suggestions", async () => {
    await replace("plugin.ts", "tools: [", "tools: [\n    gat");
    const editor = await show("plugin.ts", "gat\n");
    await run("cursorEnd");
    await eventually(async () => {
      const { items } = await run("vscode.executeCompletionItemProvider", editor.document.uri, editor.selection.active);
      assert.ok(items.some(({ label }) => (label.label ?? label) === "definePlugin"));
    });
    await run("editor.action.triggerSuggest");
    await suggestion("gated tool").click();
    await eventually(() => assert.equal(editor.document.getText().match(/^ {6}name: "new_tool",$/gm)?.length, 2));
    await page.keyboard.type("order_cancel");
    await eventually(() => assert.equal(editor.document.getText().match(/^ {6}name: "order_cancel",$/gm)?.length, 2));
    await screenshot("snippet");
    await eventually(() => assert.deepEqual(faultsIn("plugin.ts"), ["warning empty-action"]));
  });

  it("renames a tool with its action, grants and approvals", async () => {
    await replace("billing/agent.md", "\n---\n", "\n---\nPay back with refund_issue.\n");
    await rename("plugin.ts", "refund_issue", "refund_pay");
    await notification("is still in the text of billing/agent.md");
    await screenshot("rename");
    await eventually(async () => {
      assert.equal((await textOf("plugin.ts")).match(/name: "refund_pay"/g)?.length, 2);
      assert.match(await textOf("billing/tools.json"), /"refund_pay"/);
      assert.match(await textOf("processes/refund.process.md"), /refund_pay/);
    });
  });

  it("renames a plugin with its dependents", async () => {
    await rename("catalog/house-style.plugin.json", "house-style", "voice");
    await eventually(async () => {
      assert.match(await textOf("plugin.ts"), /dependencies: \["voice"\]/);
      assert.match(await textOf("catalog/support.plugin.json"), /"voice"/);
    });
  });

  it("leaves an identifier to TypeScript's own rename", async () => {
    await rename("plugin.ts", "tickets({", "openTickets");
    await eventually(async () => assert.equal((await textOf("plugin.ts")).match(/openTickets\(/g)?.length, 3));
    assert.match(await textOf("plugin.ts"), /"tickets"/);
  });

  it("says why it refuses a name, and lets no other rename step in", async () => {
    await replace("plugin.ts", "actions: [", "actions: { ticket_add: async () => ({ ok: true }) },\n  unused: [");
    const before = await textOf("plugin.ts");
    await rename("plugin.ts", "ticket_add: async", "order_get");
    await notification("is taken by a tool");
    assert.equal(await textOf("plugin.ts"), before);
  });
});
