import { describe, expect, test } from "vitest";
import { relative } from "../../server/base/paths";
import { accessChanges, openBase } from "../../server/engine/access-changes";
import { fingerprintOf, providersOf } from "../../server/model/contracts/providers";
import { DELETE, GET as READ, withCode, withServer } from "../servers/support";
import { engineAt, open } from "../support/engine";
import { agentFile, folderWith, grants, json, team } from "../support/files";
import { asRepository, change } from "../support/git";
import { action, plugin, tool } from "../support/plugins";
import { bundle, desk, mcpServer, PLUGIN, skill, uuid } from "./team";

/** Each row of the report, as one line. */
async function rowsAfter(before, edits) {
  const root = asRepository(folderWith(before));
  change(root, edits);
  const engine = engineAt(root);
  const { tables } = accessChanges(engine, await openBase(engine, "main"), (path) => relative(root, path) || ".");
  return tables.flatMap(({ agent, rows }) =>
    rows.map((row) => [agent.text, ...row.map(({ text }) => text).filter(Boolean)].join(" | ")),
  );
}

const moved = (files, from, to) =>
  Object.fromEntries(
    Object.entries(files)
      .filter(([name]) => name.startsWith(from))
      .flatMap(([name, text]) => [
        [name, undefined],
        [to + name.slice(from.length), text],
      ]),
  );

/** With a lock in which each MCP server has these tools. */
function synced(files, tools) {
  const servers = providersOf(open(files).engine.projects()[0]).filter(({ kind }) => kind !== "plugin");
  const entries = servers.map((server, index) => [
    server.id,
    index > 0 ? { sameAs: servers[0].id } : { fingerprint: fingerprintOf(server), contract: { tools } },
  ]);
  return { ...files, "plugwright.lock.json": json({ version: 1, providers: Object.fromEntries(entries) }) };
}

const clerks = (amount, config) =>
  Object.fromEntries(
    Array.from({ length: amount }, (_, n) => [
      [`c${10 + n}/agent.md`, agentFile(`Clerk ${n}`)],
      [`c${10 + n}/tools.json`, config],
    ]).flat(),
  );

const tracker = (more = {}) => ({ mcpServers: { tracker: { type: "http", url: "https://a.example/mcp", ...more } } });
const GET = { name: "get", annotations: { readOnlyHint: true } };
const PURGE = { name: "purge", annotations: { destructiveHint: true } };

describe("policies", () => {
  test("a grant that is added, widened, narrowed or removed", async () => {
    const edits = {
      "sales/tools.json": grants({ refund: "auto", wipe: "ask", Bash: "auto" }),
      "tools.json": grants({ find: "ask", refund: "ask", wipe: "auto", note: "ask" }, { builtins: "none" }),
    };
    expect(await rowsAfter(desk(), edits)).toMatchInlineSnapshot(`
      [
        "Wider | refund (external write) | sales | Now runs without approval (ask → auto). | sales/tools.json:4",
        "Wider | wipe (destructive) | sales | Can now be called, with approval (deny → ask). | sales/tools.json:8",
        "Wider | Bash (destructive) | sales | Now runs without approval (not available → auto). | sales/tools.json:12",
        "Narrower | find | the root agent | Now needs approval (auto → ask). | tools.json:5",
        "Narrower | send_email (external write) | sales | Can no longer be called (ask → not available), since its grant is gone. | sales/tools.json:2",
      ]
    `);
  });

  test("a default, and the order of two grants for one tool", async () => {
    const config = (defaultPolicy, policies) => grants(policies, { defaultPolicy, ...tracker() });
    const before = synced(team({ "tools.json": config("ask", { get: "ask", mcp__tracker__get: "auto" }) }), [
      GET,
      PURGE,
      { name: "edit" },
    ]);
    const edits = { "tools.json": config("auto", { mcp__tracker__get: "auto", get: "ask" }) };
    expect(await rowsAfter(before, edits)).toMatchInlineSnapshot(`
      [
        "Wider | get of tracker | the root agent | Now runs without approval (ask → auto), through the order of the grants. | tools.json:11",
        "Wider | purge (destructive) and edit of tracker | the root agent | Now runs without approval (ask → auto), through defaultPolicy. | tools.json:2",
      ]
    `);
  });

  test("a nearer plugin that hides the inherited one", async () => {
    const before = desk({ "sales/tools.json": grants({ find: "auto", export: "auto" }) });
    expect(await rowsAfter(before, { "sales/plugin.ts": plugin({ tools: [tool("export")] }) })).toMatchInlineSnapshot(`
      [
        "Wider | export | sales | Now runs without approval (not available → auto), since the agent's plugin now has it. | sales/plugin.ts:5",
        "Narrower | find | sales | Can no longer be called (auto → not available), since the agent's plugin no longer has it. | sales/plugin.ts:3",
      ]
    `);
  });

  test("an agent that comes, and one that goes", async () => {
    const edits = {
      sales: undefined,
      "triage/agent.md": agentFile("Triage"),
      "triage/tools.json": grants({ wipe: "auto", mem_allow_org_write: "auto" }),
    };
    expect(await rowsAfter(desk(), edits)).toMatchInlineSnapshot(`
      [
        "Wider | triage | This agent is new. | triage/agent.md:1",
        "Wider | wipe (destructive) | triage | Now runs without approval (not available → auto). | triage/tools.json:4",
        "Wider | Read, Glob and Grep | triage | Now runs without approval (not available → auto), as a default built-in. | triage/tools.json:1",
        "Wider | mem_allow_org_write | triage | Now runs without approval (not available → auto). | triage/tools.json:8",
        "Narrower | sales | This agent is gone. | sales/agent.md:1 (base)",
        "Narrower | refund (external write) and send_email (external write) | sales | Can no longer be called (ask → not available). | sales/agent.md:1 (base)",
        "Narrower | Read, Glob and Grep | sales | Can no longer be called (auto → not available). | sales/agent.md:1 (base)",
      ]
    `);
  });

  test("a server that was never synced goes by its default and its grants", async () => {
    const before = team({ "tools.json": grants({ get: "ask" }, tracker()) });
    const edits = { "tools.json": grants({ get: "auto", purge: "deny" }, { defaultPolicy: "auto", ...tracker() }) };
    expect(await rowsAfter(before, edits)).toMatchInlineSnapshot(`
      [
        "Wider | get | the root agent | Now runs without approval (ask → auto). | tools.json:11",
        "Wider | any unlisted tool of tracker | the root agent | Now runs without approval (ask → auto), through defaultPolicy. | tools.json:2",
        "Narrower | purge | the root agent | Can no longer be called (ask → deny). | tools.json:15",
      ]
    `);
  });

  test("a first sync widens nothing, and a lost lock narrows nothing", async () => {
    const bare = team({ "tools.json": grants({ get: "auto" }, tracker()) });
    const locked = synced(bare, [GET, PURGE]);
    expect([await rowsAfter(bare, locked), await rowsAfter(locked, { "plugwright.lock.json": undefined })])
      .toMatchInlineSnapshot(`
        [
          [
            "Other | purge (destructive) and get of tracker | the root agent | Could be called before, and a sync has now listed it (not listed → listed). | plugwright.lock.json:7",
          ],
          [
            "Undecided | purge (destructive) and get of tracker | the root agent | The lock no longer lists it. If the server still has it, it can be called, and no check sees what it does. | plugwright.lock.json:7 (base)",
          ],
        ]
      `);
  });
});

