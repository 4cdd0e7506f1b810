// Packages that no file covers. None of these exists.
import { describe, expect, test } from "vitest";
import { findingsIn } from "../support/engine";
import { json } from "../support/files";
import { labelOf, readOnlyTeam } from "./corpus";

const ACME = `import Acme, * as acme from "acme-sdk";\nconst client = new Acme("key");`;

describe("a name that suggests a write warns", () =>
  test.each([
    "return client.createInvoices([input]);",
    "await client.invoices.void(input.id); return 1;",
    "const { id } = await client.contacts.basicApi.update(input.id, input); return id;",
    "return client.tickets(input.id).delete();",
    'await client.table("orders").delete().where({ id: input.id }); return 1;',
    "return client.issuesCreate(input);",
    "return client.bulkUpsert(input.rows);",
    "return client.findOrCreateUser(input);",
    "await client.addComment(input.id, input.text); return 1;",
    "const page = await client.getPage(input.id); await page.archive(); return 1;",
    "await Promise.all(input.ids.map((id) => client.cards.move(id))); return 1;",
    "const sent = client.messages.send(input); await sent; return 1;",
    "client.publish('orders', input); return 1;",
    "return new Promise((done) => client.addTicket(input, (error, ticket) => done(ticket)));",
    "return client.send(new acme.DeleteThingCommand(input));",
    'return client.request("DELETE", `/things/${input.id}`);',
    'return client.request({ method: "PUT", path: "/things" });',
    'return client.request("POST /things", input);',
    'return client.call("invoices.create", input);',
    'return client.execute("DELETE FROM orders WHERE id = ?", [input.id]);',
    'return client.graphql("mutation { close(id: 1) { ok } }");',
    "return acme.createInvoice(input);",
    "return (await acme.createClient()).records.insert(input);",
    "return client.refunds.create(input).then((refund) => refund.id);",
  ])("%s", (body) => expect(labelOf(ACME, body)).toBe("unproven")));

describe("any other call is unread, with no alarm", () =>
  test.each([
    "return client.invoices.list();",
    "return client.getDeletedItems();",
    "return client.transferList();",
    "return client.comment(input.id).get();",
    "const own = await acme.createClient({}); return own.search(input.text);",
    "const own = await Acme.create({}); await own.start(); const all = await own.list(); await own.close(); return all;",
    "client.setToken(ctx.env.KEY); await client.setAccessToken(ctx.env.KEY); return client.me();",
    'return acme.createHash("x").update(input.text).digest("hex");',
    "const hash = acme.createHasher(); hash.update(input.text); return hash.digest();",
    'return new acme.QueryBuilder().addFilter("a").setLimit(3).build();',
    "return client.chat.completions.create(input);",
    "return acme.addDays(new Date(), 3);",
    "return acme.removeAccents(input.text);",
    "const found = await client.listItems(); found.items.push(input); return found;",
    "const cache = new acme.TimedCache(); await cache.set('a', 1); cache.delete('b'); return 1;",
    "return client.send(new acme.GetThingCommand(input));",
    'return client.request("GET /things");',
    'return client.post("/things/search", input);',
    'return client.query("SELECT * FROM updates");',
    "return client[input.method]();",
  ])("%s", (body) => expect(labelOf(ACME, body)).toBe("unknown")));

describe("what plugwright.json says is proof", () => {
  const declaring = (calls) => ({ "plugwright.json": json({ effects: { "acme-sdk": calls } }) });

  test.each([
    ["return client.invoices.void(1);", { "invoices.void": "destructive" }, "destructive external"],
    ["return client.invoices.createPreview(1);", { "invoices.createPreview": "read" }, "reads"],
    ["return (await client.invoices.listOpen()).map((each) => each.id);", { "*.list*": "read" }, "reads"],
    ["return acme.listOpen();", { "*.list*": "read" }, "reads"],
    ['return new Acme("key").table("a").rows.list();', { "rows.list": "read" }, "reads"],
    ["return client.jobs.listen();", { "*.list*": "read", "jobs.listen": "write" }, "write external"],
    ["return client.send(new acme.PingCommand());", { PingCommand: "read" }, "reads"],
    ["return client.rows.delete().list();", { list: "read" }, "unproven"],
    ["await client.touch(); return client.list();", { list: "read" }, "unknown"],
  ])("%s", (body, calls, label) => expect(labelOf(ACME, body, declaring(calls))).toBe(label));

  test("it outranks a package file", () => {
    const files = { "plugwright.json": json({ effects: { stripe: { "invoices.create": "read" } } }) };
    expect(labelOf('import Stripe from "stripe";', 'return new Stripe("k").invoices.create({});', files)).toBe("reads");
  });

  test("it finds nothing among an object's own members", () => {
    const files = { "handler.ts": 'import made from "constructor";\nexport default () => made.toString2();' };
    expect(findingsIn(readOnlyTeam(files)).filter(({ severity }) => severity !== "info")).toEqual([]);
  });
});

