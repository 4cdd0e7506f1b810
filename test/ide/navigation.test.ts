import { expect, it } from "vitest";
import { agentFile, grants, json } from "../support/files";
import { desk, plugin, processFile, skill, tool, TRACKER, withCursor } from "./support";

const FILES = desk({
  "sales/tools.json": grants(
    { ticket_close: "ask", mcp__tracker__issue_get: "auto", mcp__tracker__issue_delete: "deny" },
    { env: ["API_KEY"], mcpServers: { tracker: { ...TRACKER, headers: { A: "Bearer ${API_KEY}" } } } },
  ),
  "own/agent.md": agentFile("Own"),
  "own/plugin.ts": plugin(`name: "own", dependencies: ["alpha"], tools: [${tool('"ticket_close"')}]`),
  "own/tools.json": grants({ ticket_close: "auto" }),
  "processes/close.process.md": processFile(
    "name: Closing\nowner: seller\ndefinitionOfDone: Done.\napprovals: [ticket_close]",
  ),
  "a.plugin.json": skill("alpha"),
  "b.plugin.json": skill("beta", ["alpha"]),
  "t.plugin.json": json({ id: "tracker", name: "T", kind: "mcp_server", mcpToolset: { configs: { issue_get: {} } } }),
});

const TOOL = 'plugin.ts:9 "ticket_close"';
const ACTION = 'plugin.ts:11 "ticket_close"';

it("goes to the definition", async () => {
  const server = await withCursor(FILES);
  for (const [name, context, expected] of [
    ["sales/tools.json", "ticket_¦close", TOOL],
    ["own/tools.json", "ticket_¦close", 'own/plugin.ts:5 "ticket_close"'],
    ["plugin.ts", "ticket_¦close", ACTION],
    ["plugin.ts", 'actions: [{ name: "¦ticket', TOOL],
    ["processes/close.process.md", "ticket_¦close", TOOL],
    ["processes/close.process.md", "sel¦ler", "sales/agent.md:2 Seller"],
    ["sales/tools.json", "issue_¦get", 't.plugin.json:7 "issue_get"'],
    ["sales/tools.json", "issue_¦delete", 'sales/tools.json:6 "tracker"'],
    ["sales/tools.json", '"tra¦cker"', 't.plugin.json:2 "tracker"'],
    ["sales/tools.json", "${API_¦KEY}", ".env:1 API_KEY"],
    ["plugin.ts", "ctx.env.API_¦KEY", ".env:1 API_KEY"],
    ["own/plugin.ts", "al¦pha", 'a.plugin.json:2 "alpha"'],
  ]) {
    await server.point(name, context);
    expect(server.shown(await server.ask("definition")), `${name} ${context}`).toEqual([expected]);
  }
});

it("finds the references that mean the same thing, and no namesake", async () => {
  const server = await withCursor(FILES);
  const uses = [
    ACTION,
    'tools.json:8 "ticket_close"',
    "processes/close.process.md:5 ticket_close",
    'sales/tools.json:16 "ticket_close"',
  ];
  for (const [name, context, includeDeclaration, expected] of [
    ["plugin.ts", "ticket_¦close", false, uses],
    ["sales/tools.json", "ticket_¦close", true, [TOOL, ...uses]],
    ["a.plugin.json", "al¦pha", false, ['b.plugin.json:8 "alpha"', 'own/plugin.ts:5 "alpha"']],
    [
      "t.plugin.json",
      "issue_¦get",
      false,
      ['t.plugin.json:7 "issue_get"', 'sales/tools.json:20 "mcp__tracker__issue_get"'],
    ],
    ["sales/agent.md", "Sel¦ler", false, ["processes/close.process.md:3 seller"]],
    [
      ".env",
      "API_¦KEY",
      false,
      ['plugin.ts:6 "API_KEY"', "plugin.ts:8 API_KEY", "sales/tools.json:3 API_KEY", "sales/tools.json:10 API_KEY"],
    ],
  ]) {
    await server.point(name, context);
    expect(server.shown(await server.ask("references", { context: { includeDeclaration } })), context).toEqual(
      expected,
    );
  }
});

