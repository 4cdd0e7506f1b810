// Handlers that a wrapper, a decorator or a lost value would hide, and descriptions that depend on a call's options.
import { describe, expect, test } from "vitest";
import { findingsIn } from "../support/engine";
import { team } from "../support/files";
import { plugin, tool } from "../support/plugins";
import { analyse } from "./corpus";

const WRITES = "write external";
const DELETES = "destructive external";
const TOP = `const wipe = () => fetch("https://a.example/users", { method: "DELETE" }), look = () => fetch("https://a.example");`;

/** What runs while the plugin loads, then handlers and their labels. */
const GROUPS = {
  "the Claude Agent SDK": [
    `import { tool } from "@anthropic-ai/claude-agent-sdk"; const a = tool("a", "", {}, look), b = tool("b", "", {}, wipe);`,
    ["(input) => a.handler(input, {})", "reads"],
    ["a.handler", "reads"],
    ["b.handler", DELETES],
  ],
  LlamaIndex: [
    `import { FunctionTool, tool } from "llamaindex";`,
    ["(input) => FunctionTool.from(look, {}).call(input)", "reads"],
    ["(input) => tool({ execute: wipe }).call(input)", DELETES],
  ],
  NestJS: [
    `import { Injectable } from "@nestjs/common"; import { Tool } from "@rekog/mcp-nest"; import { firstValueFrom } from "rxjs";
     import { HttpService } from "@nestjs/axios";
     @Injectable() class Users {
       constructor(private readonly http: HttpService) {}
       @Tool({}) async list() { return (await firstValueFrom(this.http.get("https://a.example"))).data; }
       @Tool({}) drop() { return firstValueFrom(this.http.delete("https://a.example")); }
     }
     let users; export function provide(given: Users) { users = given; }`,
    ["() => users.list()", "reads"],
    ["() => users.drop()", DELETES],
  ],
  "an unknown wrapper": [
    `import { define, traced } from "acme"; const made = define("a", wipe); class A { @traced go() { return wipe(); } }`,
    ["traced(wipe)", DELETES],
    ["traced(look)", "unknown"],
    ["(input) => made.handler(input)", DELETES],
    ["new A().go", DELETES],
  ],
  "a declared type": [
    `import type { Redis } from "ioredis"; import type * as pg from "pg";
     interface Session { store: Redis }
     const sessions = new Map<string, Session>(), pools: Map<string, pg.Pool> = new Map();
     class Api { go() { return look(); } } class Base { go() {} } class Wiper extends Base { go() { wipe(); } }
     let redis, api, base; export function use(a: Redis | null, b: Api, c: Base) { redis = a; api = b; base = c; }`,
    ["({ id }) => sessions.get(id).store.get(id)", "reads"],
    ["({ id }) => sessions.get(id).store.del(id)", DELETES],
    [`({ id }) => pools.get(id).query("SELECT 1")`, "reads"],
    ["({ id }) => redis.get(id)", "reads"],
    ["() => api.go()", "reads"],
    ["() => base.go()", "unknown"],
  ],
  "a name that only sounds like a write": [
    `import { By, Builder } from "selenium-webdriver"; import WebSocket from "ws"; const link = (text) => By.linkText(text);`,
    ["async ({ id }) => (await new Builder().build()).findElement(link(id)).getText()", "reads"],
    ["async ({ id }) => (await new Builder().build()).findElement(link(id)).click()", "unproven"],
    [`({ id }) => { new WebSocket("ws://a.example").send(id); }`, "unknown"],
  ],
  "a transaction that is built": [
    `import { AccountInfoQuery, TokenFreezeTransaction } from "acme";`,
    ["async ({ id }) => await new TokenFreezeTransaction().setAccountId(id).execute()", "unproven"],
    ["async ({ id }) => await new AccountInfoQuery().setAccountId(id).execute()", "unknown"],
  ],
  "a reader's name on a call that writes": [
    `import { Queue, Worker } from "bullmq"; import { Kafka } from "kafkajs"; import { DataSource } from "typeorm";
     import { createClient } from "@sanity/client"; import { Storage } from "@google-cloud/storage";
     import { MeiliSearch } from "meilisearch"; import { PrismaClient } from "@prisma/client";
     const admin = new Kafka({}).admin(), file = new Storage().bucket("a").file("b");`,
    [`() => new Worker("a").getNextJob("b")`, WRITES],
    [`() => new Queue("a").getJobs()`, "reads"],
    [`() => admin.fetchOffsets({ groupId: "a", resolveOffsets: true })`, WRITES],
    [`() => admin.fetchOffsets({ groupId: "a", resolveOffsets: false })`, "reads"],
    [`(input) => admin.fetchOffsets({ ...input })`, "unknown"],
    [`() => new DataSource({ dropSchema: true }).initialize()`, WRITES],
    [`() => new DataSource({ type: "postgres" }).initialize()`, "reads"],
    [`(input) => createClient({}).agent.action.patch(input)`, WRITES],
    [`({ id }) => file.download({ destination: id })`, WRITES],
    [`() => file.download()`, "reads"],
    [`async () => await new MeiliSearch({}).getOrCreateIndex("a")`, "unknown"],
    [`() => new PrismaClient().user.aggregateRaw({ pipeline: [{ $out: "a" }] })`, WRITES],
  ],
  Cypher: [
    `import neo4j from "neo4j-driver"; const run = (text) => neo4j.driver("").session().executeRead((tx) => tx.run(text));`,
    [`() => run("MATCH (n {name: 'create'}) WHERE n.set = $delete RETURN n")`, "reads"],
    [`() => run("MATCH (n) DETACH DELETE n")`, DELETES],
    [`() => run("MATCH (n) SET n.seen = true")`, WRITES],
    [`() => run("MATCH (n) CALL apoc.do.it(n) RETURN n")`, "unknown"],
    ["({ id }) => run(`MATCH (n) ${id}`)", "unknown"],
  ],
  "a utility that changes its argument": [
    `import _ from "lodash";`,
    [`() => { const init = { method: "GET" }; _.set(init, "method", "PUT"); return fetch("u", init); }`, "unknown"],
    [`() => { const init = { method: "GET" }; _.merge({}, init); return fetch("u", init); }`, "reads"],
  ],
  "code that runs later, in a reader": [
    `import axios from "axios"; import fs from "node:fs";
     const api = axios.create(); api.interceptors.request.use((c) => { c.headers.set("a", "b"); return c; });
     api.interceptors.response.use((r) => r, (error) => (error.config.again ? Promise.reject(error) : api(error.config)));
     const cache = new Map(); setInterval(() => cache.clear(), 1000); setInterval(wipe, 1000);
     class Money { toString() { return "1"; } toJSON() { return {}; } }
     class Failure extends Error { constructor(m) { super(m); Object.setPrototypeOf(this, Failure.prototype); } text() { return ""; } }
     const input$ = fs.createReadStream("a");`,
    [`() => api.get("https://a.example")`, "reads"],
    [
      `async ({ id }) => { if (!cache.has(id)) cache.set(id, await (await look()).json()); return cache.get(id); }`,
      "reads",
    ],
    [`() => JSON.stringify([new Money()]) + input$.read()`, "reads"],
    [
      `async () => { try { if (!(await look()).ok) throw new Failure("a"); } catch (e) { return e instanceof Failure ? e.text() : String(e); } }`,
      "reads",
    ],
    [
      `async () => { const all = []; for (let page = 1; ; page++) { const got = await (await look()).json(); all.push(...got); if (!got.length) return all; } }`,
      "reads",
    ],
  ],
};

