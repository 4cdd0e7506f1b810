import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { setTimeout } from "node:timers/promises";
import * as vscode from "vscode";
import { answer, notification, palette, pick, screenshot, workbench } from "./harness/ui";
import { eventually, replace, show, start, uriOf } from "./harness/workspace";

const run = vscode.commands.executeCommand;
const testRow = async (text) =>
  (await workbench()).locator(".test-explorer .monaco-list-row", { hasText: text }).first();
const seeState = (text, state) =>
  eventually(async () => assert.match(await (await testRow(text)).getAttribute("aria-label"), state));

async function clickOn(text, action) {
  const row = await testRow(text);
  await row.hover();
  await row.getByLabel(action).first().click();
}

/** Waits until the debugger has stopped, and gives the file and the text of that line. */
const stoppedAt = () =>
  eventually(async () => {
    const { session, threadId } = vscode.debug.activeStackItem;
    const [{ source, line }] = (await session.customRequest("stackTrace", { threadId })).stackFrames;
    // In a remote window the path is a URI.
    const file = source.path.replace(/^vscode-remote:\/\/[^/]+/, "");
    return [file, readFileSync(file, "utf8").split("\n")[line - 1].trim()];
  });

async function resume() {
  await run("workbench.action.debug.continue");
  await (await workbench()).locator(".debug-toolbar").waitFor({ state: "hidden" });
}

describe("Saved calls", () => {
  const received = [];
  const shop = createServer(({ method }, response) => {
    received.push(method);
    response.end('{"order":"A7"}');
  });

  before(async () => {
    await once(shop.listen(0, "127.0.0.1"), "listening");
    writeFileSync(uriOf(".env").fsPath, `SHOP_URL=http://127.0.0.1:${shop.address().port}\n`);
    await start("support-desk");
  });
  after(() => shop.close());

  it("offers a dry run first, and saves its report as a test", async () => {
    await palette("Plugwright: Try Tool");
    await pick("refund_issue");
    await pick("ask");
    await answer("Try refund_issue (ask)", '{"order": "A7", "cents": 700}');
    const page = await workbench();
    await page.locator(".quick-input-list .monaco-list-row.focused", { hasText: "Dry run" }).waitFor();
    await screenshot("try-dry-run-choice");
    await page.keyboard.press("Enter");
    await page
      .locator(".view-line", { hasText: /cents:\s700/ })
      .first()
      .waitFor();
    await page.locator(".view-line", { hasText: /request:\sPUT/ }).waitFor();
    await page.locator(".codelens-decoration a", { hasText: "Save as Test" }).click();
    await screenshot("try-dry-run");
    await pick("New file");
    await answer("meant to be committed", "tests/dry.calls.json");
    await notification("Saved as step 1 of tests/dry.calls.json");
    const [step] = JSON.parse(readFileSync(uriOf("tests/dry.calls.json").fsPath, "utf8")).steps;
    assert.deepEqual([step.status, step.requests[0].body, received], ["held", { cents: 700 }, []]);
  });

  it("runs the steps in the Testing view, again on each save, and shows the diff of a failure", async () => {
    await run("workbench.action.closeAllEditors");
    await run("notifications.clearAll");
    await run("workbench.view.testing.focus");
    await (await testRow("dry.calls.json")).waitFor();
    await run("testing.runAll");
    for (const file of ["dry", "refunds", "tickets"]) await seeState(`${file}.calls.json`, /Passed/);

    await clickOn("refunds.calls.json", /Turn on Continuous Run/);
    await replace("lib/shop.ts", "{ cents });", "{ cents: cents * 100 });");
    await run("workbench.action.files.save");
    await seeState("refunds.calls.json", /Failed/);
    await run("testing.stopContinuousRun");
    await show("tests/refunds.calls.json", "An approved refund");
    await run("testing.openOutputPeek");
    await (await workbench()).locator(".monaco-diff-editor .view-line", { hasText: "50000" }).first().waitFor();
    await screenshot("testing-diff");
    await replace("lib/shop.ts", "{ cents: cents * 100 });", "{ cents });");
    await run("workbench.action.files.save");
    assert.deepEqual(received, []);
  });

  it("stops Debug Tool at a breakpoint in TypeScript, for longer than the timeout", async () => {
    await run("workbench.action.closeAllEditors");
    const { selection, document } = await show("lib/shop.ts", "const response");
    vscode.debug.addBreakpoints([new vscode.SourceBreakpoint(new vscode.Location(document.uri, selection.start))]);
    await vscode.workspace.getConfiguration("plugwright").update("timeoutSeconds", 15, true);
    await palette("Plugwright: Debug Tool");
    await pick("order_get");
    await pick("auto");
    await answer("Try order_get (auto)", '{"order": "A7"}');
    const [file, line] = await stoppedAt();
    assert.equal(file, document.uri.fsPath);
    assert.match(line, /^const response = await fetch/);
    await screenshot("debug-tool");
    // The time itself is what is tested here.
    await setTimeout(16_000);
    await resume();
    await eventually(() => {
      const report = vscode.workspace.textDocuments.find(({ uri }) => uri.path.includes("try-order_get")).getText();
      assert.match(report, /It ran and succeeded/);
      assert.doesNotMatch(report, /violations|Debugger/);
    });
  });

  it("ends the call when the debugger is stopped or restarted at a breakpoint", async () => {
    for (const command of ["disconnect", "restart"]) {
      received.length = 0;
      void run("plugwright.debugTool", { tool: "refund_issue", agent: uriOf("billing").fsPath });
      await answer("Try refund_issue (ask)", '{"order": "A7", "cents": 700}');
      await pick("Approve and run");
      assert.match((await stoppedAt())[1], /^const response = await fetch/);
      void run(`workbench.action.debug.${command}`);
      await eventually(() => {
        const report = vscode.workspace.textDocuments
          .find(({ uri }) => uri.path.includes("try-refund_issue"))
          .getText();
        assert.match(report, /The debugger was stopped/);
      });
      // After a restart, `activeDebugSession` may still name a session that has ended.
      await (await workbench()).locator(".debug-toolbar").waitFor({ state: "hidden" });
      await screenshot(`debug-${command}`);
      assert.deepEqual(received, []);
    }
  });

  it("debugs one saved step", async () => {
    await vscode.workspace.getConfiguration("plugwright").update("timeoutSeconds", undefined, true);
    await show("tests/refunds.calls.json", "An approved refund");
    // The command ends only with the run.
    void run("testing.debugAtCursor");
    assert.match((await stoppedAt())[1], /^const response = await fetch/);
    // The file's earlier steps reach the same line, and run without the debugger.
    const { session, frameId } = vscode.debug.activeStackItem;
    assert.match((await session.customRequest("evaluate", { expression: "method", frameId })).result, /PUT/);
    await resume();
    await run("workbench.view.testing.focus");
    await seeState("refunds.calls.json", /Passed/);
  });
});
