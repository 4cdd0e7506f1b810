import { describe, expect, test } from "vitest";
import { faultsIn, findingsIn } from "../support/engine";
import { agentFile, grants, json, team } from "../support/files";
import { action, plugin, tool } from "../support/plugins";

/** The samples give a variable back in order to use it. */
const codesIn = (files) =>
  faultsIn(team(files))
    .map((fault) => fault.split(" ")[1])
    .filter((code) => code !== "secret-in-result");
const running = (handler, options = {}) => ({
  "plugin.ts": plugin({ tools: [tool("go", handler)], ...options }),
  "tools.json": grants({ go: "auto" }),
});
const approving = (handler, before = "") => ({
  "plugin.ts": plugin({ tools: [tool("go")], actions: [action("go", handler)], before }),
  "tools.json": grants({ go: "ask" }),
});

describe("invalid-plugin", () => {
  test.each([
    ["", "no default export"],
    ["export default () => ({ name: 'p' });", "is a function"],
    ["export default { tools: [] };", 'has no "name"'],
    ["export default { name: 'p', tools: { a: {} } };", "not an array"],
    ["export default { name: 'p', tools: [null] };", "holds null"],
    ["export default { name: 'p', tools: [{ name: 'a', schema: {}, execute() {} }] };", 'has no "handler"'],
    [
      "export default { name: 'p', actions: [{ name: 'send_mail', run() {} }], tools: [" + tool("send_mail") + "] };",
      'has no "handler"',
    ],
    ["import { a } from './gone.js'; export default { name: 'p', tools: a };", "matches no file"],
    ["import { writeJson } from '@runravel/ravel'; export default { name: 'p', writeJson };", 'no export "writeJson"'],
    ["const data = `${__dirname}/data`; export default { name: 'p' };", "import.meta.dirname"],
    ["import { b } from './lib.js'; export default { name: 'p', tools: b };", 'has no export "b"'],
  ])("%s", (source, cause) => {
    const faults = findingsIn(team({ "plugin.ts": source, "lib.ts": "export const a = [];" })).filter(
      ({ severity }) => severity !== "info",
    );
    expect(faults).toMatchObject([{ code: "invalid-plugin", message: expect.stringContaining(cause) }]);
  });

  test("an import that only types use is erased, so it cannot fail", () => {
    expect(
      codesIn({ "plugin.ts": "import { Shape } from './gone.js'; export default { name: 'p' } as Shape;" }),
    ).toEqual([]);
  });

  test.each([
    "import { PluginTool, json } from '@runravel/ravel'; const tool: PluginTool = json(1);",
    "const __dirname = import.meta.dirname; const data = `${__dirname}/data`;",
    "const here = typeof __dirname === 'string' ? __dirname : '.';",
    "globalThis.__dirname = '.'; const here = __dirname;",
    "const later = () => __filename;",
    "const warm = async () => __dirname; warm().catch(() => {});",
  ])("%s loads", (before) => expect(codesIn({ "plugin.ts": plugin({ before }) })).toEqual([]));

  test("a module in another package may be CommonJS", () => {
    const files = {
      "plugin.ts": plugin({ before: "import './old/paths.js';" }),
      "old/paths.js": "console.log(__dirname);",
    };
    expect(codesIn(files)).toEqual(["invalid-plugin"]);
    expect(codesIn({ ...files, "old/package.json": "{}" })).toEqual([]);
  });

  test("a later release of Ravel may export more", () => {
    const before = "import { writeJson } from '@runravel/ravel'; console.log(writeJson);";
    const manifest = json({ type: "module", dependencies: { "@runravel/ravel": "^0.9.0" } });
    expect(codesIn({ "plugin.ts": plugin({ before }), "package.json": manifest })).toEqual([]);
  });

  test("an import is a URL, so it may be percent-encoded", () => {
    const source = "import { a } from './my%20lib.js'; export default { name: 'p', tools: a };";
    expect(codesIn({ "plugin.ts": source, "my lib.ts": "export const a = [];" })).toEqual([]);
  });

  test("a skipped plugin is otherwise checked as if it loaded", () => {
    const source = plugin({ tools: [tool("go")] }).replace("export default", "export const shop =");
    expect(codesIn({ "plugin.ts": source, "tools.json": grants({ go: "ask" }) })).toEqual([
      "invalid-plugin",
      "missing-action",
      "missing-action",
    ]);
  });
});