const post = (url, body = "input") => `return fetch(${url}, { method: "POST", body: JSON.stringify(${body}) });`;

describe("a POST", () =>
  test.each([
    [post("`${ctx.env.BASE}/v1/search?limit=${input.most}`"), "unknown"],
    [
      post("`https://a.example/databases/${encodeURIComponent(input.id)}/query`", "{ filter: input.filter }"),
      "unknown",
    ],
    [post('new URL("/files/list_folder", ctx.env.BASE)'), "unknown"],
    [post('"https://a.example/api/documents.list"'), "unknown"],
    [post('"https://a.example/oauth2/token"'), "unknown"],
    [post("ctx.env.TOKEN_URL", '{ grant_type: "client_credentials" }'), "reads"],
    [post('"https://a.example/v1/chat/completions"'), "unknown"],
    [post('"https://a.example/query"', '{ sql: "SELECT a FROM b" }'), "unknown"],
    [post('"https://a.example/query"', '{ sql: "DELETE FROM b" }'), "destructive external"],
    [post('"https://a.example/query"', "{ query: input.text }"), "unknown"],
    [post('"https://a.example/users/list"'), "unknown"],
    [post("`https://a.example/folder/${input.id}/list`"), "unproven"],
    [post('"https://a.example/saved-search"'), "unproven"],
    [post('"https://a.example/search/reindex"'), "unproven"],
    [post("`https://a.example/search/${input.id}`"), "unproven"],
    [post('"https://a.example/api/tokens"'), "unproven"],
    [post('"https://a.example/api/login"'), "unknown"],
    [post('"https://a.example/rpc"', '{ jsonrpc: "2.0", method: "user.login" }'), "unknown"],
    [post('"https://a.example/rpc"', '{ action: "findNotes" }'), "unknown"],
    [post('"https://a.example/rpc"', '{ action: "deleteNotes" }'), "unproven"],
    [post("ctx.env.JMAP", '{ methodCalls: [["Email/query", {}, "a"], ["Email/get", {}, "b"]] }'), "unknown"],
    [post("ctx.env.JMAP", '{ methodCalls: [["Email/query", {}, "a"], ["Email/set", {}, "b"]] }'), "unproven"],
    [post('"https://a.example/payments"', '{ method: "check" }'), "unproven"],
    [post('"http://localhost:11434/api/generate"', '{ model: "a", prompt: input.text }'), "unknown"],
    [post('"https://a.example/api/access-tokens"', "{ user: ctx.env.USER, password: ctx.env.PASSWORD }"), "unknown"],
    [post('"https://a.example/rpc/server.createSession"', "{ password: ctx.env.PASSWORD }"), "unknown"],
    [post('"https://a.example/sessions"', "{ prompt: input.text }"), "unproven"],
    [post('"https://a.example/users"', "{ password: input.password }"), "unproven"],
    [post('"https://a.example/api/channels.history"'), "unknown"],
    [post('"https://api.notion.com/v1/search"'), "reads"],
    [post("`https://api.notion.com/v1/databases/${encodeURIComponent(input.id)}/query`"), "reads"],
    [post("ctx.env.URL", '{ query: "query { me { id } }", variables: input }'), "reads"],
    [post("ctx.env.URL", '{ query: input.all ? "query { me { id } }" : "mutation { wipe }" }'), "write external"],
    [post('"https://a.example/oauth/token"', '{ grant_type: "refresh_token" }'), "unknown"],
    [post('"https://a.example/oauth/revoke_token"'), "unproven"],
    ['return fetch("https://a.example/7", { headers: { "X-HTTP-Method-Override": "DELETE" } });', "unproven"],
    ['return fetch("https://a.example/7", { method: "PROPFIND" });', "reads"],
    [post('"https://a.example/orders?next=/search"'), "unproven"],
  ])("%s", (body, label) => expect(labelOf("", body)).toBe(label)));

