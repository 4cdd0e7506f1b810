import assert from "node:assert/strict";
import * as vscode from "vscode";
import { screenshotInBothThemes, seeRow, workbench } from "./harness/ui";
import { eventually, faultsIn, show, start } from "./harness/workspace";

describe("the broken example", () => {
  before(() => start("broken-shop"));

  it("shows its three faults in Problems", async () => {
    await eventually(() => assert.deepEqual(faultsIn("tools.json"), ["error missing-action", "error safety-policy"]));
    assert.deepEqual(faultsIn("catalog/refunds.plugin.json"), ["error dependency-cycle"]);
    await vscode.commands.executeCommand("workbench.actions.view.problems");
    await vscode.commands.executeCommand("workbench.actions.table.workbench.panel.markers.view.viewAsTable");
    await seeRow("dependency-cycle");
    await show("tools.json", "refund");
    await (await workbench()).locator(".monaco-editor .squiggly-error").first().waitFor();
    await vscode.commands.executeCommand("editor.action.showHover");
    await (await workbench()).locator(".monaco-hover:visible", { hasText: "runs nothing" }).waitFor();
    await screenshotInBothThemes("diagnostics");
  });
});
