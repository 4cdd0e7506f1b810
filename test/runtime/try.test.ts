import { chmodSync, constants, copyFileSync, realpathSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { agentFile, grants } from "../support/files";
import { action, plugin, tool } from "../support/plugins";
import { httpServer, project } from "./support";

const READ = 'safety: { mutationIntent: "read" }';

const withTool = (policy, handler, more = READ, actions = []) =>
  project({
    "plugin.ts": plugin({ before: 'import { z } from "zod";', tools: [tool("look", handler, more)], actions }),
    "tools.json": grants({ look: policy }),
  });

test("auto runs the handler on a sample, with the schema's defaults", async () => {
  const schema = 'schema: { id: z.string(), size: z.number().default(7), tone: z.enum(["dry", "warm"]) }';
  const { result, input, exit } = await withTool("auto", "(input) => input", `${READ}, ${schema}`).run("try look");
  expect(input).toMatchObject({ id: expect.any(String), tone: "dry" });
  expect(JSON.parse(result.content[0].text)).toEqual({ ...input, size: 7 });
  expect(exit).toBe(0);
});

test("input that the schema refuses runs nothing", async () => {
  const { run } = withTool("auto", "() => ({})", `${READ}, schema: { id: z.string() }`);
  expect(await run('try look --input {"id":1}')).toMatchObject({
    status: "invalid-input",
    error: expect.stringContaining("id"),
    exit: 2,
  });
});

test("input that only a refinement refuses is invalid too", async () => {
  const { run } = withTool("auto", "() => ({})", `${READ}, schema: { id: z.string().refine((id) => id === "a") }`);
  expect(await run('try look --input {"id":"b"}')).toMatchObject({ status: "invalid-input", exit: 2 });
});

test("another tool's faulty schema is no obstacle", async () => {
  const tools = [tool("look", undefined, READ), tool("odd", undefined, "schema: z.object({})")];
  const { run } = project({
    "plugin.ts": plugin({ before: 'import { z } from "zod";', tools }),
    "tools.json": grants({ look: "auto" }),
  });
  expect((await run("try look")).status).toBe("ok");
});

test("deny refuses", async () => {
  expect(await withTool("deny", "() => ({})").run("try look")).toMatchObject({ status: "denied", exit: 1 });
});

test("ask proposes; approval runs the action with the raw input, and never the handler", async () => {
  const actions = [action("look", "(input) => ({ ok: true, result: input })")];
  const { run } = withTool("ask", "() => process.exit(9)", `${READ}, schema: { size: z.number().default(7) }`, actions);
  expect(await run("try look --input {}")).toMatchObject({ status: "proposed", runs: { kind: "action" } });
  expect((await run("try look --input {} --approve")).result).toEqual({ ok: true, result: {} });
});

test("approval runs the action that Ravel would pick: an earlier plugin's", async () => {
  const source = (name) =>
    plugin({
      name,
      tools: [tool("look", undefined, READ)],
      actions: [action("look", `() => ({ ok: true, result: "${name}" })`)],
    });
  const { run } = project({
    "plugin.ts": source("top"),
    "b/agent.md": agentFile("B"),
    "b/plugin.ts": source("inner"),
    "b/tools.json": grants({ look: "ask" }),
  });
  expect((await run("try look --agent b --approve --allow-writes")).result.result).toBe("top");
});

test("approval with no action fails", async () => {
  expect(await withTool("ask", "() => ({})").run("try look --approve")).toMatchObject({ status: "failed", exit: 1 });
});

test("a tool that is not known to be read-only needs --allow-writes", async () => {
  const { run } = withTool("auto", "() => ({})", "");
  expect((await run("try look")).status).toBe("needs-confirmation");
  expect((await run("try look --allow-writes")).status).toBe("ok");
});

test("writes, requests and size are held against the declaration", async () => {
  const { origin, requests } = await httpServer((_, response) => response.end());
  const handler = `async (_, ctx) => {
    await ctx.memory.set(ctx.teamScope, "seen", "1");
    await fetch("${origin}/x?key=hidden", { method: "DELETE" });
    return "x".repeat(600);
  }`;
  const { run } = withTool("auto", handler, 'safety: { mutationIntent: "read", resultMaxBytes: 512 }');
  expect((await run("try look")).status).toBe("needs-confirmation");
  expect(requests).toEqual([]);
  expect(await run("try look --allow-writes")).toMatchObject({
    observed: { memoryWrites: [{ scope: "team", key: "seen" }], requests: [{ method: "DELETE", url: `${origin}/x` }] },
    violations: [/resultMaxBytes is 512/, /team memory/, /DELETE/].map((text) => expect.stringMatching(text)),
    exit: 1,
  });
});

test("a handler that throws is shown at its line", async () => {
  const { run } = withTool("auto", '() => {\nthrow new Error("Down.");\n}');
  expect(await run("try look")).toMatchObject({
    status: "failed",
    error: "Down.",
    location: { file: "plugin.ts", line: 6 },
  });
});

test.each([
  ["a value that is coerced", "schema: { size: z.coerce.number() }", '{"size":"7"}'],
  ["an extra key", "schema: { size: z.number() }", '{"size":7,"extra":1}'],
])("%s is accepted, as Ravel accepts it", async (_, schema, input) => {
  const { result } = await withTool("auto", "(input) => input", `${READ}, ${schema}`).run(`try look --input ${input}`);
  expect(result.content[0].text).toBe('{"size":7}');
});

test("an action gets input that the tool's schema refuses", async () => {
  const actions = [action("look", "(input) => ({ ok: true, result: input })")];
  const { run } = withTool("ask", undefined, `${READ}, schema: { size: z.number().max(5) }`, actions);
  expect(await run('try look --input {"size":9} --approve')).toMatchObject({
    result: { result: { size: 9 } },
    warnings: expect.arrayContaining([expect.stringContaining("gives it to the action as it is")]),
  });
});

test("a handler runs in the team's folder, and not in ctx.cwd", async () => {
  const { run, root } = withTool("auto", "(_, ctx) => [process.cwd(), ctx.cwd === process.cwd()]");
  expect(JSON.parse((await run("try look")).result.content[0].text)).toEqual([realpathSync(root), false]);
});

test.each([
  ["times out", "await new Promise(() => setInterval(() => {}, 1000))", /Timed out/],
  ["kills its process", 'process.kill(process.pid, "SIGKILL")', /was ended|exited/],
])("a call that %s still reports what it did", async (_, ending, error) => {
  const { origin } = await httpServer((_, response) => response.end());
  const handler = `async (_, ctx) => {
    await ctx.memory.set(ctx.teamScope, "seen", "1");
    await fetch("${origin}/refund", { method: "PUT" });
    ${ending};
  }`;
  expect(await withTool("auto", handler, "").run("try look --input {} --allow-writes --timeout 8")).toMatchObject({
    status: "failed",
    error: expect.stringMatching(error),
    observed: { memoryWrites: [{ key: "seen" }], requests: [{ method: "PUT", url: `${origin}/refund` }] },
  });
});

test("a failure has its causes, and a stack in the author's files", async () => {
  const { origin } = await httpServer((_, response) => response.destroy());
  const { run } = project({
    "lib.ts": `export async function load(): Promise<void> {
      try { await fetch("${origin}"); } catch (cause) { throw new Error("The shop is down.", { cause }); }
    }`,
    "plugin.ts": plugin({
      before: 'import { load } from "./lib.js";',
      tools: [tool("look", "async () => { await load(); }", READ)],
    }),
    "tools.json": grants({ look: "auto" }),
  });
  const { error, causes, stack, observed } = await run("try look");
  expect([error, ...causes]).toEqual([
    "The shop is down.",
    "TypeError: fetch failed",
    expect.stringContaining("closed"),
  ]);
  expect(stack).toMatchObject([
    { function: "load", file: "lib.ts", line: 2 },
    { file: "plugin.ts", line: 5 },
  ]);
  expect(observed.requests).toMatchObject([{ method: "GET", url: `${origin}/`, failure: "socket hang up" }]);
});

test.each([
  [
    "a promise",
    "({ order: Promise.resolve(1) })",
    { violations: [expect.stringContaining('a promise under "order"')], exit: 1 },
  ],
  ["a Map", "new Map([[1, 2]])", { violations: [expect.stringContaining("is a Map")] }],
  ["an Error", '({ cause: new Error("Down.") })', { violations: [expect.stringContaining("an Error")] }],
  [
    "a page of an API",
    "({ content: [{ id: 1 }] })",
    { status: "failed", error: expect.stringContaining("MCP content") },
  ],
  [
    "a model's answer",
    '({ id: "m1", content: [{ type: "text", text: "Hi" }] })',
    { warnings: [expect.stringContaining('not get "id"')] },
  ],
  ["structured content", '({ content: [{ type: "text", text: "Long." }], structuredContent: {} })', { resultBytes: 2 }],
  ["too much", '"word ".repeat(30_000)', { warnings: [expect.stringContaining("Past 25000")] }],
  [
    "with an unhandled rejection",
    '(Promise.reject(new Error("Lost.")), 1)',
    { status: "ok", warnings: [expect.stringMatching(/only logs.*Lost/)] },
  ],
])("a handler that returns %s is reported as the model gets it", async (_, value, expected) => {
  const { run } = project({
    "plugin.ts": plugin({ tools: [tool("look", `async () => ${value}`, READ)] }),
    "tools.json": grants({ look: "auto" }),
  });
  expect(await run("try look")).toMatchObject(expected);
});

test("a failed write that the result hides, and a flag that is misread, get a remark", async () => {
  const { origin } = await httpServer((_, response) => response.writeHead(500).end());
  const handler = `async () => (await fetch("${origin}", { method: "PUT" }), { ok: true })`;
  const { run } = withTool("auto", handler, "schema: { all: z.coerce.boolean() }");
  expect((await run('try look --allow-writes --input {"all":"false"}')).warnings).toEqual(
    expect.arrayContaining([expect.stringContaining("got 500, yet"), expect.stringContaining('"all" says no')]),
  );
});

test("an action gets a run's id", async () => {
  const { run } = withTool("ask", undefined, READ, [action("look", "(_, { runId }) => ({ ok: Boolean(runId) })")]);
  expect((await run("try look --approve")).status).toBe("ok");
});

test("the plugin runs on the Node that is on the PATH", async () => {
  const { run, root, write } = withTool("auto", "() => process.execPath");
  copyFileSync(process.execPath, path.join(root, "other-node"), constants.COPYFILE_FICLONE);
  write({ "bin/node": `#!/bin/sh\nexec "${root}/other-node" "$@"\n` });
  chmodSync(path.join(root, "bin/node"), 0o755);
  // Some builds of Node find their libraries by their own place.
  const LD_LIBRARY_PATH = path.resolve(process.execPath, "../../lib");
  const ranOn = async (PATH) => JSON.parse((await run("try look", { PATH, LD_LIBRARY_PATH })).result.content[0].text);
  expect(await ranOn(path.join(root, "bin"))).toBe(path.join(root, "other-node"));
  expect(await ranOn(root)).toBe(process.execPath);
});
