import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import * as vscode from "vscode";
import { agentFile, grants, json, writeFiles } from "../support/files";
import { answer, notification, palette, pick, row, screenshot, seeRow, workbench } from "./harness/ui";
import { eventually, faultsIn, openQuickFix, replace, ROOT, selected, show, start, uriOf } from "./harness/workspace";

const run = (command, ...args) => vscode.commands.executeCommand(command, ...args);
const textOf = (name) => readFileSync(uriOf(name).fsPath, "utf8");
const findings = () =>
  vscode.languages
    .getDiagnostics()
    .flatMap(([, inFile]) => inFile.filter(({ source }) => source?.toLowerCase() === "plugwright"))
    .map(({ code }) => code.value ?? code)
    .sort();
const report = () =>
  vscode.window.visibleTextEditors.find(({ document }) => document.uri.scheme === "plugwright-try").document.getText();

const PLUGIN = `import { z } from "zod";

export default {
  name: "shop",
  env: ["SHOP_URL", "SHOP_KEY"],
  tools: [
    {
      name: "refund",
      description: "Refund an order.",
      schema: { order: z.number(), cents: z.number().max(5000).default(100) },
      handler: async ({ order, cents }: any, ctx: any) => {
        const headers = { authorization: ctx.env.SHOP_KEY };
        const request = { method: "POST", headers, body: JSON.stringify({ cents }) };
        const response = await fetch(\`\${ctx.env.SHOP_URL}/refunds/\${order}\`, request);
        return response.json();
      },
    },
  ],
};
`;

async function quickFix(file, text, title, picture?) {
  await show(file, text);
  await openQuickFix(title);
  if (picture) await screenshot(picture);
  await (await workbench()).keyboard.press("Enter");
}

describe("an undeclared team with a gated tool, with no hand edit and no terminal", function () {
  const requests = [];
  const shop = createServer(async (request, response) => {
    requests.push(`${request.method} ${request.url} ${Buffer.concat(await request.toArray())}`);
    response.end('{"refund":"r1"}');
  });
  // Each step needs the one before it.
  this.bail(true);

  before(async () => {
    await once(shop.listen(0, "127.0.0.1"), "listening");
    await start({
      "agent.md": agentFile("Desk"),
      "tools.json": grants({ refund: "ask" }),
      "plugin.ts": PLUGIN,
      ".env": `SHOP_URL=http://127.0.0.1:${shop.address().port}\nSHOP_KEY=k7Qw93hfZp21xLm4\n`,
    });
    await eventually(() => assert.deepEqual(faultsIn("tools.json"), ["error missing-action"]));
  });
  after(() => shop.close());

  it("is set up in one step", async () => {
    await palette("Plugwright: Set Up This Folder");
    await (await workbench()).getByText("Make these changes").waitFor();
    await screenshot("set-up-plan");
    await pick("Make these changes");
    await notification("Set up 5 files");
    await screenshot("set-up-done");
    assert.match(textOf("plugin.ts"), /mutationIntent: "write"/);
    assert.match(textOf(".gitignore"), /^\.env$/m);
  });

  it("gets its action from the first quick fix, and has no finding left", async () => {
    await run("notifications.clearAll");
    await quickFix("tools.json", "refund", "runs the tool's handler", "missing-action-fix");
    await eventually(() => assert.deepEqual(findings(), []));
    await show("plugin.ts", "function actionFor");
    await screenshot("missing-action-fixed");
  });

  it("does the work on approval, and keeps the call as a test", async () => {
    await vscode.workspace.saveAll();
    await palette("Plugwright: Try Tool");
    await answer("Try refund (ask)", '{"order": 7}');
    await pick("Approve and run");
    await eventually(() => assert.match(report(), /refund: r1/));
    assert.deepEqual(requests, ['POST /refunds/7 {"cents":100}']);
    await (await workbench()).locator(".codelens-decoration a", { hasText: "Save as Test" }).click();
    await answer("A path from the folder", "tests/refund.calls.json");
    await notification("Saved as step 1");
    assert.doesNotMatch(textOf("tests/refund.calls.json"), /k7Qw93/);
    assert.deepEqual(findings(), []);
    await screenshot("approval-saved");
  });

  it("shows what Ravel does, as it happens", async () => {
    await run("notifications.clearAll");
    await run("workbench.action.closeAllEditors");
    await run("plugwright.sync.focus");
    const at = new Date().toISOString();
    const made = { nodeId: "", action: "refund", createdAt: at };
    writeFiles(ROOT, {
      ".ravel/audit.jsonl": `${JSON.stringify({ at, type: "plugin.loaded", nodeId: "", data: {} })}\n`,
      ".ravel/proposals.json": json([
        { ...made, id: "prop_1", input: { order: 8 }, status: "failed", error: "fetch failed" },
        { ...made, id: "prop_2", input: { order: 9 }, status: "pending" },
      ]),
    });
    await seeRow("1 failed · 1 pending");
    await eventually(() => assert.deepEqual(findings(), ["failed-proposal"]));
  });

  it("debugs the failed call from its finding, and sends nothing", async () => {
    const { document, selection } = await show("plugin.ts", "const headers");
    const breakpoint = new vscode.SourceBreakpoint(new vscode.Location(document.uri, selection.start));
    vscode.debug.addBreakpoints([breakpoint]);
    await quickFix("plugin.ts", 'refund")', "Debug the failed call", "failed-proposal");
    await eventually(async () => {
      const { session, frameId } = vscode.debug.activeStackItem;
      assert.equal((await session.customRequest("evaluate", { expression: "order", frameId })).result, "8");
    });
    await screenshot("failed-proposal-debug");
    vscode.debug.removeBreakpoints([breakpoint]);
    await run("workbench.action.debug.continue");
    await eventually(() => assert.match(report(), /refunds\/8/));
    assert.equal(requests.length, 1);
  });

  it("saves it as a test from Sync Status", async () => {
    await run("plugwright.sync.focus");
    const failed = await row(/refund\s*failed/);
    await failed.hover();
    await screenshot("ravel-status");
    await failed.getByLabel("Save This Call as Test").click();
    await pick("tests/refund.calls.json");
    await notification("Saved as step 2");
    assert.equal(requests.length, 1);
  });

  it("asks for a restart once the code has changed", async () => {
    await replace("plugin.ts", "Refund an order.", "Refund one order.");
    await vscode.window.activeTextEditor.document.save();
    await notification("ravel serve");
    await seeRow("changed, restart Ravel");
    await eventually(() => assert.deepEqual(findings(), ["restart-needed"]));
  });

  it("puts the cursor in a stub, which keeps a finding", async () => {
    await replace("tools.json", '"tools": [', '"tools": [{ "name": "archive", "policy": "auto" },');
    await eventually(() => assert.deepEqual(faultsIn("tools.json"), ["warning unknown-tool"]));
    await quickFix("tools.json", "archive", "Create the tool");
    await eventually(() => assert.equal(selected(), "plugin.ts "));
    const { document, selection } = vscode.window.activeTextEditor;
    assert.match(document.lineAt(selection.start).text.slice(selection.start.character), /^throw new Error/);
    await eventually(() => assert.deepEqual(faultsIn("plugin.ts"), ["warning handler-result"]));
  });
});
