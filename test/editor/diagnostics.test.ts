import assert from "node:assert/strict";
import * as vscode from "vscode";
import { REFUND_ACTION, writeDesk } from "../support/desk";
import { palette, row, screenshot, workbench } from "./harness/ui";
import { eventually, faultsIn, replace, ROOT, start, uriOf } from "./harness/workspace";

const SYNTAX_ERRORS = [
  { name: "tools.json", before: '"auto"', after: '"auto" "x"', marker: "json" },
  { name: "plugin.ts", before: 'name: "desk",', after: 'name: "desk"', marker: "ts" },
];

describe("findings while typing", () => {
  before(() => {
    writeDesk(ROOT);
    return start();
  });

  afterEach(async () => {
    while (vscode.window.tabGroups.activeTabGroup.activeTab) {
      await vscode.commands.executeCommand("workbench.action.revertAndCloseActiveEditor");
    }
    await eventually(() => assert.deepEqual(["plugin.ts", "tools.json", "agent.md"].flatMap(faultsIn), []));
  });

  it("shows a deleted action on its tool and on the grant in a closed file, before a save", async () => {
    await replace("plugin.ts", REFUND_ACTION, "");
    await eventually(() => assert.deepEqual(faultsIn("plugin.ts"), ["error missing-action"]));
    await eventually(() => assert.deepEqual(faultsIn("tools.json"), ["error missing-action"]));
    await (await workbench()).locator(".monaco-editor .squiggly-error").first().waitFor();
    assert.ok(vscode.window.activeTextEditor.document.isDirty);
    assert.ok(!vscode.workspace.textDocuments.some(({ fileName }) => fileName.endsWith("tools.json")));
  });

  it("links a finding to its rule's page, and opens the manual", async () => {
    const seeHeading = async (name) => {
      const frames = (await workbench()).frames();
      const found = await Promise.all(frames.map((frame) => frame.getByRole("heading", { name }).count()));
      assert.ok(found.some(Boolean));
    };
    await replace("plugin.ts", REFUND_ACTION, "");
    await vscode.commands.executeCommand("workbench.actions.view.problems");
    await (await row("missing-action")).getByText("missing-action").click();
    await eventually(() => seeHeading("missing-action"));
    await screenshot("rule-page");
    await palette("Plugwright: Show Manual");
    await eventually(() => seeHeading("Work in the editor"));
    await screenshot("manual");
  });

  for (const { name, before, after, marker } of SYNTAX_ERRORS) {
    it(`leaves a syntax error in an open ${name} to VS Code`, async () => {
      await replace(name, before, after);
      const sources = () => vscode.languages.getDiagnostics(uriOf(name)).map(({ source }) => source);
      await eventually(() => assert.ok(sources().includes(marker)));
      // A finding for a later edit proves that the server has seen the first.
      await replace("agent.md", "name: Lead", "name: Lead\nmodle: opus");
      await eventually(() => assert.deepEqual(faultsIn("agent.md"), ["error invalid-config"]));
      assert.deepEqual(faultsIn(name), []);
    });
  }
});
