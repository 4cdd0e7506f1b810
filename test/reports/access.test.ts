import { describe, expect, test } from "vitest";
import { fingerprintOf, serverProvider } from "../../server/model/contracts/providers";
import { plugwright } from "../support/cli";
import { open } from "../support/engine";
import { agentFile, folderWith, grants, json, team } from "../support/files";
import { startServer } from "../support/lsp";
import { bundle, desk, mcpServer, PLUGIN, skill, uuid } from "./team";

const access = (files, ...args) => plugwright(folderWith(files), ["access", ...args]);
const agentsIn = async (files, ...args) => (await access(files, ...args, "--format", "json")).json.agents;
const brief = ({ name, policy, reason, action, safety }) =>
  `${name} ${policy} ${reason} ${action?.kind ?? "-"} ${safety.class}/${safety.source}`;

const TRACKER = { builtins: "none", mcpServers: { tracker: { type: "http", url: "https://example.com/mcp" } } };

function synced(files, contract) {
  const [agent] = open(files).engine.projects()[0].teams[0].agents;
  const fingerprint = fingerprintOf(serverProvider(agent, agent.config.servers[0]));
  return {
    ...files,
    "plugwright.lock.json": json({ version: 1, providers: { ".:tracker": { fingerprint, contract } } }),
  };
}

describe("plugwright access", () => {
  test("gives each tool's policy, reason, action and safety", async () => {
    const [lead, sales] = await agentsIn(desk());
    expect(lead.tools.map(brief)).toEqual([
      "find auto grant - read/declared",
      "refund ask grant plugin external/declared",
      "wipe auto grant - destructive/declared",
      "note ask grant none undeclared/none",
    ]);
    expect(lead.tools.filter(({ ungated }) => ungated).map(({ name }) => name)).toEqual(["wipe"]);
    expect(sales).toMatchObject({ id: "sales", name: "Sales", team: ".", folder: "sales", complete: true });
    expect(sales.tools.map(brief)).toEqual([
      "refund ask grant plugin external/declared",
      "wipe deny grant - destructive/declared",
      "send_email ask grant office external/runtime",
      ...["Read", "Glob", "Grep"].map((name) => `${name} auto default-builtin - read/runtime`),
    ]);
  });

  test("names the plugin whose action really runs", async () => {
    const [, sales] = await agentsIn(desk({ "sales/plugin.ts": PLUGIN.replace('"desk"', '"sales"') }));
    expect(sales.tools[0].action).toEqual({ kind: "plugin", file: "plugin.ts" });
  });

  test("shows the default that a misspelt grant leaves in force", async () => {
    const [lead] = await agentsIn(team({ "tools.json": grants({ bash: "ask" }, { defaultPolicy: "auto" }) }));
    expect(brief(lead.tools[0])).toBe("Bash auto default-policy - destructive/runtime");
  });

  test("tells a declaration from a hint from silence", async () => {
    const files = team({
      "tools.json": grants({ mcp__tracker__get: "auto" }, { ...TRACKER, defaultPolicy: "auto" }),
      "tracker.plugin.json": mcpServer("tracker", { mcpToolset: { configs: { edit: { mutationIntent: "write" } } } }),
    });
    const tools = [
      { name: "edit", annotations: { readOnlyHint: true } },
      { name: "get", annotations: { readOnlyHint: true } },
      { name: "hidden" },
      { name: "purge", annotations: { destructiveHint: true } },
      { name: "quiet" },
    ];
    const [lead] = await agentsIn(synced(files, { tools, invisible: ["hidden"] }));
    expect(lead.unsyncedServers).toEqual([]);
    expect(lead.tools.map(brief)).toEqual([
      "edit auto default-policy - write/declared",
      "get auto grant - read/hint",
      "hidden deny invisible - undeclared/none",
      "purge auto default-policy - destructive/hint",
      "quiet auto default-policy - undeclared/none",
    ]);
  });

  test("says what an unsynced server's tools fall to, and keeps the grants that may name them", async () => {
    const files = team({ "tools.json": grants({ issue_get: "auto" }, TRACKER) });
    const [lead] = await agentsIn(files);
    expect(lead.tools).toMatchObject([{ name: "issue_get", family: "unknown", policy: "auto" }]);
    expect(lead.unsyncedServers).toEqual([
      { name: "tracker", state: "never-synced", policy: "ask", reason: "runtime-default" },
    ]);
    expect((await access(files)).stdout).toMatch(
      /any other tool +server tracker \(never synced\) +ask +Ravel's default/,
    );
  });

  test("says when the Agent SDK allows a built-in before the policy is asked", async () => {
    const { stdout } = await access(team({ "tools.json": grants({ Read: "deny", TodoWrite: "ask" }) }));
    expect(stdout).toMatch(/Read .* deny .*SDK itself allows calls inside the working directory/);
    expect(stdout).toMatch(/TodoWrite .* ask .*SDK itself allows every call/);
    expect(stdout).not.toContain("approval fails");
  });

  test("writes Markdown for a pull request", async () => {
    expect((await access(desk(), "sales/tools.json", "--format", "markdown")).stdout).toMatchInlineSnapshot(`
      "## Tool access

      ### Sales (sales)

      | Tool | From | Policy | Why | Action | Safety | Verdict |
      | --- | --- | --- | --- | --- | --- | --- |
      | refund | plugin | ask | its grant | plugin.ts | external write (declared) | verified |
      | wipe | plugin | deny | its grant |  | destructive (declared) | verified |
      | send_email | office | ask | its grant | Ravel's own | external write |  |
      | Read, Glob, Grep | built-in | auto | offered by default; the Agent SDK allows these itself |  | read |  |

      ### Sales (sales) can touch

      | What | How | When | Through |
      | --- | --- | --- | --- |
      | any secret, such as those in .env | reads | without approval | Read and Grep |
      | any path | reads | without approval | Read, Glob and Grep |
      | mail to anyone | sends | with approval | send_email |
      "
    `);
  });

  test("keeps names as text in Markdown and in the terminal", async () => {
    const name = JSON.stringify("<b>@all</b> [x](https://example.com) a|b `c` _d_\n# e \u001b[31m");
    const files = team({ "agent.md": agentFile(name) });
    expect((await access(files, "--format", "markdown")).stdout.split("\n")[2]).toBe(
      "### `<b>@all</b>` `[x](https://example.com)` `a\\|b` `` `c` `` `_d_` `#` e `\ufffd[31m` (.)",
    );
    expect((await access(files)).stdout).not.toContain("\u001b");
  });

  test("marks an agent whose tools.json is broken, and still shows the others", async () => {
    const [lead, sales] = await agentsIn(desk({ "tools.json": '{ "tools": [' }));
    expect([lead.complete, sales.complete]).toEqual([false, true]);
  });

  test("lists the grants that set no tool's policy", async () => {
    const tools = [
      { name: "find", policy: "auto" },
      { name: "fnid", policy: "deny" },
      { name: "find", policy: "deny" },
    ];
    const files = desk({ "tools.json": json({ tools }) });
    expect((await agentsIn(files))[0].idleGrants).toEqual([
      { name: "fnid", policy: "deny", reason: "no-such-tool" },
      { name: "find", policy: "deny", reason: "earlier-grant" },
    ]);
    expect((await access(files)).stdout).toMatch(/fnid +no tool +deny +this grant does nothing/);
  });

  test("cannot run with nothing of ours, and still prints JSON", async () => {
    const run = await access({ "notes.md": "" }, "--format", "json");
    expect([run.exit, run.json]).toEqual([2, { agents: [], error: expect.stringContaining("Found no Ravel team") }]);
    expect(run.stderr).toContain("Found no Ravel team");
  });
});

