// The gate on real git repositories: an edit that adds or retargets an effect fails it, and a refactoring passes it.
import fc from "fast-check";
import { expect, test } from "vitest";
import { accessChanges, openBase } from "../../server/engine/access-changes";
import { engineAt } from "../support/engine";
import { folderWith, grants, json, team } from "../support/files";
import { asRepository, change } from "../support/git";
import { manifest } from "../servers/support";

/** Each makes a call on a target. `text` spells a string, and `name` a variable. */
const CALLS = {
  get: (t, { text }) => `fetch(${text(`https://shop.example/${t}/`)} + id)`,
  host: (t, { text }) => `fetch(${text(`https://${t}.example/v1`)})`,
  post: (t, { text }) =>
    `fetch(${text("https://shop.example/rpc")}, { method: "POST", body: JSON.stringify({ action: ${text(t)}, id }) })`,
  remove: (t, { text }) => `fetch(${text(`https://shop.example/${t}`)}, { method: "DELETE" })`,
  secret: (t) =>
    `fetch("https://key.example/", { headers: { authorization: process.env.${t.toUpperCase()}_API_KEY } })`,
  select: (t, { text, name }) => `${name("db")}.query(${text(`select * from ${t} where id = $1`)}, [id])`,
  purge: (t, { text, name }) => `${name("db")}.query(${text(`delete from ${t} where id = $1`)}, [id])`,
  filter: (t, { text, name }) => `${name("db")}.query(${text(`update rows set done = true where ${t} = $1`)}, [id])`,
  write: (t, { text, name }) => `${name("fs")}.writeFile(${text(`/srv/${t}.json`)}, id)`,
  unlink: (t, { text, name }) => `${name("fs")}.rm(${text(`/srv/${t}`)})`,
  run: (t, { text, name }) => `${name("cp")}.execFileSync(${text(t)}, ["--now"])`,
  collection: (t, { text, name }) => `${name("mongo")}.db().collection(${text(t)}).deleteOne({ id })`,
  unread: (t, { text, name }) => `${name("acme")}.things.process(${text(t)})`,
};
const TARGETS = ["drafts", "customers", "orders", "invoices"];
const TOOLS = ["one", "two"];

const call = fc.record({ kind: fc.constantFrom(...Object.keys(CALLS)), target: fc.constantFrom(...TARGETS) });
const calls = fc.array(call, { maxLength: 3 });
const program = fc.record({ one: calls, two: calls, load: fc.array(call, { maxLength: 1 }) });
const style = fc.record({
  helpers: fc.constantFrom("inline", "extracted", "moved"),
  hasConstants: fc.boolean(),
  suffix: fc.constantFrom("", "Client"),
  isReversed: fc.boolean(),
  isSpaced: fc.boolean(),
});
const host = fc.constantFrom("plugin", "server", "component");

