import { expect, test } from "vitest";
import { startServer } from "../support/lsp";
import { skill } from "../support/files";
import { lines, rowsAt } from "../support/rows";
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

test("with no record of a publish, a difference counts as an edit on the instance", async () => {
  const { instance, server, publish } = await setUp(true);
  instance.create({ id: "triage", name: "Hotfix", kind: "skill", skill: { content: "Do it." }, active: false });
  const proposals = [];
  server.connection.onRequest("plugwright/confirmWrite", (proposal) => (proposals.push(proposal), false));
  await publish();
  expect(proposals).toMatchObject([{ discardsWork: true }]);
});

test("a key that is refused partway is reported as such, and a new definition has a row at once", async () => {
  const { instance, server, publish } = await setUp(true);
  server.connection.onRequest("plugwright/confirmWrite", () => true);
  instance.intercept("POST /agent/plugins", () => ({ status: 401, body: { message: "Unauthorized" } }));
  expect(await publish()).toMatchObject({ tone: "error", isKeyRefused: true });
  await server.write({ "d.plugin.json": skill("later") });
  expect(lines(await rowsAt(server, "sync", `On ${new URL(instance.url).host}`))).toContain("later | not compared yet");
});
