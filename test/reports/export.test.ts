import { describe, expect, test } from "vitest";
import { plugwright } from "../support/cli";
import { folderWith, json, team, writeFiles } from "../support/files";
import { startServer } from "../support/lsp";
import { bundle, desk, mcpServer, skill, uuid } from "./team";

const exported = (files, ...args) => plugwright(folderWith(files), ["export", ...args]);
const idsOf = (run) => run.json.plugins.map(({ id }) => id);

const CHAIN = {
  "a.plugin.json": bundle("desk", ["triage", "crm"]),
  "b.plugin.json": skill("triage", ["crm", uuid(9)]),
  "c.plugin.json": mcpServer("crm"),
};
const TOKEN = `ghp_${"a1B2".repeat(9)}`;

describe("plugwright export", () => {
  test("puts dependencies first and turns ids into UUIDs", async () => {
    const run = await exported({ ...CHAIN, "ids.json": json({ crm: uuid(1), triage: uuid(2) }) }, "--ids", "ids.json");
    expect([run.exit, run.stderr, idsOf(run)]).toEqual([0, "", ["crm", "triage", "desk"]]);
    expect(run.json.plugins[1].skill.pluginIds).toEqual([uuid(1), uuid(9)]);
    expect(run.json.plugins[2].package.pluginIds).toEqual([uuid(2), uuid(1)]);
  });

  test("resolves or drops the authoring conveniences, and nothing else", async () => {
    const kept = { id: "a", name: "A", kind: "skill", active: false, metadata: { $schema: "x", contentFile: "y" } };
    const run = await exported({
      "dé jà/a.plugin.json": json({ $schema: "s.json", ...kept, deletedAt: null, skill: { contentFile: "./a.md" } }),
      "dé jà/a.md": "\ufeff# Refunds 🎉\r\nBe kind.\r\n",
      "old.plugin.json": skill("old", ["nothing"], { deletedAt: "2026-01-01T00:00:00Z" }),
    });
    expect(run.json).toEqual({ plugins: [{ ...kept, skill: { content: "# Refunds 🎉\nBe kind.\n" } }], waiting: [] });
  });

  test("leaves out a package's read-only metadata", async () => {
    const kept = { externalId: "com.example.a", content: "Use it." };
    const definition = { id: "a", name: "A", kind: "package", metadata: { team: "desk" } };
    const run = await exported({
      "a.plugin.json": json({ ...definition, package: { ...kept, metadata: { license: "MIT" } } }),
    });
    expect(run.json.plugins).toEqual([{ ...definition, package: kept }]);
  });

  test("an id with no UUID is an error that says how to get one", async () => {
    const run = await exported(CHAIN);
    expect([run.exit, run.stdout]).toEqual([1, ""]);
    expect(run.stderr).toContain('b.plugin.json:8:7 "crm" has no UUID, and is a dependency of "triage" and "desk".');
    expect(run.stderr).toContain("--next");
  });

  test("--next takes a first push to its end, round by round", async () => {
    const root = folderWith(CHAIN);
    const [ids, rounds] = [{}, []];
    do {
      writeFiles(root, { "ids.json": json(ids) });
      rounds.push(idsOf(await plugwright(root, ["export", "--next", "--ids", "ids.json"])));
      for (const id of rounds.at(-1)) ids[id] = uuid(rounds.length);
    } while (rounds.at(-1).length > 0);
    expect(rounds).toEqual([["crm"], ["triage"], ["desk"], []]);
  });

  test("--next does not wait for a dependency that is deleted", async () => {
    const gone = skill("gone", [], { deletedAt: "2026-01-01T00:00:00Z" });
    const run = await exported(
      { "a.plugin.json": skill("a", ["gone"]), "b.plugin.json": skill("b", []), "gone.plugin.json": gone },
      "--next",
    );
    expect([run.exit, run.stderr]).toEqual([1, expect.stringContaining("It is deleted")]);
  });

  test("exports only the path that is given, whatever is wrong elsewhere", async () => {
    const run = await exported(
      { ...CHAIN, "plugwright.json": "{}", "d.plugin.json": skill("d", ["d"]) },
      "c.plugin.json",
    );
    expect(idsOf(run)).toEqual(["crm"]);
  });

  const RULES_OFF = { "plugwright.json": json({ rules: { "dependency-cycle": "off", syntax: "off" } }) };
  const CYCLE = { "a.plugin.json": skill("a", ["b"]), "b.plugin.json": skill("b", ["a"]) };
  const withContent = (contentFile) => json({ id: "a", name: "A", kind: "skill", skill: { contentFile } });
  test.each([
    ["a cycle", CYCLE, "dependency-cycle"],
    ["a cycle whose rule is off", { ...CYCLE, ...RULES_OFF }, "part of a cycle"],
    [
      "a server that RevoEngine will not connect to",
      { "a.plugin.json": mcpServer("a", { mcpServer: { transport: "sse", url: "http://127.0.0.1:3000/mcp" } }) },
      "private-url",
    ],
    ["a syntax error", { "a.plugin.json": '{ "kind": "skill", "id": ' }, "syntax"],
    [
      "a syntax error whose rule is off",
      { "a.plugin.json": '{ "kind": "skill", "id": ', ...RULES_OFF },
      "a.plugin.json:1",
    ],
    ["an invalid field", { "a.plugin.json": skill("a", [], { timeoutMs: 5 }) }, "at least 1000"],
    ["two of one id", { "a.plugin.json": skill("a"), "b.plugin.json": skill("a") }, "duplicate-plugin"],
    ["a missing content file", { "a.plugin.json": withContent("a.md") }, "does not exist"],
    ["a secret in a field", { "a.plugin.json": skill("a", [], { description: `Use ${TOKEN}` }) }, "inline-secret"],
    ["a secret in a content file", { "a.plugin.json": withContent("a.md"), "a.md": `Use ${TOKEN}` }, "inline-secret"],
    ["a dependency on a plugin.ts", desk({ "a.plugin.json": skill("a", ["desk"]) }), "a.plugin.json:8"],
    [
      "a deleted dependency",
      { "a.plugin.json": skill("a", ["b"]), "b.plugin.json": skill("b", [], { deletedAt: "2026-01-01" }) },
      "It is deleted",
    ],
  ])("refuses %s", async (_, files, message) => {
    const run = await exported(files, "--next");
    expect([run.exit, run.stdout]).toEqual([1, ""]);
    expect(run.stderr).toContain(message);
    expect(run.stderr).not.toContain(TOKEN);
  });

  test.each([
    [undefined, "There is no such file"],
    ["[]", "must hold a JSON object"],
    ['{ "crm" }', "colon is missing"],
    ['{ "crm": "42" }', 'ids.json:1:10 The value for "crm" is not a UUID.'],
  ])("refuses the map %s", async (text, message) => {
    const run = await exported({ ...CHAIN, "ids.json": text }, "--ids", "ids.json");
    expect([run.exit, run.stdout]).toEqual([1, ""]);
    expect(run.stderr).toContain(message);
  });

  test.each([
    [team(), "Found no RevoEngine definition"],
    [{ "a/plugwright.json": "{}", "a/a.plugin.json": skill("a"), "b.plugin.json": skill("a") }, "Export one of these"],
  ])("needs exactly one project with definitions", async (files, message) => {
    const run = await exported(files);
    expect(run.exit).toBe(2);
    expect(run.stderr).toContain(message);
  });
});

test("the server exports unsaved text, and rereads a map that nothing watches", async () => {
  const server = await startServer(CHAIN);
  const outside = folderWith({ "ids.json": "{}" });
  const [project] = await server.request("plugwright/exportable");
  const run = () =>
    server.request("plugwright/export", { project, ids: server.uri(`${outside}/ids.json`), isNext: true });
  await server.type("c.plugin.json", mcpServer("crm", { category: "unsaved" }));
  expect(await run()).toMatchObject({ plugins: [{ id: "crm", category: "unsaved" }], waiting: ["triage", "desk"] });
  writeFiles(outside, { "ids.json": json({ crm: uuid(1) }) });
  expect(await run()).toMatchObject({ plugins: [{ id: "triage" }], waiting: ["desk"] });
});