describe("tools", () => {
  const REFUND = (cap, safety) =>
    plugin({
      before: `import { z } from "zod";\nconst CAP = ${cap};`,
      tools: [
        `{ name: "refund", schema: {\n amount: z.number().positive().max(CAP) },\n safety: ${safety}, handler: async () => ({}) }`,
      ],
      actions: [action("refund")],
    });

  test("a weaker declaration and a higher cap", async () => {
    const before = team({
      "plugin.ts": REFUND(500, '{ mutationIntent: "external", approvalPolicy: { mode: "always" } }'),
      "tools.json": grants({ refund: "ask" }),
      "idle/agent.md": agentFile("Idle"),
      "idle/tools.json": grants({ refund: "deny" }),
    });
    expect(await rowsAfter(before, { "plugin.ts": REFUND(50000, '{ mutationIntent: "write" }') }))
      .toMatchInlineSnapshot(`
      [
        "Wider | refund | the root agent | Its declaration is weaker: mutationIntent (external → write). | plugin.ts:8",
        "Wider | refund | the root agent | Its declaration is weaker: approval (always → not declared). | plugin.ts:6",
        "Wider | refund | the root agent | Its parameter "amount" now has the "maximum" 50000 instead of 500. | plugin.ts:7",
      ]
    `);
  });

  test.each([
    ['z.enum(["a"])', 'z.enum(["a", "b"])', "Wider"],
    ["z.string().max(5)", "z.string()", "Wider"],
    ["z.array(z.string()).max(5)", "z.array(z.string()).max(2)", "Narrower"],
    ["z.object({ n: z.number().int() })", "z.object({ n: z.number() })", "Wider"],
    ["z.object({ n: z.number() })", "z.object({ n: z.number(), m: z.number() })", "Other"],
    ["z.object({ n: z.number(), m: z.number() })", "z.object({ n: z.number() })", "Other"],
    ["z.string().regex(/^a/)", "z.string()", "Wider"],
    ["z.number().refine((n) => n < 5)", "z.number()", "Wider"],
    ["z.number().refine((n) => n < 5)", "z.number().refine((n) => n < 500)", "Undecided"],
    ["z.string().regex(/^a/)", "z.string().regex(/^a|b/)", "Undecided"],
    ["z.number().refine((n) => n < 5)", "z.number().refine(n => n<5,)", undefined],
    ["z.number().min(1).max(5)", 'z.number().lte(5).gte(1).describe("More")', undefined],
  ])("the input %s becomes %s", async (before, after, heading) => {
    const source = (schema) =>
      plugin({
        before: 'import { z } from "zod";',
        tools: [`{ name: "t", schema: { v: ${schema} }, handler: () => 1 }`],
      });
    const rows = await rowsAfter(team({ "plugin.ts": source(before), "tools.json": grants({ t: "auto" }) }), {
      "plugin.ts": source(after),
    });
    expect(rows.map((row) => row.split(" | ")[0])).toEqual(heading ? [heading] : []);
  });

  const READS = '{ mutationIntent: "read" }';
  const WITH_HELPER = team({
    "plugin.ts": plugin({
      before: 'import { call } from "./shop";',
      tools: ["find", "list"].map((name) => tool(name, "() => call()", `safety: ${READS}`)),
    }),
    "shop.ts": 'export const call = () => fetch("https://shop.example/a");\n',
    ...clerks(40, grants({ find: "auto", list: "auto" })),
  });

  test("a helper that now deletes is one row for forty agents", async () => {
    const edits = { "shop.ts": '\nexport const call = () => fetch("https://shop.example/a", { method: "DELETE" });\n' };
    expect(await rowsAfter(WITH_HELPER, edits)).toMatchInlineSnapshot(`
      [
        "Wider | find and list | c10, c11, c12, c13 and 36 more | Its handler now sends an HTTP DELETE request: shop.example/a (destructive, external scope). Its verdict changes (verified → contradicted). | shop.ts:2",
        "Narrower | find and list | c10, c11, c12, c13 and 36 more | Its handler no longer sends an HTTP GET request: shop.example/a (only reads). | shop.ts:1 (base)",
      ]
    `);
  });

  test("a comment that marks a call as only reading hides no change", async () => {
    const deletes = '\nexport const call = () => fetch("https://shop.example/a", { method: "DELETE" });\n';
    const [plain, marked] = [{ "shop.ts": deletes }, { "shop.ts": `// plugwright-read-only${deletes}` }];
    expect(await rowsAfter(WITH_HELPER, marked)).toContainEqual(
      expect.stringMatching(
        /^Wider.* now sends an HTTP DELETE request: shop.example\/a \(only reads, says a comment\)/,
      ),
    );
    const wider = expect.stringMatching(
      /^Wider.*DELETE request: shop.example\/a, and a comment now says .* shop.ts:2$/,
    );
    const verdict = expect.stringMatching(/^Narrower.*\| Its verdict changes \(contradicted → verified\)/);
    expect(await rowsAfter({ ...WITH_HELPER, ...plain }, marked)).toEqual([wider, verdict, verdict]);
  });

  test("a plugin that Ravel now skips, or now loads", async () => {
    const skipped = {
      ...WITH_HELPER,
      "plugin.ts": WITH_HELPER["plugin.ts"].replace("export default", "export const shop ="),
    };
    expect(await rowsAfter(WITH_HELPER, skipped)).toEqual([
      expect.stringMatching(/^Narrower.*Ravel now skips its whole plugin: it has no default export\. /),
    ]);
    expect(await rowsAfter(skipped, WITH_HELPER)).toEqual([
      expect.stringMatching(/^Wider.*Ravel now loads its plugin/),
    ]);
  });

  test("a tool that is no longer verified", async () => {
    const edits = { "shop.ts": 'import acme from "acme";\nexport const call = () => acme.things();\n' };
    expect(await rowsAfter(WITH_HELPER, edits)).toMatchInlineSnapshot(`
      [
        "Undecided | find and list | c10, c11, c12, c13 and 36 more | Its handler now has code that was not read: a call to acme.things. Its verdict changes (verified → unverified). | shop.ts:2",
        "Narrower | find and list | c10, c11, c12, c13 and 36 more | Its handler no longer sends an HTTP GET request: shop.example/a (only reads). | shop.ts:1 (base)",
      ]
    `);
  });

  test("putting a tool behind approval is not wider for the action that then runs", async () => {
    const source = plugin({
      tools: [tool("wipe")],
      actions: [action("wipe", '() => fetch("https://a.example", { method: "DELETE" })')],
    });
    const rows = await rowsAfter(team({ "plugin.ts": source, "tools.json": grants({ wipe: "auto" }) }), {
      "tools.json": grants({ wipe: "ask" }),
    });
    expect(rows).toEqual(["Narrower | wipe | the root agent | Now needs approval (auto → ask). | tools.json:4"]);
  });

  test("an effect that moves from the action into the handler, and an action that changes while it is idle", async () => {
    const [harmless, deleting] = [undefined, '() => fetch("https://a.example", { method: "DELETE" })'];
    const source = (handler, onApproval) => ({
      "plugin.ts": plugin({ tools: [tool("wipe", handler)], actions: [action("wipe", onApproval)] }),
    });
    const before = (onApproval) => team({ ...source(harmless, onApproval), "tools.json": grants({ wipe: "auto" }) });
    expect(await rowsAfter(before(deleting), source(deleting, harmless))).toEqual([
      expect.stringMatching(/^Wider.*Its handler now sends/),
      expect.stringMatching(/^Narrower.*Its action no longer sends/),
    ]);
    expect(await rowsAfter(before(harmless), source(harmless, deleting))).toEqual([
      expect.stringMatching(/^Wider.*Its action now sends/),
    ]);
  });

  test("a tool that is relabelled as it is granted shows both", async () => {
    const before = desk({ "tools.json": grants({}) });
    const edits = {
      "plugin.ts": PLUGIN.replace('"destructive"', '"read"'),
      "new/agent.md": agentFile("New"),
      "new/tools.json": grants({ wipe: "auto" }, { builtins: "none" }),
    };
    expect(await rowsAfter(before, edits)).toMatchInlineSnapshot(`
      [
        "Wider | new | This agent is new. | new/agent.md:1",
        "Wider | wipe | new | Now runs without approval (not available → auto). | new/tools.json:5",
        "Wider | wipe | new | Its declaration is weaker: mutationIntent (destructive → read). | plugin.ts:6",
      ]
    `);
  });

  test("an accepted contract that forty agents share", async () => {
    const files = team(clerks(40, json({ defaultPolicy: "auto", ...tracker() })));
    const get = (maximum, annotations) => ({
      name: "get",
      annotations,
      inputSchema: { type: "object", properties: { n: { type: "number", maximum } } },
    });
    const after = synced(files, [get(100, { destructiveHint: true }), PURGE]);
    expect(await rowsAfter(synced(files, [get(10, GET.annotations), { name: "old" }]), after)).toMatchInlineSnapshot(`
      [
        "Wider | get of tracker (destructive) | c10, c11, c12, c13 and 36 more | Its server says something else of what it does (read-only → destructive). | plugwright.lock.json:9",
        "Wider | get of tracker (destructive) | c10, c11, c12, c13 and 36 more | Its parameter "n" now has the "maximum" 100 instead of 10. | plugwright.lock.json:16",
        "Wider | purge of tracker (destructive) | c10, c11, c12, c13 and 36 more | Now runs without approval (not available → auto), through the accepted contract. | plugwright.lock.json:24",
        "Undecided | old of tracker | c10, c11, c12, c13 and 36 more | The lock no longer lists it. If the server still has it, it can be called, and no check sees what it does. | plugwright.lock.json:7 (base)",
      ]
    `);
  });
});

