import path from "node:path";
import { describe, expect, test } from "vitest";
import { HABITS } from "../edits/harness";
import { plugwright } from "../support/cli";
import { ISSUE_GET, REPO_DELETE, trackerTools, writeDesk } from "../support/desk";
import { applyEdit } from "../support/edits";
import { agentFile, folderWith, grants, json, skill, team } from "../support/files";
import { startServer } from "../support/lsp";
import { action, plugin, tool } from "../support/plugins";
import { exampleFiles } from "../support/samples";

async function change(server, method, params) {
  const proposal = await server.request(`plugwright/${method}`, params);
  return { ...proposal, files: await applyEdit(server, proposal.edit) };
}

const create = (server, draft, folder = ".") =>
  change(server, "create", { ...draft, folder: path.join(server.root, folder) });
const setActivity = (server, verb, provider, more = {}) =>
  change(server, "setActivity", { verb, target: { provider }, ...more });
const homes = async (server, draft) =>
  (await server.request("plugwright/homes", draft)).map(
    ({ folder, description }) => `${path.relative(server.root, folder) || "."}: ${description}`,
  );
const codes = async (server) => (await server.diagnostics()).map(({ code }) => code);
const grantsIn = (server, name) => JSON.parse(server.text(name)).tools.map(({ name, policy }) => `${name} ${policy}`);

/** The desk, synced, whose tracker has a reading and a destructive tool. */
async function syncedDesk() {
  const root = folderWith({});
  writeDesk(root, trackerTools(ISSUE_GET, REPO_DELETE));
  await plugwright(root, ["sync"]);
  return startServer({}, { root });
}

describe("New Plugin", () => {
  const SOURCE = { kind: "source", name: "field-notes" };

  test("makes a team in an empty folder that has no finding, loads, and runs its action", async () => {
    const server = await startServer({});
    expect(await homes(server, SOURCE)).toEqual([".: a new team"]);
    const { files } = await create(server, SOURCE);
    expect(files).toEqual(["agent.md", "package.json", "plugin.ts", "plugwright.d.ts", "tools.json"]);
    expect(await codes(server)).toEqual([]);
    const args = ["try", "field_notes_add", "--input", '{"text":"a"}', "--approve", "--allow-writes"];
    expect(await plugwright(server.root, args)).toMatchObject({
      exit: 0,
      stdout: expect.stringContaining("field-notes"),
    });
  });

  test.each([
    ["tools", "c0ffee", []],
    ["mcp_server", "https://example.com/mcp", ["never-synced"]],
    ["skill", undefined, []],
    ["package", undefined, []],
  ])("makes a clean definition of the kind %s", async (kind, address, advice) => {
    const server = await startServer({});
    await create(server, { kind, name: "crm", address });
    expect(JSON.parse(server.text("crm.plugin.json"))).toMatchObject({ id: "crm", kind });
    expect(await codes(server)).toEqual(advice);
  });

  test("leaves another project's package.json alone", async () => {
    const server = await startServer({ "package.json": json({ name: "site" }) });
    expect(await homes(server, SOURCE)).toEqual(["field-notes: a new team"]);
    const { files } = await create(server, SOURCE, "field-notes");
    expect(files.filter((name) => !name.startsWith("field-notes/"))).toEqual([]);
    expect(await codes(server)).toEqual([]);
  });

  test("adds to an agent's files, and makes its package a module", async () => {
    const server = await startServer(
      team({ "package.json": json({ name: "team" }), "tools.json": grants({ Read: "auto" }) }),
    );
    await create(server, SOURCE);
    expect(grantsIn(server, "tools.json")).toEqual(["Read auto", "field_notes_list auto", "field_notes_add ask"]);
    expect(await codes(server)).toEqual([]);
  });

  test("warns before a plugin takes the place of an inherited one", async () => {
    const server = await startServer(exampleFiles("support-desk"));
    expect(await homes(server, SOURCE)).toContain("triage: in place of its inherited plugin");
    expect((await create(server, SOURCE, "triage")).caution).toMatch(/lose the tools of "desk"/);
  });

  test("makes a new agent in a team without a second package.json", async () => {
    const server = await startServer(exampleFiles("support-desk"));
    expect(await homes(server, SOURCE)).toContain("field-notes: a new agent");
    const { files } = await create(server, SOURCE, "field-notes");
    expect(files).toEqual(["field-notes/agent.md", "field-notes/plugin.ts", "field-notes/tools.json"]);
    expect(await codes(server)).toEqual([]);
  });

  test("overwrites no file and reuses no id", async () => {
    const server = await startServer({
      "notes.md": "Mine.\n",
      "a/tone.plugin.json": skill("tone"),
      "plugwright.json": "{}",
    });
    await expect(create(server, { kind: "skill", name: "notes" })).rejects.toThrow("notes.md exists already");
    await expect(create(server, { kind: "skill", name: "tone" })).rejects.toThrow('named "tone" already');
    await expect(create(server, { kind: "skill", name: "../up" })).rejects.toThrow();
  });
});