describe("the website's forms", () => {
  const source = `import { z } from "zod";
    export default { name: "p", actions: { go: async (input, ctx) => { await ctx.memory.append("team", "log", "x"); } },
      tools: [{ name: "go", schema: z.object({}).strict(), handler: async () => 1 }] };`;
  const FORMS = ["action-result", "actions-not-array", "schema-not-shape", "unknown-context-member"];
  const installed = (version) => ({ "node_modules/@runravel/ravel/package.json": json({ version }) });
  const ranged = (range) => ({ "package.json": json({ type: "module", dependencies: { "@runravel/ravel": range } }) });

  test.each([
    ["a range of known releases", ranged("~0.6.1"), "error"],
    ["an open range", ranged(">=0.7"), "info"],
    ["a git address", ranged("github:RunRavel/ravel"), "info"],
    ["an open range and a pin", { ...ranged("*"), "ravel.json": json({ runtimeVersion: "^0.7" }) }, "error"],
    ["an open range and an installed release", { ...ranged("*"), ...installed("0.7.0") }, "error"],
    ["a later installed release", installed("0.9.0"), "info"],
  ])("with %s", (_, files, severity) => {
    const findings = findingsIn(team({ "plugin.ts": source, "tools.json": grants({ go: "ask" }), ...files }));
    const found = findings
      .filter(({ code }) => FORMS.includes(code))
      .map((finding) => `${finding.code} ${finding.severity}`);
    expect(found.sort()).toEqual(FORMS.map((code) => `${code} ${severity}`));
  });
});

describe("schema-not-shape", () => {
  const withSchema = (schema) =>
    codesIn({
      "plugin.ts": `import * as z from "zod"; const Input = z.object({ id: z.string() });
    export default { name: "p", tools: [{ name: "go", schema: ${schema}, handler: async () => 1 }] };`,
    });

  test.each(["Input", "Input.extend({})", "z.string()", "{ id: 'string' }", "{ id: { type: 'string' } }"])(
    "%s is reported",
    (schema) => expect(withSchema(schema)).toEqual(["schema-not-shape"]),
  );
  test.each([
    "Input.shape",
    "Input.partial().shape",
    "{ ...Input.shape }",
    "{ type: z.string(), properties: Input }",
    "load()",
  ])("%s is fine", (schema) => expect(withSchema(schema)).toEqual([]));
});

