import { describe, expect, it } from "vitest";
import { agentFile, grants, json } from "../support/files";
import { action, CURSOR, desk, plugin, processFile, skill, tool, TRACKER, withCursor } from "./support";

const CATALOGUE = {
  "a.plugin.json": skill("alpha"),
  "b.plugin.json": skill("beta"),
  "gone.plugin.json": skill("gone", [], { deletedAt: "2026-01-01T00:00:00Z" }),
  "pack.plugin.json": json({ id: "pack", name: "Pack", kind: "package", package: { externalId: "x", content: "Hi." } }),
  "tracker.plugin.json": json({
    id: "tracker",
    name: "T",
    kind: "mcp_server",
    mcpServer: { transport: "sse", url: TRACKER.url },
  }),
  "processes/close.process.md": processFile("name: Close\nowner: Seller\ndefinitionOfDone: Closed."),
  "ravel.json": "{}",
  "plugwright.json": "{}",
};

/** One server, into which each case is typed in turn. */
async function editor(files = {}) {
  const server = await withCursor(desk({ ...CATALOGUE, ...files }));
  async function items(name, text, context) {
    await server.place(name, text);
    return (await server.ask("completion", { context })) ?? [];
  }
  return {
    server,
    items,
    labels: async (...args) => (await items(...args)).map(({ label }) => label),
    /** The text once the item is accepted and its placeholders are left as they are. */
    async accept(name, text, label) {
      const item = (await items(name, text)).find((each) => each.label === label);
      expect(item, `${label} is offered in ${text}`).toBeDefined();
      const { range, newText } = item.textEdit;
      const document = server.document(name);
      // The editor drops an item whose range misses the cursor, or whose filter does not fit what was typed.
      const typed = text.slice(document.offsetAt(range.start), text.indexOf(CURSOR));
      expect(document.offsetAt(range.end)).toBeGreaterThanOrEqual(text.indexOf(CURSOR));
      expect(item.filterText.slice(0, typed.length).toLowerCase()).toBe(typed.toLowerCase());
      const plain = newText.replace(/\\([\\$}])|\$\d|\$\{\d:([^}]*)\}|\$\{\d\|(\w+)[^}]*\}/g, "$1$2$3");
      return server.edited(name, [...(item.additionalTextEdits ?? []), { range, newText: plain }]);
    },
  };
}

describe("an empty file", () => {
  it("is offered a skeleton of its kind, which checks without an error", async () => {
    const { server, labels, accept } = await editor({ "new.plugin.json": "", "sales/plugin.ts": "" });
    expect(await labels("new.plugin.json", CURSOR)).toEqual(["skill", "package", "MCP server", "component tool"]);
    expect(JSON.parse(await accept("new.plugin.json", CURSOR, "skill"))).toMatchObject({ id: "new", kind: "skill" });
    expect(await accept("sales/plugin.ts", CURSOR, "plugin")).toContain("export default definePlugin({");
    await server.type("new.plugin.json", await accept("new.plugin.json", CURSOR, "skill"));
    expect((await server.faults()).filter((fault) => fault.includes("new.plugin.json"))).toEqual([]);
  });
});

