import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import * as vscode from "vscode";
import { answer, notification, palette, pick, screenshot, seeRow, workbench } from "./harness/ui";
import { eventually, faultsIn, openQuickFix, replace, show, start, uriOf } from "./harness/workspace";

const saved = (name) => readFileSync(uriOf(name).fsPath, "utf8");
const policies = () => JSON.parse(saved("tools.json")).tools.map(({ policy }) => policy);
const hasRecord = () => existsSync(uriOf("plugwright.disabled.json").fsPath);
const isFlagged = () => saved("plugin.ts").includes("enabled: false");

describe("from an empty folder, through a plugin's life", () => {
  before(async () => {
    await start();
    await vscode.commands.executeCommand("plugwright.sync.focus");
  });

  beforeEach(() => vscode.commands.executeCommand("notifications.clearAll"));

  it("creates a plugin that passes its test", async () => {
    await (await workbench()).getByRole("button", { name: "New Plugin" }).first().waitFor();
    await palette("Plugwright: New Plugin");
    await pick("plugin.ts");
    await answer("The plugin's name", "orders");
    await notification("Created plugin.ts");
    await seeRow(/plugin\.ts.*never synced/);
    await palette("Plugwright: Test All Providers");
    await notification("passed");
    await screenshot("new-plugin");
  });

  it("attaches it with a policy that the user changed", async () => {
    await palette("Plugwright: Attach to Agent");
    await pick("orders_add");
    await pick("Never runs.");
    await (await workbench()).getByText("deny · your choice").waitFor();
    await screenshot("attach");
    await pick("Attach with these policies");
    await notification('Attached "orders"');
    assert.deepEqual(policies(), ["auto", "deny"]);
  });

  it("undoes that in one step, on disk too", async () => {
    await show("tools.json");
    await vscode.commands.executeCommand("undo");
    await eventually(() => assert.deepEqual(policies(), ["auto", "ask"]));
  });

  it("saves unsaved grants before it disables, or changes nothing", async () => {
    await replace("tools.json", '"auto"', '"auto" ');
    await palette("Plugwright: Disable Plugin");
    await pick("plugin.ts");
    await (await workbench()).getByText("unsaved changes in tools.json").waitFor();
    await screenshot("disable-unsaved");
    await pick("Cancel");
    assert.deepEqual([policies(), hasRecord()], [["auto", "ask"], false]);

    await palette("Plugwright: Disable Plugin");
    await pick("plugin.ts");
    await pick("Save and continue");
    await notification('Disabled "orders"');
    await seeRow(/plugin\.ts.*disabled/);
    assert.deepEqual([policies(), hasRecord()], [["deny", "deny"], true]);
    await screenshot("disabled");
  });

  it("undoes and redoes that on disk", async () => {
    await show("plugin.ts");
    await vscode.commands.executeCommand("undo");
    await eventually(() => assert.deepEqual([policies(), hasRecord(), isFlagged()], [["auto", "ask"], false, false]));
    await vscode.commands.executeCommand("redo");
    await eventually(() => assert.deepEqual([policies(), hasRecord(), isFlagged()], [["deny", "deny"], true, true]));
    await seeRow(/plugin\.ts.*disabled/);
  });

  it("enables it with its former grants", async () => {
    await palette("Plugwright: Enable Plugin");
    await pick("plugin.ts");
    await notification('Enabled "orders", and put back 2 grants');
    assert.deepEqual([policies(), hasRecord(), isFlagged()], [["auto", "ask"], false, false]);
  });

  it("creates a skill, names what depends on it before a delete, and restores it", async () => {
    await palette("Plugwright: New Plugin");
    await pick("RevoEngine: instructions");
    await answer("The plugin's name", "tone");
    await notification("Created tone.plugin.json");
    await replace("plugin.ts", 'name: "orders",', 'name: "orders",\n  dependencies: ["tone"],');
    await palette("Plugwright: Delete Plugin");
    await pick("tone");
    await pick('"orders" depends on it.');
    await notification('Deleted "tone"');
    await eventually(() => assert.deepEqual(faultsIn("plugin.ts"), ["warning inactive-dependency"]));
    await palette("Plugwright: Restore Plugin");
    await pick("tone.plugin.json");
    await notification('Restored "tone"');
    await eventually(() => assert.deepEqual(faultsIn("plugin.ts"), []));
  });

  it("creates a missing action with a quick fix", async () => {
    await replace("tools.json", '"auto"', '"ask"');
    await eventually(() => assert.deepEqual(faultsIn("tools.json"), ["error missing-action"]));
    await show("tools.json", "orders_list");
    await openQuickFix("Create the action");
    const page = await workbench();
    await screenshot("quick-fix");
    await page.keyboard.press("Enter");
    await eventually(() => assert.deepEqual(faultsIn("tools.json"), []));
    assert.match((await show("plugin.ts")).document.getText(), /actionFor\("orders_list"\)/);
  });
});