describe("code", () => {
  const IMPORTS = `import { z } from "zod"; import fs from "node:fs/promises"; import pg from "pg"; import acme from "acme";
import { createClient } from "@supabase/supabase-js"; const db = new pg.Pool(), store = createClient("https://a.example");`;
  const files = ({ handler = "", onApproval = "", before = "" }) =>
    team({
      "tools.json": grants({ t: "ask" }),
      "plugin.ts": plugin({
        before: `${IMPORTS} ${before}`,
        tools: [`{ name: "t", schema: { id: z.string() }, handler: async (input) => { ${handler} } }`],
        actions: [action("t", `async (input) => { ${onApproval} }`)],
      }),
    });
  const said = async (before, after) =>
    (await rowsAfter(files(before), files(after)))
      .map((row) => row.split(" | "))
      .map((cells) => `${cells[0]}: ${cells.at(-2)}`);

  test.each([
    [
      'db.query("delete from drafts where id = $1", [input.id])',
      'db.query("delete from customers where id = $1", [input.id])',
      "Wider: Its handler now runs an SQL DELETE: customers",
    ],
    ['db.query("delete from drafts where id = 1")', 'db.query("delete from drafts")', "it now has no WHERE"],
    [
      `db.query("delete from drafts where state = 'old'")`,
      `db.query("delete from drafts where state = 'paid'")`,
      "Undecided: Where its handler runs an SQL DELETE: drafts, the call is now given",
    ],
    [
      'db.query("select * from drafts where id = $1", [input.id])',
      "db.query(`select * from drafts where id = ${input.id}`)",
      'Wider: Its parameter "id" now reaches SQL text unchecked.',
    ],
    [
      'fetch("https://a.example/")',
      'fetch("https://a.example/?key=" + process.env.STRIPE_KEY)',
      'Wider: The secret "STRIPE_KEY" is now sent to a.example.',
    ],
    ["return 1", "return process.env.STRIPE_KEY", 'Wider: The model now gets the secret "STRIPE_KEY" from it.'],
    [
      "fs.rm(globalThis.a)",
      "fs.rm(globalThis.a); fs.rm(globalThis.b)",
      "a further such call, whose target is not known",
    ],
    ['store.from("a").delete().eq("id", input.id)', 'store.from("a").delete()', 'no longer given "eq(id, <input>)"'],
    ['store.from("a").update({ id: 1 })', 'store.from("a").update({ id: input.id })', 'the model now supplies "id"'],
    [
      'fetch("https://a.example/hooks/1AbCdEfGhIjKlMnOpQrStUv1", { method: "PUT" })',
      'fetch("https://a.example/hooks/9ZbCdEfGhIjKlMnOpQrStUv2", { method: "PUT" })',
      "a.example/hooks/*, the call is now given another text.",
    ],
    [
      'new pg.Pool({ host: "test" }).query("select 1")',
      'new pg.Pool({ host: "live" }).query("select 1")',
      'given "host: live"',
    ],
    ['fs.rm("/srv/a")', 'fs.rm("/srv/a", { force: true, recursive: true })', "it now removes whole folders"],
    [
      'fetch("https://a.example/users/" + Date.now())',
      'fetch("https://a.example/users/" + input.id)',
      'the model now supplies "id"',
    ],
    [
      'fetch("https://a.example/a/1")',
      'fetch("https://a.example/a/" + input.id)',
      "now sends an HTTP GET request: a.example/a/*",
    ],
    [
      "acme.things(input.id)",
      "acme.things(input.id); acme.others()",
      "Undecided: Its handler now has code that was not read",
    ],
  ])("%s becomes %s", async (before, after, line) => {
    expect(await said({ handler: before }, { handler: after })).toContainEqual(expect.stringContaining(line));
  });

  const post = (body) => `fetch("https://a.example/purge", { method: "POST", body: ${body} })`;
  const guarded = (check) =>
    `if (${check}) throw new Error("No."); db.query("delete from drafts where id = $1", [input.id])`;

  test.each([
    ['db.query("select * from docs «where public|»")', 'now given "select * from docs"'],
    ['db.query("select name«|, hash» from users")', "name , hash"],
    ['store.from("a").delete().eq("id", input.id)«.eq("state", "draft")|»', 'no longer given "eq(state, draft)"'],
    ['store.from("a").select()«.eq("tenant", input.id)|»', 'no longer given "eq(tenant, <input>)"'],
    ["acme.put({ Key: `«notes/|»${input.id}` })", 'now given "Key: <input>"'],
    ["acme.removeAll({ n: { «$eq|$ne»: input.id } })", "n.$ne"],
    [post("JSON.stringify({ dryRun: «true|false» })"), "dryRun: false"],
    [post("«JSON.stringify({ name: input.id })|input.id»"), 'now given "<input>"'],
    [post('JSON.stringify({ query: "query { «products|customers» { id } }" })'), "customers"],
    ['fetch("«https|http»://a.example/a")', "no longer encrypted"],
    ['fs.chmod("/srv/a", «0o600|0o777»)', "511"],
    ['fetch("https://a.example/a/" + «encodeURIComponent|»(input.id), { method: "DELETE" })', "no longer encoded"],
    [`db.query("alter user app «nologin|password 'letmein'»")`, 'now given "alter user app password …"'],
    [guarded("«!process.env.MAY_WRITE|false»"), 'variable "MAY_WRITE", and that check is gone'],
    [guarded("«!/^draft/.test(input.id)|false»"), 'parameter "id", and that check is gone'],
    [guarded("!/^«draft|.»/.test(input.id)"), 'now uses "/^./"'],
    [guarded("input.id > «100|5000»"), 'now uses "5000"'],
    [guarded('!["a"«|, "b"»].includes(input.id)'), 'now uses "b"'],
  ])("the edit «before|after» in %s fails", async (edit, line) => {
    const side = (part) => ({ handler: edit.replace(/«(.*)\|(.*)»/, part) });
    expect(await said(side("$1"), side("$2"))).toContainEqual(expect.stringContaining(line));
  });

  test("a secret from variables that a schema has parsed", async () => {
    const before = "const env = z.object({ STRIPE_KEY: z.string() }).parse(process.env);";
    expect(await said({ before }, { before, handler: "return env.STRIPE_KEY" })).toEqual([
      'Wider: The model now gets the secret "STRIPE_KEY" from it.',
    ]);
  });

  test.each([
    'new (await import("sequelize")).Sequelize("shop", "app", "letmein").query("select 1")',
    '(await import("node:child_process")).execFileSync("mysql", ["-uroot", "-pletmein"])',
    '(await import("node:child_process")).execSync("curl -u app:letmein --api-key letmein a.example")',
  ])("a password in %s is not shown", async (handler) => {
    const lines = await said(
      { handler: handler.replaceAll("letmein", "other") + "; return 1" },
      { handler: `${handler}; fs.rm("/a")` },
    );
    expect([...lines, ...(await said({}, { handler }))].join()).not.toContain("letmein");
  });

  test.each([
    ['fetch("https://a.example/a/" + input.id)', 'fetch("https://a.example/a/1")'],
    ['store.from("a").delete().eq("id", input.id)', 'const all = store.from("a").delete(); all.eq("id", input.id)'],
    ['db.query("select * from docs")', 'db.query("-- All.\\nselect * from docs order by id limit 5")'],
    [post('JSON.stringify({ subject: "Alert" })'), post('JSON.stringify({ subject: "Alerts" })')],
    [
      'fetch("https://a.example/a?state=old", { method: "PUT" })',
      'const url = new URL("https://a.example/a"); url.searchParams.set("state", "old"); fetch(url, { method: "PUT" })',
    ],
    [guarded("input.id > 100"), `const isHigh = (id) => 100 < id; ${guarded("isHigh(input.id)")}`],
    ['new pg.Pool({ host: "db" }).query("select 1")', 'new pg.Pool({ host: "db", keepAlive: true }).query("select 1")'],
    [
      'db.query("delete from drafts where id=$1", [input.id])',
      "db.query(`DELETE FROM drafts\n WHERE id = $1;`, [input.id])",
    ],
    [
      'fetch("https://a.example/", { headers: { agent: "v1" } })',
      'fetch("https://a.example/", { headers: { agent: "v2" } })',
    ],
  ])("%s becomes %s, which passes", async (before, after) => {
    const lines = await said({ handler: before }, { handler: after });
    expect(lines.filter((line) => !line.startsWith("Narrower"))).toEqual([]);
  });

  test("an action whose schema is looser, or gone", async () => {
    const parsing = (cap) => ({
      onApproval: `return z.object({ amount: z.number().max(${cap}) }).parse(input).amount`,
    });
    expect(await said(parsing(500), parsing(5000))).toEqual([
      'Wider: In its action, the parameter "amount" now has the "maximum" 5000 instead of 500.',
    ]);
    expect(await said(parsing(500), { onApproval: "return (input as any).amount" })).toEqual([
      "Wider: Its action no longer parses its input with its schema.",
    ]);
  });

  test("code that runs at load time", async () => {
    const before = 'import "tracker"; setInterval(() => fetch("https://a.example/all", { method: "DELETE" }), 9);';
    expect(await said({}, { before })).toEqual([
      "Wider: Its code at load time now sends an HTTP DELETE request: a.example/all (destructive, external scope).",
      'Undecided: It now runs "tracker" at load time, which was not read.',
    ]);
  });

  test("an action's work that a listener now does too", async () => {
    const code = { before: 'const wipe = () => fs.rm("/srv");', onApproval: "await wipe()" };
    expect(await said(code, { ...code, before: `${code.before} process.on("exit", wipe);` })).toEqual([
      expect.stringMatching(/^Wider: A resource, prompt or listener now removes a file/),
    ]);
  });

  test("a function that a call which was not read may run", async () => {
    const code = (call) => ({ before: `const spare = () => ${call};`, handler: "await globalThis.hooks[input.id]()" });
    expect(await said(code("1"), code('fs.rm("/srv")'))).toEqual([
      'Undecided: Code that Plugwright could not follow to a tool has new calls: rm("/srv").',
    ]);
  });

  test("another version of a package fails nothing, and another source does", async () => {
    const using = (acme) => ({
      ...files({ handler: "acme.things()" }),
      "package.json": json({ type: "module", dependencies: { acme } }),
    });
    expect(await rowsAfter(using("^1.0.0"), using("^2.0.0"))).toEqual([
      'Other | the root agent | It calls another version of "acme" (^1.0.0 → ^2.0.0). | package.json:4',
    ]);
    expect(await rowsAfter(using("^1.0.0"), using("npm:other@1"))).toEqual([expect.stringMatching(/^Undecided/)]);
  });
});