describe("keys and values", () => {
  it("come from the schema of each format, without those that are already there", async () => {
    const { labels } = await editor();
    for (const [name, text, expected] of [
      ["tools.json", '{ "tools": [], "env": [], ¦ }', ["defaultPolicy", "builtins", "mcpServers"]],
      ["tools.json", '{ "tools": [{ "policy": "ask", "¦', ["name", "description"]],
      ["tools.json", '{ "tools": [{ "name": "x", "policy": ¦ }] }', ["auto", "ask", "deny"]],
      ["tools.json", '{ "mcpServers": { "a": { "type": "¦" } } }', ["stdio", "http", "sse"]],
      ["tools.json", '{ "mcpServers": { "a": { ¦ "type": "sse" } } }', ["url", "headers"]],
      ["ravel.json", '{ "name": "x", ¦ }', ["description", "runtimeVersion"]],
      ["plugwright.json", '{ "overrides": [{ "rules": { "syntax": "¦" } }] }', ["error", "warning", "info", "off"]],
      ["a.plugin.json", '{ "kind": "skill", "autoDiscovery": ¦ }', ["true", "false"]],
      ["agent.md", "---\nname: A\nrole: b\nmodel: c\n¦\n---\nBody", ["autonomy", "budget", "escalation"]],
      ["agent.md", "---\r\nname: A\r\nmodel: ¦\r\n---\r\nBody", ["opus", "sonnet", "haiku"]],
      ["agent.md", "---\nname: A\nbudget:\n  usd: 1\n  t¦\n", ["tokens", "seconds", "turns"]],
      ["processes/close.process.md", processFile("trigger: { type: schedule, ¦ }"), ["cron"]],
      ["processes/close.process.md", processFile("trigger:\n  type: ¦"), ["manual", "schedule", "event"]],
      ["plugin.ts", plugin(`name: "d", tools: [{ name: "a", schema: {}, ¦ }]`), ["description", "handler", "safety"]],
      [
        "plugin.ts",
        plugin(`name: "d", tools: [${tool('"a"', "safety: { approvalPolicy: { mode: '¦' } }, ")}]`),
        ["none", "always", "conditional"],
      ],
    ])
      expect(await labels(name, text), text).toEqual(expected);
  });

  it("leaves out the keys of a definition's other kinds", async () => {
    const offered = await (await editor()).labels("a.plugin.json", '{ "kind": "skill", ¦ }');
    expect(offered.slice(0, 2)).toEqual(["id", "name"]);
    expect(offered).toContain("skill");
    expect(offered.filter((key) => /^(?:package|mcp|component)/.test(key))).toEqual([]);
  });

  it("finds a safety block that is a constant, an argument or in another module", async () => {
    const { labels } = await editor({
      "plugin.ts": plugin('name: "d", tools', 'import { tools } from "./lib/tools.js";'),
      "lib/tools.ts": `export const tools = [${tool('"a"')}];`,
    });
    for (const text of [
      `export const tools = [${tool('"a"', "safety: { ¦ }, ")}];`,
      `const SAFE = { mutationIntent: "read", ¦ } as const;\nexport const tools = [];`,
      `export const tools = [make({ name: "a", safety: { ¦ } })];`,
    ])
      expect(await labels("lib/tools.ts", text), text).toContain("targetScope");
  });

  it("knows a list that is spread into the plugin by its other items", async () => {
    const { labels } = await editor();
    for (const [key, list, expected] of [
      ["tools", `[${tool('"a"')}, ¦]`, "gated tool"],
      ["tools", `[${tool('"a"')}, { ¦ }]`, "schema"],
      ["dependencies", '["alpha", "¦"]', "beta"],
      ["env", '["API_KEY", "¦"]', "SALES_TOKEN"],
    ]) {
      const text = plugin(`name: "d", ${key}: [...more]`, `const more = ${list};`);
      expect(await labels("plugin.ts", text), text).toContain(expected);
    }
  });

  it("carries documentation", async () => {
    const { items } = await editor();
    const [key] = await items("tools.json", '{ "tools": [{ "name": "x", ¦ }] }');
    expect(key.documentation.value).toContain("approval runs the action");
    const [name] = await items("tools.json", '{ "tools": [{ "name": "¦" }] }');
    expect(name.documentation.value).toMatch(/Reads a ticket\.[^]*`id: string` Its number\./);
  });
});

