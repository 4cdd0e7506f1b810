import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import * as vscode from "vscode";
import { grants, team } from "../support/files";
import { answer, notification, palette, pick, REPOSITORY, screenshot, workbench } from "./harness/ui";
import { eventually, start, uriOf } from "./harness/workspace";

const KEY = "sk_test_9f86d081884c7d659a2feaa0";

const PLUGIN = `import Stripe from "stripe-18";

export default {
  name: "billing",
  env: ["STRIPE_KEY", "STRIPE_PORT"],
  tools: [
    {
      name: "refund",
      description: "Refunds the last charge.",
      schema: {},
      safety: { mutationIntent: "external" },
      async handler(_, { env }) {
        const stripe = new Stripe(env.STRIPE_KEY, { host: "127.0.0.1", port: env.STRIPE_PORT, protocol: "http" });
        const { amount } = await stripe.charges.retrieve("ch_1");
        return stripe.refunds.create({ amount });
      },
    },
  ],
};
`;

describe("A tool on Stripe's SDK", () => {
  const received = [];
  const stripe = createServer(({ method }, response) => {
    received.push(method);
    response.end('{"id":"ch_1","amount":500}');
  });

  before(async () => {
    await once(stripe.listen(0, "127.0.0.1"), "listening");
    symlinkSync(path.join(REPOSITORY, "test/sdks/node_modules"), uriOf("node_modules").fsPath, "junction");
    const env = `STRIPE_KEY=${KEY}\nSTRIPE_PORT=${stripe.address().port}\n`;
    await start(team({ "plugin.ts": PLUGIN, "tools.json": grants({ refund: "auto" }), ".env": env }));
  });
  after(() => stripe.close());

  async function tryRefund() {
    await palette("Plugwright: Try Tool");
    await answer("Try refund (auto)", "{}");
    const page = await workbench();
    await page.locator(".quick-input-list .monaco-list-row", { hasText: "Dry run" }).waitFor();
    return page;
  }

  it("has its refund held back by default", async () => {
    const page = await tryRefund();
    await page.keyboard.press("Enter");
    await page.locator(".view-line", { hasText: /request:\sPOST/ }).waitFor();
    await screenshot("try-held");
    assert.deepEqual(received, ["GET"]);
  });

  it("is sent once allowed, saved by its absolute path, and replayed", async () => {
    const page = await tryRefund();
    await pick("Nothing is held back");
    await page.locator(".view-line", { hasText: /It\sran\sand\ssucceeded/ }).waitFor();
    await page.locator(".codelens-decoration a", { hasText: "Save as Test" }).click();
    const file = uriOf("refund.calls.json").fsPath;
    await answer("meant to be committed", file);
    await notification("Masked: STRIPE_KEY");
    await screenshot("try-saved");
    assert.ok(!readFileSync(file, "utf8").includes(KEY));

    // The view appears with the first file of saved calls.
    await page
      .locator(".activitybar")
      .getByLabel(/^Testing/)
      .first()
      .click();
    const row = page.locator(".test-explorer .monaco-list-row", { hasText: "refund.calls.json" });
    await row.waitFor();
    await vscode.commands.executeCommand("testing.runAll");
    await eventually(async () => assert.match(await row.getAttribute("aria-label"), /Passed/));
    assert.deepEqual(received, ["GET", "GET", "POST"]);
  });
});
