import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import * as vscode from "vscode";
import { DESK_PLUGIN, ISSUE_GET, trackerTools, writeDesk } from "../support/desk";
import { json, writeFiles } from "../support/files";
import { answer, notification, palette, pick, row, screenshot, seeRow, workbench } from "./harness/ui";
import { eventually, ROOT, start, uriOf } from "./harness/workspace";

const run = (command, ...args) => vscode.commands.executeCommand(command, ...args);
const textOf = (name) => (existsSync(uriOf(name).fsPath) ? readFileSync(uriOf(name).fsPath, "utf8") : "");
const LOCK = "plugwright.lock.json";

/** Notes its process in the file "pids", and never ends. */
const HANG = `((await import("node:fs")).appendFileSync(new URL("pids", import.meta.url), process.pid + " "), await new Promise(() => setInterval(() => {}, 1000)))`;
/** A tool that is tried may write only to its scratch folders. */
const GUARDED_HANG = HANG.replace('new URL("pids", import.meta.url)', 'process.env.TMPDIR + "/pids"');
const WORK = ".plugwright/work";

function pids() {
  const scratch = existsSync(uriOf(WORK).fsPath) ? readdirSync(uriOf(WORK).fsPath) : [];
  const files = ["pids", ...scratch.map((name) => `${WORK}/${name}/pids`)];
  return files.flatMap((file) => textOf(file).split(" ").filter(Boolean).map(Number));
}

async function cancel(title) {
  await eventually(() => assert.ok(pids().length > 0));
  const started = pids();
  await (await notification(title)).getByRole("button", { name: "Cancel" }).click();
  await eventually(() => started.forEach((pid) => assert.throws(() => process.kill(pid, 0))));
}

async function seeStatus(text) {
  await (await workbench()).locator("[id='plugwright.plugwright.status']").getByLabel(text).first().waitFor();
}

describe("running", () => {
  before(async () => {
    writeDesk(ROOT, { "plugin.ts": `${HANG};\n${DESK_PLUGIN}` });
    await start();
    await run("plugwright.sync.focus");
  });
  beforeEach(async () => {
    rmSync(uriOf("pids").fsPath, { force: true });
    await run("notifications.clearAll");
  });

  describe("cancelled halfway", () => {
    for (const [command, title] of [
      ["Test Provider", "Testing plugin.ts"],
      ["Sync Provider", "Syncing plugin.ts"],
    ]) {
      it(`${command} ends its process and records nothing`, async () => {
        await palette(`Plugwright: ${command}`);
        await pick("plugin.ts");
        await cancel(title);
        await seeRow(/plugin\.ts\s*never synced$/);
        assert.equal(textOf(LOCK), "");
        assert.doesNotMatch(textOf(".plugwright/state.json"), /plugin\.ts/);
      });
    }

    it("Test All keeps the result that it has", async () => {
      await palette("Plugwright: Test All Providers");
      await cancel("1 of 2 done, waiting for plugin.ts");
      await notification("The test was cancelled. The results so far are kept: 1 passed and 1 skipped (plugin.ts).");
      await seeRow(/support:tracker.*tested just now/);
    });

    it("Sync All names what it waits for, and records what had finished", async () => {
      await palette("Plugwright: Sync All Providers");
      await notification("1 of 2 done, waiting for plugin.ts");
      await screenshot("sync-waiting");
      await cancel("Syncing all providers");
      await notification("1 in sync and 1 skipped (plugin.ts)");
      await seeRow(/support:tracker.*in sync/);
      assert.deepEqual(Object.keys(JSON.parse(textOf(LOCK)).providers), ["support:tracker"]);
    });

    it("a double click has started one run", async () => {
      await (await row("plugin.ts")).hover();
      await (await workbench()).getByRole("button", { name: "Test All Providers" }).dblclick();
      await cancel("1 of 2 done, waiting for plugin.ts");
      await notification("The test was cancelled");
      assert.equal(pids().length, 1);
    });

    it("Try Tool ends its process, and reports that the call had started", async () => {
      writeFiles(ROOT, { "plugin.ts": DESK_PLUGIN.replace("({ id, total: 42 })", GUARDED_HANG) });
      void run("plugwright.tryTool", { agent: ROOT, tool: "order_get" });
      await answer("Try order_get (auto)", '{"id": "A7"}');
      await cancel("Trying order_get");
      await eventually(() => assert.match(vscode.window.visibleTextEditors[0].document.getText(), /cancel/i));
      await run("workbench.action.closeAllEditors");
    });
  });

  describe("the status item and the rows", () => {
    it("show a failed test", async () => {
      writeFiles(ROOT, { "plugin.ts": DESK_PLUGIN });
      await palette("Plugwright: Sync All Providers");
      await seeStatus("2 of 2 providers in sync");
      writeFiles(ROOT, { "tracker.json": "not JSON" });
      await palette("Plugwright: Test All Providers");
      await seeStatus(/1 failed.*1 of 2 providers in sync/);
      await seeRow(/support:tracker.*failed/);
    });

    it("forget the error after a repair", async () => {
      writeFiles(ROOT, trackerTools(ISSUE_GET));
      await palette("Plugwright: Test All Providers");
      await seeStatus("2 of 2 providers in sync");
      await seeRow(/support:tracker\s*in sync · tested just now$/);
    });

    it("claim nothing while the lock has merge markers", async () => {
      const lock = textOf(LOCK);
      writeFiles(ROOT, { [LOCK]: `<<<<<<< HEAD\n${lock}=======\n${lock}>>>>>>> theirs\n` });
      await seeStatus(/1 unreadable file.*0 of 2 providers in sync/);
      await seeRow(/plugwright\.lock\.json.*cannot be read/);
      await seeRow(/support:tracker\s*unknown/);
      await screenshot("unreadable-lock");
      writeFiles(ROOT, { [LOCK]: lock });
    });

    it("drop a server that was removed", async () => {
      writeFiles(ROOT, { "support/tools.json": json({ defaultPolicy: "auto" }) });
      await seeStatus("1 of 1 providers in sync");
      await palette("Plugwright: Sync All Providers");
      await notification("1 in sync and 1 removed");
    });
  });

  describe("with two projects", () => {
    it("a picker tells their providers apart", async () => {
      for (const name of readdirSync(ROOT)) rmSync(uriOf(name).fsPath, { recursive: true });
      for (const name of ["eu", "us"]) writeDesk(uriOf(name).fsPath, { "plugwright.json": "{}" });
      await seeStatus("0 of 4 providers in sync");
      await palette("Plugwright: Test Provider");
      await (await workbench()).locator(".quick-input-list", { hasText: "in us" }).waitFor();
      await screenshot("two-projects");
      await pick(/plugin\.ts.*in us/);
      await notification("plugin.ts passed its test");
      assert.deepEqual(
        ["eu", "us"].filter((name) => textOf(`${name}/.plugwright/state.json`)),
        ["us"],
      );
    });
  });
});
