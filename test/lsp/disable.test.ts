import { cpSync, existsSync, readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { HABITS } from "../edits/harness";
import { writeDesk } from "../support/desk";
import { applyEdit } from "../support/edits";
import { agentFile, folderWith, grants, json, team } from "../support/files";
import { attach, change, grantsIn, setActivity, syncedDesk } from "../support/lifecycle";
import { startServer } from "../support/lsp";
import { action, plugin, tool } from "../support/plugins";
import { rowsAt } from "../support/rows";
import { exampleFiles } from "../support/samples";

const RECORD = "plugwright.disabled.json";
const TRACKER = "support:tracker";
const DEFINITION = json({
  id: "tracker",
  name: "Tracker",
  kind: "mcp_server",
  mcpServer: { transport: "streamable_http", url: "https://tracker.example/mcp" },
});

const shop = (files = {}) =>
  team({
    "plugin.ts": plugin({ tools: [tool("look"), tool("peek"), tool("pay")], actions: [action("pay"), action("peek")] }),
    "tools.json": grants({ look: "auto", peek: "auto", pay: "ask" }),
    ...files,
  });
const BEFORE = ["look auto", "peek auto", "pay ask"];

const disable = (server, provider = "plugin.ts") => setActivity(server, "disable", provider);
const enable = (server, provider = "plugin.ts", more) => setActivity(server, "enable", provider, more);
const exists = (server, name) => existsSync(path.join(server.root, name));
const edit = (server, name, before, after) => {
  expect(server.text(name)).toMatch(before);
  return server.write({ [name]: server.text(name).replace(before, after) });
};

async function disabledShop(files) {
  const server = await startServer(shop(files));
  await disable(server);
  return server;
}

/** Presses F2 on a name in quotes. */
async function rename(server, file, name, newName) {
  const position = server.document(file).positionAt(server.text(file).indexOf(`"${name}"`) + 1);
  const params = { textDocument: { uri: server.uri(file) }, position, newName };
  await applyEdit(server, await server.request("textDocument/rename", params));
}

describe("the former policies", () => {
  test.each([["no habit", (files) => files], ...Object.entries(HABITS)])(
    "give back each byte of a team with %s, in another checkout",
    async (_, habit) => {
      const files = habit(exampleFiles("support-desk"));
      const server = await startServer(files);
      const disabled = await disable(server);
      expect(disabled.summary).toMatch('Disabled "desk", and denied its tools to 3 agents.');
      expect(disabled.summary).toMatch("already pending still runs");
      expect(grantsIn(server, "billing/tools.json").filter((grant) => !grant.endsWith("deny"))).toEqual([]);
      expect(await server.faults()).toEqual([]);

      const root = folderWith({});
      cpSync(server.root, root, { recursive: true });
      const clone = await startServer({}, { root });
      expect((await enable(clone)).summary).toMatch(/^Enabled "desk", and put back \d+ grants for 3 agents\.$/);
      for (const name of disabled.files) expect(exists(clone, name) ? clone.text(name) : undefined).toBe(files[name]);
    },
  );

  test.each([
    ["as it was written", (text) => text],
    ["with a byte order mark and CRLF", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
  ])("are read from a file of version 1 %s", async (_, save) => {
    const server = await startServer(
      shop({
        "plugin.ts": plugin({ tools: [tool("look"), tool("peek"), tool("pay")], more: "safety: { enabled: false }" }),
        "tools.json": grants(
          { look: "deny", peek: "deny", pay: "deny", mcp__crm__find: "deny", mcp__crm__wipe: "deny" },
          { mcpServers: { crm: { type: "http", url: "https://crm.example/mcp" } } },
        ),
        [RECORD]: save(readFileSync(path.join(import.meta.dirname, "../samples/disabled-v1.json"), "utf8")),
      }),
    );
    await enable(server);
    await enable(server, ".:crm");
    expect(grantsIn(server, "tools.json")).toEqual(["look auto", "peek deny", "pay ask", "mcp__crm__find auto"]);
    expect(exists(server, RECORD)).toBe(false);
  });

  test("follow F2 on a tool and on the plugin", async () => {
    const server = await disabledShop();
    await rename(server, "plugin.ts", "look", "see");
    await rename(server, "plugin.ts", "shop", "store");
    expect(server.text(RECORD)).not.toMatch(/look|shop/);
    await enable(server);
    expect(grantsIn(server, "tools.json")).toEqual(["see auto", "peek auto", "pay ask"]);
  });

  test("follow a tool that was renamed by hand", async () => {
    const source = plugin({ tools: [tool("look").replace("A tool.", "Looks."), tool("peek")] });
    const server = await disabledShop({ "plugin.ts": source, "tools.json": grants({ look: "auto", peek: "deny" }) });
    for (const name of ["plugin.ts", "tools.json"]) await edit(server, name, '"look"', '"see"');
    await enable(server);
    expect(grantsIn(server, "tools.json")).toEqual(["see auto", "peek deny"]);
  });

  test("follow a server through F2, and its agent to another folder", async () => {
    const server = await syncedDesk();
    await edit(
      server,
      "support/tools.json",
      "{",
      '{ "tools": [{ "name": "mcp__tracker__repo_delete", "policy": "deny" }],',
    );
    await disable(server, TRACKER);
    await rename(server, "support/tools.json", "tracker", "issues");
    renameSync(path.join(server.root, "support"), path.join(server.root, "help"));
    await server.touched("support", "help");
    await enable(server, "help:issues");
    expect(grantsIn(server, "help/tools.json")).toEqual(["mcp__issues__repo_delete deny"]);
  });

  test.each([
    ["merge markers", "<<<<<<< HEAD\n{}\n", "merge conflict marker"],
    ["a later version", json({ version: 2 }), "Update Plugwright"],
    [
      "a misspelt policy",
      json({
        version: 1,
        disabled: [{ kind: "plugin", name: "shop", tools: [{ name: "look", policy: "allow", setBy: "default" }] }],
      }),
      '"policy" must be',
    ],
  ])("are not overwritten or ignored when their file has %s", async (_, text, cause) => {
    const server = await disabledShop();
    await server.write({ [RECORD]: text });
    expect((await server.faults()).join()).toMatch(RECORD);
    await expect(enable(server)).rejects.toThrow(new RegExp(`${RECORD} cannot be read.*${cause}`));
    await server.write(shop());
    await expect(disable(server)).rejects.toThrow(`${RECORD} cannot be read`);
  });

  test("are read from a file that the watcher has not reported yet", async () => {
    const server = await disabledShop();
    const record = server.text(RECORD);
    await server.remove(RECORD);
    await server.request("plugwright/setActivity", { verb: "enable", target: { provider: "plugin.ts" } });
    writeFileSync(path.join(server.root, RECORD), record);
    await enable(server);
    expect(grantsIn(server, "tools.json")).toEqual(BEFORE);
  });

  test("are not guessed when their file is gone", async () => {
    const server = await disabledShop();
    await server.remove(RECORD);
    expect((await enable(server)).summary).toBe(
      `Enabled "shop". No agent may call its tools, because no ${RECORD} lists their former policies. Run Attach to Agent to allow them.`,
    );
    expect(grantsIn(server, "tools.json")).toEqual(["look deny", "peek deny", "pay deny"]);
    expect(server.text("plugin.ts")).not.toContain("safety");
  });
});

describe("Enable widens nothing", () => {
  test("that was denied between two rounds", async () => {
    const server = await disabledShop();
    await enable(server);
    await edit(server, "tools.json", '"auto"', '"deny"');
    await disable(server);
    const formerGrants = [{ agent: server.root, name: "look", policy: "auto" }];
    expect((await enable(server, "plugin.ts", { formerGrants })).unsure).toBeUndefined();
    expect(grantsIn(server, "tools.json")).toEqual(["look deny", "peek auto", "pay ask"]);
  });

  test("whose grant was changed or removed since, and says so", async () => {
    const server = await disabledShop();
    await server.write({ "tools.json": grants({ peek: "ask", pay: "deny" }) });
    expect((await enable(server)).summary).toBe(
      'Enabled "shop", and put back 1 grant for 1 agent. Because of a change made since Disable, "look" for the root agent is deny, not auto and "peek" for the root agent is ask, not auto.',
    );
    expect(grantsIn(server, "tools.json")).toEqual(["peek ask", "pay ask"]);
  });

  test("that a new server has under the same name", async () => {
    const server = await syncedDesk();
    const { mcpServers } = JSON.parse(server.text("support/tools.json"));
    await server.write({
      "plugin.ts": plugin({ tools: [tool("issue_get")] }),
      "tools.json": grants({ issue_get: "auto" }),
    });
    await disable(server);
    await server.write({ "tools.json": grants({ issue_get: "deny" }, { mcpServers }) });
    await enable(server);
    expect(grantsIn(server, "tools.json")).toEqual(["mcp__tracker__issue_get deny", "issue_get auto"]);
  });

  test("past a new guard", async () => {
    const server = await disabledShop();
    await server.write({ "plugwright.json": json({ guards: [{ tools: ["look", "peek"], atMost: "ask" }] }) });
    expect((await enable(server)).summary).toMatch('Because of a guard in plugwright.json, "look"');
    expect(grantsIn(server, "tools.json")).toEqual(["look deny", "peek ask", "pay ask"]);
  });

  test("that is now declared disabled", async () => {
    const server = await disabledShop();
    await edit(server, "plugin.ts", 'name: "look",', 'name: "look", safety: { enabled: false },');
    await enable(server);
    expect(grantsIn(server, "tools.json")).toEqual(["look deny", "peek auto", "pay ask"]);
  });

  test("that is now declared destructive, unless the user says so", async () => {
    const server = await disabledShop();
    await edit(server, "plugin.ts", 'name: "look",', 'name: "look", safety: { mutationIntent: "destructive" },');
    expect((await enable(server)).unsure).toMatchObject({
      tools: '"look" for the root agent (auto)',
      suggestsRestore: false,
    });
    expect(grantsIn(server, "tools.json")).toEqual(["look deny", "peek auto", "pay ask"]);
  });

  test.each([
    [undefined, ["look deny", "peek auto", "pay ask"]],
    [true, BEFORE],
  ])("that stayed denied when the plugin was enabled by hand (answer: %s)", async (restoreUnsure, expected) => {
    const server = await disabledShop();
    await server.write(shop({ "tools.json": grants({ look: "deny", peek: "auto", pay: "ask" }) }));
    await disable(server);
    expect((await enable(server, "plugin.ts", { restoreUnsure })).unsure.tools).toBe(
      '"look" for the root agent (auto)',
    );
    expect(grantsIn(server, "tools.json")).toEqual(expected);
  });

  test.each([
    ["auto", "deny", []],
    ["ask", "auto", ["mcp__tracker__issue_get ask", "mcp__tracker__repo_delete ask"]],
  ])("when the default goes from %s to %s", async (before, after, expected) => {
    const server = await syncedDesk();
    await edit(server, "support/tools.json", '"auto"', `"${before}"`);
    await disable(server, TRACKER);
    await edit(server, "support/tools.json", `"defaultPolicy": "${before}"`, `"defaultPolicy": "${after}"`);
    await enable(server, TRACKER);
    expect(grantsIn(server, "support/tools.json")).toEqual(expected);
  });
});

describe("what release 0.1 stored in VS Code", () => {
  test.each([
    [true, BEFORE],
    [false, ["look deny", "peek deny", "pay deny"]],
  ])("serves a plugin's Enable (answer: %s)", async (restoreUnsure, expected) => {
    const server = await disabledShop();
    await server.remove(RECORD);
    const formerGrants = Object.entries({ look: "auto", peek: "auto", pay: "ask" }).flatMap(([name, policy]) => [
      { agent: server.root, name, policy },
      { agent: server.root, name: `mcp__plugin__${name}` },
    ]);
    expect((await enable(server, "plugin.ts", { formerGrants, restoreUnsure })).unsure.suggestsRestore).toBe(true);
    expect(grantsIn(server, "tools.json")).toEqual(expected);
  });

  test("serves a server whose tools fell to the default", async () => {
    const server = await syncedDesk();
    await disable(server, TRACKER);
    await server.remove(`support/${RECORD}`);
    const agent = path.join(server.root, "support");
    const formerGrants = ["issue_get", "repo_delete"].map((name) => ({ agent, name: `mcp__tracker__${name}` }));
    await enable(server, TRACKER, { formerGrants });
    expect(grantsIn(server, "support/tools.json")).toEqual([]);
  });
});

describe("a server", () => {
  const rowOf = async (server) => (await rowsAt(server, "sync")).find(({ label }) => label === TRACKER);

  test("that is disabled says so, and has Enable in its menu", async () => {
    const server = await syncedDesk();
    await disable(server, TRACKER);
    expect(await rowOf(server)).toMatchObject({
      description: expect.stringMatching(/^disabled/),
      tags: ["provider", "server", "disabled"],
    });
    await enable(server, TRACKER);
    expect(await rowOf(server)).toMatchObject({
      description: expect.stringMatching(/^in sync/),
      tags: ["provider", "server", "active"],
    });
  });

  test("stays denied for as long as its definition is disabled", async () => {
    const server = await syncedDesk();
    await server.write({ "tracker.plugin.json": DEFINITION });
    await disable(server, "tracker");
    expect(JSON.parse(server.text("tracker.plugin.json")).active).toBe(false);
    expect(grantsIn(server, "support/tools.json")).toEqual([
      "mcp__tracker__issue_get deny",
      "mcp__tracker__repo_delete deny",
    ]);
    expect(await server.faults()).toEqual([]);
    await expect(enable(server, TRACKER)).rejects.toThrow("Enable tracker.plugin.json first");
    expect(await server.request("plugwright/subjects", { verb: "attach", target: { provider: TRACKER } })).toEqual([]);

    await rename(server, "tracker.plugin.json", "tracker", "issues");
    await enable(server, "issues");
    expect(grantsIn(server, "support/tools.json")).toEqual([]);
    expect(server.text("tracker.plugin.json")).not.toContain("active");
  });

  test("that was disabled on its own is not enabled with its definition", async () => {
    const server = await syncedDesk();
    await server.write({ "tracker.plugin.json": DEFINITION });
    await disable(server, TRACKER);
    await disable(server, "tracker");
    expect((await enable(server, "tracker")).summary).toMatch('It stays disabled for "support"');
    expect(grantsIn(server, "support/tools.json")).toHaveLength(2);
    await enable(server, TRACKER);
    expect(grantsIn(server, "support/tools.json")).toEqual([]);
  });

  test("that is attached again loses its record", async () => {
    const server = await syncedDesk();
    await disable(server, TRACKER);
    await attach(server, TRACKER, "support");
    expect(grantsIn(server, "support/tools.json")).toEqual([
      "mcp__tracker__issue_get auto",
      "mcp__tracker__repo_delete deny",
    ]);
    expect(exists(server, `support/${RECORD}`)).toBe(false);
  });

  test("that is not synced is not called disabled", async () => {
    const root = folderWith({});
    writeDesk(root, { "tracker.plugin.json": DEFINITION });
    const server = await startServer({}, { root });
    expect(await disable(server, TRACKER)).toMatchObject({
      files: [],
      summary: expect.stringMatching(/^Nothing was changed.*Sync it/),
    });
    expect((await disable(server, "tracker")).caution).toMatch(/not synced for "support".*stay callable/);
  });
});

describe("Disable", () => {
  test("names a file whose unsaved text already denies the tools, since the disk does not", async () => {
    const server = await startServer(shop({ "a/agent.md": agentFile(), "a/tools.json": grants({ look: "auto" }) }));
    await server.type("a/tools.json", grants({ look: "deny" }));
    const { reads, files } = await change(server, "setActivity", { verb: "disable", target: {} });
    expect(files).not.toContain("a/tools.json");
    expect(reads).toContain(server.uri("a/tools.json"));
  });

  test("edits a file that two agents link to once", async () => {
    const root = folderWith(shop({ "a/agent.md": agentFile() }));
    symlinkSync("../tools.json", path.join(root, "a/tools.json"));
    const server = await startServer({}, { root });
    expect((await disable(server)).files.filter((name) => name.endsWith("tools.json"))).toEqual(["tools.json"]);
    await server.touched("a/tools.json");
    await enable(server);
    expect(grantsIn(server, "a/tools.json")).toEqual(BEFORE);
  });

  test("changes nothing while one agent's grants cannot be read", async () => {
    const server = await startServer(shop({ "a/agent.md": agentFile(), "a/tools.json": '{ "tools": [' }));
    await expect(disable(server)).rejects.toThrow("an error in a/tools.json may hide a grant");
  });
});
