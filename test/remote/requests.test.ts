import { describe, expect, test } from "vitest";
import { skill } from "../reports/team";
import { KEY } from "./stand-in";
import { CHAIN, checkout, instanceFor, published, unpublished } from "./support";

const ONE = { "a.plugin.json": skill("a") };
const refusing = (status, body, headers) => () => ({ status, body, headers });

describe("a refusal", () => {
  test.each([
    [401, { message: "Key revoked" }, /HTTP 401.*Key revoked.*did not accept the API key/],
    [403, { message: ["No role", "for plugins"] }, /HTTP 403.*No role for plugins.*lacks a role/],
    [404, "<html>Not here</html>", /HTTP 404.*Check that the address/],
    [500, { message: `Bad header: Bearer ${KEY}` }, /HTTP 500.*Bearer \[redacted\].*support: req-7/],
  ])("with HTTP %i gives its cause", async (status, body, message) => {
    const { publish, instance } = await unpublished();
    instance.intercept("GET /agent/plugins", refusing(status, body, { "x-revo-oid": "req-7" }));
    await expect(publish()).rejects.toThrow(message);
    expect(instance.requests).toHaveLength(1);
  });

  test("of a body names the field, and nothing later is sent", async () => {
    const files = {
      "a.plugin.json": skill("a", ["00000000-0000-4000-8000-000000000009"]),
      "b.plugin.json": skill("b"),
    };
    const { steps } = await (await unpublished(files)).publish();
    expect(steps).toMatchObject([
      { outcome: "failed", error: expect.stringMatching(/HTTP 400.*pluginIds.*is not the UUID of a plugin/) },
      { outcome: "planned" },
    ]);
  });

  test("with 429 is waited out, unless the wait is long or has no end", async () => {
    const { steps, publish, instance } = await unpublished(ONE);
    for (const route of ["GET /agent/plugins", "POST /agent/plugins"])
      instance.intercept(route, refusing(429, {}, { "retry-after": "0" }), 2);
    expect(await steps()).toEqual(["create a done"]);
    instance.intercept("GET /agent/plugins", refusing(429, {}, { "retry-after": "3600" }));
    await expect(publish()).rejects.toThrow(/HTTP 429.*Retry-After: 3600/);
    instance.intercept("GET /agent/plugins", refusing(429, {}, { "retry-after": "0" }), Infinity);
    await expect(publish()).rejects.toThrow("HTTP 429");
  });

  test("by a gateway is tried again for a read, and never for a write", async () => {
    const { steps, instance } = await unpublished(ONE);
    for (const route of ["GET /agent/plugins", "POST /agent/plugins"]) instance.intercept(route, refusing(502, ""));
    expect(await steps()).toEqual(["create a unknown"]);
    expect(instance.takeWrites()).toHaveLength(1);
  });
});

describe("the API key", () => {
  test("does not follow a redirect", async () => {
    const [{ publish, instance }, other] = [await unpublished(), await instanceFor()];
    instance.intercept("GET /agent/plugins", refusing(307, "", { location: `${other.url}/api/v1/agent/plugins` }));
    await expect(publish()).rejects.toThrow(`redirect to ${other.url}`);
    expect(other.requests).toEqual([]);
  });

  test.each([
    [() => "", "Set REVO_URL"],
    [(url) => url.replace("http://", ""), "not a web address"],
    [(url) => url.replace("//", "//me:hunter2@"), "only a scheme and a host"],
    [(url) => `${url}/app/plugins`, "only a scheme and a host"],
  ])("is not asked for when the address is wrong", async (spoil, message) => {
    const { publish, instance } = await unpublished();
    const error = await publish({ url: spoil(instance.url), secret: expect.unreachable }).catch(String);
    expect(error).toContain(message);
    expect(error).not.toContain("hunter2");
  });

  test("and the address may be pasted loosely, but a broken key is not sent or shown", async () => {
    const { steps, publish, instance } = await unpublished(ONE);
    await expect(publish({ secret: async () => "first\nsecond" })).rejects.toThrow(
      /^The API key has a space.*again\.$/,
    );
    expect(instance.requests).toEqual([]);
    expect(await steps({ url: ` ${instance.url}/api/v1/ `, secret: async () => `Bearer ${KEY}\r\n` })).toHaveLength(1);
  });
});

describe("a reply of another shape stops before any write, and says what was expected", () => {
  const renamed =
    (from, to) =>
    ({ [from]: value, ...rest }) => ({ ...rest, [to]: value });
  test.each([
    ["no UUID", renamed("agentPluginId", "uuid"), /expected .*"agentPluginId".*data\.0\.agentPluginId/],
    ["the id under another name", renamed("id", "slug"), /data\.0\.id/],
    ["the UUID as the id", (plugin) => ({ ...plugin, id: plugin.agentPluginId }), /it is the UUID/],
    ["no version", renamed("version", "revision"), /at "version"/],
    ["no active", renamed("active", "enabled"), /at "active"/],
    ["its fields elsewhere", renamed("mcpServer", "config"), /at "mcpServer", it is missing/],
  ])("a plugin with %s", async (_, shape, message) => {
    const { publish, instance } = await unpublished(CHAIN, { shape });
    instance.create(JSON.parse(CHAIN["c.plugin.json"]));
    await expect(publish()).rejects.toThrow(message);
    expect(instance.takeWrites()).toEqual([]);
  });

  test.each([
    ["a bare array", [], /expected \{ "data".*received array/],
    ["rows under another name", { items: [] }, /at "data"/],
    ["a sign-in page", "<html>Sign in</html>", /is not JSON/],
  ])("a list that is %s", async (_, body, message) => {
    const { publish, instance } = await unpublished();
    instance.intercept("GET /agent/plugins", () => ({ status: 200, body }));
    await expect(publish()).rejects.toThrow(message);
    expect(instance.takeWrites()).toEqual([]);
  });

  test("a list that never moves on", async () => {
    const { publish, instance } = await published();
    const body = { data: instance.plugins.slice(0, 1), next: true };
    instance.intercept("GET /agent/plugins", () => ({ status: 200, body }), Infinity);
    await expect(publish()).rejects.toThrow("repeats a page");
    expect(instance.takeWrites()).toEqual([]);
  });
});

test("an empty instance shows its shape only after the first create, which is then the last", async () => {
  const { steps, publish, instance } = await unpublished(CHAIN, { shape: ({ agentPluginId: uuid }) => ({ uuid }) });
  expect(await steps()).toEqual(["create crm unknown", "create triage planned", "create desk planned"]);
  await expect(publish()).rejects.toThrow("another shape");
  expect(instance.plugins).toHaveLength(1);
});

test("a list without `next` is read to its first empty page", async () => {
  const { instance } = await published(CHAIN, { pageSize: 1 });
  instance.intercept("GET /agent/plugins", (_, proceed) => ({ status: 200, body: { data: proceed().body.data } }), 9);
  expect(await checkout(CHAIN, instance).states()).toEqual({ crm: "same", desk: "same", triage: "same" });
});

test("an instance that is not there is named", async () => {
  const { publish, instance } = await unpublished();
  instance.close();
  await expect(publish()).rejects.toThrow(`Cannot reach ${instance.url}: connect ECONNREFUSED`);
});
