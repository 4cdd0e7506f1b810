import { existsSync, mkdirSync, renameSync } from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { engineAt } from "../support/engine";
import { agentFile, grants, json, PACKAGE_JSON, team } from "../support/files";
import { startServer } from "../support/lsp";
import { action, plugin, tool } from "../support/plugins";

const skill = (id, ...pluginIds) => json({ id, name: id, kind: "skill", skill: { content: "Text.", pluginIds } });
const CONTENTS = {
  "agent.md": [agentFile("A"), agentFile("B"), "Notes.\n"],
  "tools.json": [grants({ go: "ask" }), grants({ go: "auto", stop: "ask" }, { env: ["KEY"] }), "{"],
  "plugin.ts": [
    plugin({ name: "one", tools: [tool("go")], actions: [action("go")] }),
    plugin({ name: "two", tools: [tool("go"), tool("stop")], more: 'dependencies: ["x"]' }),
    'import "@runravel/ravel"; import { tools } from "./lib.js"; export default { name: "three", tools };',
    "export default {",
  ],
  "lib.ts": [`export const tools = [${tool("go", "async () => {}")}];`, "export {};"],
  "x.plugin.json": [skill("x", "y"), skill("y", "x"), "{}"],
  "processes/p.process.md": ["---\nname: P\nowner: B\ndefinitionOfDone: Done.\n---\nSteps.\n"],
  ".env": ["KEY=1\n", "OTHER=1\n"],
  "package.json": [PACKAGE_JSON, "{}"],
  "plugwright.json": [json({ rules: { "missing-action": "info" } }), json({ ignore: ["a"] })],
  ".gitignore": ["b\n"],
};

const folder = fc.constantFrom(".", "a", "b", "a/b");
const file = fc
  .tuple(folder, fc.constantFrom("agent.md", "tools.json", "plugin.ts", ...Object.keys(CONTENTS)), fc.nat(11))
  .map(([where, name, pick]) => ({
    name: path.posix.join(where, name),
    text: CONTENTS[name][pick % CONTENTS[name].length],
  }));
const inner = folder.filter((name) => name !== ".");
const step = fc.oneof(
  { weight: 4, arbitrary: file.map((each) => ({ kind: "write", ...each })) },
  { weight: 3, arbitrary: file.map((each) => ({ kind: "type", ...each })) },
  file.map(({ name }) => ({ kind: "close", name })),
  fc
    .oneof(
      inner,
      file.map(({ name }) => name),
    )
    .map((name) => ({ kind: "remove", name })),
  fc.record({ kind: fc.constant("move"), name: inner, to: inner }),
);

async function perform(server, buffers, { kind, name, text, to }) {
  const at = (each) => path.join(server.root, each);
  if (kind === "write") await server.write({ [name]: text });
  else if (kind === "remove") await server.remove(name);
  else if (kind === "close" && buffers.delete(name)) await server.close(name);
  else if (kind === "type" && existsSync(at(name))) await server.type(name, buffers.set(name, text).get(name));
  else if (kind === "move" && existsSync(at(name)) && !existsSync(at(to)) && !to.startsWith(name)) {
    mkdirSync(path.dirname(at(to)), { recursive: true });
    renameSync(at(name), at(to));
    await server.touched(name, to);
  }
}

/** What a first check says once every buffer is saved. */
function freshFindings(server, buffers) {
  const engine = engineAt(server.root);
  for (const [name, text] of buffers) engine.files.setBuffer(path.join(server.root, name), text);
  return engine
    .findings()
    .map(({ at, code, message }) => [path.relative(server.root, at.path), code, engine.rangeOf(at), message]);
}

test("after any edits, creations, moves and deletions, the running server agrees with a fresh check", async () => {
  const sorted = (rows) => rows.map((row) => JSON.stringify(row)).sort();
  const seen = new Set();
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 40, maxLength: 60 }), async (steps) => {
      const server = await startServer(
        team({
          "a/agent.md": agentFile("A"),
          "a/tools.json": CONTENTS["tools.json"][0],
          "plugin.ts": CONTENTS["plugin.ts"][0],
        }),
      );
      const buffers = new Map();
      for (const each of steps) {
        await perform(server, buffers, each);
        const published = (await server.diagnostics()).map(({ file, code, range, message }) => [
          file,
          code,
          range,
          message,
        ]);
        expect(sorted(published)).toEqual(sorted(freshFindings(server, buffers)));
        for (const [, code] of published) seen.add(code);
      }
      expect(server.log).toEqual([]);
    }),
    { seed: 1, numRuns: 12, endOnFailure: true },
  );
  expect(seen.size).toBeGreaterThan(10);
});
