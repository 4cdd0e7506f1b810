import { describe, expect, test } from "vitest";
import { offersOf, toolsToAttach } from "../../server/edits/lifecycle/offers";
import { rewritesAt } from "../../server/engine/editing";
import { verdictsOf } from "../../server/model/access/verdicts";
import { pluginProvider } from "../../server/model/contracts/providers";
import { applyFix, offersIn } from "../edits/harness";
import { project } from "../runtime/support";
import { plugwright } from "../support/cli";
import { faultsIn, findingsIn, open } from "../support/engine";
import { grants, json, team } from "../support/files";
import { plugin, tool } from "../support/plugins";

const TOP = `import { z } from "zod";
import { execSync } from "node:child_process";
import fs from "node:fs";
import pg from "pg";
import acme, { api } from "acme";
const pool = new pg.Pool();
const post = (route, body) => fetch(\`https://shop.example\${route}\`, { method: "POST", body: JSON.stringify(body) });`;

/** A tool for each expression, declared so and granted so. */
function shop(calls, { intent = "read", policy = "auto", settings } = {}) {
  const tools = Object.entries(calls).map(([name, call]) =>
    tool(name, `async ({ q }, ctx) => {\nreturn await ${call};\n}`, `safety: { mutationIntent: "${intent}" }`).replace(
      "schema: {}",
      "schema: { q: z.string() }",
    ),
  );
  return team({
    "plugin.ts": plugin({ before: TOP, tools }),
    "tools.json": grants(Object.fromEntries(Object.keys(calls).map((name) => [name, policy])), { builtins: "none" }),
    ...(settings && { "plugwright.json": json(settings) }),
  });
}
const verdictsIn = (files) =>
  [...verdictsOf(open(files).engine.projects()[0].plugins[0]).values()].map(({ verdict, restsOn }) =>
    [verdict, ...restsOn].join(" "),
  );
const titlesIn = (files, code = "unverified-safety") =>
  offersIn(files).flatMap((each) => (each.code === code ? each.offers.map(({ title }) => title) : []));

describe("a POST that only sounds like reading", () => {
  const files = shop({ find: "post(`/lists/${q}/search`, { q })", order: 'post("/orders", { q })' });

  test("raises no alarm, and its one fix settles it and nothing else", () => {
    expect(verdictsIn(files)).toEqual(["unverified", "contradicted"]);
    expect(titlesIn(files)).toEqual(['Record "POST shop.example/lists/*/search" as "read" in plugwright.json']);
    expect(verdictsIn(applyFix(files, "unverified-safety").files)).toEqual(["verified routes", "contradicted"]);
  });

  test("is covered by a declared write", () => {
    expect(verdictsIn(shop({ find: 'post("/search", { q })' }, { intent: "write" }))).toEqual(["verified"]);
  });

  test("gets an entry for each host that it may have", () => {
    const choice = shop({ find: 'fetch(`${ctx.env.SHOP_URL ?? "https://shop.example"}/search`, { method: "POST" })' });
    const { files: after } = applyFix(choice, "unverified-safety");
    expect(Object.keys(JSON.parse(after["plugwright.json"]).routes)).toEqual([
      "POST ${SHOP_URL}/search",
      "POST shop.example/search",
    ]);
    expect(verdictsIn(after)).toEqual(["verified routes"]);
  });

  test("is no read by its entry when its body shows a write", () => {
    const settings = { routes: { "POST shop.example/query": "read" } };
    const calls = {
      sql: 'post("/query", { sql: "DELETE FROM a" })',
      graph: 'post("/query", { query: "mutation { a }" })',
    };
    expect(verdictsIn(shop(calls, { settings }))).toEqual(["contradicted", "contradicted"]);
  });
});

describe("a fix that vouches for a call", () => {
  test("is a comment where the arguments pick the operation", () => {
    const files = shop({
      look: 'api({ endpoint: "/incidents" })',
      close: 'api({ method: "put", endpoint: "/incidents" })',
    });
    expect(titlesIn(files)).toEqual(['Mark the call to "api" as read-only with a comment']);
    expect(verdictsIn(applyFix(files, "unverified-safety").files)).toEqual(["verified comment", "contradicted"]);
  });

  test("that someone wrote for such a call does not hide a write", () => {
    const calls = { look: 'api({ method: "get" })', close: 'api({ method: "put" })', any: "api({ method: q })" };
    const settings = { effects: { acme: { api: "read" } } };
    expect(verdictsIn(shop(calls, { settings }))).toEqual(["verified effects", "contradicted", "unverified"]);
  });

  test("names the other tools that it changes", () => {
    const files = shop({ mine: "acme.list()", jobs: "acme.jobs.list()", other: "acme.peek()" });
    expect(titlesIn(files)[0]).toBe('Record "list" of "acme" as "read" in plugwright.json, which also changes "jobs"');
  });

  test.each([
    "execSync(`git log ${q}`)",
    "execSync(q)",
    "pool.query(q)",
    "/^select/.test(q) && pool.query(q)",
    "eval(q)",
    "acme.query(q)",
    "acme[q]()",
    'post("/query", { sql: q })',
    'post("/graphql", { query: q })',
    'fetch("https://shop.example/a", { method: q })',
  ])("is not offered for the model's own text: %s", (call) => {
    const files = shop({ it: call });
    expect(verdictsIn(files)).not.toEqual(["verified"]);
    const titles = [...titlesIn(files), ...titlesIn(files, "safety-behavior")];
    expect(titles.filter((title) => /^(?:Record|Mark)/.test(title))).toEqual([]);
  });

  test.each([
    'pool.query("SELECT order_total($1)", [q])',
    "pool.query(`SELECT a FROM ${ctx.env.TABLE}`)",
    'execSync("acme list")',
  ])("settles %s", (call) =>
    expect(verdictsIn(applyFix(shop({ it: call }), "unverified-safety").files)).toEqual(["verified comment"]),
  );

  test.each(['"it"', "acme.list"])("is offered at %s, whatever the grant", (text) => {
    const files = shop({ it: "acme.list()" }, { policy: "deny" });
    const { engine } = open(files);
    const start = files["plugin.ts"].indexOf(text) + 1;
    const offered = rewritesAt(engine, { path: engine.projects()[0].plugins[0].path, start, end: start });
    expect(offered.map(({ title }) => title)).toContain('Record "list" of "acme" as "read" in plugwright.json');
  });
});