describe("handlers", () => {
  test.each([
    ["async (_, { memory, teamScope }) => memory.set(teamScope, 'k', 'v')", "handler-result"],
    ["async (input) => { if (!input.id) return; return 1; }", "handler-result"],
    [
      "async () => { try { return await fetch('https://a.example'); } catch (e) { console.error(e); } }",
      "handler-result",
    ],
    ["async (_, ctx) => ctx.logger.info('x')", "unknown-context-member"],
    ["async (_, ctx) => ({ run: ctx.runId })", "unknown-context-member"],
    ["async (_, ctx) => [await ctx.memory.delete(ctx.teamScope, 'k')]", "unknown-context-member"],
    ["async (_, ctx) => ctx.memory.list(ctx.nodeId)", "memory-argument"],
    ["async (_, ctx) => [await ctx.memory.set(ctx.teamScope, 'k', { a: 1 })]", "memory-argument"],
    ["async (_, ctx) => [await ctx.memory.set(ctx.teamScope, 'k', Date.now())]", "memory-argument"],
    ["async ({ n }, ctx) => [await ctx.memory.set(ctx.teamScope, 'k', Number(n) + 1)]", "memory-argument"],
    [
      "async (_, ctx) => { const org = { kind: 'org' }; await ctx.memory.set(org, 'k', 'v', {}); return 1; }",
      "org-write",
    ],
    ["async (_, ctx) => { const { KEY } = ctx.env; return [KEY]; }", "env-undeclared"],
  ])("%s", (handler, code) => expect(codesIn(running(handler))).toEqual([code]));

  test.each([
    "async () => null",
    "async () => { throw new Error('no'); }",
    "async (input) => { switch (input.kind) { case 'a': return 1; case 'b': return 2; } }",
    "async (input) => { if (input.kind === 'a') return 1; else if (input.kind === 'b') return 2; }",
    "async () => { for (let i = 0; i < 3; i++) { try { return await fetch('https://a.example'); } catch (e) { if (i === 2) throw e; } } }",
    "() => new Promise((resolve) => { setTimeout(() => resolve(1), 5); })",
    "async (_, ctx) => { ctx.logger?.info('x'); return 1; }",
    "async (_, ctx) => [await ctx.memory.set({ kind: 'org' }, 'k', 'v', { allowOrgWrite: true })]",
    "async (input, ctx) => [await ctx.memory.set(input.scope, 'k', input.text)]",
    "async (_, ctx) => [await ctx.memory.set(ctx.teamScope, 'k', String(Date.now()))]",
    "async (_, ctx) => ctx.memory.get({ kind: 'org' }, 'k')",
    "async (input) => { const ctx = { env: { A: 1 }, logger: 2 }; return [ctx.env.A, ctx.logger]; }",
    "async (input, ctx) => [ctx.env[input.key]]",
  ])("%s is fine", (handler) => expect(codesIn(running(handler))).toEqual([]));

  test.each([
    ["z.number().int()", "v", ["memory-argument"]],
    ["z.boolean()", "v", ["memory-argument"]],
    ["z.array(z.string()).describe('Ids')", "v", ["memory-argument"]],
    ["z.object({})", "v", ["memory-argument"]],
    ["z.string()", "await readJson(ctx.memory, ctx.teamScope, 'k', [])", ["memory-argument"]],
    ["z.string()", "await readJson(ctx.memory, ctx.teamScope, 'k', '')", []],
    ["z.string()", "v", []],
    ["z.number().transform(String)", "v", []],
    ["z.number()", "v.toFixed(2)", []],
    ["z.number()", "v + ''", []],
    ["z.number()", "typeof v === 'number' ? String(v) : await ctx.memory.set(ctx.teamScope, 'j', v) ?? ''", []],
    ["z.array(z.string())", "Array.isArray(v) ? '' : await ctx.memory.set(ctx.teamScope, 'j', v) ?? ''", []],
    ["z.array(z.string())", "v.join()", []],
    ["z.array(z.string())", "v[0]", []],
    ["z.object({ note: z.string() })", "v.note", []],
  ])("with an input of %s, storing %s", (type, stored, codes) => {
    const before = "import { z } from 'zod'; import { readJson } from '@runravel/ravel';";
    const files = running(`async ({ v }, ctx) => [await ctx.memory.set(ctx.teamScope, 'k', ${stored})]`, { before });
    files["plugin.ts"] = files["plugin.ts"].replace("schema: {}", `schema: { v: ${type} }`);
    expect(codesIn(files)).toEqual(codes);
  });

  test.each(["Date.now()", "input.id ? true : false", "await readJson(memory, teamScope, 'k', {})"])(
    "a helper that stores only text as it is takes %s",
    (value) => {
      const before = "import { readJson } from '@runravel/ravel';";
      const handler = `async (input, { memory, teamScope }) => {
        const store = (v) => typeof v === "string" ? memory.set(teamScope, "k", v) : memory.set(teamScope, "k", JSON.stringify(v));
        return [await store(${value})];
      }`;
      expect(codesIn(running(handler, { before }))).toEqual([]);
    },
  );

  test("a handler that returns nothing is fine while nobody runs it", () => {
    expect(
      codesIn({ ...running("async () => {}", { actions: [action("go")] }), "tools.json": grants({ go: "ask" }) }),
    ).toEqual([]);
  });

  test.each([
    ["async () => true", ["action-result"]],
    ["async (input) => { if (!input.id) return; return { ok: true }; }", ["action-result"]],
    ["async () => ({ success: true })", ["action-result"]],
    ["async (_, { env }) => ({ ok: true, result: env.KEY })", ["unknown-context-member"]],
    ["async (input) => ({ ...input })", []],
    ["async () => done(1)", []],
    ["async (input) => (input.id ? { ok: true } : { error: 'no id' })", []],
    ["async (_, ctx) => ({ ok: true, result: ctx.env?.KEY ?? process.env.KEY })", []],
  ])("the action %s", (handler, codes) => {
    expect(codesIn(approving(handler, "const done = (result) => ({ ok: true, result });"))).toEqual(codes);
  });
});

