import { expect, test } from "vitest";
import { startServer } from "../support/lsp";
import { KEY } from "./stand-in";
import { CHAIN, instanceFor } from "./support";

async function setUp(isTrusted) {
  const [instance, server] = [await instanceFor(), await startServer(CHAIN, { options: { isTrusted } })];
  const asked = [];
  server.connection.onRequest("plugwright/secret", (request) => (asked.push(request), KEY));
  const target = { project: server.root };
  const publish = () =>
    server.request("plugwright/remote", { url: instance.url, target, operation: { kind: "publish" } });
  return { instance, server, asked, publish };
}

test("the server does not connect in an untrusted workspace", async () => {
  const { instance, asked, publish } = await setUp(false);
  await expect(publish()).rejects.toThrow("not trusted");
  expect([asked, instance.requests]).toEqual([[], []]);
});

test("the server writes only on a yes, sends what it showed, and logs no key", async () => {
  const { instance, server, asked, publish } = await setUp(true);
  await publish();
  expect(instance.takeWrites()).toEqual([]);
  server.connection.onRequest("plugwright/confirmWrite", async () => {
    await server.type("b.plugin.json", CHAIN["b.plugin.json"].replace("Do it.", "Typed after the plan."));
    return true;
  });
  expect((await publish()).summary).toContain('created "crm", "triage" and "desk"');
  expect(instance.live("triage").skill.content).toBe("Do it.");
  expect(server.log.join()).not.toContain(KEY);
  // A definition's secret is asked for under a bare origin, so none can be given this one.
  expect(asked[0].origin).not.toBe(new URL(asked[0].origin).origin);
});
