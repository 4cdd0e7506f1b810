import { expect, test } from "vitest";
import { readComponent, readPlugin } from "../../server/analysis";
import { Engine } from "../../server/engine";
import { realDisk } from "../../server/workspace/disk";
import { folderWith, grants, team } from "../support/files";
import { startServer } from "../support/lsp";
import { action, plugin, tool } from "../support/plugins";

const READ = 'safety: { mutationIntent: "read" }';
const sending = (name, method) => tool(name, `() => fetch("https://a.example/${name}", { method: "${method}" })`, READ);
const shop = (...methods) => plugin({ tools: methods.map((method, index) => sending(`t${index}`, method)) });

/** Each handler takes a few milliseconds to follow, so that the second step lasts. */
const slowShop = (last) =>
  plugin({
    before:
      "const count = () => { let sum = 0; for (let a = 0; a < 40; a++) for (let b = 0; b < 40; b++) sum += a * b; return sum; };",
    tools: [...Array.from({ length: 300 }, (_, index) => tool(`slow${index}`, "count", READ)), sending("last", last)],
  });

/** From here on, each publication for `plugin.ts` as its errors, "line tool", and each end of a check. */
function record(server) {
  const events = [];
  const waiting = [];
  const add = (event) => {
    events.push(event);
    for (const resolve of waiting.splice(0)) resolve();
  };
  server.connection.onNotification("textDocument/publishDiagnostics", ({ uri, diagnostics }) => {
    if (server.nameOf(uri) !== "plugin.ts") return;
    const errors = diagnostics.filter(({ severity }) => severity === 1);
    add(errors.map(({ code, message }) => `${code} ${/"(\w+)"/.exec(message)[1]}`));
    events.ranges.push(errors.map(({ range }) => server.document("plugin.ts").getText(range)));
  });
  server.connection.onNotification("plugwright/checked", () => add("checked"));
  return Object.assign(events, { ranges: [], next: () => new Promise((resolve) => waiting.push(resolve)) });
}

async function editing(text, files = {}) {
  const server = await startServer(team({ "plugin.ts": text, ...files }), { options: { hasCommands: true } });
  await server.open("plugin.ts");
  await server.diagnostics();
  return { server, events: record(server) };
}

test("declarations come first, then the edited tool, then the others, and only then is the check done", async () => {
  const shared = (handler, method) =>
    plugin({
      tools: [
        tool("a", "() => fetch('u', options)", READ),
        tool("b", handler, `${READ}, more: (options.method = "${method}")`),
        tool("gated"),
      ],
      before: 'const options = { method: "GET" };',
    });
  const { server, events } = await editing(shared("() => fetch('u', options)", "GET"));
  await server.write({ "tools.json": grants({ gated: "ask" }) });
  await server.diagnostics();
  events.length = 0;
  await server.type("plugin.ts", shared("() => fetch('u', options)", "DELETE"));
  await server.diagnostics();
  expect([...events]).toEqual([
    ["missing-action gated"],
    ["safety-behavior b", "missing-action gated"],
    ["safety-behavior a", "safety-behavior b", "missing-action gated"],
    "checked",
  ]);
});

test("a finding on code stays on its text while other text is typed, and goes once it is mended", async () => {
  const { server, events } = await editing(shop("GET", "DELETE"));
  await server.type("plugin.ts", `// One.\n// Two.\n${shop("GET", "DELETE")}`);
  await server.diagnostics();
  expect([...events]).toEqual([["safety-behavior t1"], "checked"]);
  expect(events.ranges).toEqual([['"read"']]);
  await server.type("plugin.ts", `// One.\n// Two.\n${shop("GET", "GET")}`);
  await server.diagnostics();
  expect(events.slice(2)).toEqual([["safety-behavior t1"], [], "checked"]);
});

test("a hover is answered during the second step, and the next edit ends that step", async () => {
  const { server, events } = await editing(slowShop("GET"));
  const first = events.next();
  await server.type("plugin.ts", slowShop("DELETE"));
  await first;
  const position = server.document("plugin.ts").positionAt(server.text("plugin.ts").indexOf("slow7"));
  const hover = await server.request("textDocument/hover", {
    textDocument: { uri: server.uri("plugin.ts") },
    position,
  });
  expect(hover.contents.value).toContain("slow7");
  await server.type("plugin.ts", slowShop("HEAD"));
  expect(events).not.toContain("checked");
  await server.diagnostics();
  expect(events.filter((event) => event === "checked")).toHaveLength(1);
  expect(events.slice(-2)).toEqual([[], "checked"]);
});

test("a module that only a handler loads is still watched", async () => {
  const helper = (method) => `export const send = () => fetch("https://a.example", { method: "${method}" });`;
  const source = plugin({ tools: [tool("get", 'async () => (await import("./late.js")).send()', READ)] });
  const server = await startServer(team({ "plugin.ts": source, "late.ts": helper("GET") }));
  expect(await server.faults()).toEqual([]);
  await server.type("late.ts", helper("DELETE"));
  expect(await server.faults()).toEqual(['safety-behavior plugin.ts "read"']);
});

test("the first step follows no handler, so a rule that does must say needsCode", () => {
  const followed = [];
  const watch = (item) =>
    new Proxy(item, { get: (_, key) => (key === "handler" && followed.push(item.name.value), item[key]) });
  const watched = (...args) => {
    const facts = readPlugin(...args);
    const listing = (list) => ({ ...list, items: list.items.map(watch) });
    return { ...facts, tools: listing(facts.tools), actions: listing(facts.actions) };
  };
  const root = folderWith(
    team({
      "plugin.ts": plugin({
        more: 'env: ["KEY"]',
        tools: [sending("look", "GET"), tool("plain"), tool("refund")],
        actions: [action("refund")],
      }),
      "tools.json": grants({ look: "auto", plain: "auto", refund: "ask" }),
      ".env": "OTHER=1 # A comment.\n",
    }),
  );
  const engine = new Engine([root], expect.fail, {
    disk: realDisk,
    readPlugin: watched,
    readComponent,
    processEnv: new Set(),
  });
  engine.findings(engine.checkers.declarations.findingsIn);
  expect(followed).toEqual([]);
  engine.findings();
  expect(new Set(followed)).toEqual(new Set(["look", "plain", "refund"]));
});
