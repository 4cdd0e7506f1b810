import { writeFileSync } from "node:fs";
import path from "node:path";
import Mocha from "mocha";
import * as vscode from "vscode";
import { screenshot } from "./ui";

/** The entry that VS Code calls in its extension host. */
export async function run() {
  const { EDITOR_TEST_FILE, EDITOR_TEST_REPORT } = process.env;
  // The extension host's console does not reach the terminal, so the launcher prints the results.
  const results = [];
  const mocha = new Mocha({ timeout: 120_000, reporter: "min" });
  mocha.suite.afterEach(async function () {
    if (this.currentTest.state !== "failed") return;
    // An error that explains the failure has long left the screen.
    await vscode.commands.executeCommand("notifications.showList");
    await screenshot(`failed-${path.basename(EDITOR_TEST_FILE, ".test.js")}-${results.length}`);
    await vscode.commands.executeCommand("notifications.hideList");
  });
  mocha.addFile(EDITOR_TEST_FILE);
  await new Promise((resolve) => {
    mocha
      .run(resolve)
      .on("pass", (test) => results.push({ title: test.fullTitle() }))
      .on("fail", (test, error) => results.push({ title: test.fullTitle(), error: error.stack }));
  });
  writeFileSync(EDITOR_TEST_REPORT, JSON.stringify(results));
}
