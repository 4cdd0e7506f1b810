// RevoEngine's component tools, held against their code.
import { symlinkSync } from "node:fs";
import path from "node:path";
import { describe, expect, it, test } from "vitest";
import { toolSummary } from "../../server/engine/checking";
import { componentVerdictsOf } from "../../server/model/definitions/component-verdicts";
import { withCursor } from "../ide/support";
import { engineAt, faultsIn, findingsIn, open } from "../support/engine";
import { folderWith, json } from "../support/files";

const ID = "7c9e6679-7425-40de-944b-e07fc1f90ae7";
const ELEMENTS = `Components/Shop/Orders-${ID}/elements`;
const READS = { mutationIntent: "read", approvalPolicy: { mode: "none" } };
const LIMITS = { timeoutMs: 5000, resultMaxBytes: 65536 };

const definition = (tools, more = {}) =>
  json({
    id: "orders",
    name: "Orders",
    kind: "tools",
    componentId: ID,
    ...LIMITS,
    componentToolset: { tools },
    ...more,
  });

const project = (logic, tools = { get: READS }, more = {}) => ({
  "orders.plugin.json": definition(tools),
  [`${ELEMENTS}/1_logic.ts`]: logic,
  ...more,
});

function verdictsIn(engine) {
  const [found] = engine.projects();
  const tools = componentVerdictsOf(found, found.definitions()[0]);
  return Object.fromEntries([...tools].map(([name, { verdict }]) => [name, verdict]));
}

const verdicts = (files) => verdictsIn(open(files).engine);

const DISPATCH = "const { entrypoint, args } = api.input().agentTool;";
const GET = 'return await api.getDatabaseData("orders", args.id);';
const DROP = 'return await api.deleteDatabaseData("orders", args.id);';

test.each([
  [{ type: "string" }, ["unsafe-input"]],
  [{ type: "string", pattern: "^[a-z]+$" }, []],
  [{ enum: ["eu", "us"] }, []],
])("an argument of the schema %j in a URL's host gives %j", (region, codes) => {
  const logic = `${DISPATCH}\nreturn await api.httpCall({ method: "GET", url: \`https://\${args.region}.shop.example\` });`;
  const inputSchema = { type: "object", properties: { region } };
  const findings = findingsIn(project(logic, { get: { ...READS, inputSchema } }));
  expect(findings.map(({ code }) => code).filter((code) => code === "unsafe-input")).toEqual(codes);
});

describe("only the branch of a tool's entrypoint counts", () =>
  test.each([
    `${DISPATCH} switch (entrypoint) { case "get": ${GET} case "drop": ${DROP} }`,
    `${DISPATCH} if (entrypoint === "get") { ${GET} } ${DROP}`,
    `${DISPATCH} const tools = { async get() { ${GET} }, async drop() { ${DROP} } }; return tools[entrypoint]();`,
    `${DISPATCH} if (entrypoint === "get") api.exit(await api.getDatabaseData("orders")); ${DROP}`,
    `${DISPATCH} if (!["get", "drop"].includes(entrypoint)) api.throw(400); if (entrypoint !== "drop") { ${GET} } ${DROP}`,
    `const input = await api.input(); const args = input.agentTool?.args ?? {}; if (input.agentTool?.entrypoint == "drop") { ${DROP} } ${GET}`,
    `export async function init({ api }) { ${DISPATCH} if (entrypoint === "get") { ${GET} } ${DROP} }`,
    `module.exports = { init: async ({ api }) => { ${DISPATCH} if (entrypoint === "get") { ${GET} } ${DROP} } };`,
    `\uFEFF${DISPATCH}\r\nif (entrypoint === "get") {\r\n${GET}\r\n}\r\n${DROP}\r\n`,
  ])("%s", (logic) =>
    expect(verdicts(project(logic, { get: READS, drop: READS }))).toEqual({ get: "verified", drop: "contradicted" }),
  ));