describe("plugwright access, for definitions", () => {
  const CATALOG = {
    "billing.plugin.json": json({
      id: "billing",
      name: "Billing",
      componentId: uuid(1),
      approvalPolicy: { mode: "none" },
      componentToolset: {
        tools: {
          find: { mutationIntent: "read", alias: "invoice_find" },
          refund: { mutationIntent: "external", approvalPolicy: { mode: "conditional", condition: "Over 50" } },
          erase: { mutationIntent: "destructive" },
          purge: { mutationIntent: "destructive", enabled: false },
        },
      },
    }),
    "tracker.plugin.json": mcpServer("tracker", { approvalPolicy: { mode: "always" } }),
    "triage.plugin.json": skill("triage", ["tracker", "triage", "gone"]),
    "support.plugin.json": bundle("support", ["triage", uuid(2)]),
  };

  test("gives each tool's approval, safety and verdict in a project with no team", async () => {
    const { exit, json: report } = await access(CATALOG, "--format", "json");
    expect([exit, report.agents]).toEqual([0, []]);
    const [billing, , tracker] = report.definitions;
    expect(
      billing.tools.map(({ name, enabled, approval, safety, ungated }) =>
        [name, enabled, approval, safety.class, safety.verdict, ungated].join(" "),
      ),
    ).toEqual([
      "find true none read unverified false",
      "refund true conditional external verified false",
      "erase true none destructive verified true",
      "purge false none destructive verified false",
    ]);
    expect(tracker.unlistedTools).toMatchObject({ state: "never-synced", approval: "always" });
  });

  test("says what a package brings with it, through its skills", async () => {
    expect((await access(CATALOG, "support.plugin.json", "--format", "markdown")).stdout).toMatchInlineSnapshot(`
      "## Tool access

      ### support (package, support.plugin.json)

      | Tool | From | Approval | Safety | Verdict |
      | --- | --- | --- | --- | --- |
      | instructions only | skill triage |  |  |  |
      | not known: only on the instance | plugin 00000000-0000-4000-8000-000000000002 |  |  |  |
      | any other tool | server tracker, through triage (never synced) | always | not known |  |
      | not known: not in this project | plugin gone, through triage |  |  |  |
      "
    `);
  });

  test("stops listing a long chain, and says so", async () => {
    const chain = Array.from({ length: 110 }, (_, n) => [`s${n}.plugin.json`, skill(`s${n}`, [`s${n + 1}`])]);
    const { definitions } = (await access(Object.fromEntries(chain), "s0.plugin.json", "--format", "json")).json;
    expect(definitions.map(({ complete, brings }) => [complete, brings.length])).toEqual([[false, 101]]);
  });

  test("is in the editor's view too", async () => {
    const server = await startServer(CATALOG);
    const { tables } = await server.request("plugwright/access", { filter: "without approval" });
    expect(tables.map(({ agent, rows }) => [agent.text, ...rows.map(([tool]) => tool.text)])).toEqual([
      ["billing (component, billing.plugin.json)", "erase"],
    ]);
  });
});