test("a verdict on the project's word says so, and each effect is data", async () => {
  const calls = {
    find: 'post("/search", { q })',
    drop: "fetch(`https://shop.example/orders/${q}`, { method: 'DELETE', headers: { key: ctx.env.SHOP_KEY, region: ctx.env.REGION } })",
    rows: '[pool.query("SELECT a FROM orders JOIN lines ON b = $1", [q]), fs.readFileSync(`${ctx.env.HOME}/a`), execSync("git log"), ctx.memory.get(ctx.teamScope, `note:${q}`)]',
    hook: 'fetch("https://hooks.example/services/T0123456789abcdef0123456789", { method: "PUT" })',
  };
  const { root, run } = project(shop(calls, { settings: { routes: { "POST shop.example/search": "read" } } }));
  const print = async (...args) => (await plugwright(root, args)).stdout;
  expect(await print("check")).toContain("4 tools: 2 verified (1 on the project's word), 2 contradicted");
  expect(await print("access")).toMatch(
    /verified on the project's word\n.*shop\.example\/search \(only reads, says plugwright\.json\)/,
  );
  const [find, drop, rows, hook] = (await run("access")).agents[0].tools.map(({ safety }) => safety);
  expect(find).toMatchObject({
    restsOn: ["routes"],
    effects: [],
    reads: [{ intent: "read", basis: "project", inputs: ["q"] }],
  });
  expect(drop.effects).toMatchObject([
    {
      kind: "http",
      operation: "DELETE",
      target: "shop.example/orders/*",
      basis: "code",
      inputs: ["q"],
      secrets: ["SHOP_KEY"],
    },
  ]);
  expect(
    rows.reads.map(({ kind, operation, target, inputs }) => [kind, operation, target, ...inputs].join(" ")),
  ).toEqual([
    "sql SELECT orders q",
    "sql SELECT lines q",
    "file readFile ${HOME}/a",
    "process git log",
    "memory get team/note:* q",
  ]);
  expect(hook.effects[0].target).toBe("hooks.example/services/*");
});

describe("a declaration that several tools share", () => {
  const DELETE = 'async () => (await fetch("https://shop.example/1", { method: "DELETE" })).ok';
  const sharing = (tools) =>
    team({
      "plugin.ts": `const READ = { mutationIntent: "read", timeoutMs: 5000 };
const make = (name, handler) => ({ name, description: "…", schema: {}, safety: READ, handler });
export default { name: "shop", tools: ${tools} };\n`,
    });
  const declaredIn = (files) =>
    open(files)
      .engine.projects()[0]
      .plugins[0].facts.tools.items.map(({ safety }) => `${safety.mutationIntent.value} ${safety.timeoutMs.value}`);

  test("is left alone by the fix for one of them", () => {
    const files = sharing(`[make("drop", ${DELETE}), make("look", () => 1)]`);
    expect(faultsIn(files)).toEqual(['error safety-behavior plugin.ts "read"']);
    expect(declaredIn(applyFix(files, "safety-behavior").files)).toEqual(["destructive 5000", "read 5000"]);
  });

  test("is changed only by a fix that names them all, when they all do the same", () => {
    const files = sharing(`["drop", "wipe"].map((name) => make(name, ${DELETE}))`);
    expect(titlesIn(files, "safety-behavior")[0]).toBe('Declare "drop" and "wipe" as "destructive", from their code');
  });
});

describe("as a gate, unverified-safety", () => {
  const settings = { rules: { "unverified-safety": "error" } };
  const errorsIn = (files) => faultsIn(files).filter((fault) => fault.startsWith("error"));

  test("stops a tool that is contradicted with only a warning", () => {
    expect(errorsIn(shop({ it: "execSync(q)" }, { settings }))).toEqual(['error unverified-safety plugin.ts "it"']);
    expect(findingsIn(shop({ it: "execSync(q)" })).map(({ code }) => code)).not.toContain("unverified-safety");
  });

  test("adds nothing to an error", () => {
    expect(errorsIn(shop({ it: 'fs.rmSync("a") ?? 1' }, { settings }))).toEqual([
      'error safety-behavior plugin.ts "read"',
    ]);
  });
});

test("Attach proposes auto only for a tool that is verified, and safe with its input", () => {
  const calls = {
    look: 'fetch("https://shop.example")',
    order: 'post("/orders")',
    find: 'post("/search")',
    file: "fs.readFileSync(q)",
  };
  const [{ plugins, teams }] = open(shop(calls, { policy: "deny" })).engine.projects();
  const [agent] = teams[0].agents;
  expect(
    offersOf(agent, toolsToAttach(pluginProvider(plugins[0]), agent)).map(
      ({ policy, reason }) => `${policy}: ${reason.split(";")[0]}`,
    ),
  ).toEqual([
    "auto: declared read-only",
    "deny: declared read-only, but its handler sends an HTTP POST request",
    "deny: declared read-only, but part of its code was not read",
    "deny: declared read-only, but it uses its input unsafely",
  ]);
});
