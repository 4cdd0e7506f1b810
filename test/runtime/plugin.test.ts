import { mkdirSync, symlinkSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { LAYOUTS, link, named, tsconfig } from "../analysis/layouts";
import { agentFile, grants } from "../support/files";
import { plugin, tool } from "../support/plugins";
import { LOCK, project } from "./support";

const SPLIT = {
  "plugin.ts": `import { definePlugin } from "@runravel/ravel";
import { lookup } from "./lib/tools.js";
export default definePlugin({ name: "shop", tools: [lookup] });
`,
  "lib/tools.ts": `import { z } from "zod";
enum Name { Lookup = "lookup" }
export const lookup = { name: Name.Lookup, description: "Finds.", schema: { id: z.string() }, handler: (): object => ({}) };
`,
};

test.each(["zod", "zod3"])(
  "loads local TypeScript with the team's own %s, and says that Ravel is stood in for",
  async (copy) => {
    const { root, run, read } = project(SPLIT);
    mkdirSync(path.join(root, "node_modules"));
    symlinkSync(
      path.resolve(import.meta.dirname, "../../node_modules", copy),
      path.join(root, "node_modules/zod"),
      "junction",
    );
    expect(await run("sync")).toMatchObject({
      tools: ["lookup"],
      warnings: [expect.stringContaining("@runravel/ravel is not installed")],
    });
    expect(JSON.parse(read(LOCK)).providers["plugin.ts"].contract.tools[0].inputSchema.required).toEqual(["id"]);
  },
);

test.each([
  ["throws", 'const a: number = 1;\n\nthrow new Error("No config.");', /No config\./, 3],
  ["has a syntax error", "\nconst = 1;", /expected/, 2],
  ["imports a file that is not there", '\nimport "./gone.js";', /gone/, 2],
  ["exits", "\nprocess.exit(4);", /exit/, 2],
])("a plugin that %s fails at its line", async (_, before, error, line) => {
  const { run } = project({ "plugin.ts": plugin({ before }) });
  expect(await run("test")).toMatchObject({
    status: "failed",
    error: expect.stringMatching(error),
    location: { file: "plugin.ts", line },
    exit: 1,
  });
});

test("loads an import that is percent-encoded", async () => {
  const { run } = project({ "plugin.ts": plugin({ before: 'import "./my%20lib.js";' }), "my lib.ts": "export {};" });
  expect(await run("test")).toMatchObject({ status: "ok" });
});

// A process is costly and the resolver is shared, so these are the layouts that ask most of the hooks.
test.each(["paths", "a file: dependency", "export = and import =", "createRequire"])(
  "loads %s, as check reads it",
  async (title) => {
    const [, before, files, links] = LAYOUTS.find(([each]) => each === title);
    const check = 'if (!/DELETE|send/.test(wipe)) throw new Error("Another function.");';
    const { root, run } = project({ "plugin.ts": plugin({ before: `${before}\n${check}` }), ...files });
    link(root, links);
    const { status, error } = await run("test");
    expect({ status, error }).toEqual({ status: "ok" });
  },
);

test.each([
  [
    "is in no package",
    { "package.json": undefined, "ravel.json": '{ "runtimeVersion": "^0.7.0" }' },
    "",
    /in no package/,
  ],
  [
    "imports a name through export * in a CommonJS package",
    { "core/package.json": "{}", "core/index.ts": 'export * from "./a";', "core/a.ts": "export const a = 1;" },
    'import { a } from "./core/index.js"; a;',
    /does not provide an export named 'a'/,
  ],
])("a plugin that %s fails, as Ravel skips it", async (_, files, before, error) => {
  const { run } = project({ "plugin.ts": plugin({ before }), ...files });
  expect(await run("test")).toMatchObject({ status: "failed", error: expect.stringMatching(error) });
});

test("loads the TypeScript that takes more than stripping types, and says nothing of Node's own", async () => {
  const before = `namespace Shop { export const size = 7; }
    const twice = (method) => function () { return 2 * method.call(this); };
    class Box { constructor(private size: number) {} @twice get() { return this.size; } }
    if (new Box(Shop.size).get() !== 14) throw new Error("Another result.");`;
  expect(await project({ "plugin.ts": plugin({ before }) }).run("test")).toMatchObject({ status: "ok", warnings: [] });
});

test("says when a package's source stands in for it, and gives a CommonJS helper the stand-in for zod", async () => {
  const { run } = project({
    "plugin.ts": plugin({ before: 'import "core";' }),
    "pnpm-workspace.yaml": "packages: [core]",
    "core/package.json": '{ "name": "core" }',
    "core/index.ts": 'import { z } from "zod"; z.string();',
  });
  expect((await run("test")).warnings).toEqual([
    expect.stringContaining("zod is not installed"),
    expect.stringMatching(/^"core" is not installed/),
  ]);
});

test("an alias that leads nowhere fails at its line", async () => {
  const { run } = project({
    "plugin.ts": plugin({ before: `\n${named("@/api")} wipe();` }),
    "tsconfig.json": tsconfig({ paths: { "@/*": ["./*"] } }),
  });
  expect(await run("test")).toMatchObject({ error: expect.stringContaining("tsconfig.json"), location: { line: 2 } });
});

test("an agent's folder brings the plugin that it inherits, and --only takes a path", async () => {
  const { run } = project({ "plugin.ts": plugin(), "b/agent.md": agentFile("B") });
  for (const command of ["test b", "test --only ./plugin.ts"])
    expect((await run(command)).targets).toMatchObject([{ id: "plugin.ts" }]);
});

test("a plugin that hangs is ended", async () => {
  expect((await project({ "plugin.ts": plugin({ before: "for (;;);" }) }).run("test --timeout 2")).error).toContain(
    "hangs",
  );
});

test("what a plugin prints is a warning, without its secrets", async () => {
  const before = 'console.log("token:", process.env.SHOP_TOKEN); setInterval(() => {}, 1000);';
  const { run } = project({ "plugin.ts": plugin({ before }), ".env": "SHOP_TOKEN=abcd-1234-efgh\n" });
  expect(await run("test")).toMatchObject({ status: "ok", warnings: ["The plugin printed:\ntoken: [redacted]"] });
});

test("the lock fills in names that only a run reveals, and the author's own change needs no review", async () => {
  const source = (name) =>
    plugin({ tools: [`{ ...${tool("x")}, name: Buffer.from("${btoa(name)}", "base64").toString() }`] });
  const { run, write, faults } = project({ "plugin.ts": source("look"), "tools.json": grants({ look: "auto" }) });
  await run("sync");
  write({ "plugin.ts": source("find") });
  expect(await faults()).toEqual([]);
  expect(await run("sync")).toMatchObject({ status: "in-sync", tools: ["find"], exit: 0 });
  expect(await faults()).toEqual(["warning unknown-tool"]);
});

test("a zod 4 schema is locked as the model gets it, and a lock that has it as written does not drift", async () => {
  const schema = 'schema: { size: z.number().max(5).describe("How many.") }';
  const { run, read, write } = project({
    "plugin.ts": plugin({ before: 'import { z } from "zod/v4";', tools: [tool("look", undefined, schema)] }),
  });
  const sizeIn = (lock) => lock.providers["plugin.ts"].contract.tools[0].inputSchema.properties.size;
  expect((await run("sync")).warnings).toContainEqual(expect.stringContaining("With zod 4"));
  const lock = JSON.parse(read(LOCK));
  expect(sizeIn(lock)).toEqual({ type: "number" });

  Object.assign(sizeIn(lock), { maximum: 5, description: "How many." });
  write({ [LOCK]: JSON.stringify(lock) });
  expect(await run("sync --frozen")).toMatchObject({ status: "in-sync", changes: [], exit: 0 });
  await run("sync");
  expect(sizeIn(JSON.parse(read(LOCK)))).toEqual({ type: "number" });
});