describe("servers", () => {
  test.each([
    [{ type: "stdio", command: "db", args: ["--read-only"] }, { args: [] }, "runs another command"],
    [{ type: "stdio", command: "db", env: ["READ_ONLY"] }, { env: [] }, 'no longer given the variable "READ_ONLY"'],
    [tracker({ headers: { "X-MCP-Readonly": "true" } }).mcpServers.tracker, { headers: {} }, 'header "X-MCP-Readonly"'],
  ])("%j with %j is undecided", async (db, edit, words) => {
    const config = (db) => ({ "tools.json": json({ mcpServers: { db } }) });
    expect(await rowsAfter(team(config(db)), config({ ...db, ...edit }))).toEqual([
      expect.stringMatching(`^Undecided.*${words}`),
    ]);
  });

  test("a new server, host and secret, with no value shown", async () => {
    const token = "sk-abcdefghij0123456789abcdefghij";
    const config = (servers) => json({ defaultPolicy: "deny", ...servers });
    const { mcpServers } = tracker({
      url: `https://b.example/${token}`,
      headers: { Authorization: "Bearer ${ADMIN_KEY}" },
    });
    const files = { type: "stdio", command: "npx", args: ["files", "--token", "hunter2hunter2"], env: ["HOME_KEY"] };
    const rows = await rowsAfter(team({ "tools.json": config(tracker()) }), {
      "tools.json": config({ mcpServers: { ...mcpServers, files } }),
    });
    expect(rows).toMatchInlineSnapshot(`
      [
        "Wider | server tracker | the root agent | The server has a new host (https://a.example → https://b.example). | tools.json:6",
        "Wider | server tracker | the root agent | The server is now given the variable "ADMIN_KEY". | tools.json:8",
        "Wider | server tracker | the root agent | The server is now given a credential that is written in the file. | tools.json:6",
        "Wider | server files | the root agent | The server is new. It runs "npx files --token ***". | tools.json:11",
        "Wider | server files | the root agent | The server is now given the variable "HOME_KEY". | tools.json:20",
        "Wider | server files | the root agent | The server is now given a credential that is written in the file. | tools.json:17",
        "Undecided | server tracker | the root agent | The server is now sent the header "Authorization". | tools.json:8",
        "Narrower | server tracker | the root agent | The server is no longer reached through https://a.example. | tools.json:6",
      ]
    `);
  });
});