const SHELL = 'import { execFileSync, execSync } from "node:child_process";\nimport { $, execa } from "execa";';

describe("a subprocess", () =>
  test.each([
    ['execFileSync("git", ["-C", input.folder, "log", "-n", "5"])', "reads"],
    ["execSync(`kubectl get pods -n ${input.space} 2>/dev/null | grep -v Done`)", "unknown"],
    ['execSync("git branch -a")', "reads"],
    ["$({ cwd: input.folder })`git status`", "reads"],
    ['execa("aws", ["ec2", "describe-instances"])', "reads"],
    ['execa("acme", ["projects", "list"])', "unknown"],
    ["$({ cwd: input.folder })`git push`", "unproven"],
    ["execSync(`git branch ${input.name}`)", "unproven"],
    ['execSync("git log > out.txt")', "unproven"],
    ['execSync("ls && rm -r build")', "unproven"],
    ['execSync("find . -name x -delete")', "unproven"],
    ['execFileSync("bash", ["-c", "cat a; git commit"])', "unproven"],
    ['execFileSync("git", input.args)', "unproven"],
    ['execFileSync("aws", ["s3", "rm", input.key])', "unproven"],
    ["execSync(input.command)", "unproven"],
    ['execFileSync("git", ["branch", "-C", input.name])', "unproven"],
    ['execFileSync("git", ["tag", "-s", input.name])', "unproven"],
    ['execSync("sudo -u app env LANG=C timeout 5 git log")', "reads"],
    ["execSync(`curl -sL https://a.example/${input.id}`)", "unknown"],
    ["execSync(`git log ${input.id}`)", "unknown"],
    ["execSync(`git log -n ${Number(input.most)} -${parseInt(input.few)}`)", "reads"],
    ['execFileSync("git", ["log", input.id])', "unknown"],
    ['execFileSync("git", ["log", `--author=${input.name}`, "--", input.path])', "reads"],
    ['execFileSync("git", ["-c", input.setting, "status"])', "unknown"],
    ['execFileSync("git", ["diff", "--output=a"])', "unproven"],
    ['execFileSync("rg", ["-e", input.pattern, "src"])', "reads"],
    ['execFileSync("find", [input.folder, "-name", "a"])', "unknown"],
    ['execFileSync("sed", ["-n", "1,5p", "--", input.file])', "reads"],
    ['execFileSync("sed", ["-n", "w copy", "a"])', "unknown"],
    ['execFileSync("uniq", ["a", "b"])', "unknown"],
    ['execFileSync("ls", [input.folder])', "reads"],
    ['execFileSync("ls", [input.folder], { shell: true })', "unknown"],
    ['execFileSync("sh", ["-c", `ls ${input.folder}`])', "unknown"],
    ['execFileSync("ssh", ["box", "ls", input.folder])', "unknown"],
    ["execSync(`ssh box 'ls; touch a'`)", "unknown"],
    ["$`ls ${input.folder}`", "reads"],
    ["execSync(`curl -sX DELETE https://a.example/${input.id}`)", "unproven"],
    ['execFileSync("curl", ["--data-raw", input.text, "https://a.example"])', "unproven"],
    ['execSync("sudo rm -r build")', "unproven"],
    ['execFileSync("ssh", ["-p", "22", `app@${input.host}`, "df -h | sort"])', "reads"],
    ['execFileSync("ssh", [input.host, "df"])', "unknown"],
    ['execFileSync("ssh", [input.host, "ls; reboot"])', "unproven"],
    ['execFileSync("ssh", [input.host, input.command])', "unproven"],
    ['execFileSync("docker", ["exec", "-u", "root", input.name, "cat", "/etc/hosts"])', "reads"],
    ['execFileSync("docker", ["exec", "ls", "touch", "a"])', "unproven"],
    ['execFileSync("adb", ["-s", input.id, "shell", "pm list packages"])', "unknown"],
    ['execFileSync("adb", ["shell", "pm clear a"])', "unproven"],
    ['execFileSync("wsl", ["-d", "Debian", ctx.env.DOCKER, "ps"])', "unknown"],
    ['execFileSync("powershell", ["-NoProfile", "-Command", "Get-Process"])', "unknown"],
    ['execFileSync("powershell", ["-Command", "Get-Process | Stop-Process"])', "unproven"],
  ])("%s", (call, label) => expect(labelOf(SHELL, `return ${call};`)).toBe(label)));

