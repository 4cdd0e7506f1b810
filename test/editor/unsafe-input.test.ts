import assert from "node:assert/strict";
import * as vscode from "vscode";
import { grants, team } from "../support/files";
import { screenshot, workbench } from "./harness/ui";
import { eventually, faultsIn, show, start } from "./harness/workspace";

const PLUGIN = `import pg from "pg";
import { z } from "zod";

const pool = new pg.Pool();

export default {
  name: "crm",
  tools: [
    {
      name: "customer_find",
      description: "Finds a customer.",
      schema: { email: z.string() },
      safety: { mutationIntent: "read" },
      async handler({ email }) {
        const address = email.toLowerCase();
        return pool.query(\`SELECT * FROM customers WHERE email = '\${address}'\`);
      },
    },
  ],
};
`;

describe("a parameter in SQL text", () => {
  before(() => start(team({ "plugin.ts": PLUGIN, "tools.json": grants({ customer_find: "auto" }) })));

  it("is marked with its way there, and the fix binds it", async () => {
    const { document, selection } = await show("plugin.ts", "query(");
    await eventually(() => assert.deepEqual(faultsIn("plugin.ts"), ["warning unsafe-input"]));
    await vscode.commands.executeCommand("editor.action.marker.next");
    await (await workbench()).locator(".marker-widget", { hasText: "unsafe-input" }).waitFor();
    await screenshot("unsafe-input");

    const actions = await vscode.commands.executeCommand(
      "vscode.executeCodeActionProvider",
      document.uri,
      selection,
      "quickfix",
      20,
    );
    await vscode.workspace.applyEdit(actions.find(({ title }) => /bound parameters/.test(title)).edit);
    assert.match(document.getText(), /email = \$1`, \[address\]\)/);
    await eventually(() => assert.deepEqual(faultsIn("plugin.ts"), []));
  });
});