describe("Attach to Agent", () => {
  const offered = (server, provider, agent) =>
    server.request("plugwright/offers", { provider, agent: path.join(server.root, agent) });
  const attach = async (server, provider, agent) =>
    change(server, "attach", {
      target: { provider, agent: path.join(server.root, agent) },
      policies: await offered(server, provider, agent),
    });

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

  test("copies a server to another agent, with full names, and allows only what reads", async () => {
    const server = await syncedDesk();
    const { summary } = await attach(server, "support:tracker", ".");
    expect(summary).toBe('Attached "tracker", with 1 of its 2 tools allowed.');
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

describe("Disable and Enable", () => {
  test.each([["no habit", (files) => files], ...Object.entries(HABITS)])(
    "give back each byte of a team with %s",
    async (_, habit) => {
      const files = habit(exampleFiles("support-desk"));
      const server = await startServer(files);
      const disabled = await setActivity(server, "disable", "plugin.ts");
      expect(disabled.summary).toBe('Disabled "desk", and denied its tools to 3 agents.');
      expect(grantsIn(server, "billing/tools.json").filter((grant) => !grant.endsWith("deny"))).toEqual([]);
      expect(await server.faults()).toEqual([]);
      await setActivity(server, "enable", "plugin.ts", { formerGrants: disabled.formerGrants });
      for (const name of disabled.files) expect(server.text(name)).toBe(files[name]);
    },
  );

  test("deny a defined server's tools to every agent, also those that fell to the default", async () => {
    const mcpServer = { transport: "streamable_http", url: "https://tracker.example/mcp" };
    const server = await syncedDesk();
    await server.write({
      "tracker.plugin.json": json({ id: "tracker", name: "Tracker", kind: "mcp_server", mcpServer }),
    });
    const { formerGrants } = await setActivity(server, "disable", "tracker");
    expect(JSON.parse(server.text("tracker.plugin.json")).active).toBe(false);
    expect(grantsIn(server, "support/tools.json")).toEqual([
      "mcp__tracker__issue_get deny",
      "mcp__tracker__repo_delete deny",
    ]);
    expect(await server.faults()).toEqual([]);
    await setActivity(server, "enable", "tracker", { formerGrants });
    expect(grantsIn(server, "support/tools.json")).toEqual([]);
    expect(server.text("tracker.plugin.json")).not.toContain("active");
  });

  test("say that an unsynced server's tools stay callable", async () => {
    const root = folderWith({});
    writeDesk(root);
    const { caution } = await setActivity(await startServer({}, { root }), "disable", "support:tracker");
    expect(caution).toMatch(/not synced for "support".*stay callable/);
  });

  test("guess no policy where the former ones are not known", async () => {
    const server = await startServer(
      team({ "plugin.ts": plugin({ tools: [tool("look")] }), "tools.json": grants({ look: "auto" }) }),
    );
    await setActivity(server, "disable", "plugin.ts");
    expect((await setActivity(server, "enable", "plugin.ts")).summary).toMatch(/Attach it to an agent/);
    expect(grantsIn(server, "tools.json")).toEqual(["look deny"]);
    expect(server.text("plugin.ts")).not.toContain("safety");
  });

  test("change nothing while one agent's grants cannot be read", async () => {
    const files = {
      "plugin.ts": plugin({ tools: [tool("look")] }),
      "a/agent.md": agentFile(),
      "a/tools.json": '{ "tools": [',
    };
    const server = await startServer(team(files));
    await expect(setActivity(server, "disable", "plugin.ts")).rejects.toThrow("Nothing was changed");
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
