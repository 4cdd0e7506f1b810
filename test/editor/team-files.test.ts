import assert from "node:assert/strict";
import * as vscode from "vscode";
import { agentFile, json, team } from "../support/files";
import { screenshot } from "./harness/ui";
import { eventually, faultsIn, show, start, uriOf } from "./harness/workspace";

async function applyFix(name, title) {
  const [{ range }] = vscode.languages.getDiagnostics(uriOf(name));
  const actions = await vscode.commands.executeCommand(
    "vscode.executeCodeActionProvider",
    uriOf(name),
    range,
    undefined,
    10,
  );
  assert.ok(await vscode.workspace.applyEdit(actions.find((action) => action.title === title).edit));
}

describe("a team's files", () => {
  before(() =>
    start(
      team({
        "tools.json": json({ defaultPolicy: "deny", env: ["REGION"] }),
        ".env": "REGION=eu # for now\n",
        "sales/agent.md": agentFile("Sales"),
      }),
    ),
  );

  it("moves a comment that Ravel would take for part of a value", async () => {
    const { document } = await show(".env");
    await eventually(() => assert.deepEqual(faultsIn(".env"), ["warning misread-env-line"]));
    await applyFix(".env", "Move the comment to a line of its own");
    assert.equal(document.getText(), "# for now\nREGION=eu\n");
    await eventually(() => assert.deepEqual(faultsIn(".env"), []));
    await document.save();
  });

  it("reports a deleted root agent.md, and creates it again", async () => {
    await show("tools.json");
    await vscode.workspace.fs.delete(uriOf("agent.md"));
    await eventually(() => assert.deepEqual(faultsIn("tools.json"), ["error unreachable-file"]));
    await vscode.commands.executeCommand("workbench.actions.view.problems");
    await screenshot("missing-root-agent");
    await applyFix("tools.json", "Create agent.md");
    await vscode.workspace.saveAll();
    await eventually(() => assert.deepEqual(faultsIn("tools.json"), []));
  });
});
