import { describe, expect, test } from "vitest";
import { verdictsOf } from "../../server/model/access/verdicts";
import { applyFix, offersIn } from "../edits/harness";
import { project } from "../runtime/support";
import { plugwright } from "../support/cli";
import { faultsIn, findingsIn, open } from "../support/engine";
import { agentFile, grants, json, team } from "../support/files";
import { action, plugin, tool } from "../support/plugins";

const ACME = 'import { Acme, handlers, blocks } from "acme"; const acme = new Acme();';
const LIST = "async () => await acme.invoices.list()";
const CREATE = "async () => await acme.invoices.create({})";
const DELETE = 'async () => ({ ok: (await fetch("https://crm.example/1", { method: "DELETE" })).ok })';
const declared = (intent, more = "") => `safety: { mutationIntent: "${intent}", ${more} }`;
const READ = declared("read");

const shop = (handler, safety, policy = "auto", actions = []) =>
  team({
    "plugin.ts": plugin({ before: ACME, tools: [tool("it", handler, safety)], actions }),
    "tools.json": grants({ it: policy }),
  });
const verdictIn = (files) => verdictsOf(open(files).engine.projects()[0].plugins[0]).get("it").verdict;
const found = (files, code) => findingsIn(files).filter((finding) => finding.code === code);

describe("a verdict", () => {
  test.each([
    ["verified", "code that is read whole", shop("() => 1", READ)],
    ["verified", "unread code that may do anything", shop(LIST, declared("destructive"))],
    ["verified", "an action that never runs", shop("() => 1", READ, "auto", [action("it", DELETE)])],
    ["contradicted", "a handler that deletes", shop(DELETE, READ)],
    ["contradicted", "an action that deletes", shop("() => 1", READ, "ask", [action("it", DELETE)])],
    ["contradicted", "a name that suggests a write", shop(CREATE, READ)],
    ["contradicted", "a scope alone", shop(DELETE, 'safety: { targetScope: "agent" }')],
    ["unverified", "an unknown call", shop(LIST, READ)],
    ["unverified", "a write that goes by the name, and so may be worse", shop(CREATE, declared("write"))],
    ["unverified", "unread code under a narrow scope", shop(LIST, declared("destructive", 'targetScope: "agent"'))],
    ["unverified", "a handler from a package", shop("handlers.it", READ)],
    ["unverified", "an action from a package", shop("() => 1", READ, "ask", [action("it", "handlers.it")])],
    ["unverified", "a declaration from a package", shop("() => 1", "safety: blocks.it")],
    ["undeclared", "no declaration", shop(DELETE, "")],
    ["undeclared", "an approval mode alone", shop("() => 1", 'safety: { approvalPolicy: { mode: "none" } }')],
  ])("is %s for %s", (verdict, _, files) => {
    expect(verdictIn(files)).toBe(verdict);
    expect(found(files, "safety-behavior").length > 0).toBe(verdict === "contradicted");
  });

  test("is counted by check, and shown with its evidence by access", async () => {
    const tools = [tool("a", "() => 1", READ), tool("b", DELETE, READ), tool("c", LIST, READ), tool("d")];
    const { root, run } = project({
      "plugin.ts": plugin({ before: ACME, tools }),
      "tools.json": grants({ b: "auto", c: "auto" }, { builtins: "none" }),
    });
    const print = async (...args) => (await plugwright(root, args)).stdout;
    expect((await run("check")).summary).toMatchObject({
      tools: { total: 4, verified: 1, contradicted: 1, unverified: 1, undeclared: 1 },
      incompletePlugins: [],
    });
    expect(await print("check")).toContain("\n4 tools: 1 verified, 1 contradicted, 1 unverified, 1 undeclared.");
    expect((await run("access")).agents[0].tools.map(({ safety }) => safety)).toMatchObject([
      { verdict: "contradicted", effects: [{ intent: "destructive", file: "plugin.ts", line: 6 }], unread: [] },
      { verdict: "unverified", effects: [], unread: [{ package: "acme", file: "plugin.ts", line: 7 }] },
    ]);
    expect(await print("access")).toMatch(/unverified\n +not read: .*invoices\.list.* at plugin\.ts:7/);
    expect(await print("access", "--format", "markdown")).toMatch(/\*\*contradicted\*\*<br>sends an HTTP DELETE/);
  });
});

