import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { digestOf } from "../../server/model/contracts/providers";
import { engineAt, faultsIn, findingsIn } from "../support/engine";
import { agentFile, folderWith, json, skill, team } from "../support/files";
import { plugin } from "../support/plugins";

const skills = (edges) =>
  Object.fromEntries(Object.entries(edges).map(([id, targets]) => [`${id}.plugin.json`, skill(id, targets)]));
const one = (definition) =>
  faultsIn({ "a.plugin.json": json({ id: "a", name: "A", ...definition }) }).map((fault) =>
    fault.replace(" a.plugin.json", ""),
  );
const server = (more) => ({
  kind: "mcp_server",
  mcpServer: { transport: "sse", url: "https://a.example/mcp", ...more },
});

describe("the contract", () => {
  test.each([
    [{ kind: "tools" }, ['error invalid-config "tools"']],
    [{ ...server(), componentId: "c" }, ['error invalid-config "componentId"']],
    [{ kind: "skill", skill: { content: "x" }, componentId: "c" }, ['warning invalid-config "componentId"']],
    [{ kind: "package", package: { content: "x" } }, ['error invalid-config "package"']],
    [{ kind: "skill", skill: { content: "x", maxPromptTokens: 10 } }, ["error invalid-config 10"]],
    [{ componentId: "c", desc: "x" }, ['error invalid-config "desc"']],
    [{ componentId: "c", colour: "red" }, ['warning invalid-config "colour"']],
    [server({ authMode: "bearer" }), ['warning invalid-config "bearer"']],
    [server({ headers: { Accept: "*/*" } }), ['error invalid-config "headers"']],
    [{ kind: "skill", skill: { contentFile: "gone.md" } }, ['error invalid-config "gone.md"']],
    [{ kind: "skill", skill: { contentFile: "../outside.md" } }, ['error invalid-config "../outside.md"']],
    [
      { componentId: "c", componentToolset: { tools: { go: { inputSchema: { type: "object" } } } } },
      ['error loose-schema "inputSchema"'],
    ],
  ])("%j", (definition, expected) => expect(one(definition)).toEqual(expected));

  test.each([
    "http://a.example",
    "https://localhost",
    "https://10.1.2.3",
    "https://[::1]:8443",
    "https://crm.internal",
    "https://0x7f.1",
  ])("%s is private", (url) => expect(one(server({ url }))).toEqual([`warning private-url "${url}"`]));
  test.each(["https://172.32.0.1", "https://localhost.example.com"])("%s is public", (url) =>
    expect(one(server({ url }))).toEqual([]),
  );

  test("a content file may not be a link out of the project", () => {
    const root = folderWith({
      "secret.md": "Private.",
      "project/a.plugin.json": json({ id: "a", name: "A", kind: "skill", skill: { contentFile: "a.md" } }),
    });
    symlinkSync(`${root}/secret.md`, `${root}/project/a.md`);
    expect(engineAt(`${root}/project`).findings()).toMatchObject([
      { message: expect.stringContaining("outside the project") },
    ]);
  });
});

describe("a server's configs", () => {
  const configuring = (configs) => ({
    ...server(),
    mcpToolset: { defaultConfig: { approvalPolicy: { mode: "none" } }, configs },
  });

  test.each([
    [false, []],
    [true, ['error safety-contradiction "destructive"']],
  ])("a destructive tool under a lax default, with enabled %s", (enabled, faults) =>
    expect(one(configuring({ wipe: { enabled, mutationIntent: "destructive" } }))).toEqual(faults),
  );

  test.each([
    [["issue_creat"], ['warning unknown-tool a.plugin.json "issue_creat"']],
    [["issue_creat", "issue_create"], []],
    [["retired_tool"], []],
  ])("the keys %j, against the lock", (keys, faults) => {
    const definition = configuring(Object.fromEntries(keys.map((key) => [key, { enabled: false }])));
    const entry = { fingerprint: digestOf(definition.mcpServer), contract: { tools: [{ name: "issue_create" }] } };
    const files = {
      "a.plugin.json": json({ id: "a", name: "A", ...definition }),
      "plugwright.lock.json": json({ version: 1, providers: { a: entry } }),
    };
    expect(faultsIn(files)).toEqual(faults);
  });
});

test.each([
  ["Password: 12-character minimum", 0],
  ["Auth: oauth2-client-credentials.", 0],
  ["Password: sunny-meadow-42-falcon", 1],
  ["Password: q7Zr2-mX9vK4-tB8nL5", 1],
  ["Open https://a.example/?token=open-sesame-42", 1],
])("the text %j holds %i credentials", (content, count) =>
  expect(one({ kind: "skill", skill: { content } })).toHaveLength(count),
);

describe("dependencies", () => {
  test("every edge of a cycle names the whole path", () => {
    const findings = findingsIn(skills({ a: ["b"], b: ["c"], c: ["a", "d"], d: [], e: ["e"] }));
    expect(findings.map(({ message }) => /cycle: (.*)\. Each/.exec(message)?.[1].replaceAll('"', ""))).toEqual([
      "a → b → c → a",
      "b → c → a → b",
      "c → a → b → c",
      "e → e",
    ]);
  });

  test("a long chain is one finding, at its head", () => {
    expect(faultsIn(skills({ a: ["b"], b: ["c"], c: ["d"], d: [] }))).toEqual([]);
    expect(faultsIn(skills({ a: ["b"], b: ["c"], c: ["d"], d: ["e"], e: ["f"], f: [] }))).toEqual([
      'warning deep-dependency a.plugin.json "b"',
    ]);
  });

  test("a ring of 3,000 gets short messages", () => {
    const findings = findingsIn(
      skills(Object.fromEntries(Array.from({ length: 3000 }, (_, index) => [`s${index}`, [`s${(index + 1) % 3000}`]]))),
    );
    expect(findings).toHaveLength(3000);
    expect(findings[0].message).toBe(
      'This dependency is part of a cycle: "s0" → "s1" → … → "s0" (3000 plugins depend on each other). Each plugin needs the next to exist first, so none can be created. Remove one of these dependencies.',
    );
  });

  test("a deleted plugin frees its id and its edges", () => {
    const deleted = skill("a", ["b", "gone"], { deletedAt: "2026-01-01T00:00:00Z" });
    expect(faultsIn({ ...skills({ a: [], b: ["a"] }), "old.plugin.json": deleted })).toEqual([]);
    expect(faultsIn({ ...skills({ b: ["a"] }), "old.plugin.json": deleted })).toEqual([
      'warning inactive-dependency b.plugin.json "a"',
    ]);
  });

  test("a half-typed definition makes no dependency unknown", () => {
    expect(
      faultsIn({ ...skills({ a: ["b"] }), "b.plugin.json": '{ "kind": "skill", "id": ' }).map(
        (fault) => fault.split(" ")[1],
      ),
    ).toEqual(["syntax"]);
  });

  test("ids are per project, and plugin names per team", () => {
    expect(
      faultsIn({ "x/plugwright.json": "{}", "x/a.plugin.json": skill("a"), "y/a.plugin.json": skill("a") }),
    ).toEqual([]);
    const teams = {
      "east/agent.md": agentFile(),
      "east/plugin.ts": plugin({ name: "east" }),
      "west/agent.md": agentFile(),
      "west/plugin.ts": plugin({ name: "west", more: 'dependencies: ["a", "east"]' }),
    };
    expect(faultsIn(team({ "agent.md": undefined, ...teams, ...skills({ a: [] }) }))).toEqual([
      'error unknown-dependency west/plugin.ts "east"',
    ]);
  });
});
