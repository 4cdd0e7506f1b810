import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import * as vscode from "vscode";
import { json } from "../support/files";
import { answer, notification, palette, pick, screenshot, workbench } from "./harness/ui";
import { replace, start } from "./harness/workspace";

/** An MCP server on loopback that records the Authorization headers that it gets. */
async function recordingServer() {
  const seen = new Set();
  const http = createServer(async (request, response) => {
    seen.add(request.headers.authorization);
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

  it("can be removed", async () => {
    await palette("Plugwright: Remove Stored Credentials");
    await pick(second.origin);
    await screenshot("credentials");
    await (await workbench()).locator(".quick-input-widget").getByRole("button", { name: "OK" }).click();
    await test("third-value", second);
    assert.deepEqual([...second.seen], ["Bearer second-value", "Bearer third-value"]);
  });
});
