import { renameSync } from "node:fs";
import { expect, test } from "vitest";
import { agentFile, folderWith, grants, json, team } from "../support/files";
import { startServer } from "../support/lsp";
import { action, plugin, tool } from "../support/plugins";

const WHOLE = plugin({ tools: [tool("refund")], actions: [action("refund")] });
const WITHOUT_ACTION = plugin({ tools: [tool("refund")] });
const SHOP = team({ "plugin.ts": WHOLE, "tools.json": grants({ refund: "ask" }) });
const MISSING = ['missing-action plugin.ts "refund"', 'missing-action tools.json "refund"'];
const within = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));

test("an unsaved edit shows in a closed file, and closing without saving takes it back", async () => {
  const server = await startServer(SHOP);
  expect(await server.faults()).toEqual([]);
  await server.type("plugin.ts", WITHOUT_ACTION);
  expect(await server.faults()).toEqual(MISSING);
  await server.close("plugin.ts");
  expect(await server.faults()).toEqual([]);
});

test("findings are pushed unasked, with the version that was checked", async () => {
  const server = await startServer(SHOP);
  const pushed = new Promise((resolve) => {
    server.connection.onNotification(
      "textDocument/publishDiagnostics",
      (params) => params.version === 2 && resolve(params),
    );
  });
  await server.type("plugin.ts", WITHOUT_ACTION);
  expect((await pushed).diagnostics).toContainEqual(
    expect.objectContaining({
      code: "missing-action",
      source: "plugwright",
      relatedInformation: [
        expect.objectContaining({ location: expect.objectContaining({ uri: server.uri("tools.json") }) }),
      ],
    }),
  );
});

test("an open buffer outranks a change on disk", async () => {
  const server = await startServer(SHOP);
  await server.open("plugin.ts");
  await server.write({ "plugin.ts": WITHOUT_ACTION });
  expect(await server.faults()).toEqual([]);
  await server.close("plugin.ts");
  expect(await server.faults()).toEqual(MISSING);
});

test("a folder that is created, moved or deleted comes as one event", async () => {
  const server = await startServer(SHOP);
  await server.faults();
  await server.write({ "a/agent.md": agentFile("A"), "a/tools.json": grants({ typo: "auto" }) });
  expect(await server.faults()).toEqual(['unknown-tool a/tools.json "typo"']);
  renameSync(`${server.root}/a`, `${server.root}/b é`);
  await server.touched("a", "b é");
  expect(await server.faults()).toEqual(['unknown-tool b é/tools.json "typo"']);
  await server.remove("b é");
  expect(await server.faults()).toEqual([]);
});

test("editing a helper updates the finding on the tool", async () => {
  const helper = (method) => `export const send = () => fetch("https://a.example", { method: "${method}" });`;
  const source = plugin({
    before: 'import { send } from "./lib/api.js";',
    tools: [tool("get", "send", 'safety: { mutationIntent: "read" }')],
  });
  const server = await startServer(team({ "plugin.ts": source, "lib/api.ts": helper("GET") }));
  expect(await server.faults()).toEqual([]);
  await server.type("lib/api.ts", helper("DELETE"));
  expect(await server.faults()).toEqual(['safety-behavior plugin.ts "read"']);
});

test("workspace folders come and go, and overlapping ones report once", async () => {
  const broken = { ...SHOP, "plugin.ts": WITHOUT_ACTION };
  const server = await startServer({ ...within("east", broken), ...within("west", broken) }, { folders: ["east"] });
  const files = async () => (await server.faults()).map((fault) => fault.split(" ")[1]);
  const change = (added, removed) => {
    const folders = (names) => names.map((name) => ({ name, uri: server.uri(name) }));
    return server.notify("workspace/didChangeWorkspaceFolders", {
      event: { added: folders(added), removed: folders(removed) },
    });
  };
  expect(await files()).toEqual(["east/plugin.ts", "east/tools.json"]);
  await change(["."], []);
  expect(await files()).toEqual(["east/plugin.ts", "east/tools.json", "west/plugin.ts", "west/tools.json"]);
  await change(["west"], [".", "east"]);
  expect(await files()).toEqual(["west/plugin.ts", "west/tools.json"]);
});

test("a file that is opened with no workspace folder is checked with its team", async () => {
  const server = await startServer({ ...SHOP, "plugin.ts": WITHOUT_ACTION }, { folders: [] });
  await server.open("tools.json");
  expect(await server.faults()).toEqual([MISSING[1]]);
});

test("no prefix of a half-typed file causes a finding in another", async () => {
  const server = await startServer(SHOP);
  for (const [name, text] of [
    ["plugin.ts", WHOLE],
    ["tools.json", SHOP["tools.json"]],
  ]) {
    for (let length = 20; length < text.length; length += 7) {
      await server.type(name, text.slice(0, length));
      expect((await server.faults()).filter((fault) => !fault.startsWith(`syntax ${name}`))).toEqual([]);
    }
    await server.close(name);
  }
});

test("syntax errors are left to the editor only while it marks them itself", async () => {
  const server = await startServer(team({ "tools.json": '{ "tools": [], }' }), {
    options: { builtInSyntax: ["json"] },
  });
  expect(await server.faults()).toEqual(["syntax tools.json ,"]);
  await server.open("tools.json");
  expect(await server.faults()).toEqual([]);
});

test("a byte order mark, which the editor hides, is still named", async () => {
  const server = await startServer(team({ "tools.json": "\ufeff{}" }), { options: { builtInSyntax: ["json"] } });
  await server.open("tools.json", "{ }");
  expect(await server.diagnostics()).toMatchObject([
    { code: "syntax", message: expect.stringContaining("byte order mark") },
  ]);
});

test("positions count UTF-16 units on CRLF lines", async () => {
  const server = await startServer(team({ "tools.json": '{\r\n"tools": [{ "description": "🎉", "name": "typo" }] }' }));
  expect(await server.diagnostics()).toMatchObject([
    { range: { start: { line: 1, character: 41 }, end: { line: 1, character: 47 } } },
  ]);
});

test("in a workspace with nothing of ours, nothing is published and the parser stays unloaded", async () => {
  const spy = `process.on("SIGUSR2", () => process.exit(Object.keys(require.cache).some((file) => file.endsWith("parser.js")) ? 1 : 0));`;
  const env = { NODE_OPTIONS: `--require ${folderWith({ "spy.cjs": spy })}/spy.cjs` };
  async function visit(files) {
    const server = await startServer(files, { env });
    await server.open("plugin.ts");
    await server.diagnostics();
    server.child.kill("SIGUSR2");
    const exit = await new Promise((resolve) => server.child.on("exit", resolve));
    return { loadedParser: exit === 1, published: [...server.published.keys()] };
  }
  expect(await visit({ "plugin.ts": "export default { name: 'x' };", "tools.json": json([]) })).toEqual({
    loadedParser: false,
    published: [],
  });
  expect(await visit(SHOP)).toEqual({ loadedParser: true, published: ["plugin.ts"] });
});