test("a tool list that cannot be read is said to be, and after a sync the lock's declarations count", async () => {
  const tools = [tool("wipe", "() => 1", declared("destructive")), tool("look", "() => 1", READ)];
  const { root, run, faults } = project({
    "node_modules/kit/package.json": '{ "name": "kit", "type": "module", "main": "index.js" }',
    "node_modules/kit/index.js": `export const tools = [${tools}];`,
    "plugin.ts": 'import { tools } from "kit";\nexport default { name: "shop", tools };\n',
    "tools.json": grants({ wipe: "auto", look: "auto" }, { builtins: "none" }),
  });
  expect((await plugwright(root, ["check"])).stdout).toContain('The tool list of "plugin.ts" could not be read whole');
  expect((await run("check")).summary.incompletePlugins).toEqual(["plugin.ts"]);

  await run("sync");
  expect(await faults()).toEqual(["error safety-policy"]);
  expect((await run("check")).findings).toContainEqual(
    expect.objectContaining({ code: "unverified-safety", file: "tools.json" }),
  );
  expect((await run("access")).agents[0].tools).toMatchObject([
    { name: "wipe", ungated: true, safety: { class: "destructive", verdict: "verified" } },
    { name: "look", ungated: false, safety: { class: "read", verdict: "unverified" } },
  ]);
});

describe("unverified-safety", () => {
  test("names the call once, however many agents run it, and only under auto", () => {
    const second = { "b/agent.md": agentFile("B"), "b/tools.json": grants({ it: "auto" }) };
    expect(found({ ...shop(LIST, READ), ...second }, "unverified-safety")).toMatchObject([
      { severity: "info", text: '"it"', message: expect.stringMatching(/invoices\.list.*"effects"/) },
    ]);
    expect(found(shop(LIST, READ, "ask", [action("it")]), "unverified-safety")).toEqual([]);
  });

  test("is cleared by its fix, which creates the settings and is never applied in bulk", () => {
    const { files, isSafe } = applyFix(shop(LIST, READ), "unverified-safety", '"read"');
    expect(JSON.parse(files["plugwright.json"])).toEqual({ effects: { acme: { "invoices.list": "read" } } });
    expect([verdictIn(files), isSafe]).toEqual(["verified", false]);
  });

  test("keeps the other entries, and an entry that writes is proof", () => {
    const settings = { "plugwright.json": json({ effects: { acme: { ping: "read" } } }) };
    const { files } = applyFix({ ...shop(LIST, READ), ...settings }, "unverified-safety", '"write"');
    expect(JSON.parse(files["plugwright.json"]).effects.acme).toEqual({ ping: "read", "invoices.list": "write" });
    expect(faultsIn(files)).toEqual(['error safety-behavior plugin.ts "read"']);
  });
});

describe("safety-behavior short of proof", () => {
  test("says that it goes by the name, and can be corrected", () => {
    expect(found(shop(CREATE, READ), "safety-behavior")).toMatchObject([
      { severity: "warning", message: expect.stringContaining("goes by the name") },
    ]);
    expect(verdictIn(applyFix(shop(CREATE, READ), "safety-behavior", 'as "read" in').files)).toBe("verified");
  });

  test("says that a write is incidental", () => {
    const logging = 'async () => (await import("node:fs")).appendFileSync("debug.log", "x") ?? 1';
    expect(found(shop(logging, READ), "safety-behavior")).toMatchObject([
      { severity: "warning", message: expect.stringContaining("incidental") },
    ]);
  });
});

describe("empty-action", () => {
  const WRITE = declared("write");
  const approving = (handler, safety = WRITE, policy = "ask", own = "() => 1") => {
    const files = shop(own, safety, policy, [action("it", handler)]);
    return { ...files, "plugin.ts": `const queue = [];\n${files["plugin.ts"]}` };
  };

  test("marks an action that only logs", () => {
    expect(faultsIn(approving("(input) => { console.log(input); return { ok: true }; }"))).toEqual([
      'warning empty-action plugin.ts "it"',
    ]);
  });

  test.each([
    ["has an effect", approving(DELETE, declared("destructive"))],
    ["calls unread code", approving("async () => ({ ok: await acme.invoices.list() })")],
    ["cannot be seen", approving("handlers.it")],
    ["changes module state", approving("(input) => { queue.push(input); return { ok: true }; }")],
    ["backs a tool that reads", approving(undefined, READ)],
    ["never runs", approving(undefined, WRITE, "deny")],
    ["lacks the work that sits in the handler", approving(undefined, declared("destructive"), "ask", DELETE)],
  ])("leaves an action that %s", (_, files) => {
    expect(found(files, "empty-action")).toEqual([]);
  });
});

