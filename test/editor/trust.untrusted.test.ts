import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import * as vscode from "vscode";
import { DESK_PLUGIN, REFUND_ACTION, writeDesk } from "../support/desk";
import { notification, palette, screenshot, seeRow, workbench } from "./harness/ui";
import { eventually, faultsIn, replace, ROOT, start, uriOf } from "./harness/workspace";

const MARK = uriOf("loaded").fsPath;
const LEAVES_A_MARK = `import { writeFileSync } from "node:fs";\nwriteFileSync(${JSON.stringify(MARK)}, "");\n`;

describe("Restricted Mode", () => {
  before(() => {
    assert.equal(vscode.workspace.isTrusted, false);
    writeDesk(ROOT, { "plugin.ts": LEAVES_A_MARK + DESK_PLUGIN });
    return start();
  });

  it("shows findings and views", async () => {
    await replace("plugin.ts", REFUND_ACTION, "");
    await eventually(() => assert.deepEqual(faultsIn("tools.json"), ["error missing-action"]));
    await vscode.commands.executeCommand("plugwright.sync.focus");
    await seeRow(/support:tracker.*never synced/);
  });

  it("marks a syntax error once, whether or not TypeScript's support is on", async () => {
    await replace("plugin.ts", 'name: "desk",', 'name: "desk"');
    const marks = () =>
      vscode.languages.getDiagnostics(uriOf("plugin.ts")).filter(({ message }) => message.includes("',' expected"));
    await eventually(() => assert.equal(marks().length, 1));
    await vscode.commands.executeCommand("workbench.action.revertAndCloseActiveEditor");
  });

  for (const title of ["Test All Providers", "Sync Provider", "Try Tool"]) {
    it(`refuses ${title}, and says why`, async () => {
      await vscode.commands.executeCommand("notifications.clearAll");
      await palette(`Plugwright: ${title}`);
      await notification("needs a trusted workspace");
      assert.ok(!existsSync(MARK));
    });
  }

  it("runs once the workspace is trusted", async () => {
    await screenshot("restricted");
    await (await notification("needs a trusted workspace")).getByText("Manage Workspace Trust").click();
    await (
      await workbench()
    )
      .locator(".workspace-trust-editor")
      .getByRole("button", { name: /^Trust/ })
      .first()
      .click();
    await eventually(() => assert.ok(vscode.workspace.isTrusted));
    await palette("Plugwright: Test All Providers");
    await notification("2 passed");
    assert.ok(existsSync(MARK));
  });
});
