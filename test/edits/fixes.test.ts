import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { FORMATS } from "../../server/readers/formats";
import { plugwright } from "../support/cli";
import { applyEdit } from "../support/edits";
import { faultsIn } from "../support/engine";
import { agentFile, folderWith, grants, json, team } from "../support/files";
import { startServer } from "../support/lsp";
import { action, plugin, tool } from "../support/plugins";
import { applyFix, expectAllSound, offersIn } from "./harness";

const ZOD = 'import { z } from "zod";';
const gated = (source) => team({ "plugin.ts": source, "tools.json": grants({ pay: "ask" }) });
const running = (handler, options) =>
  team({ "plugin.ts": plugin({ tools: [tool("go", handler)], ...options }), "tools.json": grants({ go: "auto" }) });

test.each(
  Object.values(FORMATS).filter(({ structure, place }) => structure?.syntax === "json" && place !== "anywhere"),
)("the advice for an empty $name gives a valid file", ({ name }) =>
  expect(faultsIn(applyFix(team({ [name]: "" }), "syntax", "Write").files)).toEqual([]),
);

describe("what is written for a shell", () => {
  const serverAfter = (server, code) =>
    JSON.parse(applyFix(team({ "tools.json": json({ mcpServers: { crm: server } }) }), code).files["tools.json"])
      .mcpServers.crm;

  test.each([
    ["npx -y crm", undefined, { command: "npx", args: ["-y", "crm"] }],
    ["node /srv/crm.js", ["--quiet"], { command: "node", args: ["/srv/crm.js", "--quiet"] }],
    ["uvx crm", [], { command: "uvx", args: ["crm"] }],
    ["~/srv/run", undefined, { command: "${HOME}/srv/run" }],
  ])("the command %s is rewritten", (command, args, fixed) => {
    expect(serverAfter({ type: "stdio", command, args }, "invalid-server-command")).toEqual({
      type: "stdio",
      ...fixed,
    });
  });

  test("each variable of a value gets Ravel's form", () => {
    const server = { type: "http", url: "https://crm.example/mcp", headers: { "X-Who": "$ORG/${env:TEAM}" } };
    expect(serverAfter(server, "unexpanded-variable").headers).toEqual({ "X-Who": "${ORG}/${TEAM}" });
  });

  test.each([
    ["A=1\nKEY=token # staging # eu\n", "A=1\n# staging # eu\nKEY=token\n"],
    ['KEY = "a # b"  # staging\r\nB=2\r\n', '# staging\r\nKEY = "a # b"\r\nB=2\r\n'],
    ["KEY= # fill me in", "# fill me in\nKEY="],
  ])("the comment in %j moves above its line", (before, after) => {
    expect(applyFix(team({ ".env": before }), "misread-env-line").files[".env"]).toBe(after);
  });
});