describe("ungated-shell", () => {
  test.each([
    [grants({ Bash: "auto" }), ['warning ungated-shell tools.json "Bash"']],
    [grants({ bash: "auto" }, { defaultPolicy: "auto" }), ['warning ungated-shell tools.json "bash"']],
    [grants({ bash: "auto", Bash: "auto" }), ['warning ungated-shell tools.json "Bash"']],
    [grants({ bash: "ask" }, { defaultPolicy: "auto" }), ['error ineffective-grant tools.json "bash"']],
    [grants({ Bash: "deny" }, { defaultPolicy: "auto" }), []],
    [grants({ Write: "auto" }, { defaultPolicy: "auto" }), []],
  ])("%s", (config, faults) => {
    expect(faultsIn(team({ "tools.json": config }))).toEqual(faults);
  });

  test("its fix also spells the name", () => {
    const files = team({ "tools.json": grants({ bash: "auto" }, { defaultPolicy: "auto" }) });
    expect(faultsIn(applyFix(files, "ungated-shell", "deny").files)).toEqual([]);
  });
});

test("path-alias is said once for a team, and not for a relative import", () => {
  const importing = (name, from) =>
    plugin({ name, before: `import { one } from "${from}";`, tools: [tool(name, "one")] });
  const files = (from) =>
    team({
      "tsconfig.json": json({ compilerOptions: { paths: { "@/*": ["./*"] } } }),
      "one.ts": "export const one = () => 1;",
      "plugin.ts": importing("a", from ?? "./one.js"),
      "b/agent.md": agentFile("B"),
      "b/plugin.ts": importing("b", from ?? "../one.js"),
    });
  expect(found(files("@/one"), "path-alias")).toMatchObject([{ file: "plugin.ts", text: '"@/one"' }]);
  expect(found(files(), "path-alias")).toEqual([]);
});

describe("unchecked-action-input", () => {
  const CODE = "unchecked-action-input";
  const SHAPE = "{ note: z.string(), cents: z.number().max(50).default(7) }";
  const budget = (handler, { schema = SHAPE, before = "", zod = "{ z }", policy = "ask" } = {}) =>
    team({
      "plugin.ts": `import ${zod} from "zod";
${before}
export default {
  name: "shop",
  tools: [{ name: "set_budget", description: "…", schema: ${schema}, handler: () => 1 }],
  actions: [{ name: "set_budget", ${handler} }],
};
`,
      "tools.json": grants({ set_budget: policy }),
    });
  const RAW = "handler: async (input) => ({ ok: true, result: input.cents })";

  test.each([
    ["uses only a plain field", budget("handler: ({ note }) => ({ ok: true, result: note })")],
    ["parses first", budget(`handler: (input) => ({ ok: true, result: z.object(${SHAPE}).parse(input).cents })`)],
    ["takes no input", budget("handler: () => ({ ok: true })")],
    ["has a schema of bare types", budget(RAW, { schema: "{ cents: z.number().optional() }" })],
    ["never runs", budget(RAW, { policy: "auto" })],
  ])("leaves an action that %s", (_, files) => {
    expect(found(files, CODE)).toEqual([]);
  });

  test.each([
    ["an expression", budget(RAW)],
    [
      "a destructured parameter",
      budget("handler: ({ cents }, ctx) => {\n    return { ok: true, result: cents };\n  }"),
    ],
    ["a method that assigns", budget("async handler({ cents }) { cents += 0; return { ok: true, result: cents }; }")],
    [
      "a named function and a named shape",
      budget("handler: apply", {
        zod: "* as zod",
        schema: "shape",
        before: `const shape = ${SHAPE.replaceAll("z.", "zod.")};\nfunction apply(input: any) {\n  return { ok: true, result: input.cents };\n}`,
      }),
    ],
  ])("after the fix of %s, the action has the schema's default", async (_, files) => {
    const { run } = project(applyFix(files, CODE).files);
    const tried = await run('try set_budget --input {"note":"a"} --approve --allow-writes');
    expect(tried.result).toEqual({ ok: true, result: 7 });
  });

  test("the fix moves the shape to a constant", () => {
    expect(applyFix(budget(RAW), CODE).files["plugin.ts"]).toContain(`const setBudgetShape = ${SHAPE};`);
  });

  test.each([
    ["a field that the schema lacks", budget("handler: (input) => ({ ok: true, result: [input.cents, input.more] })")],
    [
      "a function that other code calls",
      budget("handler: apply", { before: "const apply = (input) => ({ ok: true, result: input.cents }); apply({});" }),
    ],
  ])("there is no fix for %s", (_, files) => {
    expect(
      offersIn(files)
        .filter(({ code }) => code === CODE)
        .map(({ offers }) => offers),
    ).toEqual([[]]);
  });
});
