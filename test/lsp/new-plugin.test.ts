import path from "node:path";
import { describe, expect, test } from "vitest";
import { plugwright } from "../support/cli";
import { agentFile, grants, json, skill, team } from "../support/files";
import { attach, change, codes, grantsIn } from "../support/lifecycle";
import { startServer } from "../support/lsp";
import { plugin } from "../support/plugins";
import { exampleFiles } from "../support/samples";

const create = (server, draft, folder = ".") =>
  change(server, "create", { ...draft, folder: path.join(server.root, folder) });
const homes = async (server, draft) =>
  (await server.request("plugwright/homes", draft)).map(
    ({ folder, description }) => `${path.relative(server.root, folder) || "."}: ${description}`,
  );

describe("New Plugin", () => {
  const SOURCE = { kind: "source", name: "field-notes" };
  const PACKAGES = {
    dependencies: { "@runravel/ravel": "^0.7.0", zod: "^3.25.0" },
    devDependencies: { "@types/node": "^22.0.0" },
  };

  test("makes a team in an empty folder that has no finding, loads, and runs its action", async () => {
    const server = await startServer({});
    expect(await homes(server, SOURCE)).toEqual([".: a new team"]);
    const { files, caution, installIn } = await create(server, SOURCE);
    expect({ caution, installIn }).toEqual({ installIn: server.root });
    expect(JSON.parse(server.text("package.json"))).toEqual({ private: true, type: "module", ...PACKAGES });
    expect((await attach(server, "plugin.ts", ".")).summary).toMatch("already attached");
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

  test("adds to an agent's files, and asks before it makes its package a module", async () => {
    const server = await startServer(
      team({ "package.json": json({ name: "team" }), "tools.json": grants({ Read: "auto" }) }),
    );
    expect((await create(server, SOURCE)).caution).toMatch('sets "type": "module"');
    expect(JSON.parse(server.text("package.json"))).toEqual({ name: "team", type: "module", ...PACKAGES });
    expect(grantsIn(server, "tools.json")).toEqual(["Read auto", "field_notes_list auto", "field_notes_add ask"]);
    expect(await codes(server)).toEqual([]);
  });

  test("grants nothing in a team at work, and asks for the Ravel that the team does", async () => {
    const manifest = json({ runtimeVersion: "^0.2" });
    const server = await startServer({ "agent.md": agentFile(), "a/agent.md": agentFile("A"), "ravel.json": manifest });
    expect((await create(server, SOURCE)).files).toEqual(["package.json", "plugin.ts", "plugwright.d.ts"]);
    expect(JSON.parse(server.text("package.json")).dependencies["@runravel/ravel"]).toBe("^0.2");
  });

  test.each([
    ["a team", team({ "package.json": json({ name: "team" }), "tools.json": grants({ Read: "auto" }) }), "a new agent"],
    ["a team with no package.json", { "agent.md": agentFile(), "tools.json": grants({ Read: "auto" }) }, "a new agent"],
    ["a plain folder", {}, "a new team"],
  ])("keeps the CommonJS code of %s working", async (_, files, place) => {
    const server = await startServer({ ...files, "scripts/report.js": 'const fs = require("fs");\n' });
    await expect(create(server, SOURCE)).rejects.toThrow("would break the CommonJS file scripts/report.js");
    expect(await homes(server, SOURCE)).toEqual([`field-notes: ${place}`]);
    const created = await create(server, SOURCE, "field-notes");
    expect(created.files.filter((name) => name.endsWith("package.json"))).toEqual(["field-notes/package.json"]);
    expect(await codes(server)).toEqual([]);
  });

  test("keeps the versions that a package lists, and offers no install when all is there", async () => {
    const manifest = json({
      type: "module",
      devDependencies: { "@runravel/ravel": "0.6.0", zod: "^4.1.0", "@types/node": "*" },
    });
    const installed = ["@runravel/ravel", "zod", "@types/node"].map((name) => [
      `node_modules/${name}/package.json`,
      "{}",
    ]);
    const server = await startServer(team({ "package.json": manifest, ...Object.fromEntries(installed) }));
    const { summary, installIn } = await create(server, SOURCE);
    expect(server.text("package.json")).toBe(manifest);
    expect(summary).toMatch("zod 4");
    expect(installIn).toBeUndefined();
  });

  test("puts a plugin named processes where Ravel loads it", async () => {
    const draft = { kind: "source", name: "processes" };
    const server = await startServer(team({ "plugin.ts": plugin() }));
    expect(await homes(server, draft)).toEqual(["processes-agent: a new agent"]);
    await expect(create(server, draft, "processes")).rejects.toThrow('no agent from a folder named "processes"');
    await create(server, draft, "processes-agent");
    expect(await server.faults()).toEqual([]);
  });

  test("reminds of a restart only once Ravel has run the team", async () => {
    const server = await startServer({});
    await create(server, SOURCE);
    const needsRestart = (name) => server.request("plugwright/needsRestart", { uri: server.uri(name) });
    expect(await needsRestart("plugin.ts")).toBe(false);
    await server.write({ ".ravel/audit.jsonl": "" });
    expect([await needsRestart("plugin.ts"), await needsRestart("tools.json")]).toEqual([true, false]);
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