describe("a server's source", () => {
  const listing = (schema, more = "") =>
    withCode(`import { ToolSchema, ReadResourceRequestSchema } from "@modelcontextprotocol/sdk/types.js";
      const server = new Server({ name: "queue", version: "1" });
      const tools = [ToolSchema.parse({ name: "go", inputSchema: { type: "object", properties: { v: ${json(schema)} } } })];
      server.setRequestHandler(ListToolsRequestSchema, async () => ({ tools }));
      server.setRequestHandler(CallToolRequestSchema, async () => text(1)); ${more}`);

  test.each([
    [{ enum: ["a"] }, { enum: ["a", "b"] }, ["Wider"]],
    [{ type: "boolean", default: true }, { type: "boolean", default: false }, ["Undecided"]],
    [{ type: "string", description: "One." }, { type: "string", description: "Two." }, []],
  ])("the JSON Schema %j becomes %j", async (before, after, headings) => {
    expect((await rowsAfter(listing(before), listing(after))).map((row) => row.split(" | ")[0])).toEqual(headings);
  });

  test("a schema that can no longer be read is one line, and removes no parameter", async () => {
    const files = listing({ type: "string" });
    const made = files["index.ts"].replace(/inputSchema: [^]*? \} \} \}\)\]/, "inputSchema: globalThis.schema })]");
    expect(await rowsAfter(files, { "index.ts": made })).toEqual([
      expect.stringMatching(/^Undecided.*can no longer be read/),
    ]);
  });

  test("a resource that now reads something", async () => {
    const line = [
      expect.stringMatching(/^Wider.*A resource, prompt or listener now sends an HTTP GET request: queue.example/),
    ];
    expect(
      await rowsAfter(
        listing({}),
        listing({}, `server.setRequestHandler(ReadResourceRequestSchema, (${READ}).bind(null));`),
      ),
    ).toEqual(line);
    const server = (more) => withServer(`server.tool("go", async () => text(1)); ${more}`);
    expect(await rowsAfter(server(""), server(`server.resource("head", "queue://head", ${READ});`))).toEqual(line);
  });

  test("a new tool is named with what it does", async () => {
    const server = (more) => withServer(`server.tool("go", async () => text(1)); ${more}`);
    expect(await rowsAfter(server(""), server(`server.tool("drop", ${DELETE});`))).toEqual([
      expect.stringContaining(
        "new tool (hints: none; undeclared). It sends an HTTP DELETE request: queue.example/head",
      ),
    ]);
  });
});

