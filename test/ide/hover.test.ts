import { describe, expect, it } from "vitest";
import { agentFile, grants, json, team } from "../support/files";
import { desk, lock, plugin, processFile, skill, TRACKER, withCursor } from "./support";

/** A function from a place to its hover, with each link reduced to its label. */
async function hovering(files) {
  const server = await withCursor(files);
  return async (name, context) => {
    await server.point(name, context);
    return (await server.ask("hover"))?.contents.value.replace(/\[([^\]]+)\]\(file:[^)]+\)/g, "$1");
  };
}

describe("on a grant", () => {
  it("says what the tool is, its parameters, its policy and why, its action and its safety", async () => {
    const hover = await hovering(desk());
    const read = await hover("tools.json", "ticket_¦get");
    expect(read).toMatch(/plugin tool\n\nReads a ticket\.\n\n\*\*Policy:\*\* `auto`, from this grant\./);
    expect(read).toContain("- `id: string` Its number.");
    const gated = await hover("sales/tools.json", "ticket_¦close");
    expect(gated).toMatch(/\*\*Action:\*\* approval runs `ticket_close` at .*plugin\.ts:11\./);
    expect(gated).toContain("intent `write`, scope `tenant`");
  });

  it("gives the policy that really applies", async () => {
    const tools = [
      { name: "ticket_get", policy: "deny" },
      { name: "ticket_get", policy: "auto", description: "again" },
      { name: "bash", policy: "ask" },
      { name: "mcp__tracker__issue_get" },
      { name: "mcp__plugin__ticket_close", policy: "auto" },
      { name: "nothing" },
    ];
    const hover = await hovering(
      desk({ "sales/tools.json": json({ defaultPolicy: "auto", tools, mcpServers: { tracker: TRACKER } }) }),
    );
    const at = (context) => hover("sales/tools.json", context);
    expect(await at('ticket_¦get",\n      "policy": "auto"')).toContain(
      "`deny`, from the first matching grant at sales/tools.json:5",
    );
    expect(await at("ba¦sh")).toContain("`auto`, from `defaultPolicy`, since this grant never matches");
    expect(await at("issue_¦get")).toMatch(
      /`ask`, since this grant sets no policy[^]*no action has this name, so an approved call fails[^]*hints that it is read-only[^]*`id: number`/,
    );
    expect(await at("plugin__ticket_¦close")).toContain("does not get this tool");
    expect(await at("noth¦ing")).toContain("This grant does nothing");
  });

  it("spells a parameter's type as TypeScript would, from zod and from JSON Schema", async () => {
    const shape = "a: z.array(z.string()), b: z.union([z.literal(1), z.string()]).array().optional()";
    const b = { type: "array", items: { anyOf: [{ const: 1 }, { type: "string" }] } };
    const inputSchema = { properties: { a: { type: "array", items: { type: "string" } }, b }, required: ["a"] };
    const hover = await hovering(
      desk({
        "plugin.ts": plugin(`name: "d", tools: [{ name: "own", schema: z.object({ ${shape} }), handler: () => 1 }]`),
        "plugwright.lock.json": lock([{ name: "far", inputSchema }]),
        "sales/tools.json": grants({ own: "auto", far: "auto" }, { mcpServers: { tracker: TRACKER } }),
      }),
    );
    for (const context of ["o¦wn", "f¦ar"])
      expect(await hover("sales/tools.json", context)).toContain("- `a: string[]`\n- `b?: (1 | string)[]`");
  });

  it("does not guess at the tools of a server that is not synced", async () => {
    const hover = await hovering(
      desk({
        "tools.json": grants(
          { issue_get: "auto", bash: "ask" },
          { mcpServers: { tracker: { ...TRACKER, url: "https://other.example/mcp" } } },
        ),
      }),
    );
    expect(await hover("tools.json", "issue_¦get")).toContain("not known yet");
    expect(await hover("tools.json", "ba¦sh")).toContain("**`Bash`** · built-in tool");
  });
});

describe("on a tool", () => {
  it("says who may call it and how", async () => {
    const hover = await hovering(
      desk({ "sales/tools.json": grants({ ticket_close: "auto" }), "idle/agent.md": agentFile("Idle") }),
    );
    expect(await hover("plugin.ts", "ticket_¦close")).toContain(
      "- `ask`: the root agent\n- `auto`: sales\n- no grant: 1 agent",
    );
    expect(await hover("plugin.ts", 'actions: [{ name: "¦ticket')).toContain("approves a call from the root agent.");
  });

  it("shows side effects with their evidence, and calls unknown what it cannot see", async () => {
    const handlers = { wipes: "() => wipe()", hides: "() => client.run()", foreign: "client.handler", pure: "() => 1" };
    const tools = Object.entries(handlers).map(
      ([name, handler]) => `{ name: "${name}", schema: {}, handler: ${handler} }`,
    );
    const hover = await hovering(
      team({
        "plugin.ts": plugin(
          `name: "p", tools: [${tools}]`,
          'import { wipe } from "./lib/api.js"; import client from "some-sdk";',
        ),
        "lib/api.ts": '\nexport const wipe = () => fetch("https://a.example", { method: "DELETE" });',
      }),
    );
    expect(await hover("plugin.ts", '"¦wipes')).toMatch(
      /HTTP DELETE.*\(destructive, external scope\) at lib\/api\.ts:2: it calls wipe/,
    );
    expect(await hover("plugin.ts", '"¦hides')).toContain("- not read: a call to client.run");
    expect(await hover("plugin.ts", '"¦foreign')).toContain("unknown, since its code cannot be seen");
    expect(await hover("plugin.ts", '"¦pure')).toContain("handler:** none.");
  });
});

