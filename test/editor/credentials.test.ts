import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import * as vscode from "vscode";
import { json } from "../support/files";
import { answer, notification, palette, pick, roomForNotifications, screenshot, seeRow, workbench } from "./harness/ui";
import { replace, start } from "./harness/workspace";

const REFUSALS = { "Bearer expired": 401, "Bearer crashes": 500 };

/** An MCP server on loopback that records the Authorization headers that it gets. */
async function recordingServer() {
  const seen = new Set();
  const http = createServer(async (request, response) => {
    seen.add(request.headers.authorization);
    const refusal = REFUSALS[request.headers.authorization];
    if (refusal) return void response.writeHead(refusal).end();
    const server = new McpServer({ name: "crm", version: "1.0.0" });
    server.registerTool("contact_get", {}, () => ({ content: [] }));
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await server.connect(transport);
    await transport.handleRequest(request, response);
  });
  await once(http.listen(0, "127.0.0.1"), "listening");
  return { http, seen, origin: `http://127.0.0.1:${http.address().port}` };
}

describe("a definition's credentials", () => {
  let first, second;

  async function test(secret, server) {
    await vscode.commands.executeCommand("notifications.clearAll");
    await palette("Plugwright: Test All Providers");
    if (secret) await answer(`sent only to ${server.origin}`, secret);
    await notification("crm passed its test");
  }

  before(async () => {
    [first, second] = await Promise.all([recordingServer(), recordingServer()]);
    const mcpServer = {
      transport: "streamable_http",
      url: `${first.origin}/mcp`,
      authMode: "bearer",
      bearerSecretId: "crm-token",
    };
    await start({ "crm.plugin.json": json({ id: "crm", name: "CRM", kind: "mcp_server", mcpServer }) });
  });
  after(() => [first, second].forEach(({ http }) => http.close()));

  async function remove(text) {
    await palette("Plugwright: Remove Stored Credentials");
    await (await workbench()).locator(".quick-input-list", { hasText: text }).waitFor();
    await screenshot("credentials");
    await answer("Choose the stored credential", text);
    await notification(/Removed/);
  }

  async function failWith(secret) {
    await vscode.commands.executeCommand("notifications.clearAll");
    await palette("Plugwright: Test All Providers");
    await answer("sent only to", secret);
    return notification("The test of crm failed");
  }

  it("may be withheld, which is no failure", async () => {
    await vscode.commands.executeCommand("plugwright.sync.focus");
    await palette("Plugwright: Sync All Providers");
    await (
      await workbench()
    )
      .locator(".quick-input-widget", { hasText: "sent only to" })
      .locator("input:visible")
      .press("Escape");
    await notification('Skipped "crm", because the bearer token was not entered.');
    await seeRow(/crm\s*never synced$/);
    assert.equal(first.seen.size, 0);
  });

  it("are asked for once", async () => {
    await test("first-value", first);
    await test();
    assert.deepEqual([...first.seen], ["Bearer first-value"]);
  });

  it("do not follow the definition to another origin", async () => {
    await replace("crm.plugin.json", first.origin, second.origin);
    await test("second-value", second);
    assert.deepEqual([...second.seen], ["Bearer second-value"]);
  });

  it("can be removed with Enter", async () => {
    await remove(second.origin);
    await test("third-value", second);
    assert.deepEqual([...second.seen], ["Bearer second-value", "Bearer third-value"]);
  });

  it("are not blamed for a server's own failure", async () => {
    await remove("All 2");
    const toast = await failWith("crashes");
    await toast.getByRole("button", { name: "Show Log" }).waitFor();
    assert.equal(await toast.getByRole("button", { name: /Credential/ }).count(), 0);
  });

  it("can be entered again after a 401, which repeats the test", async () => {
    await remove(second.origin);
    const toast = await failWith("expired");
    await screenshot("credential-refused");
    await toast.getByRole("button", { name: "Enter New Credential" }).click();
    await roomForNotifications();
    await answer("sent only to", "renewed");
    await notification("crm passed its test");
    assert.ok(second.seen.has("Bearer renewed"));
  });

  it("can be entered again after a 401 in Try Tool", async () => {
    await vscode.commands.executeCommand("plugwright.syncAll");
    await vscode.commands.executeCommand("notifications.clearAll");
    await roomForNotifications();
    REFUSALS["Bearer renewed"] = 401;
    void vscode.commands.executeCommand("plugwright.tryTool", { provider: "crm", tool: "contact_get" });
    await (
      await notification("refused the stored credential")
    )
      .getByRole("button", { name: "Enter New Credential" })
      .click();
    await answer("sent only to", "renewed-again");
    await answer("Try contact_get", "{}");
    await pick("Cancel");
    assert.ok(second.seen.has("Bearer renewed-again"));
  });
});
