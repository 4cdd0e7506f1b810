import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import * as vscode from "vscode";
import { ISSUE_GET, REPO_DELETE, trackerTools, writeDesk } from "../support/desk";
import { writeFiles } from "../support/files";
import { expand, notification, palette, pick, row, screenshotInBothThemes, seeRow, workbench } from "./harness/ui";
import { eventually, faultsIn, replace, ROOT, start, uriOf } from "./harness/workspace";

const LOCK = uriOf("plugwright.lock.json").fsPath;
const lockText = () => readFileSync(LOCK, "utf8");

describe("test, sync and review, from the palette", () => {
  before(async () => {
    writeDesk(ROOT);
    await start();
    await vscode.commands.executeCommand("plugwright.sync.focus");
  });
  beforeEach(() => vscode.commands.executeCommand("notifications.clearAll"));

  it("tests every provider, and writes no lock", async () => {
    await palette("Plugwright: Test All Providers");
    await notification("Tested 2 providers: 2 passed.");
    await seeRow(/support:tracker.*never synced · tested just now/);
    assert.ok(!existsSync(LOCK));
  });

  it("saves, then syncs what the author sees", async () => {
    await replace("plugin.ts", "Reads an order.", "Reads one order.");
    await palette("Plugwright: Sync All Providers");
    await notification("Synced 2 providers: 2 in sync.");
    await seeRow(/support:tracker.*in sync · just now/);
    assert.match(lockText(), /Reads one order/);
  });

  it("shows a changed server in the tree, the status bar and Problems", async () => {
    const before = lockText();
    writeFiles(ROOT, trackerTools({ ...ISSUE_GET, description: "Reads an issue and its comments." }, REPO_DELETE));
    await palette("Plugwright: Sync Provider");
    await pick("support:tracker");
    await notification("support:tracker has drifted: 2 changes to review.");
    await expand(/support:tracker.*drifted/);
    await seeRow(/repo_delete.*safety/);
    await (await workbench()).locator(".statusbar-item", { hasText: "1 to review" }).waitFor();
    await eventually(() => assert.ok(faultsIn("support/tools.json").includes("error contract-drift")));
    assert.equal(lockText(), before);
  });

  it("reviews the change in the diff editor", async () => {
    await vscode.commands.executeCommand("workbench.action.closeAllEditors");
    await vscode.commands.executeCommand("workbench.actions.view.problems");
    await palette("Plugwright: Review Changes");
    await (await workbench()).locator(".monaco-diff-editor .line-insert").first().waitFor();
    const { original, modified } = vscode.window.tabGroups.activeTabGroup.activeTab.input;
    assert.doesNotMatch((await vscode.workspace.openTextDocument(original)).getText(), /repo_delete/);
    assert.match((await vscode.workspace.openTextDocument(modified)).getText(), /repo_delete:/);
    const headings = (await workbench()).locator(".monaco-diff-editor .view-line", { hasText: /2.of.2/ });
    await eventually(async () => {
      const [left, right] = await Promise.all((await headings.all()).map((heading) => heading.boundingBox()));
      assert.equal(left.y, right.y);
    });
    await (await workbench()).mouse.move(0, 0);
    await screenshotInBothThemes("drift");
  });

  it("accepts what was reviewed", async () => {
    await palette("Plugwright: Accept Changes");
    await notification("Recorded the new contract of support:tracker");
    await seeRow(/support:tracker.*in sync/);
    await eventually(() => assert.ok(!faultsIn("support/tools.json").includes("error contract-drift")));
    assert.match(lockText(), /repo_delete/);
  });

  it("shows the diff before it accepts a change that was not reviewed", async () => {
    writeFiles(ROOT, trackerTools(ISSUE_GET));
    await palette("Plugwright: Sync All Providers");
    await notification("1 drifted (support:tracker)");
    await palette("Plugwright: Accept Changes");
    await (await workbench()).locator(".monaco-diff-editor").waitFor();
    await pick("1 breaking");
    await eventually(() => assert.doesNotMatch(lockText(), /repo_delete/));
  });

  it("keeps the last known good contract when a sync from the row fails", async () => {
    const before = lockText();
    writeFiles(ROOT, { "tracker.json": "not JSON" });
    const provider = await row("support:tracker");
    await provider.hover();
    await provider.getByRole("button", { name: "Sync Provider" }).click();
    await notification("The sync of support:tracker failed.");
    await seeRow(/support:tracker.*failed, last known good kept/);
    await screenshotInBothThemes("last-known-good");
    assert.equal(lockText(), before);
  });

  it("cancels a sync that hangs", async () => {
    const before = lockText();
    await replace(
      "plugin.ts",
      "export default",
      "await new Promise(() => setInterval(() => {}, 1000));\nexport default",
    );
    await palette("Plugwright: Sync Provider");
    await pick("plugin.ts");
    const progress = await notification("Syncing plugin.ts");
    await progress.getByRole("button", { name: "Cancel" }).click();
    await progress.waitFor({ state: "detached" });
    await seeRow(/plugin\.ts.*stale/);
    assert.equal(lockText(), before);
  });
});
