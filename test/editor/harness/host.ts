import { writeFileSync } from "node:fs";
import path from "node:path";
import Mocha from "mocha";
import { screenshot } from "./ui";

/** The entry that VS Code calls in its extension host. */
export async function run() {
  const { EDITOR_TEST_FILE, EDITOR_TEST_REPORT } = process.env;
  const mocha = new Mocha({ timeout: 120_000, slow: Infinity, color: false });
  mocha.suite.afterEach(async function () {
    if (this.currentTest.state === "failed") await screenshot(`failed-${path.basename(EDITOR_TEST_FILE, ".test.js")}`);
  });
  mocha.addFile(EDITOR_TEST_FILE);
  const { passes, failures } = await new Promise((resolve) => {
    const runner = mocha.run(() => resolve(runner.stats));
  });
  writeFileSync(EDITOR_TEST_REPORT, JSON.stringify({ passed: passes, failed: failures }));
}