describe("a helper's name, where the request's own words say nothing", () => {
  const TOP = `${SHELL}\nimport { writeFileSync } from "node:fs";\nconst send = (route) => fetch("https://a.example" + route, { method: "POST" });`;

  test.each([
    ["getBalance", 'send("/v2/wallet")', "unknown"],
    ["handleListWindows", 'execFileSync("osascript", ["-e", "name of every window"])', "unknown"],
    ["getBalance", 'send("/v2/wallet/charge")', "unproven"],
    ["getBalance", 'execSync("rm -r cache")', "unproven"],
    ["getBalance", 'execSync("git pull")', "unproven"],
    ["getBalance", 'fetch("https://a.example/wallet", { method: "PUT" })', "write external"],
    ["getOrCreateWallet", 'send("/v2/wallet")', "unproven"],
    ["fetchJson", 'send("/v2/wallet")', "unproven"],
    ["loadNotes", 'writeFileSync("notes.json", JSON.stringify([], null, 2))', "unknown"],
    ["loadNotes", 'writeFileSync("notes.json", String(Date.now()))', "write agent"],
    ["clearNotes", 'writeFileSync("notes.json", "[]")', "write agent"],
    ["wallet", 'send("/v2/wallet")', "unproven"],
  ])("%s: %s", (name, call, label) =>
    expect(labelOf(`${TOP}\nconst ${name} = () => ${call};`, `return ${name}();`)).toBe(label),
  );

  test("a writing helper on the way keeps the alarm", () => {
    const top = `${TOP}\nconst getWallet = () => send("/v2/wallet");\nconst createWallet = () => getWallet();`;
    expect(labelOf(top, "return createWallet();")).toBe("unproven");
  });
});