describe("a call into the runtime, from a tool declared read", () =>
  test.each([
    ["await storage.getEntry(args.id);", "verified"],
    ['api.log("x"); util.uuid(); await vault.get("key");', "verified"],
    ['await api.httpCall({ url: "https://shop.example/orders", method: "GET" });', "verified"],
    ['await api.transactionDatabase(async (tx) => tx.getDatabaseData("orders"));', "verified"],
    ['await api.httpCall({ url: "https://shop.example/orders/1", method: "DELETE" });', "contradicted"],
    ['await api.httpCall({ url: "https://shop.example/a.pdf" }, { target: { name: "a.pdf" } });', "contradicted"],
    ['await api.transactionDatabase(async (tx) => tx.insertDatabaseData("orders", args));', "contradicted"],
    ['await api.httpCall({ url: "https://shop.example/a.pdf" }, { responseType: "storage" });', "contradicted"],
    ['await api.httpCall({ url: "https://shop.example/a.pdf" }, args.options);', "unverified"],
    ["await storage.putObject(args);", "contradicted"],
    ['await vault.delete("key");', "contradicted"],
    ["await lib.crm.createContact(args);", "contradicted"],
    ["await lib.crm.contact(args);", "unverified"],
    ["await api.executeComponent(args.id);", "unverified"],
    ["await api.somethingNew(args);", "unverified"],
  ])("%s is %s", (call, verdict) => expect(verdicts(project(`${DISPATCH} ${call}`))).toEqual({ get: verdict })));

it("follows a named entrypoint, fixed inputs and the values that the schema allows", () => {
  const logic = `const { entrypoint, inputs, args } = api.input().agentTool;
    if (entrypoint !== "orders" || inputs.purge || args.mode === "purge") await api.truncateDatabase("orders");`;
  const schema = (...modes) => ({ type: "object", required: ["mode"], properties: { mode: { enum: modes } } });
  const safe = { ...READS, entrypoint: "orders", inputs: { purge: false }, inputSchema: schema("list", "count") };
  const tools = {
    safe,
    byKey: { ...safe, entrypoint: undefined },
    byInputs: { ...safe, inputs: { purge: true } },
    byArgs: { ...safe, inputSchema: schema("list", "purge") },
  };
  expect(verdicts(project(logic, tools))).toEqual({
    safe: "verified",
    byKey: "contradicted",
    byInputs: "contradicted",
    byArgs: "contradicted",
  });
});

it("runs the elements in order, and hands on their results", () => {
  const files = project(
    `${DISPATCH} return { isDrop: entrypoint === "drop" };`,
    { get: READS, drop: READS },
    {
      [`${ELEMENTS}/10_last.ts`]: 'if (inject("plan").go) await storage.deleteEntry("orders");',
      [`${ELEMENTS}/2_plan.ts`]: 'return { go: inject("logic").isDrop };',
    },
  );
  expect(verdicts(files)).toEqual({ get: "verified", drop: "contradicted" });
});

it("holds the scope against the code: the instance's own data is not external", () => {
  const writes = { mutationIntent: "write", targetScope: "tenant" };
  expect(verdicts(project('await api.insertDatabaseData("a", {});', { add: writes }))).toEqual({ add: "verified" });
  expect(verdicts(project('await api.triggerWebhook("a");', { add: writes }))).toEqual({ add: "contradicted" });
});