describe("names", () => {
  it("offers the tools that this agent can reach and has no grant for, even in a broken file", async () => {
    const { labels } = await editor();
    const text = `{ "tools": [{ "name": "ticket_close" }, { "name": "¦ }],\n"mcpServers": { "tracker": ${JSON.stringify(TRACKER)} } }`;
    const offered = await labels("sales/tools.json", text);
    expect(offered.slice(0, 3)).toEqual(["ticket_get", "mcp__tracker__issue_get", "mcp__tracker__issue_delete"]);
    expect(offered).toEqual(expect.arrayContaining(["Bash", "send_email", "mem_text_get", "mem_allow_org_write"]));
    expect(offered).not.toContain("ticket_close");
    expect((await labels("tools.json", '{ "tools": [{ "name": "¦" }] }')).join()).not.toContain("tracker");
  });

  it("offers only the nearest plugin's tools, also while that plugin is half typed", async () => {
    const { labels } = await editor({ "sales/plugin.ts": plugin(`name: "s", tools: [${tool('"quote"')}], env: [`) });
    const offered = await labels("sales/tools.json", '{ "tools": [{ "name": "¦" }] }');
    expect(offered[0]).toBe("quote");
    expect(offered).not.toContain("ticket_get");
  });

  it("offers the missing actions in both dialects, gated tools first", async () => {
    const { labels } = await editor({ "tools.json": grants({ b: "ask", Bash: "ask", c: "ask" }) });
    const withActions = (actions) =>
      plugin(`name: "d",\nactions: ${actions},\ntools: [${['"a"', '"b"', '"c"'].map((name) => tool(name))}]`);
    for (const actions of [
      `[${action('"c"')}, { name: "¦ }]`,
      `[${action('"c"')}, ¦]`,
      "{ c: async () => ({ ok: true }), ¦ }",
    ])
      expect(await labels("plugin.ts", withActions(actions)), actions).toEqual(["b", "Bash", "a"]);
  });

  it("offers owners, approvals, dependencies, a server's tools and rule codes", async () => {
    const { labels } = await editor({ "twin/agent.md": agentFile("Seller") });
    const process = "processes/close.process.md";
    expect(await labels(process, processFile("owner: ¦"))).toEqual(["Lead", "sales", "twin"]);
    expect(await labels(process, processFile("owner: sales\napprovals:\n  - ¦"))).toEqual([
      "ticket_close",
      "mcp__tracker__issue_get",
      "mcp__tracker__issue_delete",
    ]);
    expect(await labels("plugin.ts", plugin('name: "d", dependencies: ["beta", "¦"]'))).toEqual(["alpha", "tracker"]);
    expect(await labels("a.plugin.json", skill("alpha", [CURSOR]))).toEqual(["beta", "tracker"]);
    const configs = '{ "id": "tracker", "kind": "mcp_server", "mcpToolset": { "configs": { "issue_get": {}, ¦ } } }';
    expect(await labels("tracker.plugin.json", configs)).toEqual(["issue.delete"]);
    expect(await labels("plugwright.json", '{ "rules": { "¦" } }')).toContain("missing-action");
  });

  it("offers env keys where they would be expanded, and never a value", async () => {
    const { items } = await editor({ "sales/.env": 'SALES_TOKEN=sales-secret-value\nPEM="a\nsecretValueTail9x==\n' });
    const server = (members) => `{ "mcpServers": { "a": { "type": "http", ${members} } } }`;
    const handler = (body) =>
      plugin(`name: "d", env: ["API_KEY"], tools: [{ name: "a", handler: (input, ctx) => ${body} }]`);
    for (const [name, text, expected] of [
      ["sales/tools.json", '{ "env": ["PEM", "¦"] }', ["API_KEY", "SALES_TOKEN"]],
      ["sales/tools.json", server('"headers": { "A": "Bearer ${¦" }'), ["API_KEY", "SALES_TOKEN", "PEM"]],
      ["sales/tools.json", server('"url": "https://a.example/${¦}"'), ["API_KEY"]],
      ["plugin.ts", plugin('name: "d", env: [¦]'), ["API_KEY", "SALES_TOKEN", "PEM"]],
      ["plugin.ts", handler("ctx.env.¦"), ["API_KEY"]],
      ["plugin.ts", handler('ctx.env["¦"]'), ["API_KEY"]],
      ["plugin.ts", handler("`Bearer ${ctx.env.A¦}`"), ["API_KEY"]],
      ["plugin.ts", handler("{ const { ¦ } = ctx.env; }"), ["API_KEY"]],
      ["sales/.env", "SALES_TOKEN=secret\r\n¦", ["API_KEY"]],
      ["sales/.env", "SALES_TOKEN=secret¦", []],
      [".env", "API_KEY=secret\n¦", []],
    ]) {
      const offered = await items(name, text);
      expect(
        offered.map(({ label }) => label),
        text,
      ).toEqual(expected);
      expect(JSON.stringify(offered)).not.toMatch(/secret/i);
    }
  });
});