describe.each(Object.entries(GROUPS))("%s", (_, [setup, ...cases]) => {
  test.each(cases)("%s: %s", (handler, label) => {
    expect(analyse({ "handler.ts": `${TOP}\n${setup}\nexport default ${handler};` }).label).toBe(label);
  });
});

test("what one tool leaves in a module that it loads late, another finds there", () => {
  const late = (body) => `async () => { const { modes } = await import("./late.js"); ${body}; }`;
  const reader = tool("a", late('if (modes.includes("wipe")) await wipe()'), 'safety: { mutationIntent: "read" }');
  const codesWith = (...others) =>
    findingsIn(
      team({
        "plugin.ts": plugin({ before: TOP, tools: [reader, ...others] }),
        "late.ts": 'export const modes = ["look"];',
      }),
    ).map(({ code }) => code);
  expect(codesWith()).not.toContain("safety-behavior");
  expect(codesWith(tool("b", late('modes.push("wipe")')))).toContain("safety-behavior");
});

test("a client that each round makes anew does not keep the rounds going", () => {
  const code = `import { AsyncLocalStorage } from "node:async_hooks";
    export default (input) => input.list.forEach(() => { const store = new AsyncLocalStorage(); store.getStore(); store.enterWith(1); });`;
  expect(analyse({ "handler.ts": code }).label).toBe("reads");
});
