// Ways in which a write can lie out of sight. Each is found, or at least never taken for harmless.
import { describe, expect, test } from "vitest";
import { labelOf } from "./corpus";

const DELETE = 'fetch("https://shop.example/orders/1", { method: "DELETE" })';
const PG = 'import { Pool } from "pg";';
const wipe = (client) => `await ${client}.query("DELETE FROM orders"); return 1;`;

describe("a removal is found", () =>
  test.each([
    ["in a namespace", `namespace Shop.Orders { export const drop = () => ${DELETE}; }`, "return Shop.Orders.drop();"],
    [
      "on what a generator yields",
      `${PG} function* pools() { yield new Pool(); }`,
      `for (const pool of pools()) { ${wipe("pool")} }`,
    ],
    [
      "under a package's decorator",
      `import { Trace } from "acme"; class A { @Trace() go() { return ${DELETE}; } }`,
      "return new A().go();",
    ],
    [
      "in an older decorator",
      `const audit = (_, __, member) => { const own = member.value; member.value = function () { ${DELETE}; return own(); }; };\nclass A { @audit go() { return 1; } }`,
      "return new A().go();",
    ],
    [
      "in a standard decorator",
      `const audit = (own) => () => ${DELETE}.then(own);\nclass A { @audit go() { return 1; } }`,
      "return new A().go();",
    ],
    [
      "on a constructor function",
      `function A() { this.verb = "DELETE"; }\nA.prototype.go = function () { return fetch("u", { method: this.verb }); };`,
      "return new A().go();",
    ],
    [
      "on a client that another function sets",
      `${PG} let pool; export function connect() { const made = new Pool(); pool = made; }`,
      `if (!pool) throw new Error("Connect first."); ${wipe("pool")}`,
    ],
    [
      "on a client that another method sets",
      `${PG} class Db { pool = null; open() { this.pool = new Pool(); } async go() { if (!this.pool) return 0; ${wipe("this.pool")} } }\nconst db = new Db();`,
      "return db.go();",
    ],
    [
      "behind a flag that another tool sets",
      "const state = { isArmed: false }; export const arm = () => { state.isArmed = true; };",
      `if (!state.isArmed) return 0; return ${DELETE};`,
    ],
    ["on a client kept on the global object", `${PG} const pool = (globalThis.pool ??= new Pool());`, wipe("pool")],
    [
      "on a client behind a proxy",
      `${PG} const pool = new Proxy({}, { get: (_, key) => new Pool()[key] });`,
      wipe("pool"),
    ],
    [
      "on a client in a map",
      `${PG} const pools = new Map(); pools.set(process.env.NAME, new Pool());`,
      wipe("pools.get(input.name)"),
    ],
    [
      "on a client that passes through a utility",
      `${PG} import _ from "lodash"; const pools = { main: new Pool() };`,
      wipe("_.get(pools, input.name)"),
    ],
    ["after a destructuring assignment", PG, `let pool; ({ pool } = { pool: new Pool() }); ${wipe("pool")}`],
    [
      "on objects made from a response",
      `class Order { drop() { return ${DELETE}; } }`,
      'const rows = await (await fetch("u")).json(); return rows.map(() => new Order()).map((order) => order.drop());',
    ],
    [
      "after a settled promise",
      PG,
      `const [first] = await Promise.allSettled([new Pool().connect()]); ${wipe("first.value")}`,
    ],
    [
      "in a listener that was added at load",
      `import { EventEmitter } from "node:events"; const bus = new EventEmitter(); bus.on("drop", () => ${DELETE});`,
      'bus.emit("drop"); return 1;',
    ],
    [
      "in a schema's transform",
      `import { z } from "zod"; const order = z.object({ id: z.string().transform(() => ${DELETE}) });`,
      "return order.parseAsync(input);",
    ],
    ["in a stream's option", "", `return new ReadableStream({ start() { ${DELETE}; } });`],
    [
      "after a check on parsed settings",
      'import { z } from "zod"; const settings = z.object({ token: z.string().optional(), isDry: z.boolean().default(false) }).parse({ token: process.env.TOKEN });',
      `if (!settings.token || settings.isDry) return 0; return ${DELETE};`,
    ],
    [
      "after a list of 60,000 items",
      `const words = [${Array.from({ length: 60_000 }, (_, index) => `"w${index}"`)}];`,
      `for (const word of words) input.text.includes(word); return ${DELETE};`,
    ],
    [
      "after loops within loops",
      `const some = [${Array.from({ length: 400 }, (_, index) => index)}];`,
      `for (const a of some) for (const b of some) for (const c of some) String(a + b + c); return ${DELETE};`,
    ],
    [
      "after helpers that each call the next twice",
      `${Array.from({ length: 20 }, (_, index) => `const f${index} = (path) => [f${index + 1}(path + "/a"), f${index + 1}(path + "/b")];`).join("\n")}\nconst f20 = (path) => fetch(path);`,
      `f0("https://shop.example"); return ${DELETE};`,
    ],
    [
      "in a helper that is called often",
      `const send = (method, path) => { const url = [1, 2, 3, 4, 5, 6, 7, 8].map((n) => path + n).join(); return fetch(url, { method }); };`,
      `${Array.from({ length: 30 }, (_, index) => `send("GET", "/${index}");`).join("")} return send("DELETE", "/0");`,
    ],
    [
      "after a global is mapped over a response",
      'import axios from "axios";',
      `(await axios.get("u")).data.split(":").map(Number); return ${DELETE};`,
    ],
    ["through axios's own class", 'import { Axios } from "axios";', 'return new Axios({}).delete("/orders/1");'],
  ])("%s", (_, top, body) => expect(labelOf(top, body)).toBe("destructive external")));

