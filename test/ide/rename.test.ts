import { symlinkSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { agentFile, folderWith, grants, json, team } from "../support/files";
import { action, CURSOR, desk, lock, plugin, processFile, skill, tool, TRACKER, withCursor } from "./support";

/** The files that a rename changes, with their new text. */
async function renamed(server, newName) {
  expect(await server.ask("prepareRename")).not.toBeNull();
  const { documentChanges } = await server.ask("rename", { newName });
  return Object.fromEntries(
    documentChanges.map(({ textDocument: { uri }, edits }) => [
      server.nameOf(uri),
      server.edited(server.nameOf(uri), edits),
    ]),
  );
}

/** `§` stands for the name wherever it must follow. The name written out must stay. */
async function expectRename(files, before, after) {
  const spelled = (name) => Object.entries(files).map(([file, text]) => [file, text.replaceAll("§", name)]);
  const server = await withCursor(Object.fromEntries(spelled(before)));
  const expected = spelled(after).flatMap(([file, text]) =>
    files[file].includes("§") ? [[file, text.replace(CURSOR, "")]] : [],
  );
  expect(await renamed(server, after)).toEqual(Object.fromEntries(expected));
}

const gated = (name, before) => plugin(`name: "p", tools: [${tool(name)}], actions: [${action(name)}],`, before);
const approving = (owner, names) =>
  processFile(`name: P\nowner: ${owner}\ndefinitionOfDone: Done.\napprovals: [${names}]`);

it("renames in a linked plugin that imports from where the link leads", async () => {
  const files = team({
    "lib/real.ts": plugin('name: "p", tools,', 'import { tools } from "./tools.js";'),
    "lib/tools.ts": `export const tools = [${tool('"close"')}];`,
    "tools.json": grants({ [`clo${CURSOR}se`]: "auto" }),
  });
  const root = folderWith({ ...files, "tools.json": grants({ close: "auto" }) });
  symlinkSync("lib/real.ts", `${root}/plugin.ts`);
  const changed = await renamed(await withCursor(files, { root }), "shut");
  expect(Object.keys(changed).sort()).toEqual(["lib/tools.ts", "tools.json"]);
});

it("says which prompts still name a renamed tool", async () => {
  const server = await withCursor(
    team({
      "plugin.ts": plugin(`name: "p", tools: [${tool(`"clo${CURSOR}se"`)}]`),
      "a/agent.md": `${agentFile("A")}Call \`close({ id })\` last.\n`,
      "b/agent.md": `${agentFile("B")}Keep a close watch, and call \`close_all\`.\n`,
    }),
  );
  expect(Object.keys(await renamed(server, "shut"))).toEqual(["plugin.ts"]);
  expect(server.notices).toEqual(['The old name "close" is still in the text of a/agent.md. Change it there by hand.']);
});

it.each([
  ["plugin.ts", { before: 'type Name = "close_case" | "other";' }],
  ["plugin.ts", { more: ', { name: "b", description: "Call close_case after this.", schema: {}, handler: () => 1 }' }],
  ["agent.md", { files: { "agent.md": "---\nname: A\nescalation: Ask before close_case.\n---\nWork.\n" } }],
  ["a.plugin.json", { files: { "a.plugin.json": skill("a").replace("Help.", "Use close_case.") } }],
])("says that the old name stays in %s", async (file, { before, more = "", files }) => {
  const source = plugin(`name: "p", tools: [${tool(`"clo${CURSOR}se_case"`)}${more}]`, before);
  const server = await withCursor(
    team({ "plugin.ts": source, "tools.json": grants({ close_case: "auto" }), ...files }),
  );
  await renamed(server, "shut");
  expect(server.notices).toEqual([expect.stringMatching(`text of \\S*${file}\\.`)]);
});

it.each([`approvals: [Ba${CURSOR}sh, Write]`, `participants: [Le${CURSOR}ad]`])(
  "refuses to rename %s",
  async (line) => {
    const text = processFile(`name: P\nowner: Lead\ndefinitionOfDone: Done.\n${line}`);
    const server = await withCursor(team({ "processes/p.process.md": text }));
    await expect(server.ask("prepareRename")).rejects.toThrow("only the name of a tool");
  },
);

it("renames a tool whose handler only gives its name back", async () => {
  const before = `import { json } from "@runravel/ravel";
const make = (name) => ({ name, schema: {}, handler: () => json({ proposed: name }) });`;
  await expectRename(team({ "plugin.ts": plugin(`name: "p", tools: [make("${CURSOR}§")]`, before) }), "close", "shut");
});

describe("renaming a tool", () => {
  const FILES = team({
    "plugin.ts": plugin(
      `name: "p", tools: [${tool('"§"')}, ${tool('"close_all"')}], actions: [${action("'§'")}], // close`,
    ),
    "tools.json": grants({ "§": "ask", close_all: "auto" }),
    "a/agent.md": agentFile("A"),
    "a/tools.json": grants({ "mcp__plugin__§": "deny", "§": "ask", mcp__other__close: "ask" }).replaceAll("\n", "\r\n"),
    "own/agent.md": agentFile("Own"),
    "own/plugin.ts": plugin(`name: "own", tools: [${tool('"close"')}]`),
    "own/tools.json": grants({ close: "auto" }),
    "processes/a.process.md": approving("A", '§, "mcp__plugin__§", close_all'),
    "processes/own.process.md": approving("Own", "close"),
    ...Object.fromEntries(
      Object.entries(team({ "plugin.ts": gated('"close"'), "tools.json": grants({ close: "ask" }) })).map(
        ([name, text]) => [`x/other/${name}`, text],
      ),
    ),
  });

  it.each([
    ["the tool", "plugin.ts", '"§'],
    ["the action", "plugin.ts", "'§"],
    ["a grant", "tools.json", '"§'],
    ["a grant in full", "a/tools.json", "__§"],
    ["an approval", "processes/a.process.md", "[§"],
  ])("from %s takes along its action and exactly the grants and approvals that resolve to it", (_, name, context) =>
    expectRename({ ...FILES, [name]: FILES[name].replace(context, context + CURSOR) }, "close", "finish"),
  );

  it.each([
    ["a constant", gated("NAME", 'const NAME = "§";')],
    ["an enum", gated("Names.Close", 'enum Names { Close = "§" }')],
    ["a factory", plugin('name: "p", tools: [make(`§`)]', `const make = (name) => (${tool("name")});`)],
    ["the keys of an object", plugin(`name: "p", tools: Object.keys({ §: 1 }).map((name) => (${tool("name")}))`)],
    ["a map of actions", plugin(`name: "p", tools: [${tool('"§"')}], actions: { §: async () => ({ ok: true }) }`)],
    ["a method in such a map", plugin(`name: "p", tools: [${tool('"§"')}], actions: { async §() {} }`)],
  ])("follows the name into %s", (_, source) =>
    expectRename(team({ "plugin.ts": source, "tools.json": grants({ "¦§": "ask" }) }), "close", "finish"),
  );

  it("keeps the function behind a shorthand action, and quotes a key that needs it", async () => {
    const source = plugin(`name: "p", tools: [${tool('"clo¦se"')}], actions: { close }`, "async function close() {}");
    const { "plugin.ts": text } = await renamed(await withCursor(team({ "plugin.ts": source })), "close-it");
    expect(text).toContain('actions: { "close-it": close }');
    expect(text).toContain("function close()");
  });

  it("reaches every plugin that shares the module, and an action in another plugin", () =>
    expectRename(
      team({
        "lib.ts": `export const shared = ${tool('"¦§"')};`,
        "plugin.ts": plugin(`name: "root", actions: [${action('"§"')}]`),
        ...Object.fromEntries(
          ["a", "b"].flatMap((id) => [
            [`${id}/agent.md`, agentFile(id)],
            [`${id}/plugin.ts`, plugin(`name: "${id}", tools: [shared]`, 'import { shared } from "../lib.js";')],
            [`${id}/tools.json`, grants({ "§": "ask" })],
          ]),
        ),
      }),
      "close",
      "finish",
    ));

  it("mends an action conflict by leaving the other plugin alone", () =>
    expectRename(
      team({
        "plugin.ts": gated('"close"'),
        "tools.json": grants({ close: "ask" }),
        "a/agent.md": agentFile("A"),
        "a/plugin.ts": gated('"§"'),
        "a/tools.json": grants({ "¦§": "ask" }),
      }),
      "close",
      "finish",
    ));

  it("lets a tool take the name of the action that was meant for it", () =>
    expectRename(
      team({ "plugin.ts": plugin(`name: "p", tools: [${tool('"¦§"')}], actions: [${action('"close"')}]`) }),
      "clsoe",
      "close",
    ));

  it("keeps the policy of a server's tool that the same bare grant covers", async () => {
    const server = await withCursor(
      desk({
        "plugwright.lock.json": lock([{ name: "ticket_get" }]),
        "sales/tools.json": grants({ "¦ticket_get": "auto" }, { mcpServers: { tracker: TRACKER } }),
      }),
    );
    expect((await renamed(server, "ticket_read"))["sales/tools.json"]).toBe(
      grants({ ticket_read: "auto", ticket_get: "auto" }, { mcpServers: { tracker: TRACKER } }),
    );
  });
});

describe("renaming a plugin", () => {
  it("takes along its dependents", () =>
    expectRename(
      team({
        "a.plugin.json": skill("§", [], { name: "style" }),
        "b.plugin.json": skill("b", ["¦§", "style-guide"]),
        "old.plugin.json": skill("style", [], { deletedAt: "2026-01-01T00:00:00Z" }),
        "plugin.ts": plugin('name: "p", dependencies: [STYLE]', "const STYLE = '§';"),
      }),
      "style",
      "voice",
    ));

  it("works for the name of a plugin.ts", () =>
    expectRename(
      team({
        "plugin.ts": plugin('name: "¦§"'),
        "a/agent.md": agentFile("A"),
        "a/plugin.ts": plugin('name: "a", dependencies: ["§"]'),
      }),
      "base",
      "core",
    ));

  it("keeps a server joined to its definition, its grants and its accepted contract", () =>
    expectRename(
      desk({
        "t.plugin.json": json({
          id: "¦§",
          name: "T",
          kind: "mcp_server",
          mcpServer: { transport: "sse", url: TRACKER.url },
        }),
        "sales/tools.json": grants(
          { "mcp__§__issue_get": "auto", mcp__tracker2__x: "deny" },
          { mcpServers: { "§": TRACKER } },
        ),
        "processes/a.process.md": approving("Seller", "mcp__§__issue_get"),
        "plugwright.lock.json": lock().replace("sales:tracker", "sales:§"),
      }),
      "tracker",
      "issues",
    ));
});

describe("prepareRename", () => {
  it("selects the name alone", async () => {
    const server = await withCursor(desk({ "tools.json": grants({ "mcp__plugin__ticket¦_get": "auto" }) }));
    const { range, placeholder } = await server.ask("prepareRename");
    expect([server.document("tools.json").getText(range), placeholder]).toEqual(["ticket_get", "ticket_get"]);
  });

  it("leaves every identifier to TypeScript", async () => {
    const source = plugin(
      `name: ID, tools: [${tool("NAME")}, ${tool("`${NAME}_all`")}], actions: { close: run }`,
      'const NAME = "close", ID = "p", run = () => 1;',
    );
    const server = await withCursor(team({ "plugin.ts": source, "other.ts": 'const a = "close";' }));
    for (const context of [
      "const NA¦ME",
      "name: NA¦ME",
      "name: I¦D",
      "${NA¦ME}",
      "close: r¦un",
      "hand¦ler",
      '"Does¦ it',
    ]) {
      await server.point("plugin.ts", context);
      expect(await server.ask("prepareRename"), context).toBeNull();
      expect(await server.ask("rename", { newName: "x" }), context).toBeNull();
    }
    await server.point("other.ts", "clo¦se");
    expect(await server.ask("prepareRename")).toBeNull();
  });
});

describe("a rename is refused", () => {
  it("for a new name that is invalid or taken", async () => {
    const server = await withCursor(desk({ "a.plugin.json": skill("alpha"), "b.plugin.json": skill("beta") }));
    for (const [name, context, newName, reason] of [
      ["plugin.ts", "ticket_¦close", "two words", "letters, digits"],
      ["plugin.ts", "ticket_¦close", "a__b", 'contain "__"'],
      ["plugin.ts", "ticket_¦close", "x".repeat(116), "1 to 115"],
      ["plugin.ts", "ticket_¦close", "ticket_get", "taken by a tool in"],
      ["plugin.ts", "ticket_¦close", "send_email", "Ravel's own"],
      [
        "plugin.ts",
        "ticket_¦close",
        "issue_get",
        '"mcp__tracker__issue_get", which the renamed grant would then cover',
      ],
      ["a.plugin.json", "al¦pha", "beta", "taken by"],
      ["a.plugin.json", "al¦pha", "", "one line of text"],
      ["a.plugin.json", "al¦pha", "123e4567-e89b-12d3-a456-426614174000", "RevoEngine instance"],
      ["sales/tools.json", '"tra¦cker"', "plugin", "server of its own"],
    ]) {
      await server.point(name, context);
      await expect(server.ask("rename", { newName }), newName).rejects.toThrow(reason);
    }
  });

  it.each([
    ["is computed", { "plugin.ts": gated("`${a}_cl¦ose`", 'const a = "x";') }],
    [
      "is computed",
      { "plugin.ts": gated('"x_" + a', 'const a = "close";'), "tools.json": grants({ "¦x_close": "ask" }) },
    ],
    ["gets its name from Ravel", { "tools.json": grants({ "Ba¦sh": "ask" }) }],
    [
      "must keep its name",
      { "plugin.ts": plugin(`name: "p", actions: [${action('"Ba¦sh"')}]`), "tools.json": grants({ Bash: "ask" }) },
    ],
    [
      "Fix the syntax error",
      {
        "plugin.ts": plugin(`name: "p", tools: [${tool('"clo¦se"')}]`),
        "tools.json": '{ "tools": [{ "name": "close" ',
      },
    ],
    [
      "relies on the name",
      {
        "plugin.ts": plugin(
          'name: "p", tools: ["clo¦se"].map((name) => ({ name, description: TEXTS[name], schema: {}, handler() {} }))',
          'const TEXTS = { close: "Closes." };',
        ),
      },
    ],
    [
      "could not be found for certain",
      {
        "plugin.ts": plugin(
          `name: "p", tools: [${tool('"clo¦se"')}], actions: [{ name: close.name, handler: close }]`,
          "function close() {}",
        ),
        "tools.json": grants({ close: "ask" }),
      },
    ],
    ...[
      'switch (name) { case "close": return 1; default: throw new Error(name); }',
      "return fetch(`https://shop.example/${name}`);",
      "return ctx.memory.get(ctx.teamScope, name);",
      'return fetch("https://shop.example", { method: "POST", body: JSON.stringify({ method: name }) });',
      "return _.client.callTool({ name });",
      "return { close: () => 1 }[name](_);",
    ].map((body) => [
      "relies on the name",
      {
        "plugin.ts": plugin(
          'name: "p", tools: [make("clo¦se")]',
          `const make = (name) => ({ name, schema: {}, handler(_, ctx) { ${body} } });`,
        ),
      },
    ]),
    [
      "relies on the name",
      { "plugin.ts": plugin(`name: "p", tools: [${tool("a")}, ${tool("`${a}_all`")}]`, 'const a = "clo¦se";') },
    ],
    [
      "relies on the name",
      {
        "plugin.ts": plugin(
          'name: "p", tools: ["clo¦se"].map((name) => ({ name, schema: {}, handler: run[name] }))',
          "const run = { close: () => 1 };",
        ),
      },
    ],
  ])("when the name %s (%#)", async (reason, files) => {
    const server = await withCursor(team(files));
    await expect(server.ask("rename", { newName: "finish" })).rejects.toThrow(reason);
  });
});
