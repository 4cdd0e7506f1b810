import { describe, expect, test } from "vitest";
import { json } from "../support/files";
import { httpServer, mcpTool, project, serving } from "./support";

const TOKEN = "tok-1234567890abcdef";
const TOOLS = [mcpTool("a")];

const agentOf = (origin, files = { ".env": `API_TOKEN=${TOKEN}\n` }) => {
  const crm = { type: "http", url: `${origin}/mcp`, headers: { Authorization: "Bearer ${API_TOKEN}" } };
  return project({ "tools.json": json({ env: ["API_TOKEN"], mcpServers: { crm } }), ...files });
};

test("a header gets its value from .env, no tool is called, and the session is ended", async () => {
  const { origin, requests } = await httpServer(serving(TOOLS));
  expect(await agentOf(origin).run("test")).toMatchObject({ status: "ok", tools: ["a"] });
  expect(requests[0].headers.authorization).toBe(`Bearer ${TOKEN}`);
  expect(requests.flatMap(({ body }) => body?.method ?? [])).toEqual([
    "initialize",
    "notifications/initialized",
    "tools/list",
  ]);
  expect(requests.find(({ method }) => method === "DELETE").headers["mcp-session-id"]).toBe("s1");
});

test("an unset header variable is named before any connection", async () => {
  const { origin, requests } = await httpServer(serving(TOOLS));
  expect((await agentOf(origin, {}).run("test")).error).toContain("API_TOKEN");
  expect(requests).toEqual([]);
});

test.each([401, 403])("HTTP %i has its own message, and no other transport is tried", async (status) => {
  const { origin, requests } = await httpServer((_, response) => response.writeHead(status).end());
  expect(await agentOf(origin).run("test")).toMatchObject({
    error: expect.stringContaining(`refused authentication (HTTP ${status}`),
    httpStatus: status,
  });
  expect(requests.map(({ method }) => method)).toEqual(["POST"]);
});

test("an error page that echoes the token does not show it", async () => {
  const { origin } = await httpServer(({ headers }, response) =>
    response.writeHead(500).end(`<p>${headers.authorization}</p>`),
  );
  const { run, stored } = agentOf(origin);
  const report = await run("sync");
  expect(report.error).toContain("HTTP 500");
  expect(JSON.stringify(report) + stored()).not.toContain(TOKEN);
});

test("credentials do not follow a redirect to another origin", async () => {
  const other = await httpServer(serving(TOOLS));
  const { origin } = await httpServer((_, response) =>
    response.writeHead(307, { location: `${other.origin}/mcp` }).end(),
  );
  expect((await agentOf(origin).run("test")).error).toContain("never follow a redirect");
  expect(other.requests).toEqual([]);
});

test("a remote $ref is never fetched", async () => {
  const other = await httpServer((_, response) => response.end("{}"));
  const inputSchema = { type: "object", properties: { x: { $ref: `${other.origin}/x.json` } } };
  const { origin } = await httpServer(serving([mcpTool("a", { inputSchema })]));
  const { run } = agentOf(origin);
  expect([(await run("sync")).status, (await run("sync")).status]).toEqual(["in-sync", "in-sync"]);
  expect(other.requests).toEqual([]);
});

describe("a definition's credentials", () => {
  const defined = (origin, auth) => {
    const mcpServer = { transport: "streamable_http", url: `${origin}/mcp`, ...auth };
    return project({ "crm.plugin.json": json({ id: "crm", name: "CRM", kind: "mcp_server", mcpServer }) });
  };
  const BEARER = { authMode: "bearer", bearerSecretId: "crm-key" };

  test.each([
    [BEARER, { authorization: `Bearer ${TOKEN}` }],
    [
      { authMode: "basic", basicUsername: "me", basicPasswordSecretId: "crm-key" },
      { authorization: `Basic ${btoa(`me:${TOKEN}`)}` },
    ],
    [
      { authMode: "header", headers: [{ name: "X-Key", prefix: "Key ", secretId: "crm-key" }] },
      { "x-key": `Key ${TOKEN}` },
    ],
  ])("come from the environment: %j", async (auth, headers) => {
    const { origin, requests } = await httpServer(serving(TOOLS));
    expect((await defined(origin, auth).run("test", { PLUGWRIGHT_SECRET_CRM_KEY: TOKEN })).status).toBe("ok");
    expect(requests[0].headers).toMatchObject(headers);
  });

  test("are named when missing, and never sent to another origin than their own", async () => {
    const { origin, requests } = await httpServer(serving(TOOLS));
    const { run } = defined(origin, BEARER);
    expect((await run("test")).error).toContain("Set PLUGWRIGHT_SECRET_CRM_KEY");
    const env = { PLUGWRIGHT_SECRET_CRM_KEY: TOKEN, PLUGWRIGHT_SECRET_CRM_KEY_ORIGIN: "https://crm.example" };
    expect((await run("test", env)).error).toContain("was not sent");
    expect(requests).toEqual([]);
  });
});