describe("edits", () => {
  it("replace the whole word and supply quotes, colons and commas in JSON", async () => {
    const { accept } = await editor();
    for (const [text, label, expected] of [
      ['{"defaultPolicy": "a¦sk"}', "auto", '{"defaultPolicy": "auto"}'],
      ['{"defaultPolicy": de¦}', "deny", '{"defaultPolicy": "deny"}'],
      ['{"defaultPolicy": "de¦, "tools": []}', "deny", '{"defaultPolicy": "deny", "tools": []}'],
      ['{"defaultPolicy": "¦}', "deny", '{"defaultPolicy": "deny"}'],
      ['{"bu¦ilt": "none"}', "builtins", '{"builtins": "none"}'],
      ['{\r\n\t"¦"\r\n\t"tools": []\r\n}', "env", '{\r\n\t"env": [],\r\n\t"tools": []\r\n}'],
      ['{"tools": [] // 🙂\n bu¦}', "builtins", '{"tools": [], // 🙂\n "builtins": ""}'],
      [
        '{"tools": [{"description": "🙂", "name": "Ba¦"}]}',
        "Bash",
        '{"tools": [{"description": "🙂", "name": "Bash"}]}',
      ],
      ['{"tools": ["Ba¦"]}', "Bash", '{"tools": [{ "name": "Bash", "policy": "ask" }]}'],
      [
        '{"mcpServers": {"a": {"args": ["-k=${A¦B}!"]}}}',
        "API_KEY",
        '{"mcpServers": {"a": {"args": ["-k=${API_KEY}!"]}}}',
      ],
      ['{"mcpServers": {"a": {"args": ["$¦"]}}}', "API_KEY", '{"mcpServers": {"a": {"args": ["${API_KEY}"]}}}'],
    ])
      expect(await accept("tools.json", text, label)).toBe(expected);
  });

  it("quote YAML only where it needs it", async () => {
    const { accept } = await editor({ "a/agent.md": agentFile('"Ops: $1"'), "b/agent.md": agentFile("Head of Sales") });
    for (const [text, label, expected] of [
      ["owner: Head o¦f S # who", "Head of Sales", "owner: Head of Sales # who"],
      ["owner:¦", "Seller", "owner: Seller"],
      ["owner: ¦", "Ops: $1", 'owner: "Ops: $1"'],
      ["owner: 'Se¦'", "Seller", "owner: 'Seller'"],
      ["participants: [Lead, Se¦]", "Seller", "participants: [Lead, Seller]"],
      ["name: A\now¦", "owner", "name: A\nowner: "],
      ["ow¦n: A", "owner", "owner: A"],
    ])
      expect(await accept("processes/close.process.md", processFile(text), label)).toBe(processFile(expected));
  });

  it("keep the quotes of a TypeScript file", async () => {
    const { accept } = await editor();
    const single = (safety) => plugin(`name: "d", safety: { ${safety} }`).replaceAll('"', "'");
    for (const [text, label, expected] of [
      ["mutationIntent: ¦\n timeoutMs: 1000", "read", "mutationIntent: 'read',\n timeoutMs: 1000"],
      ["mutationIntent: 'wr¦", "write", "mutationIntent: 'write'"],
      ["mutationIntent: `¦`", "write", "mutationIntent: `write`"],
      ["enabled: true\n tar¦", "targetScope", "enabled: true,\n targetScope: ''"],
    ])
      expect(await accept("plugin.ts", single(text), label)).toBe(single(expected));
  });
});

it("offers the packages and calls with no known effect under effects", async () => {
  const tools = '[{ name: "a", schema: {}, handler: async () => await acme.invoices.list() }]';
  const { labels } = await editor({ "plugin.ts": plugin(`name: "d", tools: ${tools}`, 'import acme from "acme";') });
  const under = (effects) => labels("plugwright.json", `{ "effects": ${effects} }`);
  expect(await under("{ ¦ }")).toEqual(["acme"]);
  expect(await under('{ "acme": { ¦ } }')).toEqual(["invoices.list"]);
  expect(await under('{ "other": { ¦ } }')).toEqual([]);
  expect(await under('{ "acme": { "invoices.list": ¦ } }')).toEqual(["read", "write", "destructive"]);
});