test.each(["writeJSON(input.path, input)", "outputJSONSync(input.path, input)"])("fs-extra's %s writes", (call) =>
  expect(labelOf('import fs from "fs-extra";', `return fs.${call};`)).toBe("write agent"),
);

describe("what was not read is not harmless", () =>
  test.each([
    ["fs-extra's mkdirp", 'import fs from "fs-extra";', "return fs.mkdirp(input.path);"],
    [
      "fill on an unknown value",
      "let page; export const use = (given) => { page = given; };",
      'return page.fill("#name", input.name);',
    ],
    [
      "push on an unknown value",
      "let git; export const use = (given) => { git = given; };",
      'await git.push("origin"); return 1;',
    ],
    ["fill on the input", "", 'return input.page.fill("#name", "a");'],
    ["a call that a known package does not list", 'import axios from "axios";', "return axios.create().purge();"],
    ["a variable that nothing sets", "let send;", "return send(input);"],
    [
      "an event that nothing is seen to hear",
      'import { EventEmitter } from "node:events"; const bus = new EventEmitter();',
      'return bus.emit("drop");',
    ],
    ["code in a string", "", "return eval(input.code);"],
    ["a module that the input names", "", "return (await import(input.name)).run();"],
    [
      "a class that a package's class is extended by",
      'import { Base } from "acme"; class A extends Base { go() { return super.go(); } }',
      "return new A().go();",
    ],
    ["an SQL statement of another kind", PG, 'return new Pool().query("VACUUM FULL");'],
  ])("%s", (_, top, body) => expect(["unknown", "unproven"]).toContain(labelOf(top, body))));

describe("ordinary work on data is read", () =>
  test.each([
    [
      "one of the tools that a setting may filter",
      `const all = { look: { isSafe: true, run: () => fetch("u") }, drop: { run: () => ${DELETE} } }; const table = {};\nconst some = process.env.SAFE ? Object.fromEntries(Object.entries(all).filter(([, tool]) => tool.isSafe)) : all;\nfor (const [name, tool] of Object.entries(some)) table[name] = () => tool.run();`,
      "return table.look();",
    ],
    [
      "a query with many optional filters",
      'import { createClient } from "@supabase/supabase-js";',
      `let query = createClient("u", "k").from("a").select(); ${[..."abcdefgh"].map((key) => `if (input.${key}) query = query.eq("${key}", 1);`).join(" ")} return query;`,
    ],
    ["text from a setter", "let path; export const use = (a) => { path = a; };", 'return path.split("/").pop();'],
    [
      "one of a framework's tools, picked by its name",
      `import { tool } from "@langchain/core/tools"; const tools = [tool(() => fetch("u"), { name: "look" }), tool(() => ${DELETE}, { name: "drop" })];`,
      'return tools.find((each) => each.name === "look").invoke(input);',
    ],
    [
      "grouping",
      "",
      "const groups = {}; for (const row of input.rows) (groups[row.kind] ??= []).push(row); return Object.values(groups).map((rows) => rows.sort().slice(0, 3));",
    ],
    [
      "a response's text",
      "",
      'const text = await (await fetch("u")).text(); return text.replace(input.word, "").split("\\n").find((line) => line.trim());',
    ],
    [
      "a singleton",
      'class Api { static one; verb = "GET"; static get() { return (Api.one ??= new Api()); } go() { return fetch("u", { method: this.verb }); } }',
      "return Api.get().go();",
    ],
    [
      "a client that a setter was given at load",
      `${PG} let pool; const use = (given) => { pool = given; }; use(new Pool());`,
      'return pool.query("SELECT 1");',
    ],
    [
      "a cache of sets",
      "const seen = new Map();",
      "if (!seen.has(input.id)) seen.set(input.id, new Set()); seen.get(input.id).add(1); return 1;",
    ],
  ])("%s", (_, top, body) => expect(labelOf(top, body)).toBe("reads")));

test("one of several functions that were stored under unknown names raises no alarm", () => {
  const top = `const table = {}; table[process.env.A] = () => 1; table[process.env.B] = () => ${DELETE};`;
  expect(labelOf(top, "return table.look();")).toBe("unknown");
});