describe("a write on the side", () => {
  const FILES = 'import fs from "node:fs";\nconst get = () => fetch("https://a.example");';

  test.each([
    [
      "a logger's file",
      "function log(line) { fs.appendFileSync(ctxFile, line); }\nconst ctxFile = process.env.LOG;",
      "log('a'); return get();",
      "unknown",
    ],
    ["a folder of its own", "", "fs.mkdirSync(`${ctx.cwd}/cache`, { recursive: true }); return get();", "unknown"],
    [
      "a renewed token",
      "const saveToken = (token) => fs.writeFileSync('token.json', token);",
      "saveToken('a'); return get();",
      "unknown",
    ],
    [
      "settings that are saved with no token in sight",
      "const saveConfig = () => fs.writeFileSync('a.json', '');",
      "saveConfig(); return get();",
      "write agent",
    ],
    ["a token's file", "", "fs.writeFileSync(process.env.AT || 'token.json', input.a); return get();", "unknown"],
    [
      "a cache's helper",
      "const saveCache = (at) => fs.writeFileSync(at, 'a');",
      "saveCache(input.a); return get();",
      "unknown",
    ],
    [
      "clearing a cache",
      "const clearCache = (at) => fs.rmSync(at);",
      "clearCache(input.a); return get();",
      "destructive agent",
    ],
    [
      "storage that is set up",
      "const ensureDataFile = () => fs.writeFileSync('a', 'b');",
      "ensureDataFile(); return get();",
      "unknown",
    ],
    [
      "a project that is set up",
      "const initProject = () => fs.writeFileSync('a', 'b');",
      "initProject(); return get();",
      "write agent",
    ],
    [
      "a table, if it is missing",
      'import pg from "pg";',
      "await new pg.Pool().query('CREATE TABLE IF NOT EXISTS a (b text); SELECT * FROM a');",
      "unknown",
    ],
    [
      "a table that is the tool's only work",
      'import pg from "pg";',
      "await new pg.Pool().query('CREATE TABLE IF NOT EXISTS a (b text)');",
      "unproven",
    ],
    [
      "a bad token file that is removed",
      "const loadTokens = () => fs.rmSync('a.json');",
      "loadTokens(); return get();",
      "unknown",
    ],
    [
      "a POST that only sounds like signing in",
      "const updateCredentials = () => fetch('https://a.example/keys', { method: 'POST' });",
      "updateCredentials(); return get();",
      "unknown",
    ],
    [
      "its own folder, which a setting may move",
      "",
      "fs.mkdirSync(process.env.AT || 'data', { recursive: true }); return get();",
      "unknown",
    ],
    ["a temporary file", "", "fs.writeFileSync('/tmp/reply.json', 'a'); return get();", "unknown"],
    ["a log that is the tool's only work", "", "fs.appendFileSync('work.log', input.line); return 1;", "unproven"],
    ["a folder that the caller names", "", "fs.mkdirSync(input.path, { recursive: true }); return get();", "unproven"],
    [
      "an unknown object that is called a logger",
      "let logger; export const use = (given) => { logger = given; };",
      "logger.log(input); return get();",
      "unknown",
    ],
    [
      "a removal in a class that is called a logger",
      "class AuditLogger { purge() { fs.rmSync('audit', { recursive: true }); } }",
      "new AuditLogger().purge(); return get();",
      "destructive agent",
    ],
    [
      "a transfer in a class that manages tokens",
      "class TokenManager { transfer() { return fetch('https://a.example/transfers', { method: 'POST' }); } }",
      "new TokenManager().transfer(); return get();",
      "unproven",
    ],
    [
      "a class whose name ends like a logger's",
      "class Blogger { write() { fs.writeFileSync('post.md', 'a'); } }",
      "new Blogger().write(); return get();",
      "write agent",
    ],
    [
      "a helper that only sounds like a logger",
      "const logHours = (text) => fs.appendFileSync('hours.csv', text);",
      "logHours('a'); return get();",
      "write agent",
    ],
  ])("%s", (_, top, body, label) => expect(labelOf(`${FILES}\n${top}`, body)).toBe(label));
});

describe("a file that a sign-in module keeps", () => {
  const files = {
    "auth.ts": 'import fs from "node:fs";\nexport const keep = () => fs.writeFileSync("a.json", "b");',
    "api.ts": 'import { keep } from "./auth";\nexport const orders = () => [keep(), fetch("https://a.example")];',
  };

  test("raises no alarm on the way to a request", () =>
    expect(labelOf('import { orders } from "./api";', "return orders();", files)).toBe("unknown"));

  test("is the tool's work when the handler calls that module itself", () =>
    expect(labelOf('import { keep } from "./auth";', 'keep(); return fetch("https://a.example");', files)).toBe(
      "write agent",
    ));
});

describe("a stored function goes by its name", () =>
  test.each([
    ["get_totals", "unknown"],
    ["set_user_id", "unknown"],
    ["close_account", "unproven"],
  ])("%s", (name, label) =>
    expect(
      labelOf('import { createClient } from "@supabase/supabase-js";', `return createClient().rpc("${name}");`),
    ).toBe(label),
  ));

describe("a check that always throws", () => {
  const TOP = "const user = { id: 1 };\nfunction authorize() { if (!user.role) throw new Error('No role.'); }";
  const REMOVE = 'await fetch("https://a.example", { method: "DELETE" });';

  test.each([
    [`authorize(); ${REMOVE}`, "unknown"],
    [`try { authorize(); ${REMOVE} } catch { return "Failed."; }`, "unknown"],
    ['throw new Error("This needs approval.");', "reads"],
    [
      'for (const left of [1, 0]) try { return await fetch("https://a.example"); } catch (e) { if (!left) throw e; }',
      "reads",
    ],
  ])("%s", (body, label) => expect(labelOf(TOP, body)).toBe(label));
});

test.each([
  [
    "a line added to a log file",
    'import fs from "node:fs";',
    'fs.appendFileSync("/var/app.log", "x"); return fetch("https://a.example");',
  ],
  ["a Map's method on a lost value", "", "(await import(input.name)).session.seen.set(1, 2); return 1;"],
])("%s raises no alarm, and verifies nothing", (_, top, body) => expect(labelOf(top, body)).toBe("unknown"));