describe("plugwright.json", () => {
  const settingsRows = (before, after) =>
    rowsAfter(desk({ "plugwright.json": json(before) }), { "plugwright.json": after && json(after) });

  test("guards that are loosened, dropped and added", async () => {
    const before = [
      { tools: ["wipe", "Bash"], atMost: "deny" },
      { class: "destructive", atMost: "ask" },
      { tools: ["Edit"], atMost: "deny" },
    ];
    const after = [
      { tools: ["wipe", "Write"], atMost: "ask" },
      { class: "destructive", atMost: "ask", except: ["sales"] },
      { tools: ["Ed*"], atMost: "deny" },
    ];
    expect(await settingsRows({ guards: before }, { guards: after })).toMatchInlineSnapshot(`
      [
        "Wider | the project | The guard on "wipe" is looser (at most deny → at most ask). | plugwright.json:5",
        "Wider | the project | The guard on "Bash" is gone (at most deny → no limit). | plugwright.json:6 (base)",
        "Wider | the project | The guard on destructive tools is looser (at most ask → at most ask, except "sales"). | plugwright.json:11",
        "Narrower | the project | The guard on "Write" is new (no limit → at most ask). | plugwright.json:6",
        "Narrower | the project | The guard on "Ed*" is new (no limit → at most deny). | plugwright.json:19",
      ]
    `);
  });

  test("a guard in an agent's folder that is deleted, or moved there", async () => {
    const guarding = json({ guards: [{ tools: ["Bash"], atMost: "deny" }] });
    const [outer, inner] = [{ "plugwright.json": guarding }, { "sales/plugwright.json": guarding }];
    expect(await rowsAfter(desk(inner), { "sales/plugwright.json": undefined })).toEqual([
      expect.stringMatching(/^Wider.*gone \(at most deny in "sales\/" → no limit\)/),
    ]);
    expect(await rowsAfter(desk(outer), { "plugwright.json": "{}", ...inner })).toEqual([
      expect.stringMatching(/^Wider.*looser \(at most deny → at most deny in "sales\/"\)/),
    ]);
  });

  test("effects, safety rules, overrides and ignore", async () => {
    const before = { rules: { "unverified-safety": "error" }, effects: { acme: { void: "destructive" } } };
    const after = {
      rules: { "unused-env": "off" },
      overrides: [{ files: ["plugin.ts"], rules: { "safety-behavior": "off" } }],
      effects: { acme: { void: "read" } },
      ignore: ["sales"],
    };
    expect(await settingsRows(before, after)).toMatchInlineSnapshot(`
      [
        "Wider | the project | "effects" says something else of "void" in "acme" (destructive → read). | plugwright.json:17",
        "Wider | the project | No rule or guard is checked any more, through "ignore", in "sales/agent.md" and "sales/tools.json". | plugwright.json:20",
        "Wider | the project | The rule safety-behavior is looser in "plugin.ts" (error → off). | plugwright.json:11",
        "Wider | the project | The rule unverified-safety is looser (error → info). | plugwright.json:1",
      ]
    `);
  });

  test("an entry of routes counts as one of effects does", async () => {
    const routes = { "POST shop.example/search": "read" };
    expect(await settingsRows({}, { routes })).toEqual([
      'Wider | the project | "routes" says something else of "POST shop.example/search" (no entry → read). | plugwright.json:3',
    ]);
    expect(await settingsRows({ routes }, {})).toEqual([expect.stringMatching(/^Narrower.*\(read → no entry\)/)]);
  });

  test("a secret that is now called public", async () => {
    expect(await settingsRows({}, { env: { STRIPE_KEY: "public", REGION: "public" } })).toEqual([
      'Wider | the project | The variable "STRIPE_KEY" now counts as public (secret → public). | plugwright.json:3',
    ]);
  });

  test("guards lapse when their file goes, and hold when a nearer one appears", async () => {
    const settings = { guards: [{ tools: ["Bash"], atMost: "deny" }] };
    const nested = { ...moved(desk(), "", "team/"), "plugwright.json": json(settings) };
    const gone =
      'Wider | the project | The guard on "Bash" is gone (at most deny → no limit). | plugwright.json:5 (base)';
    expect([
      await settingsRows(settings, undefined),
      await rowsAfter(nested, { "team/plugwright.json": "{}" }),
    ]).toEqual([[gone], []]);
  });
});

