import { describe, expect, test } from "vitest";
import { writeDesk } from "../support/desk";
import { folderWith, grants, json, skill, team } from "../support/files";
import { attach, change, codes, grantsIn, offered, setActivity, syncedDesk } from "../support/lifecycle";
import { startServer } from "../support/lsp";
import { action, plugin, tool } from "../support/plugins";
import { exampleFiles } from "../support/samples";

describe("Attach to Agent", () => {
  test("starts a plugin's tools from their declared safety", async () => {
    const declared = (name, safety) => tool(name, undefined, safety && `safety: { ${safety} }`);
    const tools = [
      declared("look", 'mutationIntent: "read"'),
      declared("note", 'mutationIntent: "write"'),
      declared("purge", 'mutationIntent: "destructive"'),
      declared("wipe", 'mutationIntent: "destructive"'),
      declared("off", 'mutationIntent: "read", enabled: false'),
      declared("vague"),
    ];
    const server = await startServer(
      team({ "plugin.ts": plugin({ tools, actions: [action("purge", "async () => ({ ok: await purgeAll() })")] }) }),
    );
    await attach(server, "plugin.ts", ".");
    expect(grantsIn(server, "tools.json")).toEqual([
      "look auto",
      "note auto",
      "purge ask",
      "wipe deny",
      "off deny",
      "vague deny",
    ]);
    expect(await server.faults()).toEqual([]);
  });

  const READS = 'safety: { mutationIntent: "read" }';
  const shop = (files) =>
    team({
      "plugin.ts": plugin({
        tools: ["look", "peek", "scan"].map((name) => tool(name, undefined, READS)),
        actions: [action("peek")],
      }),
      ...files,
    });

  test("keeps a deny that someone chose, and says when there is nothing to change", async () => {
    const server = await startServer(shop({ "tools.json": grants({ look: "auto", peek: "ask", scan: "deny" }) }));
    expect(await attach(server, "plugin.ts", ".")).toMatchObject({
      files: [],
      summary: '"shop" is already attached to the root agent with these policies: 2 of its 3 tools allowed.',
    });
  });

  test("stays within the guards", async () => {
    const guards = [{ tools: ["peek", "scan"], atMost: "ask", reason: "Audited." }];
    const server = await startServer(shop({ "plugwright.json": json({ guards }) }));
    const reason = 'a guard in plugwright.json allows at most "ask": Audited.';
    expect((await offered(server, "plugin.ts", "."))[1]).toMatchObject({ reason, limit: { atMost: "ask", reason } });
    const target = { provider: "plugin.ts", agent: server.root };
    await expect(change(server, "attach", { target, policies: [{ tool: "peek", policy: "auto" }] })).rejects.toThrow(
      'allows at most "ask" for "peek"',
    );
    await attach(server, "plugin.ts", ".");
    // Under "ask", the tool with no action would fail once approved.
    expect(grantsIn(server, "tools.json")).toEqual(["look auto", "peek ask", "scan deny"]);
    expect(await codes(server)).not.toContain("guard-violation");
  });

  test("copies a server to another agent, with full names, and allows only what reads", async () => {
    const server = await syncedDesk();
    const { summary } = await attach(server, "support:tracker", ".");
    expect(summary).toBe('Attached "tracker" to the root agent, with 1 of its 2 tools allowed.');
    expect(grantsIn(server, "tools.json").slice(2)).toEqual([
      "mcp__tracker__issue_get auto",
      "mcp__tracker__repo_delete deny",
    ]);
    expect(JSON.parse(server.text("tools.json")).mcpServers).toEqual(
      JSON.parse(server.text("support/tools.json")).mcpServers,
    );
    expect((await server.faults()).filter((fault) => fault.includes(" tools.json"))).toEqual([]);
  });

  test("asks for a sync while a server's tools are not known", async () => {
    const root = folderWith({});
    writeDesk(root);
    expect(await offered(await startServer({}, { root }), "support:tracker", ".")).toBeNull();
  });

  test("refuses to replace another server of the same name", async () => {
    const server = await syncedDesk();
    await server.write({ "tools.json": json({ mcpServers: { tracker: { type: "stdio", command: "other" } } }) });
    await expect(attach(server, "support:tracker", ".")).rejects.toThrow('another server named "tracker"');
  });

  test("of a header's secret and its value, takes the secret, as a sync does", async () => {
    const headers = [{ name: "X-Key", secretId: "k", value: "placeholder" }];
    const mcpServer = { transport: "sse", url: "https://crm.example/sse", headers };
    const server = await startServer(
      team({ "crm.plugin.json": json({ id: "crm", name: "CRM", kind: "mcp_server", mcpServer }) }),
    );
    await change(server, "attach", { target: { provider: "crm", agent: server.root }, policies: [] });
    expect(JSON.parse(server.text("tools.json")).mcpServers.crm.headers).toEqual({ "X-Key": "${CRM_X_KEY}" });
  });

  test("turns a definition's secret bindings into declared env keys", async () => {
    const headers = [
      { name: "X-Org", value: "acme" },
      { name: "X-Key", prefix: "Key ", secretId: "k" },
    ];
    const mcpServer = {
      transport: "sse",
      url: "https://crm.example/sse",
      authMode: "bearer",
      bearerSecretId: "t",
      headers,
    };
    const server = await startServer(
      team({ "crm.plugin.json": json({ id: "crm", name: "CRM", kind: "mcp_server", mcpServer }) }),
    );
    const { summary } = await change(server, "attach", {
      target: { provider: "crm", agent: server.root },
      policies: [],
    });
    expect(JSON.parse(server.text("tools.json"))).toEqual({
      env: ["CRM_TOKEN", "CRM_X_KEY"],
      mcpServers: {
        crm: {
          type: "sse",
          url: mcpServer.url,
          headers: { Authorization: "Bearer ${CRM_TOKEN}", "X-Org": "acme", "X-Key": "Key ${CRM_X_KEY}" },
        },
      },
    });
    expect(summary).toContain("Set CRM_TOKEN and CRM_X_KEY in .env.");
    expect(await server.faults()).toEqual([]);
  });
});

describe("Delete and Restore", () => {
  test("name what depends on a definition, and give back its bytes", async () => {
    const files = exampleFiles("support-desk");
    const server = await startServer(files);
    expect((await setActivity(server, "delete", "house-style")).caution).toBe('"support" and "desk" depend on it.');
    expect(await codes(server)).toEqual(["inactive-dependency", "inactive-dependency"]);
    await setActivity(server, "restore", "house-style");
    expect(server.text("catalog/house-style.plugin.json")).toBe(files["catalog/house-style.plugin.json"]);
  });

  test("refuse to restore an id that a live definition has taken", async () => {
    const server = await startServer({
      "old.plugin.json": skill("tone", [], { deletedAt: "2026-01-01T00:00:00Z" }),
      "new.plugin.json": skill("tone"),
    });
    const [{ target }] = await server.request("plugwright/subjects", { verb: "restore", target: {} });
    await expect(change(server, "setActivity", { verb: "restore", target })).rejects.toThrow(
      'new.plugin.json has taken the id "tone"',
    );
  });
});
