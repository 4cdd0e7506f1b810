import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { overlay, pick } from "../../server/runtime/processes/environment";
import { proxyFor } from "../../server/runtime/mcp/proxy";
import { bornDuring } from "../../server/runtime/processes/windows-orphans";
import { plugwright } from "../support/cli";
import { engineAt } from "../support/engine";
import { agentFile, folderWith, json } from "../support/files";
import { httpServer, mcpTool, project, proxyTo, serving, tested } from "./support";

const TOOLS = [mcpTool("a")];

test("a header's default is filled in from the process environment, which an agent's own .env is not part of", async () => {
  const { origin, requests } = await httpServer(serving(TOOLS));
  const headers = { "x-unset": "${CRM_KEY:-none}", "x-root": "${ROOT:-none}", "x-own": "${OWN:-none}" };
  const { run } = project({
    ".env": "ROOT=north\n",
    "b/.env": "OWN=south\n",
    "b/agent.md": agentFile(),
    "b/tools.json": json({ mcpServers: { crm: { type: "http", url: origin, headers } } }),
  });
  expect((await run("test")).status).toBe("ok");
  expect(requests[0].headers).toMatchObject({ "x-unset": "none", "x-root": "north", "x-own": "none" });
});

test("the current folder's .env reaches the team, for check and test alike, and its values are secrets", async () => {
  const { origin, requests } = await httpServer(({ headers }, response) => response.writeHead(500).end(headers.key));
  const crm = { type: "http", url: `${origin}/\${BOTH}`, headers: { key: "${API_TOKEN}", both: "${BOTH}" } };
  const root = folderWith({
    ".env": "API_TOKEN=tok-1234567890abcdef\nBOTH=outer\n",
    "team/.env": "BOTH=inner\n",
    "team/agent.md": agentFile(),
    "team/tools.json": json({ env: ["API_TOKEN", "BOTH"], mcpServers: { crm } }),
  });
  const { stdout } = await plugwright(root, ["test", "team"]);
  expect(requests[0]).toMatchObject({ url: "/outer", headers: { key: "tok-1234567890abcdef", both: "inner" } });
  expect(stdout).toContain("[redacted]");
  expect((await plugwright(root, ["check", "team"])).stdout).not.toContain("env-missing");
  expect((await plugwright(path.join(root, "team"), ["check"])).stdout).toContain("env-missing");
  // In an editor, the workspace folder stands in.
  const codesIn = (folder) =>
    engineAt(folder)
      .findings()
      .map(({ code }) => code);
  expect(codesIn(root)).not.toContain("env-missing");
  expect(codesIn(path.join(root, "team"))).toContain("env-missing");
});

describe("a proxy", () => {
  test("from the root .env carries a request, unless NO_PROXY exempts its address", async () => {
    const [behind, direct] = [await httpServer(serving(TOOLS)), await httpServer(serving([mcpTool("b")]))];
    const proxy = await proxyTo(behind.origin);
    const front = await httpServer((_, response) => response.writeHead(500).end());
    const results = await tested(
      { proxied: { type: "http", url: front.origin }, exempt: { type: "http", url: direct.origin } },
      { files: { ".env": `HTTP_PROXY=${proxy.url}\nNO_PROXY=${new URL(direct.origin).host}\n` } },
    );
    expect(results).toMatchObject({ proxied: { tools: ["a"] }, exempt: { tools: ["b"] } });
    expect(new Set(proxy.tunnels)).toEqual(new Set([new URL(front.origin).host]));
  });

  test("is not given a definition's request to this machine", async () => {
    const { origin } = await httpServer(serving(TOOLS));
    const proxy = await proxyTo(origin);
    const mcpServer = { transport: "streamable_http", url: origin };
    const { run } = project({ "crm.plugin.json": json({ id: "crm", name: "CRM", kind: "mcp_server", mcpServer }) });
    expect((await run("test", { HTTPS_PROXY: proxy.url })).status).toBe("ok");
    expect(proxy.tunnels).toEqual([]);
  });

  test("that refuses is named, without its password", async () => {
    const { origin } = await httpServer(serving(TOOLS));
    const env = { HTTPS_PROXY: origin.replace("//", "//me:sunshine@") };
    const { crm } = await tested({ crm: { type: "http", url: origin } }, { env });
    expect(crm.error).toMatch(/through the proxy 127\.0\.0\.1:\d+, which HTTPS_PROXY names/);
    expect(crm.error).not.toContain("sunshine");
  });

  test.each([
    ["*", false],
    ["other.example, mcp.crm.example", false],
    [".crm.example", false],
    ["*.crm.example:443", false],
    ["crm.example", true],
    ["mcp.crm.example:8443", true],
  ])("with NO_PROXY=%s is used: %s", (NO_PROXY, isUsed) => {
    const variables = { HTTP_PROXY: "http://proxy.example", NO_PROXY };
    expect(proxyFor(new URL("https://mcp.crm.example"), variables) !== undefined).toBe(isUsed);
  });
});

test("a definition's connectTimeoutMs limits the connection, and not the list", async () => {
  const slowAt = (method) =>
    httpServer((request, response) =>
      setTimeout(() => serving(TOOLS)(request, response), request.body?.method === method ? 3_500 : 0),
    );
  const defined = (id, { origin }) =>
    json({
      id,
      name: id,
      kind: "mcp_server",
      mcpServer: { transport: "streamable_http", url: origin, connectTimeoutMs: 3000 },
    });
  const { run } = project({
    "a.plugin.json": defined("a", await slowAt("initialize")),
    "b.plugin.json": defined("b", await slowAt("tools/list")),
  });
  expect((await run("test")).targets).toMatchObject([
    { error: expect.stringContaining('"connectTimeoutMs" of 3000 ms') },
    { status: "ok" },
  ]);
});

describe("on Windows", () => {
  test("names that differ in case are one variable", () => {
    const layers = [{ PATH: "from .env" }, { Path: "inherited" }];
    const { platform } = process;
    const pretend = (value) => void Object.defineProperty(process, "platform", { value });
    onTestFinished(() => pretend(platform));
    pretend("linux");
    expect(pick(overlay(...layers), ["PATH", "path"])).toEqual({ PATH: "from .env" });
    pretend("win32");
    expect(overlay(...layers)).toEqual({ Path: "inherited" });
    expect(pick(overlay(...layers), ["PATH"])).toEqual({ PATH: "inherited" });
  });

  test("only a process that started during a wrapper's life is its orphan", () => {
    expect(bornDuring({ pid: 4, startedAt: 100, exitedAt: 200 }, "8 99\r\n12 150\r\n16 201\r\n")).toEqual([12]);
  });
});