it("opens a skill's content file", async () => {
  const text = json({ id: "a", name: "A", kind: "skill", skill: { contentFile: "docs/gu¦ide.md" } });
  const server = await withCursor({ "a.plugin.json": text, "docs/guide.md": "Help." });
  expect(server.shown(await server.ask("definition"))).toEqual(["docs/guide.md:1 "]);
});

it("finds each variable in a string, and not the same word beside it", async () => {
  const line = '"args": ["🙂 API_KEY=${API_KEY},${API_¦KEY}"]';
  const server = await withCursor(desk({ "tools.json": `{ "mcpServers": { "a": {\r\n${line} } } }` }));
  const found = await server.ask("references", { context: { includeDeclaration: false } });
  const inLine = found.filter(({ uri }) => uri === server.uri("tools.json")).map(({ range }) => range.start.character);
  expect(inLine).toEqual([line.indexOf("${") + 2, line.lastIndexOf("${") + 2]);
});

it("lists workspace symbols", async () => {
  const server = await withCursor(FILES);
  const symbols = async (query) =>
    (await server.request("workspace/symbol", { query })).map(({ name, containerName }) => `${name}: ${containerName}`);
  expect(await symbols("CLOS")).toEqual([
    "ticket_close: tool in .",
    "ticket_close: action in .",
    "ticket_close: tool in own",
    "Closing: process in processes",
  ]);
  expect(await symbols("trkr")).toEqual(["tracker: plugin in .", "tracker: server in sales"]);
});

async function lensesIn(server, name) {
  const lenses = await server.request("textDocument/codeLens", { textDocument: { uri: server.uri(name) } });
  const resolved = await Promise.all(
    lenses.map((lens) => (lens.command ? lens : server.request("codeLens/resolve", lens))),
  );
  return resolved.map(({ range, command }) => ({ line: range.start.line + 1, ...command }));
}

it("shows lenses for grants, Try, Test, Sync and the sync state", async () => {
  const server = await withCursor(desk(), { options: { hasCommands: true } });
  const inPlugin = await lensesIn(server, "plugin.ts");
  expect(inPlugin.map(({ line, title }) => `${line} ${title}`)).toEqual([
    ...["5 Never synced", "5 Test", "5 Sync"],
    ...["8 1 grant: auto", "8 Try", "9 2 grants: ask", "9 Try"],
  ]);
  expect(server.shown(inPlugin[5].arguments[2])).toEqual([
    'tools.json:8 "ticket_close"',
    'sales/tools.json:10 "ticket_close"',
  ]);
  expect(inPlugin[6]).toMatchObject({
    command: "plugwright.tryTool",
    arguments: [{ tool: "ticket_close", provider: "plugin.ts" }],
  });

  const [state, , sync] = await lensesIn(server, "sales/tools.json");
  expect(state.title).toBe("In sync");
  expect(sync).toMatchObject({
    command: "plugwright.sync",
    arguments: [{ project: server.root, provider: "sales:tracker" }],
  });
  await server.type(
    "sales/tools.json",
    server.text("sales/tools.json").replace("/mcp", "/v2").replace('"ask"', '"auto"'),
  );
  expect((await lensesIn(server, "sales/tools.json"))[0].title).toBe("Changed since the last sync");
  expect((await lensesIn(server, "plugin.ts"))[5].title).toBe("2 grants: 1 auto, 1 ask");
});

it("gives an editor that lacks our commands the lenses that inform, and no button", async () => {
  expect(await lensesIn(await withCursor(desk()), "plugin.ts")).toEqual([
    { line: 5, title: "Never synced", command: "" },
    { line: 8, title: "1 grant: auto", command: "" },
    { line: 9, title: "2 grants: ask", command: "" },
  ]);
});