describe("the website's forms become the released ones", () => {
  test.each([
    [
      "actions-not-array",
      gated(
        `export default { name: "p", tools: [${tool("pay")}], actions: { async pay() { return { ok: true }; } } };`,
      ),
      /actions: \[\s*\{\s*name: "pay"/,
    ],
    [
      "schema-not-shape",
      team({
        "plugin.ts": plugin({ before: ZOD, tools: [tool("a").replace("{},", "z.object({ id: z.string() }),")] }),
      }),
      /schema: \{ id: z.string\(\) \},/,
    ],
    [
      "unknown-context-member",
      running("async (_, ctx) => { await ctx.memory.append('team', 'log', 'x'); return 1; }"),
      /ctx\.teamScope/,
    ],
    [
      "action-result",
      gated(plugin({ tools: [tool("pay")], actions: [action("pay", "async () => { console.log(1); }")] })),
      /return \{ ok: true \}/,
    ],
  ])("%s", (code, files, written) => {
    expect(applyFix(files, code).files["plugin.ts"]).toMatch(written);
    expectAllSound(files);
  });
});

test("a desktop client's server block is converted, and its values move to an ignored .env", () => {
  const crm = { command: "npx", args: ["-y", "crm"], env: { CRM_TOKEN: "a b#c" }, autoApprove: ["get"] };
  const { files } = applyFix(team({ "tools.json": json({ mcpServers: { crm } }) }), "invalid-config", "Convert");
  expect(JSON.parse(files["tools.json"]).mcpServers.crm).toEqual({
    type: "stdio",
    command: "npx",
    args: crm.args,
    env: ["CRM_TOKEN"],
  });
  expect(files[".env"]).toMatch(/^CRM_TOKEN=a b#c\n#.*autoApprove.*get/);
  expect(files[".gitignore"]).toBe(".env\n");
});

test.each([
  [
    "action-result",
    gated(
      plugin({ tools: [tool("pay")], actions: [action("pay", "async (sent) => { if (!sent) console.error(1); }")] }),
    ),
  ],
  [
    "schema-not-shape",
    team({ "plugin.ts": plugin({ before: ZOD, tools: [tool("a").replace("{},", "z.object({}).passthrough(),")] }) }),
  ],
])("a fix for %s that may change the meaning is not safe", (code, files) => {
  expect(applyFix(files, code).isSafe).toBe(false);
});

test.each([
  ["async (_, ctx) => { await ctx.memory.set(ctx.teamScope, 'paid', 'yes'); }", true],
  ["async (input) => { await charge(input); }", false],
  ["async () => { await fetch('https://pay.example', { method: 'PUT' }); }", false],
  ["async (input) => { await input.gateway.charge(); }", false],
])("to end %s with a success is safe: %s", (handler, isSafe) => {
  const before = "const charge = ({ cents }) => ({ ok: cents < 100 });";
  const files = gated(plugin({ before, tools: [tool("pay")], actions: [action("pay", handler)] }));
  expect(applyFix(files, "action-result").isSafe).toBe(isSafe);
});

test.each([
  "async ({ id }) => { if (!id) return; return { ok: true }; }",
  "async ({ id }) => { if (!id) return false; return { ok: true }; }",
  "async ({ id }) => { try { JSON.parse(id); return { ok: true }; } catch { console.error(id); } }",
])("the first fix for %s reports a failure", (handler) => {
  const { files } = applyFix(
    gated(plugin({ tools: [tool("pay")], actions: [action("pay", handler)] })),
    "action-result",
  );
  expect(files["plugin.ts"]).toMatch(/return \{ ok: false, error: ".+" \}/);
});

test("a write to the scope 'org' gets its flag too", () => {
  const files = running("async (_, { memory }) => [await memory.set('org', 'k', 'v')]");
  expect(applyFix(files, "memory-argument").files["plugin.ts"]).toMatch(/kind: .org. \}, .*allowOrgWrite: true/);
});

test("appends that run side by side are not converted", () => {
  const each = "async (line) => ctx.memory.append('team', 'log', line)";
  const files = running(`async ({ lines }, ctx) => Promise.all(lines.map(${each}))`);
  expect(() => applyFix(files, "unknown-context-member", "Append")).toThrow(/No fix[^]*unknown-context-member/);
});

test("a near miss changes only its own text", () => {
  const before = '{"tools":[ {"name":"refnud" , "policy":"auto"} ]}';
  const { files } = applyFix(
    team({ "plugin.ts": plugin({ tools: [tool("refund")] }), "tools.json": before }),
    "unknown-tool",
  );
  expect(files["tools.json"]).toBe(before.replace("refnud", "refund"));
});

test("a grant that an earlier one hides takes over, and hides nothing itself", () => {
  const files = team({
    "plugin.ts": plugin({ tools: [tool("a")], actions: [action("a")] }),
    "tools.json": grants({ mcp__plugin__a: "auto", a: "ask" }),
  });
  expect(applyFix(files, "ineffective-grant").files["tools.json"]).toBe(grants({ a: "ask" }));
});

test("a new package.json names no release, which would turn advice into errors", () => {
  const source = `export default { name: "p", tools: [${tool("pay")}], actions: {} };`;
  expect(applyFix({ "agent.md": agentFile(), "plugin.ts": source }, "module-type").files["package.json"]).not.toContain(
    "ravel",
  );
});

test("each missing agent.md on the way to a hidden agent is created", () => {
  const { files } = applyFix(team({ "a/b/c/agent.md": agentFile("C") }), "unreachable-file");
  expect(Object.keys(files)).toEqual(expect.arrayContaining(["a/agent.md", "a/b/agent.md"]));
});

describe("in the editor", () => {
  async function actionsAt(server, name, text, only) {
    const start = server.document(name).positionAt(server.text(name).indexOf(text));
    const params = {
      textDocument: { uri: server.uri(name) },
      range: { start, end: start },
      context: { diagnostics: [], only },
    };
    return server.request("textDocument/codeAction", params);
  }

  test("a safety block is written from the evidence, with the file that types it", async () => {
    const purge = tool("purge", '() => fetch("https://shop.example", { method: "DELETE" })');
    const server = await startServer(team({ "plugin.ts": plugin({ tools: [purge] }) }));
    const [{ title, edit }] = await actionsAt(server, "plugin.ts", "purge", ["refactor"]);
    expect(title).toBe('Declare "purge" as "destructive", from its code');
    expect(await applyEdit(server, edit)).toEqual(["plugin.ts", "plugwright.d.ts"]);
    expect(server.text("plugin.ts")).toMatch(
      /mutationIntent: "destructive",\s+targetScope: "external",\s+approvalPolicy/,
    );
    expect(await server.faults()).toEqual([]);
  });

  test.each([
    ["plugin.ts", "async () => {}", "Silence handler-result on this line", running("async () => {}")],
    ["tools.json", "nothing", "Silence unknown-tool in this file", team({ "tools.json": grants({ nothing: "auto" }) })],
  ])("a rule is silenced for %s", async (name, text, title, files) => {
    const server = await startServer(files);
    await applyEdit(server, (await actionsAt(server, name, text)).find((each) => each.title === title).edit);
    expect(await server.faults()).toEqual([]);
  });

  test("a return that is added inside converted actions is indented with them", async () => {
    const source = `export default {
  name: "p",
  actions: {
    pay: async (input, ctx) => {
      await ctx.memory.set(ctx.teamScope, "paid", "yes");
    },
  },
};
`;
    const root = folderWith(team({ "plugin.ts": source }));
    await plugwright(root, ["check", "--fix"]);
    expect(readFileSync(`${root}/plugin.ts`, "utf8")).toMatch(/^( +)await ctx.*\n\1return \{ ok: true \};$/m);
  });

  test("a fix that gates a working tool keeps it working, and says for how many agents", () => {
    const deleting = tool(
      "go",
      'async () => (await fetch("u", { method: "DELETE" })).ok',
      'safety: { mutationIntent: "read" }',
    );
    const files = team({ "plugin.ts": plugin({ tools: [deleting] }), "tools.json": grants({ go: "auto" }) });
    expect(applyFix(files, "safety-behavior", "Declare").title).toContain(
      "for 1 agent, with an action that runs its handler",
    );
  });

  test("source.fixAll and check --fix apply the safe fixes alone, and a second pass changes nothing", async () => {
    const before = '{ "$schema": "x", "tools": [{ "name": "Wirte", "policy": "auto" },] }\n';
    const after = '{ "tools": [{ "name": "Wirte", "policy": "auto" }] }\n';
    const server = await startServer(team({ "tools.json": before }));
    await applyEdit(server, (await actionsAt(server, "tools.json", "{", ["source.fixAll"]))[0].edit);
    expect(server.text("tools.json")).toBe(after);
    expect(await actionsAt(server, "tools.json", "{", ["source.fixAll"])).toEqual([]);

    const root = folderWith(team({ "tools.json": before }));
    await plugwright(root, ["check", "--fix"]);
    expect(readFileSync(`${root}/tools.json`, "utf8")).toBe(after);
  });
});

test("no fix only hides its fault", () => {
  const titles = (code, source) =>
    offersIn(gated(source)).flatMap((finding) =>
      finding.code === code ? finding.offers.map(({ title }) => title) : [],
    );
  const unwritten = plugin({ tools: [tool("pay")], actions: [action("pay", "async () => { /* to do */ }")] });
  expect(titles("action-result", unwritten)).toEqual(["Return { ok: false, error }"]);
  const schemaless = (handler) => plugin({ tools: [`{ name: "pay", description: "Pay.", handler: ${handler} }`] });
  expect(titles("invalid-plugin", schemaless("async (_input, ctx) => ctx.nodeId"))).toEqual(["Add an empty schema"]);
  expect(titles("invalid-plugin", schemaless("async ({ id }) => id"))).toEqual([]);
});

describe("a grant of a tool that is not there", () => {
  test.each([
    ["auto", {}, "handler-result"],
    ["ask", {}, "empty-action"],
    ["auto", { "plugin.ts": plugin() }, "handler-result"],
    ["ask", { "plugin.ts": plugin() }, "empty-action"],
  ])("gets a stub under %s, which keeps a finding", (policy, more, code) => {
    const given = team({ "tools.json": grants({ release: policy }), ...more });
    const { files, cursor } = applyFix(given, "unknown-tool", "Create");
    expect(files["plugin.ts"]).toContain(cursor.before);
    expect(faultsIn(files).map((fault) => fault.split(" ")[1])).toEqual([code]);
  });
});

test("a tool that no agent has is granted no more than its declaration allows", () => {
  const deleting = 'async () => (await fetch("https://crm.example/1", { method: "DELETE" })).status';
  const tools = [tool("look", "async () => 1", 'safety: { mutationIntent: "read" }'), tool("purge", deleting)];
  const { files } = applyFix(team({ "plugin.ts": plugin({ tools }) }), "ungranted-tool");
  expect(JSON.parse(files["tools.json"])).toEqual(JSON.parse(grants({ look: "auto", purge: "ask" })));
  expect(faultsIn(files)).toEqual([]);
});
