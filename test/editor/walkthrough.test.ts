import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import * as vscode from "vscode";
import { startRegistry } from "../support/registry";
import { RAVEL_TYPES } from "./harness/ravel-types";
import { notification, REPOSITORY, screenshot, seeRow, webview, workbench } from "./harness/ui";
import { eventually, faultsIn, openQuickFix, replace, ROOT, show, start, uriOf } from "./harness/workspace";

const step = async (id) => (await workbench()).locator(`.getting-started-step[data-step-id$="#start#${id}"]`);
const isDone = async (id) => (await (await step(id)).locator(".codicon.complete").count()) > 0;
const expectDone = (id) => eventually(async () => assert.ok(await isDone(id), `The step ${id} is not ticked.`));
const typeErrors = () =>
  vscode.languages
    .getDiagnostics(uriOf("plugin.ts"))
    .filter(({ source, severity }) => source === "ts" && severity === vscode.DiagnosticSeverity.Error);

async function click(id, button) {
  const found = await step(id);
  if (!(await found.getAttribute("class")).includes("expanded")) await found.locator(".step-title").click();
  await found.getByRole("button", { name: button }).click();
}

/** Presses a key once the question with this text is open. */
async function press(key, question) {
  await (
    await workbench()
  )
    .locator(".quick-input-widget:visible", { hasText: question })
    .locator(".quick-input-box input")
    .press(key);
}

describe("the walkthrough, from an empty folder, accepting every default", function () {
  let registry;
  // Each step needs the one before it.
  this.bail(true);

  before(async () => {
    registry = await startRegistry();
    await start();
    await vscode.commands.executeCommand("workbench.action.closeSidebar");
    // A new profile first shows VS Code's own.
    await eventually(async () => {
      await vscode.commands.executeCommand("workbench.action.openWalkthrough", "plugwright.plugwright#start");
      await (await step("create")).waitFor({ timeout: 3000 });
    });
  });

  after(() => registry.close());

  it("ticks nothing and writes nothing when the set-up is cancelled", async () => {
    await screenshot("walkthrough-start");
    await click("create", "Set Up This Folder");
    await press("Escape", "Make these changes");
    await (await workbench()).locator(".quick-input-widget").waitFor({ state: "hidden" });
    // The server answers in order, so whatever the command went on to ask has been answered by now.
    await vscode.commands.executeCommand("vscode.executeWorkspaceSymbolProvider", "");
    assert.equal(await isDone("create"), false);
    assert.deepEqual(readdirSync(ROOT), []);
  });

  it("sets the folder up, and keeps the walkthrough's page in sight", async () => {
    await click("create", "Set Up This Folder");
    await press("Enter", "Make these changes");
    await notification("Set up 7 files");
    await expectDone("create");
    await (await webview()).getByText(/A plugin is one file|Give TypeScript its types/).waitFor();
    await screenshot("walkthrough-created");
  });

  it("says why an install failed", async () => {
    writeFileSync(path.join(ROOT, ".npmrc"), registry.npmrc);
    await (await notification("Set up 7 files")).getByRole("button", { name: "Install Dependencies" }).click();
    await notification(`"npm install" failed: Not Found - GET ${registry.origin}`);
    assert.equal(await isDone("install"), false);
    await screenshot("walkthrough-install-failed");
  });

  it("stops an install that is cancelled", async () => {
    registry.isStalled = true;
    const asked = new Promise((resolve) => registry.server.once("request", (_, response) => resolve(response)));
    await (await notification("failed")).getByRole("button", { name: "Try Again" }).click();
    const response = await asked;
    await (await notification("Installing dependencies")).getByRole("button", { name: "Cancel" }).click();
    await eventually(() => assert.ok(response.closed));
    assert.equal(await isDone("install"), false);
    registry.isStalled = false;
  });

  it("installs, after which TypeScript has no error", async () => {
    registry.publish("@runravel/ravel", "0.7.0", {
      files: { "index.d.ts": RAVEL_TYPES, "index.js": "exports.definePlugin = (plugin) => plugin;" },
    });
    registry.publish("zod", "3.25.76", { from: path.join(REPOSITORY, "node_modules/zod3") });
    registry.publish("@types/node", "22.0.0", { from: path.join(REPOSITORY, "node_modules/@types/node") });
    await click("install", "Install Dependencies");
    await notification("Installed the dependencies");
    await expectDone("install");
    // A deliberate error shows that TypeScript has checked the file, with the types of "safety".
    await vscode.commands.executeCommand("workbench.action.focusSecondEditorGroup");
    await replace("plugin.ts", '"read"', '"reed"');
    await eventually(() =>
      assert.match(
        typeErrors()
          .map(({ message }) => message)
          .join("\n"),
        /^Type '"reed"'.*$/,
      ),
    );
    await replace("plugin.ts", '"reed"', '"read"');
    await eventually(() => assert.deepEqual(typeErrors(), []));
  });

  it("shows the fault that its text describes", async () => {
    await click("check", "Show Problems");
    await vscode.commands.executeCommand("workbench.action.focusSecondEditorGroup");
    await replace("tools.json", '"auto"', '"ask"');
    await seeRow("missing-action");
    await show("tools.json", "_list");
    await openQuickFix("Create the action");
    await (await workbench()).keyboard.press("Enter");
    await eventually(() => assert.deepEqual(faultsIn("tools.json"), []));
    await vscode.workspace.saveAll();
    await vscode.commands.executeCommand("workbench.action.closePanel");
  });

  it("tries the tool that it has gated, with no word of a restart", async () => {
    await click("test", "Try Tool");
    await press("Enter", "Choose a tool");
    await press("Enter", "(ask)");
    await press("Enter", "Approve and run");
    await eventually(() =>
      assert.ok(vscode.workspace.textDocuments.some((each) => /entries: \[\]/.test(each.getText()))),
    );
    await screenshot("walkthrough-done");
    await expectDone("check");
    await expectDone("test");
    assert.deepEqual(typeErrors(), []);
    assert.equal(await (await workbench()).locator(".notification-list-item", { hasText: "ravel serve" }).count(), 0);
  });
});
