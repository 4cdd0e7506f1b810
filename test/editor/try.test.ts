import assert from "node:assert/strict";
import * as vscode from "vscode";
import { writeDesk } from "../support/desk";
import { answer, palette, pick, screenshot, screenshotInBothThemes } from "./harness/ui";
import { eventually, ROOT, start } from "./harness/workspace";

const seeReport = (pattern) =>
  eventually(() => {
    const { document } = vscode.window.visibleTextEditors.find(
      ({ document }) => document.uri.scheme === "plugwright-try",
    );
    assert.match(document.getText(), pattern);
  });

describe("Try Tool", () => {
  before(() => {
    writeDesk(ROOT);
    return start();
  });

  it("asks again for an input that does not fit, then runs a read-only tool at once", async () => {
    await palette("Plugwright: Try Tool");
    await pick("order_get");
    await pick("auto");
    await answer("Try order_get (auto)", '{"id": 7}');
    await answer(/expected string|must be string/, '{"id": "A7"}');
    await seeReport(/result:\s+id: A7\s+total: 42/);
  });

  it("shows the proposal of a gated tool, and runs its action once approved", async () => {
    await palette("Plugwright: Try Tool");
    await pick("refund");
    await pick("ask");
    await answer("Try refund (ask)", '{"id": "A7"}');
    await seeReport(/awaits approval/);
    await screenshot("try-proposal");
    await pick("Approve and run");
    await seeReport(/refunded A7/);
    await screenshotInBothThemes("try");
  });
});