describe("actions", () => {
  const shared = {
    "lib.ts": `export const pay = (how) => ({ name: "go", handler: async () => ({ ok: true, result: how }) });`,
  };
  const paying = (name, how, up) =>
    plugin({ name, tools: [tool("go")], actions: [`pay("${how}")`], before: `import { pay } from "${up}/lib.js";` });
  const twoPlugins = (second) => ({
    ...shared,
    "plugin.ts": paying("a", "card", "."),
    "b/agent.md": agentFile("B"),
    "b/plugin.ts": paying("b", second, ".."),
  });

  test("two plugins may list the same action", () => expect(codesIn(twoPlugins("card"))).toEqual([]));
  test("one factory with other arguments makes another action", () =>
    expect(codesIn(twoPlugins("cash"))).toEqual(["action-conflict"]));

  test("an action may back a built-in or a server's tool", () => {
    const mcpServers = { crm: { type: "http", url: "https://crm.example" } };
    const files = {
      "plugin.ts": plugin({ actions: [action("Bash"), action("wipe")] }),
      "tools.json": grants({ Bash: "ask", mcp__crm__wipe: "ask" }, { defaultPolicy: "deny", mcpServers }),
    };
    expect(codesIn(files)).toEqual([]);
  });

  test("auto is fine when the handler does the work too", () => {
    const work = "async (_, ctx) => { await ctx.memory.set(ctx.teamScope, 'k', 'v'); return { ok: true }; }";
    expect(codesIn(running(work, { actions: [action("go", work)] }))).toEqual([]);
  });
});

