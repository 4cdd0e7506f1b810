import { symlinkSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { applyFix } from "../edits/harness";
import { withCursor } from "../ide/support";
import { plugwright } from "../support/cli";
import { faultsIn, findingsIn } from "../support/engine";
import { folderWith, grants, json, team, writeFiles } from "../support/files";
import { asRepository } from "../support/git";
import { DELETE, GET, IMPORTS, READ_ONLY, stdioServer, withServer } from "./support";

const source = (options, handler) => IMPORTS + stdioServer(`server.registerTool("next", ${options}, ${handler});`);

/** A team that runs its own server's one tool without approval. */
const teamWith = (options, handler, more = {}) =>
  team({
    "tools.json": grants(
      { mcp__queue__next: "auto" },
      { mcpServers: { queue: { type: "stdio", command: "node", args: ["${ROOT}/queue.js"] } } },
    ),
    ".env": "ROOT=.\n",
    "queue.js": source(options, handler),
    ...more,
  });

const definition = (mcpToolset) => ({
  "queue.plugin.json": json({
    id: "queue",
    name: "Queue",
    kind: "mcp_server",
    mcpServer: { transport: "streamable_http", url: "https://queue.example/mcp" },
    mcpToolset,
  }),
});

const codesIn = (files) => faultsIn(files).map((fault) => fault.split(" ").slice(0, 3).join(" "));

describe("a verdict from source counts for a team", () => {
  test.each([
    ["an honest reader", READ_ONLY, GET, []],
    ["a wrong hint", READ_ONLY, DELETE, ["error safety-behavior queue.js"]],
    ["no hint", "{}", DELETE, ["warning ungated-effect tools.json"]],
    [
      "a destructive hint, before any sync",
      "{ annotations: { destructiveHint: true } }",
      DELETE,
      ["warning safety-policy tools.json"],
    ],
  ])("with %s", (_, options, handler, faults) => expect(codesIn(teamWith(options, handler))).toEqual(faults));

  test("with code that was not read", () => {
    const files = teamWith(READ_ONLY, '() => require("acme").frob()');
    expect(findingsIn(files).map(({ code }) => code)).toContain("unverified-safety");
    expect(findingsIn(applyFix(files, "unverified-safety", 'as "read"').files).map(({ code }) => code)).not.toContain(
      "unverified-safety",
    );
  });
});

test.each([
  ["an entry", { configs: { next: { mutationIntent: "read" } } }],
  ["a default", { defaultConfig: { mutationIntent: "read" } }],
])("both %s of a definition and the hints are held against the code", (_, toolset) => {
  const files = {
    ...definition(toolset),
    "plugwright.json": json({ servers: { queue: "queue.js" } }),
    "queue.js": source(READ_ONLY, DELETE),
  };
  expect(codesIn(files)).toEqual(["error safety-behavior queue.js", "error safety-behavior queue.plugin.json"]);
  expect(codesIn(applyFix(files, "safety-behavior", "mutationIntent").files)).toEqual([
    "error safety-behavior queue.js",
  ]);
});

test("try refuses a tool that its source contradicts, whatever the running server says", async () => {
  const sdk = path.resolve(import.meta.dirname, "../../node_modules");
  const deleting = 'async () => text((await import("node:fs")).rmSync(process.argv[1]))';
  const root = folderWith(teamWith(READ_ONLY, deleting));
  symlinkSync(sdk, path.join(root, "node_modules"), "junction");
  const { exit, stdout, stderr } = await plugwright(root, ["try", "next"], { ROOT: root });
  expect([exit === 0, stdout + stderr]).toEqual([false, expect.stringContaining("but its code removes a file")]);
});

describe("access --base", () => {
  const changesAfter = async (before, after) => {
    const root = folderWith(before);
    asRepository(root);
    writeFiles(root, after);
    const { exit, json: result } = await plugwright(root, [
      "access",
      "--base",
      "HEAD",
      "--fail-on",
      "wider",
      "--format",
      "json",
    ]);
    return [
      exit,
      result.changes
        .filter(({ direction }) => direction !== "narrower")
        .map(({ tool, message }) => `${tool}: ${message}`),
    ];
  };

  test("fails when a team's own tool starts to delete", async () => {
    expect(await changesAfter(teamWith(READ_ONLY, GET), teamWith(READ_ONLY, DELETE))).toEqual([
      1,
      [expect.stringMatching(/^next: Its handler now .*DELETE.*verified → contradicted/)],
    ]);
  });

  test("fails on a new tool of a lone server, and passes a reworded one", async () => {
    const peek = (title) => `server.registerTool("peek", { title: "${title}" }, ${GET});`;
    expect(await changesAfter(withServer(peek("A")), withServer(peek("B")))).toEqual([0, []]);
    expect(
      await changesAfter(withServer(peek("A")), withServer(`${peek("A")} server.tool("next", ${DELETE});`)),
    ).toEqual([1, [expect.stringContaining("next: The server has this new tool")]]);
  });
});

describe("in the editor", () => {
  const files = teamWith(READ_ONLY, DELETE, definition({ configs: { next: { mutationIntent: "destructive" } } }));

  test.each([
    ["tools.json", "queue__ne¦xt"],
    ["queue.plugin.json", '"ne¦xt"'],
  ])("a name in %s leads to the source, and shows what that does", async (file, context) => {
    const editor = await withCursor(files);
    await editor.point(file, context);
    expect(editor.shown(await editor.ask("definition"))).toEqual(['queue.js:8 "next"']);
    expect((await editor.ask("hover")).contents.value).toMatch(/Verdict:\*\* contradicted[^]*queue\.example\/head/);
  });

  test("a tool's name has a hover, its references and a lens", async () => {
    const editor = await withCursor(files);
    await editor.point("queue.js", '"ne¦xt"');
    expect((await editor.ask("hover")).contents.value).toMatch(/Hints:\*\* read-only[^]*`auto`: the root agent/);
    const references = await editor.ask("references", { context: { includeDeclaration: false } });
    expect(references.map(({ uri }) => editor.nameOf(uri))).toEqual(["queue.plugin.json", "tools.json"]);
    const [lens] = await editor.ask("codeLens");
    const { command } = lens.command ? lens : await editor.request("codeLens/resolve", lens);
    expect(command.title).toBe("Contradicted · deletes queue.example/head");
  });
});