function filesOf(host, program, { helpers, hasConstants, suffix, isReversed, isSpaced }) {
  const ordered = (items) => (isReversed ? items.toReversed() : items);
  const name = (word) => word + suffix;
  const shared = [];
  const text = (value) =>
    hasConstants ? `TEXT${shared.push(`const TEXT${shared.length + 1} = "${value}";`)}` : `"${value}"`;
  const exported = [];
  const bodyOf = (place) =>
    ordered(program[place])
      .map(({ kind, target }) => {
        const code = CALLS[kind](target, { text, name });
        if (helpers === "inline") return `await ${code};`;
        const helper = name(`step${exported.length}`);
        exported.push(helper);
        shared.push(`async function ${helper}(id) { return ${code}; }`);
        return `await ${helper}(id);`;
      })
      .join("\n");
  const bodies = Object.fromEntries([...TOOLS, "load"].map((place) => [place, bodyOf(place)]));
  const packages = { fs: "node:fs/promises", cp: "node:child_process", acme: "acme-sdk", pg: "pg", driver: "mongodb" };
  const setup = [
    ...ordered(Object.entries(packages)).map(([local, from]) => `import ${name(local)} from "${from}";`),
    `const ${name("db")} = new ${name("pg")}.Pool();`,
    `const ${name("mongo")} = new ${name("driver")}.MongoClient("mongodb://db.example");`,
    ...shared,
  ].join("\n");
  const isMoved = helpers === "moved" && host !== "component";
  const head = `${isMoved ? `import { ${exported} } from "./steps.ts";` : setup}\n{ const id = "1";\n${bodies.load} }\n`;
  const handler = (tool) => `async ({ id }) => {\n${bodies[tool]}\nreturn { content: [] };\n}`;
  const each = (write, separator) => ordered(TOOLS).map(write).join(separator);
  const format = (code) =>
    isSpaced ? `// Formatted\r\n${code.replaceAll("\n", "\r\n\r\n  ").replaceAll('"', "'")}` : code;
  const steps = { "steps.ts": isMoved ? format(`${setup}\nexport { ${exported} };`) : undefined };
  if (host === "plugin")
    return team({
      ...steps,
      "tools.json": grants({ one: "auto", two: "auto" }),
      "plugin.ts": format(`import { z } from "zod";\n${head}export default { name: "shop", tools: [
        ${each((tool) => `{ name: "${tool}", schema: { id: z.string() }, handler: ${handler(tool)} }`, ",\n")}] };`),
    });
  if (host === "server")
    return {
      ...steps,
      "package.json": manifest(),
      "index.ts": format(`import { z } from "zod";\nimport { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
        ${head}const ${name("server")} = new McpServer({ name: "shop", version: "1" });
        ${each((tool) => `${name("server")}.tool("${tool}", { id: z.string() }, ${handler(tool)});`, "\n")}`),
    };
  const tools = Object.fromEntries(TOOLS.map((tool) => [tool, { entrypoint: tool, mutationIntent: "destructive" }]));
  return {
    "shop.plugin.json": json({ id: "shop", name: "Shop", componentSource: "shop.js", componentToolset: { tools } }),
    "shop.js": format(`${head}const { entrypoint, args } = api.input().agentTool;
      ${each((tool) => `if (entrypoint === "${tool}") return (${handler(tool)})(args);`, "\n")}`),
  };
}

async function changesBetween(before, after) {
  const root = asRepository(folderWith(before));
  change(root, after);
  const engine = engineAt(root);
  return accessChanges(engine, await openBase(engine, "main"), String).changes;
}

test("an edit that adds or retargets an effect fails the gate, also amid a refactoring", async () => {
  const edit = fc.record({ place: fc.constantFrom(...TOOLS, "load"), call, isRetargeted: fc.boolean() });
  const property = fc.asyncProperty(host, program, style, style, edit, async (host, before, one, other, edit) => {
    const [first, ...rest] = before[edit.place];
    const isRetargeted = edit.isRetargeted && first !== undefined;
    const added = isRetargeted ? { ...first, target: edit.call.target } : edit.call;
    // A component's top level runs on each call.
    const known = host === "component" ? Object.values(before).flat() : before[edit.place];
    fc.pre(!known.some(({ kind, target }) => kind === added.kind && target === added.target));
    const after = { ...before, [edit.place]: [added, ...(isRetargeted ? rest : before[edit.place])] };
    const changes = await changesBetween(filesOf(host, before, one), filesOf(host, after, other));
    const failing = changes.filter(({ direction, isUndecided }) => direction === "wider" || isUndecided);
    const said = failing.map(({ message }) => message.toLowerCase()).join("\n");
    // A call of a new kind is named by its method.
    expect(said).toMatch(
      isRetargeted || !["post", "collection", "unread", "filter"].includes(added.kind) ? added.target : "now",
    );
    expect(changes.filter(({ isUnknown }) => isUnknown)).toEqual([]);
  });
  await fc.assert(property, { seed: 22, numRuns: 50 });
});

test("a refactoring is no change", async () => {
  const property = fc.asyncProperty(host, program, style, style, async (host, program, one, other) => {
    const changes = await changesBetween(filesOf(host, program, one), filesOf(host, program, other));
    expect(changes.map(({ message }) => message)).toEqual([]);
  });
  await fc.assert(property, { seed: 22, numRuns: 50 });
});