describe("what an agent can touch", () => {
  const FILES = team({
    "plugin.ts": `import pg from "pg"; import acme from "acme"; import { execFileSync } from "node:child_process";
      const key = () => ({ headers: { key: process.env.SHOP_KEY } });
      export default { name: "shop", tools: [
        { name: "find", schema: {}, handler: async () => [await fetch("https://shop.example/a", key()), execFileSync("git", ["log"])] },
        { name: "odd", schema: {}, handler: () => acme.things() },
        { name: "purge", schema: {}, handler: () => 1 },
        { name: "idle", schema: {}, handler: () => fetch("https://idle.example") },
      ], actions: [{ name: "purge", handler: () => new pg.Pool().query("delete from drafts") }] };`,
    "tools.json": grants({ find: "auto", odd: "auto", purge: "ask", idle: "deny", send_email: "auto" }, TRACKER),
  });

  test("is listed by place, with and without approval", async () => {
    const [{ reach }] = await agentsIn(FILES);
    expect(
      reach.map(({ kind, name, uses, needsApproval, tools }) => `${kind} ${name} ${uses} ${needsApproval} ${tools}`),
    ).toEqual([
      "secret SHOP_KEY used false find",
      "mail * write false send_email",
      "host shop.example read false find",
      "program git read false find",
      "package acme unknown false odd",
      "host example.com unknown true any other tool of tracker",
      "table drafts destructive true purge",
    ]);
  });

  test("marks Ravel's own tools like any other, and the filter finds them", async () => {
    const server = await startServer(
      team({ "tools.json": grants({ send_email: "auto", Bash: "auto", Edit: "auto" }) }),
    );
    const [tools, reach] = (await server.request("plugwright/access", { filter: "without approval" })).tables;
    expect(tools.rows.map(([{ text }]) => text)).toEqual(["send_email", "Bash"]);
    expect(reach.rows.map(([{ text }]) => text)).toEqual(expect.arrayContaining(["mail to anyone", "any program"]));
  });
});

describe("the access view", () => {
  const texts = ({ tables }) => tables.flatMap(({ agent, rows }) => rows.map(([tool]) => `${agent.text} ${tool.text}`));

  test("filters by words, follows unsaved edits and leads to the source", async () => {
    const server = await startServer(desk());
    const view = (filter) => server.request("plugwright/access", { filter });
    expect(texts(await view("sales ASK"))).toEqual(["Sales (sales) refund", "Sales (sales) send_email"]);

    await server.type("sales/tools.json", grants({ refund: "ask" }));
    const [{ rows }] = (await view("sales ask")).tables;
    const places = rows.flat().flatMap(({ at }) => (at ? [[server.nameOf(at.uri), at.range]] : []));
    expect(places.map(([file, range]) => `${file} ${server.document(file).getText(range)}`)).toEqual([
      'plugin.ts "refund"',
      'sales/tools.json "refund"',
      'plugin.ts "refund"',
      'plugin.ts "write"',
    ]);
  });

  test("says when it is cut short, and a filter reaches the rest", async () => {
    const agents = Array.from({ length: 600 }, (_, n) => [`a${1000 + n}/agent.md`, agentFile(`A${n}`)]);
    const server = await startServer(desk(Object.fromEntries(agents)));
    expect(await server.request("plugwright/access", { filter: "" })).toHaveProperty("isPartial", true);
    const last = await server.request("plugwright/access", { filter: "a1599" });
    expect([last.isPartial, texts(last).slice(0, 1)]).toEqual([false, ["A599 (a1599) Read, Glob, Grep"]]);
    expect(await server.request("plugwright/accessMarkdown")).toContain("### A599");
  });
});
