import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import path from "node:path";
import * as vscode from "vscode";
import { expand, REPOSITORY, row, screenshot, screenshotInBothThemes, seeRow, workbench } from "./harness/ui";
import { eventually, replace, ROOT, show, start } from "./harness/workspace";

describe("the views", () => {
  before(async () => {
    await start();
    await vscode.commands.executeCommand("plugwright.sync.focus");
  });

  it("welcome the user to an empty workspace", async () => {
    await (await workbench()).locator(".welcome-view").getByRole("button", { name: "New Plugin" }).waitFor();
    await screenshotInBothThemes("welcome");
  });

  it("fill when a team appears on disk", async () => {
    cpSync(path.join(REPOSITORY, "examples/support-desk"), ROOT, { recursive: true });
    await seeRow(/plugin\.ts.*never synced/);
    await expand("Billing");
    await seeRow(/refund_issue.*ask/);
    await expand(/support.*package/);
    await screenshotInBothThemes("views");
  });

  it("open a row's source", async () => {
    await (await row(/refund_issue.*ask/)).click();
    await eventually(() => {
      const { document, selection } = vscode.window.activeTextEditor;
      assert.equal(path.relative(ROOT, document.fileName), path.join("billing", "tools.json"));
      assert.match(document.getText(selection), /refund_issue/);
    });
  });

  it("show a tool's verdict with its evidence, as the hover and Show Access do", async () => {
    const page = await workbench();
    await seeRow(/order_get.*verified/);
    await replace("plugin.ts", "import { z }", 'import acme from "acme-sdk";\nimport { z }');
    await replace("plugin.ts", "new Shop(ctx.env).order(", "acme.orders.find(");
    await seeRow(/order_get.*unverified/);
    await expand(/order_get.*unverified/);
    await seeRow(/acme\.orders\.find.*not read/);
    await show("billing/tools.json", "order_get");
    await vscode.commands.executeCommand("editor.action.showHover");
    await page.locator(".monaco-hover:visible", { hasText: "Verdict: unverified" }).waitFor();
    await screenshot("verdict-hover");

    await page.keyboard.press("Escape");
    await vscode.commands.executeCommand("plugwright.showAccess");
    const report = page.frameLocator("iframe.webview:visible").frameLocator("#active-frame");
    const unread = report.getByRole("link", { name: /not read: .*acme\.orders\.find.* at plugin\.ts:/ });
    await unread.waitFor();
    await vscode.commands.executeCommand("workbench.action.toggleMaximizeEditorGroup");
    await screenshot("verdict-access");
    await vscode.commands.executeCommand("workbench.action.toggleMaximizeEditorGroup");
    await unread.click();
    await eventually(() => {
      const { document, selection } = vscode.window.activeTextEditor;
      assert.match(document.getText(selection), /orders\.find/);
    });
  });

  it("follow an unsaved edit", async () => {
    await replace("billing/tools.json", '"ask"', '"deny"');
    await seeRow(/refund_issue.*deny/);
  });

  it("come back after the server crashes, with the unsaved edit", async function () {
    if (process.platform === "win32") this.skip();
    // The server is a child of the extension host, which is this process.
    const pid = execFileSync("pgrep", ["-P", String(process.pid), "-f", "dist/cli.js lsp"], { encoding: "utf8" });
    process.kill(Number(pid), "SIGKILL");
    await replace("billing/tools.json", '"auto"', '"deny"');
    await eventually(async () => {
      await expand("Billing");
      assert.ok(await (await row(/order_get.*deny/)).isVisible());
    });
    await seeRow(/refund_issue.*deny/);
  });
});