describe("findings", () => {
  it("mark the declaration, lead to the call, and offer the right one", () => {
    const files = project(`${DISPATCH} ${DROP}`);
    expect(faultsIn(files)).toEqual(['error safety-behavior orders.plugin.json "read"']);
    const finding = findingsIn(files).find(({ code }) => code === "safety-behavior");
    expect(finding.message).toContain('"get" declares the intent "read", but its component deletes from RevoEngine');
    expect(finding.related.at(-1).at.path).toMatch(/1_logic\.ts$/);
    expect(finding.fixes().map(({ title }) => title)).toEqual(['Set "mutationIntent" to "destructive"']);
  });

  it("mark the tool when the declaration is a shared default", () => {
    const toolset = { defaultConfig: READS, tools: { get: {}, drop: {} } };
    const files = project(`${DISPATCH} if (entrypoint === "drop") { ${DROP} }`);
    files["orders.plugin.json"] = definition({}, { componentToolset: toolset });
    expect(faultsIn(files)).toEqual(['error safety-behavior orders.plugin.json "drop"']);
  });

  it("respect the comment and the project's effects", () => {
    const marked = '// plugwright-read-only\nawait api.httpCall({ url: "https://a.example/x", method: "POST" });';
    expect(verdicts(project(marked))).toEqual({ get: "verified" });
    const settings = json({ effects: { "revoengine:runtime": { "lib.crm.contact": "read" } } });
    const files = project("await lib.crm.contact();", undefined, { "plugwright.json": settings });
    expect(verdicts(files)).toEqual({ get: "verified" });
  });

  it("follow an unsaved edit of an element", async () => {
    const server = await withCursor(project(`${DISPATCH} ${GET}`));
    expect(await server.faults()).toEqual([]);
    await server.type(`${ELEMENTS}/1_logic.ts`, `${DISPATCH} ${DROP}`);
    expect(await server.faults()).toEqual(['safety-behavior orders.plugin.json "read"']);
    await server.point("orders.plugin.json", '"g¦et"');
    expect((await server.ask("hover")).contents.value).toContain("**Verdict:** contradicted");
  });
});

describe("the source", () => {
  const notes = (files) => findingsIn(files).filter(({ code }) => code === "unverified-safety");

  it("is found through componentSource, as a file or a folder", () => {
    for (const componentSource of ["src/orders.js", "./src", "src\\orders.js"]) {
      const files = { "orders.plugin.json": definition({ get: READS }, { componentSource }), "src/orders.js": DROP };
      expect(verdicts(files), componentSource).toEqual({ get: "contradicted" });
    }
  });

  it("when missing, leaves the tools unverified, with one note", () => {
    const files = { "orders.plugin.json": definition({ get: READS, list: READS }) };
    expect(toolSummary(open(files).engine).tools).toMatchObject({ total: 2, verified: 0, unverified: 2 });
    expect(notes(files).map(({ text, message }) => [text, message])).toEqual([
      [`"${ID}"`, expect.stringMatching(/"get" and "list" run without approval.*source is not in the project/)],
    ]);
  });

  it.each([
    ["has a syntax error", project("if (")],
    ["is not JavaScript or TypeScript", project(GET, undefined, { [`${ELEMENTS}/2_more.py`]: "print(1)" })],
    ["several copies", project(GET, undefined, { [`Components/Old/Orders-${ID}/elements/1_logic.ts`]: GET })],
    ["which of the component's functions", project(`export async function run() { ${DROP} }`)],
    ["there is no source at", { "orders.plugin.json": definition({ get: READS }, { componentSource: "gone.ts" }) }],
  ])("is never taken for harmless: %s", (cause, files) => {
    expect(verdicts(files)).toEqual({ get: "unverified" });
    expect(notes(files)[0].message).toContain(cause);
  });

  it("is not read outside the project", () => {
    const outside = folderWith({ "logic.ts": DROP });
    const root = folderWith({ "orders.plugin.json": definition({ get: READS }, { componentSource: "logic.ts" }) });
    symlinkSync(path.join(outside, "logic.ts"), path.join(root, "logic.ts"));
    expect(verdictsIn(engineAt(root))).toEqual({ get: "unverified" });
  });
});

test.each([
  ["utils.uuid(); await agents.list();", "verified"],
  ["await agents.deleteThread(1);", "contradicted"],
  ["await execute.component(1);", "unverified"],
  ["await batch.get(1);", "unverified"],
])("a Node.js component gets its own names: %s", (body, verdict) => {
  const logic = `export async function init({ utils, agents, execute, batch }) { ${body} }`;
  expect(verdicts(project(logic))).toEqual({ get: verdict });
});