it("gives a tool's verdict, and explains the entries of effects", async () => {
  const handler = "async () => [await acme.ping(), await acme.invoices.list()]";
  const hover = await hovering(
    team({
      "plugin.ts": plugin(
        `name: "p", tools: [{ name: "look", schema: {}, safety: { mutationIntent: "read" }, handler: ${handler} }]`,
        'import acme from "acme";',
      ),
      "tools.json": grants({ look: "auto" }),
      "plugwright.json": json({ effects: { acme: { ping: "read" } } }),
    }),
  );
  for (const file of ["plugin.ts", "tools.json"])
    expect(await hover(file, '"¦look')).toMatch(/Verdict:\*\* unverified[^]*- not read: .*invoices\.list/);
  expect(await hover("plugwright.json", '"¦acme')).toMatch(
    /no known effect\*\*\s+- `invoices\.list` at [^\n]*plugin\.ts:5$/,
  );
  expect(await hover("plugwright.json", '"¦ping')).toContain("only reads");
});

it("names the .env file that supplies a key, and never its value", async () => {
  const server = { ...TRACKER, headers: { A: "${API_KEY} ${UNSET_KEY}" }, url: "https://a.example/${SALES_TOKEN}" };
  const hover = await hovering(
    desk({
      "sales/.env": "API_KEY=sales-secret\nSALES_TOKEN=secret",
      "sales/tools.json": json({ mcpServers: { server } }),
    }),
  );
  expect(await hover("sales/tools.json", "API_¦KEY")).toBe("**`API_KEY`** · env key\n\nSet in sales/.env:1 for sales.");
  expect(await hover("sales/tools.json", "UNSET_¦KEY")).toContain("Not set in any `.env` file");
  expect(await hover("sales/tools.json", "SALES_¦TOKEN")).toContain("Not set in any `.env` file for the root agent");
  const inCode = await hover("plugin.ts", "ctx.env.API_¦KEY");
  expect(inCode).toMatch(/\.env:1 for the root agent\.\n- Set in sales\/\.env:1 for sales\./);
  expect(inCode).not.toContain("secret");
});

it("describes a key once when a tool and an action share its read, and says whom a .env entry reaches", async () => {
  const members = `name: "d", env: ["API_KEY"], tools: [{ name: "a", schema: {}, handler: (_, ctx) => key(ctx.env) }],
    actions: [{ name: "a", handler: () => ({ ok: true, result: key(process.env) }) }]`;
  const hover = await hovering(desk({ "plugin.ts": plugin(members, "const key = (env) => env.API_KEY;") }));
  const once = /^\S+ · env key\n\nSet in \S+ for the root agent and sales\.$/;
  expect(await hover("plugin.ts", "env.API_¦KEY")).toMatch(once);
  expect(await hover(".env", "API_¦KEY")).toMatch(once);
});

it("describes dependencies, servers, owners and keys", async () => {
  const hover = await hovering(
    desk({
      "a.plugin.json": skill("alpha", ["beta", "123e4567-e89b-12d3-a456-426614174000", "nope"]),
      "b.plugin.json": skill("beta", [], { active: false }),
      "processes/p.process.md": processFile("name: P\nowner: seller\ndefinitionOfDone: Done."),
      "plugwright.json": json({ rules: { "missing-action": "off" } }),
    }),
  );
  for (const [name, context, expected] of [
    ["a.plugin.json", "be¦ta", "**`beta`** · skill, disabled"],
    ["a.plugin.json", "e89b¦", "RevoEngine instance"],
    ["a.plugin.json", "no¦pe", "No plugin in this project"],
    ["b.plugin.json", "be¦ta", "**Needed by:** `alpha`"],
    ["sales/tools.json", "tra¦cker", "**Sync:** in sync.\n\n**2 tools:** `issue_get` and `issue.delete`"],
    ["processes/p.process.md", "sel¦ler", "**`Seller`** · agent sales"],
    ["processes/p.process.md", "own¦er", "exactly one agent"],
    ["tools.json", "pol¦icy", "`ask` records a proposal"],
    ["plugin.ts", "mutation¦Intent", "The most that a call does"],
    ["plugwright.json", "missing¦-action", "rule, error by default"],
  ])
    expect(await hover(name, context), context).toContain(expected);
  expect(await hover("plugin.ts", "def¦inePlugin(")).toBeUndefined();
});

it("keeps a server's text as text, and masks secrets", async () => {
  const token = `ghp_${"a1".repeat(18)}`;
  const description = `# Big\n\n![x](https://a.example/x) <img src=x> [run](command:quit) www.a.example *a* _b_ ${token}`;
  const inputSchema = { properties: { "a` [x](y) `": { description: "```\n<b>" } } };
  const hover = await hovering(
    desk({
      "plugwright.lock.json": lock([{ name: "odd", description, inputSchema }]),
      "sales/tools.json": grants({ odd: "auto" }, { mcpServers: { tracker: TRACKER } }),
    }),
  );
  const text = await hover("sales/tools.json", "o¦dd");
  expect(text).toContain(
    String.raw`\# Big !\[x\](https\://a.example/x) \<img src=x\> \[run\](command:quit) www\.a.example \*a\* \_b\_ \*\*\*`,
  );
  expect(text).toContain("- `` a` [x](y) `?: unknown `` \\`\\`\\` \\<b\\>");
  expect(text).not.toContain("a1a1");
});
