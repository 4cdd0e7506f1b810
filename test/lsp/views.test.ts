import { describe, expect, it } from "vitest";
import { DESK_PLUGIN, REFUND_ACTION } from "../support/desk";
import { agentFile, grants, json, skill, team } from "../support/files";
import { startServer } from "../support/lsp";
import { lines, rowsAt } from "../support/rows";

const DESK = team({
  "ravel.json": json({ name: "desk" }),
  "plugin.ts": DESK_PLUGIN,
  "tools.json": grants({ order_get: "auto", refund: "ask" }, { builtins: "none" }),
});
const SERVER = { mcpServers: { tracker: { type: "http", url: "http://127.0.0.1:9/mcp" } }, builtins: "none" };

describe("the Plugins view", () => {
  it("gives each tool the policy that Ravel applies, and follows an unsaved edit", async () => {
    const server = await startServer(DESK);
    const tools = async () => lines(await rowsAt(server, "plugins", "desk", "Lead"));
    expect(await tools()).toEqual(["order_get | auto · verified", "refund | ask · verified"]);
    await server.type("plugin.ts", DESK_PLUGIN.replace(REFUND_ACTION, ""));
    expect(await tools()).toEqual(["order_get | auto · verified", "refund | ask · verified · no action"]);
  });

  it("points a tool at its grant, and makes it a command's target", async () => {
    const server = await startServer(DESK);
    const [, row] = await rowsAt(server, "plugins", "desk", "Lead");
    expect(row).toMatchObject({
      uri: server.uri("tools.json"),
      project: server.root,
      agent: server.root,
      tool: "refund",
    });
    expect(server.document("tools.json").getText(row.range)).toContain("refund");
  });

  it("says what the tools of an unsynced server fall to", async () => {
    const server = await startServer({ ...DESK, "tools.json": json({ ...SERVER, defaultPolicy: "auto" }) });
    expect(lines(await rowsAt(server, "plugins", "desk", "Lead"))).toEqual([
      "Other tools of tracker | auto · not synced",
    ]);
  });

  it("shows dependencies, and ends a cycle where it closes", async () => {
    const uuid = "3f2b8c1e-5d4a-4b6f-9a7e-1c2d3e4f5a6b";
    const server = await startServer({
      "a.plugin.json": skill("a", ["b", "gone", uuid]),
      "b.plugin.json": skill("b", ["a"], { active: false }),
    });
    expect(lines(await rowsAt(server, "plugins", "Definitions", "a"))).toEqual([
      "b | skill · disabled",
      "gone | not found",
      `${uuid} | on the RevoEngine instance, not checked`,
    ]);
    const [closing] = await rowsAt(server, "plugins", "Definitions", "a", "b");
    expect([closing.description, closing.fold]).toEqual(["skill · cycle", undefined]);
  });

  it("gives rows of one name their own paths", async () => {
    const server = await startServer({ "a.plugin.json": skill("a", ["x", "x"]), "b.plugin.json": skill("a", []) });
    const rows = [
      ...(await rowsAt(server, "plugins", "Definitions")),
      ...(await rowsAt(server, "plugins", "Definitions", "a")),
    ];
    expect(new Set(rows.map(({ path }) => JSON.stringify(path))).size).toBe(4);
  });

  it("answers with no rows below a row that is gone", async () => {
    const server = await startServer(DESK);
    expect(await server.request("plugwright/rows", { view: "plugins", path: ["gone", "too"] })).toEqual([]);
  });
});

describe("the Sync Status view", () => {
  it("lists every kind of provider with its state", async () => {
    const server = await startServer({
      ...DESK,
      "tools.json": json(SERVER),
      "off.plugin.json": skill("off", [], { active: false }),
      "old.plugin.json": skill("old", [], { deletedAt: "2026-01-01T00:00:00Z" }),
    });
    expect(
      (await rowsAt(server, "sync")).map(({ label, description, tags }) => [label, description, tags.join(" ")]),
    ).toEqual([
      ["plugin.ts", "never synced", "provider source active"],
      [".:tracker", "never synced", "provider server active"],
      ["off", "disabled", "provider skill disabled"],
      ["old", "deleted", "provider skill deleted"],
    ]);
  });

  it("says when the lock cannot be read", async () => {
    const server = await startServer({ ...DESK, "plugwright.lock.json": "<<<<<<< HEAD\n" });
    expect(lines(await rowsAt(server, "sync"))[0]).toBe("plugwright.lock.json | cannot be read");
  });

  it("groups by project when there are several", async () => {
    const project = (name) => ({ [`${name}/plugwright.json`]: "{}", [`${name}/a.plugin.json`]: skill("a", []) });
    const server = await startServer({ ...project("one"), ...project("two") });
    const [row] = await rowsAt(server, "sync", "two");
    expect(row).toMatchObject({ provider: "a", project: `${server.root}/two` });
  });

  it("is empty where nothing is ours", async () => {
    const server = await startServer({ "tools.json": json({ hammer: 1 }) });
    expect(await rowsAt(server, "sync")).toEqual([]);
    expect(await server.request("plugwright/overview")).toMatchObject({ projects: 0, providers: 0 });
  });
});

it("splits a large team into pages, and its providers by state", async () => {
  const agents = Array.from({ length: 450 }, (_, index) => `a${String(index).padStart(3, "0")}`).flatMap((name) => [
    [`${name}/agent.md`, agentFile(name)],
    [`${name}/tools.json`, json(SERVER)],
  ]);
  const server = await startServer(team({ "ravel.json": json({ name: "big" }), ...Object.fromEntries(agents) }));
  expect(lines(await rowsAt(server, "plugins", "big"))).toEqual([
    "Lead … a198 | 1–200",
    "a199 … a398 | 201–400",
    "a399 … a449 | 401–451",
  ]);
  expect(await rowsAt(server, "plugins", "big", "a399 … a449")).toHaveLength(51);
  expect(lines(await rowsAt(server, "sync"))).toEqual(["Never synced | 450 providers"]);
});

it("tells projects of one name apart, and counts a tools.json that hides its servers", async () => {
  const shop = (folder, tools) =>
    Object.entries(team({ "plugwright.json": "{}", "tools.json": tools })).map(([name, text]) => [
      `${folder}/shop/${name}`,
      text,
    ]);
  const server = await startServer(Object.fromEntries([...shop("eu", "{"), ...shop("us", "{")]));
  for (const view of ["sync", "plugins"]) {
    expect(lines(await rowsAt(server, view))).toEqual([expect.stringContaining("/eu"), expect.stringContaining("/us")]);
  }
  expect(lines(await rowsAt(server, "sync", "shop"))).toEqual(["tools.json | cannot be read"]);
  expect(await server.request("plugwright/overview")).toMatchObject({ providers: 0, unreadableFiles: 2 });
});
