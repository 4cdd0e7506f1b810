import { describe, expect, test } from "vitest";
import { faultsIn, findingsIn } from "../support/engine";
import { agentFile, grants, json, team } from "../support/files";
import { action, plugin, tool } from "../support/plugins";

const crm = { type: "http", url: "https://crm.example/mcp" };
const faults = (toolsJson, files = {}) =>
  faultsIn(team({ "tools.json": toolsJson, ...files })).map((fault) => fault.replace(" tools.json", ""));
const withServer = (server, more = {}) => json({ ...more, mcpServers: { crm: server } });

describe("what a grant matches", () => {
  const open = { defaultPolicy: "auto", mcpServers: { crm } };

  test.each([
    [{ WRITE: "auto" }, {}, ['error ineffective-grant "WRITE"']],
    [{ write: "auto" }, { defaultPolicy: "auto" }, []],
    [{ bash: "deny" }, {}, []],
    [{ bash: "ask" }, {}, ['warning missing-action "bash"']],
    [{ read: "deny" }, {}, ['error ineffective-grant "read"']],
    [{ Read: "deny" }, {}, ['warning ineffective-grant "Read"']],
    [{ Read: "deny" }, { builtins: "none" }, []],
    [{ Grep: "ask" }, {}, ['warning ineffective-grant "Grep"']],
    [{ TodoWrite: "deny" }, {}, []],
    [{ "Bash(git:*)": "auto" }, {}, ['warning unknown-tool "Bash(git:*)"']],
    [{ Send_Email: "ask" }, {}, ['warning unknown-tool "Send_Email"']],
    [{ send_email: "deny", mem_json_set: "deny", mem_keys: "auto", mem_allow_org_write: "ask" }, {}, []],
    [{ mem_keys: "ask" }, {}, ['warning missing-action "mem_keys"']],
    [{ anything: "ask" }, open, []],
    [{ "admin.wipe": "deny" }, open, ['error ineffective-grant "admin.wipe"']],
    [{ "mcp__crm__*": "deny" }, open, ['error ineffective-grant "mcp__crm__*"']],
    [{ mcp__crm__wipe: "deny" }, open, []],
    [{ mcp__cmr__wipe: "deny" }, open, ['warning unknown-tool "mcp__cmr__wipe"']],
    [{ wipe: "auto", mcp__crm__wipe: "deny" }, open, ['error ineffective-grant "mcp__crm__wipe"']],
    [{ mcp__crm__wipe: "deny", wipe: "auto" }, open, []],
  ])("%j with %j", (policies, more, expected) => expect(faults(grants(policies, more))).toEqual(expected));

  test("granting an office tool twice is an error", () => {
    expect(faults('{ "tools": [{"name":"send_email"}, {"name":"send_email"}] }')).toEqual([
      'error duplicate-grant {"name":"send_email"}',
    ]);
  });

  test("a misspelt key is one finding, not a cascade", () => {
    const files = { "plugin.ts": plugin({ tools: [tool("go")] }) };
    expect(faults('{ "tools": [{ "name": "go", "polcy": "auto" }] }', files)).toEqual(['error invalid-config "polcy"']);
  });

  test("grants are not inherited, and a sibling's plugin is out of reach", () => {
    const files = {
      "a/agent.md": agentFile("A"),
      "a/plugin.ts": plugin({ tools: [tool("go")] }),
      "b/agent.md": agentFile("B"),
      "b/tools.json": grants({ go: "auto" }),
    };
    expect(findingsIn(team(files)).find(({ code }) => code === "unknown-tool")).toMatchObject({
      file: "b/tools.json",
      message: expect.stringContaining('"a/plugin.ts"'),
    });
  });

  test("missing-action links its two ends", () => {
    const findings = findingsIn(
      team({ "plugin.ts": plugin({ tools: [tool("go")] }), "tools.json": grants({ go: "ask" }) }),
    );
    const [atTool, atGrant] = findings.filter(({ code }) => code === "missing-action");
    expect([atTool.related[0].at, atGrant.related[0].at]).toEqual([atGrant.at, atTool.at]);
  });
});