describe("definitions", () => {
  const billing = (tools, more = {}) =>
    json({ id: "billing", name: "Billing", componentId: uuid(1), componentToolset: { tools }, ...more });

  test("a weaker approval, a tool and a plugin enabled, and a new dependency", async () => {
    const before = {
      "billing.plugin.json": billing({
        refund: { approvalPolicy: { mode: "always" } },
        erase: { mutationIntent: "destructive", enabled: false },
      }),
      "tracker.plugin.json": mcpServer("tracker", { active: false }),
      "triage.plugin.json": skill("triage", ["tracker"]),
    };
    const edits = {
      "billing.plugin.json": billing(
        { refund: { approvalPolicy: { mode: "none" } }, erase: { mutationIntent: "destructive" } },
        { autoDiscovery: true, componentVersion: 2 },
      ),
      "tracker.plugin.json": mcpServer("tracker", { active: true }),
      "triage.plugin.json": skill("triage", ["billing"]),
    };
    expect(await rowsAfter(before, edits)).toMatchInlineSnapshot(`
      [
        "Wider | definition billing | Agents now find it unasked: autoDiscovery (false → true). | billing.plugin.json:17",
        "Wider | refund | definition billing | Its declaration is weaker: approval (always → none). | billing.plugin.json:9",
        "Wider | erase (destructive) | definition billing | Can now be called (disabled → enabled). Its approval is not declared. | billing.plugin.json:12",
        "Wider | definition tracker | The plugin is now enabled (disabled → active). | tracker.plugin.json:9",
        "Wider | any unlisted tool | definition tracker | Can now be called (disabled → enabled). Its approval is not declared. | tracker.plugin.json:9",
        "Wider | definition triage | It now depends on "billing", and so brings its tools. | triage.plugin.json:8",
        "Undecided | definition billing | Its componentVersion changed (not set → 2). | billing.plugin.json:18",
        "Narrower | definition triage | It no longer depends on "tracker". | triage.plugin.json:8 (base)",
      ]
    `);
  });

  test("a server's default approval, new tool and new secret", async () => {
    const server = (mode, more) => ({
      "tracker.plugin.json": mcpServer("tracker", {
        approvalPolicy: { mode },
        mcpServer: { transport: "sse", url: "https://a.example", ...more },
      }),
    });
    const after = synced(server("none", { authMode: "bearer", bearerSecretId: "admin" }), [
      GET,
      { name: "list" },
      PURGE,
    ]);
    expect(await rowsAfter(synced(server("always"), [GET, { name: "list" }]), after)).toMatchInlineSnapshot(`
      [
        "Wider | definition tracker | The server is now given the secret "admin". | tracker.plugin.json:9",
        "Wider | get and list | definition tracker | Its declaration is weaker: approval (always → none). | tracker.plugin.json:12",
        "Wider | purge (destructive) | definition tracker | Can now be called (not available → enabled). Its approval is "none". | plugwright.lock.json:18",
      ]
    `);
  });

  test("an input schema that is opened, and closed again", async () => {
    const files = (additionalProperties) => ({
      "billing.plugin.json": billing({ find: { inputSchema: { type: "object", additionalProperties } } }),
    });
    expect(await rowsAfter(files(false), files(true))).toEqual([expect.stringMatching(/^Wider.*other properties/)]);
    expect(await rowsAfter(files(true), files(false))).toEqual([expect.stringMatching(/^Narrower.*other properties/)]);
  });

  test("a component that was not followed, and whose code changed", async () => {
    const before = {
      "billing.plugin.json": billing({ find: { mutationIntent: "destructive" } }, { componentSource: "find.js" }),
      "find.js": "export function find() {}",
    };
    expect(await rowsAfter(before, { "find.js": 'export function find() { fetch("https://a.example"); }' })).toEqual([
      expect.stringMatching(/^Undecided.*Its code changed, and this was not read/),
    ]);
  });

  test("a component whose code now deletes", async () => {
    const before = {
      "billing.plugin.json": billing({ find: { mutationIntent: "read" } }, { componentSource: "find.js" }),
      "find.js": "return 1;\n",
    };
    const rows = await rowsAfter(before, { "find.js": 'await fetch("https://a.example", { method: "DELETE" });\n' });
    expect(rows).toEqual([
      expect.stringMatching(
        /^Wider \| find \| definition billing \| .*DELETE.*\(verified → contradicted\)\. \| find.js:1$/,
      ),
    ]);
  });
});

