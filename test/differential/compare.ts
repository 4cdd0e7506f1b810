import { once } from "node:events";
import { readdirSync, statSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { expect, onTestFinished } from "vitest";
import { verdictOf } from "../../server/model/access/verdicts";
import { plugwright } from "../support/cli";
import { engineAt } from "../support/engine";
import { folderWith, grants, team, writeFiles } from "../support/files";
import { moduleOf } from "./generate";

const CHECKED = (index) => `import { handler, other, schema } from "../cases/${index}.js";
export default {
  name: "case",
  tools: [
    { name: "subject", description: "Reads.", schema, safety: { mutationIntent: "read" }, handler },
    { name: "other", description: "Prepares.", schema: {}, handler: other },
  ],
};`;

/** One call runs them all, as Ravel would run each: the schema parses the input, and then the handler gets it. */
const RUNNER = (count) => `import { z } from "zod";
const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
async function run() {
  const cases = [];
  // By a computed name, so that try does not analyse them all first.
  for (let index = 0; index < ${count}; index++) cases.push(await import(JSON.parse(\`"./cases/\${index}.ts"\`)));
  // A piece may hand a function to code that wants something else of its result.
  for (const event of ["uncaughtException", "unhandledRejection"]) process.removeAllListeners(event).on(event, () => {});
  await wait(50);
  for (const { other } of cases) await other().catch(() => {});
  for (const { schema, handler } of cases) {
    const input = Object.fromEntries(Object.keys(schema).map((key) => [key, "a"]));
    await z.object(schema).parseAsync(input).then(handler).catch(() => {});
    await wait(0);
  }
  await wait(1000);
  return { ran: cases.length };
}
export default { name: "runner", tools: [{ name: "run", description: "Runs.", schema: {}, handler: run }] };`;

/** Runs each recipe's handler for real, and checks it. `wrote` is what the mock and the disk saw. */
export async function compare(recipes) {
  const changed = new Set();
  const mock = createServer((request, response) => {
    if (request.method !== "GET") changed.add(request.url.slice(1));
    request.resume().on("end", () => response.end("{}"));
  }).listen(0, "127.0.0.1");
  await once(mock, "listening");
  onTestFinished(() => void mock.close());
  const origin = `http://127.0.0.1:${mock.address().port}`;

  const root = folderWith(
    team({ "plugin.ts": RUNNER(recipes.length), "tools.json": grants({ run: "auto" }), "data/.keep": "" }),
  );
  symlinkSync(path.resolve("node_modules"), path.join(root, "node_modules"), "junction");
  const sources = recipes.map((recipe, index) =>
    moduleOf(recipe, {
      name: index,
      target: `${origin}/${index}`,
      ping: `${origin}/ping`,
      file: `${root}/data/${index}`,
    }),
  );
  writeFiles(root, Object.fromEntries(sources.map((source, index) => [`cases/${index}.ts`, source])));
  const { stdout, stderr } = await plugwright(root, ["try", "run", "--allow-writes", "--format", "json"]);
  expect(stdout + stderr).toMatch(new RegExp(`ran\\W+${recipes.length}`));
  for (const name of readdirSync(`${root}/data`)) if (statSync(`${root}/data/${name}`).size > 0) changed.add(name);

  for (const index of sources.keys())
    writeFiles(root, { [`agent${index}/agent.md`]: team()["agent.md"], [`agent${index}/plugin.ts`]: CHECKED(index) });
  const plugins = new Map(
    engineAt(root)
      .projects()[0]
      .plugins.map((plugin) => [plugin.owner.id, plugin]),
  );
  return sources.map((source, index) => ({
    source: source.split("unref();\n\n").at(-1),
    wrote: changed.has(String(index)),
    verdict: verdictOf(plugins.get(`agent${index}`), "subject").verdict,
  }));
}