describe("snippets", () => {
  const STDIO = '{ "env": ["API_TOKEN"], "mcpServers": { ¦ } }';
  it.each([
    ["tools.json", STDIO, "stdio server"],
    ["tools.json", STDIO, "http server"],
    ["tools.json", STDIO.replace("¦", '"a": ¦'), "sse server"],
    ["a.plugin.json", '{ "id": "a", "name": "A", "kind": "mcp_server", "mcpServer": ¦ }', "streamable_http server"],
    ["a.plugin.json", '{ "id": "a", "name": "A", "componentId": "c", "componentToolset": { "tools": { ¦ } } }', "tool"],
    ["sales/agent.md", "ag¦\n", "agent"],
    ["plugin.ts", plugin('name: "d",\n  ¦'), "gated tool"],
    ["plugin.ts", plugin('name: "d",\n  tools: [gat¦],'), "gated tool"],
    ["plugin.ts", plugin(`name: "d",\n  tools: [¦ ${tool('"a"')}],\n  actions: [${action('"a"')}],`), "gated tool"],
    ["plugin.ts", plugin(`name: "d",\n  tools: [${tool('"new_tool"')}],\n  actions: [¦],`), "new_tool"],
  ])("give a clean %s (%#)", async (name, text, label) => {
    const granted = name === "plugin.ts" ? { new_tool: "ask" } : {};
    const { accept, server } = await editor({
      "tools.json": grants(granted),
      "sales/tools.json": "{}",
      ".env": "API_TOKEN=1\nAPI_KEY=1",
    });
    await server.type(name, await accept(name, text, label));
    // An action is left for the author to write.
    expect((await server.faults()).filter((fault) => name === "plugin.ts" || fault.includes(name))).toEqual(
      name === "plugin.ts" ? ['empty-action plugin.ts "new_tool"'] : [],
    );
  });

  it("adds a gated tool's action in the website's dialect too", async () => {
    const text = await (
      await editor()
    ).accept("plugin.ts", plugin('name: "d",\n  tools: [¦],\n  actions: {},'), "gated tool");
    expect(text).toMatch(/name: "new_tool"[^]*actions: \{\s+new_tool: async[^]*ok: false/);
  });
});

describe("nothing is offered", () => {
  it("in files that are not ours", async () => {
    const server = await withCursor({
      "tools.json": "[]",
      "agent.md": "Notes",
      "x.plugin.json": "{}",
      "ravel.json": "{}",
      "plugin.ts": "export default {};",
    });
    for (const [name, text] of [
      ["tools.json", "{ ¦ }"],
      ["agent.md", "---\n¦\n---\n"],
      ["x.plugin.json", '{ "name": "x", ¦ }'],
      ["ravel.json", "{ ¦ }"],
      ["plugin.ts", 'export default { name: "vite", ¦ };'],
    ]) {
      await server.place(name, text);
      expect(await server.ask("completion"), name).toBeNull();
    }
  });

  it("in comments, prose, free text and ordinary code", async () => {
    const { labels } = await editor();
    const inHandler = (body) => plugin(`name: "d", tools: [{ name: "a", schema: {}, handler() { ${body} } }]`);
    for (const [name, text, context] of [
      ["agent.md", "---\nname: A\n---\n¦"],
      ["agent.md", "---\nname: A\n# ¦\n---\nBody"],
      ["tools.json", '{ "tools": [{ "description": "¦" }] }'],
      ["tools.json", '{ "defaultPolicy": "ask"¦ }'],
      ["tools.json", "{ /* ¦ */ }"],
      ["tools.json", '{ "tools": [], ¦}', { triggerKind: 2, triggerCharacter: " " }],
      ["plugin.ts", plugin('name: "d", // ¦')],
      ["plugin.ts", plugin('name: "d", tools: [{ name: "a", schema: { ¦ } }]')],
      ["plugin.ts", plugin('name: "d", tools: [{ name: "a", description: "¦" }]')],
      ["plugin.ts", inHandler("¦")],
      ["plugin.ts", inHandler("return { tools: [¦] };")],
      ["plugin.ts", inHandler("return input.¦")],
      ["plugin.ts", inHandler("const { ¦ } = input;")],
      ["plugin.ts", inHandler("return `ctx.env.¦`;")],
    ])
      expect(await labels(name, text, context), text).toEqual([]);
  });
});