describe("env", () => {
  const reading = (expression, files = { ".env": "MODE=1\n" }) =>
    codesIn({ ...running(`async (_, { env }) => { ${expression} }`, { more: 'env: ["KEY", "MODE"]' }), ...files });

  test.each([
    "return [env.KEY];",
    "return Boolean(env.KEY);",
    "if (!env.KEY) throw new Error('unset'); return 1;",
    "const { KEY } = env; return `Bearer ${KEY}`;",
    "const config = { key: env.KEY! }; return config.key.trim();",
    "const loop = { key: env.KEY }; for (const name of ['a', 'b', 'c']) loop[name] = loop; return loop;",
    "_.client.key = env.KEY; return 1;",
    "return env.MODE ? [env.KEY] : { key: env.KEY };",
    "if (_.count > Number(env.MODE ?? 10)) return 0; return [env.KEY];",
    "return { nested: { key: env.KEY } };",
    "return (await fetch('https://a.example', { headers: { key: env.KEY } })).ok;",
    "return [_.client.send({ key: env.KEY })];",
    "if (!env.MODE) throw new Error('unset'); return [env.KEY];",
    "const limit = env.MODE ?? 5; if (env.MODE) console.log(1); return [limit, env.KEY];",
    "const { z } = await import('zod'); z.object({ a: z.string(), b: z.string().optional() }).parse({ a: env.KEY }); return 1;",
  ])("%s needs the key", (code) => expect(reading(code)).toEqual(["env-missing"]));
  test.each([
    "return env.KEY ?? 'a';",
    "const { KEY = 'a' } = env; return KEY;",
    "return Number(env.KEY) || 5;",
    "return env.KEY ? 1 : 2;",
    "return env.MODE ? 'token' : btoa(env.KEY);",
    "return env.MODE === 'live' && [env.KEY];",
    "return (env.MODE ?? 'test') === 'live' ? [env.KEY] : [];",
    "const key = () => env.KEY.trim(); switch (env.MODE) { case 'live': return key(); } return 1;",
    "const config = ({ MODE, KEY }) => ({ mode: MODE, KEY }); return config(env).mode;",
    "const { z } = await import('zod'); return z.object({ n: z.number().default(1) }).parse({ n: env.KEY });",
    "return [process.env.OTHER ?? env.KEY];",
    "return { a: 1 }[env.KEY] ?? 2;",
    "return ['1', 'true'].includes(env.KEY);",
    "const n = Number(env.KEY); return Number.isFinite(n) ? n : 5;",
    "try { return JSON.parse(env.KEY); } catch { return {}; }",
    "return (await import('zod')).z.string().default('a').parse(env.KEY);",
  ])("%s can do without", (code) => expect(reading(code)).toEqual([]));
  test.each([
    ["const { MODE, KEY } = env; if (MODE) console.log(KEY); return 1;", "set"],
    ["if (!env.MODE) return 'skipped'; return [env.KEY];", "set"],
    ["if (env.MODE !== undefined) { if (!env.KEY) throw new Error('unset'); } return 1;", "set"],
    ["const live = env.MODE ? { key: env.KEY } : null; return { live };", "set"],
    ["if (env.MODE) return 'dry run'; return [env.KEY];", "unset"],
    ["if (env.MODE === 'test') return 1; return [env.KEY];", "unset"],
  ])("%s needs the key only while MODE is %s", (code, state) => {
    const codes = { set: reading(code), unset: reading(code, { ".env": "OTHER=1\n" }) };
    expect(codes).toEqual({ set: [], unset: [], [state]: ["env-missing"] });
  });
  test("with no .env at all it is advice", () => expect(reading("return [env.KEY];", {})).toEqual([]));

  test("an action does not see an agent's own .env", () => {
    const files = {
      ...approving("async () => ({ ok: true, result: process.env.KEY })"),
      "a/agent.md": agentFile("A"),
      "a/.env": "KEY=1\n",
    };
    expect(faultsIn(team(files))).toEqual(["warning env-missing plugin.ts process.env.KEY"]);
    expect(faultsIn(team({ ...files, ".env": "KEY=2\n" }))).toEqual([]);
    const kept = approving("async () => ({ ok: true, result: token })", "const token = process.env.KEY;");
    expect(faultsIn(team({ ...files, ...kept }))).toEqual(["warning env-missing plugin.ts token"]);
  });

  test("a .env in UTF-16 is named as the cause", () => {
    const files = { "tools.json": json({ env: ["KEY"] }), ".env": Buffer.from("\ufeffKEY=1\n", "utf16le") };
    expect(findingsIn(team(files))).toMatchObject([{ message: expect.stringContaining("not UTF-8") }]);
  });
});

test("a comment silences one rule on one line", () => {
  const naming = (comment) =>
    codesIn({ "plugin.ts": plugin({ tools: [`\n${comment}\n${tool("a__b")}`, tool("c__d")] }) });
  expect(naming("// plugwright-disable-next-line invalid-tool-name -- kept for old callers")).toEqual([
    "invalid-tool-name",
  ]);
  expect(naming("// plugwright-disable-next-line duplicate-tool")).toEqual(["invalid-tool-name", "invalid-tool-name"]);
});

test("a half-typed plugin may hold the tool that a full name means", () => {
  expect(
    codesIn({ "plugin.ts": "export default { tools: [", "tools.json": grants({ mcp__plugin__go: "deny" }) }),
  ).toEqual(["syntax"]);
});