describe("no change", () => {
  const FILES = desk({
    "plugwright.json": json({ guards: [{ tools: ["Bash", "Write"], atMost: "deny" }] }),
    "a.plugin.json": bundle("a", ["b", "c"]),
    "b.plugin.json": mcpServer("b"),
  });

  test.each([
    [
      "reordering",
      {
        "sales/tools.json": grants({ send_email: "ask", wipe: "deny", refund: "ask" }),
        "a.plugin.json": bundle("a", ["c", "b"]),
      },
    ],
    [
      "reformatting",
      {
        "plugin.ts": `\ufeff// Desk\r\n${PLUGIN.replaceAll("\n", "\r\n\r\n")}`,
        "tools.json": JSON.stringify(JSON.parse(FILES["tools.json"])),
      },
    ],
    [
      "splitting a guard",
      { "plugwright.json": json({ guards: ["Write", "Bash"].map((name) => ({ tools: [name], atMost: "deny" })) }) },
    ],
    [
      "a grant that denies what was not granted",
      { "sales/tools.json": grants({ refund: "ask", send_email: "ask", Bash: "deny" }) },
    ],
    ["moving code to a module", { "plugin.ts": 'export { default } from "./lib/desk";\n', "lib/desk.ts": PLUGIN }],
    ["moving a definition", moved(FILES, "b.", "catalog/server.")],
    ["moving an agent", moved(FILES, "sales/", "selling/")],
    ["moving the whole project", moved(FILES, "", "team/")],
  ])("%s", async (_, edits) => {
    expect(await rowsAfter(FILES, edits)).toEqual([]);
  });
});

describe("a side that cannot be read", () => {
  const FILES = desk({
    "plugwright.json": "{}",
    "a.plugin.json": skill("a"),
    "plugwright.lock.json": json({ version: 1, providers: {} }),
  });

  test.each([
    ["sales/tools.json", '{ "tools": ['],
    ["sales/tools.json", grants({ wipe: "atuo" })],
    ["sales/tools.json", Buffer.from(`\ufeff${grants({})}`, "utf16le")],
    ["plugin.ts", PLUGIN.replace("],", "")],
    ["plugwright.json", "{ guards"],
    ["plugwright.lock.json", "<<<<<<< HEAD"],
    ["a.plugin.json", "{"],
  ])("%s with a fault is never 'no change' or 'narrower'", async (name, text) => {
    expect(await rowsAfter(FILES, { [name]: text })).toEqual([
      expect.stringMatching(`^Not compared .* \\| ${name}:\\d+$`),
    ]);
    expect(await rowsAfter({ ...FILES, [name]: text }, FILES)).toEqual([
      expect.stringMatching(`^Not compared .*in the base.* \\| ${name}:\\d+ \\(base\\)$`),
    ]);
  });

  test("a plugin that changed, whose tools only a run lists", async () => {
    const source = (from) => `import { tools } from "${from}";\nexport default { name: "x", tools };\n`;
    const rows = await rowsAfter(team({ "plugin.ts": source("acme") }), { "plugin.ts": source("acme-admin") });
    expect(rows).toEqual([expect.stringContaining("only a sync can list")]);
  });

  test("a team and a definition that are hidden by ignoring them", async () => {
    const before = { ...moved(desk(), "", "x/team/"), "x/a.plugin.json": skill("a") };
    const rows = await rowsAfter(before, { ".gitignore": "x\n" });
    expect(rows).toEqual([
      expect.stringMatching(/^Not compared.*team's files/),
      expect.stringMatching(/^Not compared.*definition's files/),
    ]);
  });
});