describe("servers", () => {
  const stdio = (command, ...args) => withServer({ type: "stdio", command, args });
  const scripts = { "servers/crm.js": "", "data.db": "" };

  test.each([
    [stdio("node", "servers/crm.js"), 1],
    [stdio("node", "./build/server.js"), 1],
    [stdio("./bin/server"), 1],
    [stdio("sqlite-server", "--db=data.db"), 1],
    [stdio("npx", "-y", "@scope/server", "."), 0],
    [stdio("node", "/srv/servers/crm.js"), 0],
    [stdio("docker", "run", "image", "servers/crm.js"), 0],
    [stdio("uv", "--directory", "/srv/crm", "run", "./server.py"), 0],
  ])("relative paths in %s", (text, count) => {
    expect(faults(text, scripts).map((fault) => fault.split(" ")[1])).toEqual(
      Array(count).fill("relative-server-path"),
    );
  });

  const SECRET = "q7Zr2mX9vK4tB8nL5wY3";
  test.each([
    { ...crm, headers: { "X-Api-Key": SECRET } },
    { ...crm, url: `https://crm.example/mcp?token=${SECRET}` },
    { ...crm, url: `https://user:${SECRET}@crm.example/mcp` },
    { type: "stdio", command: "server", args: ["--api-key", SECRET] },
    { type: "stdio", command: "server", args: [`--token=${SECRET}`] },
    { type: "stdio", command: "server", args: [`postgres://app:${SECRET}@db.example/app`] },
  ])("the credential in %j is found and not repeated", (server) => {
    const findings = findingsIn(team({ "tools.json": withServer(server) })).filter(
      ({ severity }) => severity !== "info",
    );
    expect(findings).toMatchObject([{ code: "inline-secret", message: expect.not.stringContaining(SECRET) }]);
  });

  test.each([
    { Authorization: "Bearer ${KEY}" },
    { Authorization: "Bearer <your-token-here>" },
    {
      "Content-Type": "application/json",
      "X-Api-Version": "2024-06-01",
      "X-Tenant-Id": "0b9f6c1e-52a4-4d0b-9a55-3c1f4f0c8d11",
    },
  ])("%j holds no credential", (headers) =>
    expect(faults(withServer({ ...crm, headers }, { env: ["KEY"] }))).toEqual([]),
  );

  test("a variable with a default needs no value", () => {
    expect(faults(stdio("server", "${LEVEL:-warn}"), { ".env": "" })).toEqual([]);
  });

  test("a reserved name is only advice until Ravel uses it", () => {
    expect(faults(json({ mcpServers: { mem: crm } }))).toEqual([]);
    expect(faults(grants({ mem_keys: "auto" }, { mcpServers: { mem: crm } }))).toEqual([
      'warning reserved-server-name "mem"',
    ]);
  });
});

describe("safety against policy", () => {
  const declaring = (safety, policy, defaults = "{}") =>
    faults(grants({ go: policy }), {
      "plugin.ts": plugin({
        tools: [tool("go", "async () => 1", `safety: ${safety}`)],
        actions: policy === "ask" ? [action("go", "async () => ({ ok: await work() })")] : [],
        more: `safety: ${defaults}`,
      }),
    }).map((fault) => fault.split(" ").slice(0, 2).join(" "));

  test.each([
    ['{ mutationIntent: "read", targetScope: "external" }', "auto", []],
    ['{ mutationIntent: "write", targetScope: "tenant" }', "auto", []],
    ['{ mutationIntent: "write", targetScope: "external" }', "auto", ["error safety-policy"]],
    ['{ reversibility: "irreversible" }', "auto", ["error safety-policy"]],
    ['{ approvalPolicy: { mode: "conditional", condition: "Over 100." } }', "auto", ["warning safety-policy"]],
    ['{ approvalPolicy: { mode: "conditional" } }', "ask", ["error invalid-config"]],
    ['{ mutationIntent: "destructive" }', "ask", []],
    ["{ enabled: false }", "ask", ["error safety-policy"]],
    ["{ enabled: false }", "deny", []],
    ['{ mutationIntent: "read", reversibility: "irreversible" }', "ask", ["error safety-contradiction"]],
    [
      '{ mutationIntent: "destructive", approvalPolicy: { safetyTier: "write" } }',
      "ask",
      ["error safety-contradiction"],
    ],
    ['{ mutationIntent: "destructive", approvalPolicy: { safetyTier: "execute" } }', "ask", []],
    ["{ timeoutMs: 10, intent: 1 }", "ask", ["error invalid-config", "error invalid-config"]],
    ["loadSafety()", "auto", []],
    ["{ mutationIntent: process.env.INTENT, timeoutMs: 5 * 1000 }", "auto", []],
  ])("%s granted %s", (safety, policy, expected) => expect(declaring(safety, policy)).toEqual(expected));

  test("declarations merge field by field", () => {
    const defaults = '{ mutationIntent: "destructive", approvalPolicy: { mode: "always" } }';
    expect(declaring('{ mutationIntent: "read" }', "auto", defaults)).toEqual(["error safety-policy"]);
    expect(declaring('{ mutationIntent: "read", approvalPolicy: { mode: "none" } }', "auto", defaults)).toEqual([]);
  });

  const definition = (more) => ({
    "crm.plugin.json": json({
      id: "crm",
      name: "CRM",
      kind: "mcp_server",
      mcpServer: { transport: "sse", url: crm.url },
      ...more,
    }),
  });
  const destructive = { mutationIntent: "destructive" };

  test("a declared server tool that falls to the default is reported there, once", () => {
    const files = definition({ mcpToolset: { configs: { wipe: destructive, purge: destructive } } });
    expect(faults(withServer(crm, { defaultPolicy: "auto" }), files)).toEqual(['error safety-policy "auto"']);
  });

  test("a definition's defaults count before a sync", () => {
    const files = definition({
      mcpToolset: { defaultConfig: destructive, configs: { find: { mutationIntent: "read" } } },
    });
    expect(faults(grants({ find: "auto", wipe: "auto" }, { mcpServers: { crm } }), files)).toEqual([
      'error safety-policy "wipe"',
    ]);
  });

  test("a disabled server is fine once all its tools are refused", () => {
    expect(faults(withServer(crm), definition({ active: false }))).toEqual(['warning inactive-plugin "crm"']);
    expect(faults(withServer(crm, { defaultPolicy: "deny" }), definition({ active: false }))).toEqual([]);
  });
});
