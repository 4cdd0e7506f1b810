import { describe, expect, test } from "vitest";
import { remoteAttach } from "../../server/engine/remote";
import { uuid } from "../reports/team";
import { engineAt } from "../support/engine";
import { KEY } from "./stand-in";
import { CHAIN, published } from "./support";

const DEFAULTS = "ai.plugins.default";
const SUPPORT = { list: "config", agent: "Support" };

/** `change` attaches or detaches "triage". `whileAsking` runs between the plan and the write. */
async function setUp(options) {
  const { root, instance } = await published(CHAIN, options);
  const engine = engineAt(root);
  const [project] = engine.projects();
  const change = (action, place, whileAsking) =>
    remoteAttach(
      engine,
      project,
      project.definitionWithId("triage"),
      { action, place, confirm: async () => (whileAsking?.(), true) },
      { url: instance.url, urlSource: "REVO_URL", secret: async () => KEY },
    );
  return { instance, change, triage: instance.uuidOf("triage") };
}

test("a guard stops Publish and Attach, also of a skill that brings the tool, and never Detach", async () => {
  const here = await published(CHAIN);
  here.instance.addAgent("Support");
  here.write({ "plugwright.json": '{ "guards": [{ "tools": ["mcp__crm__*"], "atMost": "deny" }] }' });
  const run = (action) => here.remote([action, "triage", "--agent", "Support", "--yes"]);
  expect(await run("attach")).toMatchObject({ exit: 2, stderr: expect.stringContaining("a guard in plugwright.json") });
  expect((await here.publish()).obstacles).toMatchObject([{ message: expect.stringContaining("guard-violation") }]);
  expect(here.instance.takeWrites()).toEqual([]);
  expect((await run("detach")).exit).toBe(0);
});

describe("an Agent", () => {
  test.each(["config", "policy"])("keeps every other setting of its %s, and is changed once", async (list) => {
    const { instance, change, triage } = await setUp({ pageSize: 1 });
    const settings = { pluginIds: [uuid(1)], contextMode: "minimal", memory: `Use ${KEY}`, limits: { turns: null } };
    instance.addAgent("Sales");
    const agent = instance.addAgent("Support", { [list]: structuredClone(settings) });
    const place = { list, agent: "Support" };
    expect([(await change("attach", place)).outcome, (await change("attach", place)).outcome]).toEqual([
      "done",
      "unchanged",
    ]);
    expect(instance.takeWrites().map(({ body }) => body)).toEqual([
      { [list]: { ...settings, pluginIds: [uuid(1), triage] }, version: 3 },
    ]);
    await change("detach", { list, agent: agent.agentId });
    expect(agent[list]).toEqual(settings);
  });

  test.each(["config", "policy"])("stops loading eagerly what leaves its %s", async (list) => {
    const { instance, change, triage } = await setUp();
    const agent = instance.addAgent("Support", { config: { eagerPluginIds: [triage] } });
    agent[list].pluginIds = [triage];
    await change("detach", { list, agent: "Support" });
    expect([agent[list].pluginIds, agent.config.eagerPluginIds]).toEqual([[], []]);
  });

  test("is said to keep a plugin that it has in another way", async () => {
    const { instance, change, triage } = await setUp();
    const config = { pluginIds: [triage], eagerPluginIds: [triage] };
    const agent = instance.addAgent("Support", { config, policy: { pluginIds: [triage] } });
    expect((await change("detach", SUPPORT)).notes).toEqual([expect.stringContaining("through its policy")]);
    expect(agent.config).toEqual({ pluginIds: [], eagerPluginIds: [triage] });
  });

  test("that someone edits meanwhile is not overwritten", async () => {
    const { instance, change } = await setUp();
    const agent = instance.addAgent("Support");
    const edit = () => Object.assign(agent, { config: { model: "theirs" }, version: 4 });
    await expect(change("attach", SUPPORT, edit)).rejects.toThrow("HTTP 409");
    expect(agent.config).toEqual({ model: "theirs" });
  });

  test("is read back", async () => {
    const { instance, change } = await setUp();
    const agent = instance.addAgent("Support", { config: { contextMode: "minimal" } });
    instance.intercept("PATCH /agents/:", () => ({ status: 200 }));
    await expect(change("attach", SUPPORT)).rejects.toThrow('"triage" is not attached');
    instance.intercept(
      "PATCH /agents/:",
      (_, proceed) => (proceed(), delete agent.config.contextMode, { status: 200 }),
    );
    await expect(change("attach", SUPPORT)).rejects.toThrow('"contextMode" changed too');
  });

  test.each([
    [[["Suport"]], 'Did you mean "Suport"?'],
    [[["Support"], ["Support"]], "Give the UUID of one"],
    [[["Support", { config: { pluginIds: Array.from({ length: 64 }, (_, at) => uuid(at)) } }]], "which is the most"],
    [[["Support", { config: { pluginIds: "all" } }]], 'at "config.pluginIds"'],
  ])("that cannot take it gets no write", async (agents, message) => {
    const { instance, change } = await setUp();
    for (const agent of agents) instance.addAgent(...agent);
    await expect(change("attach", SUPPORT)).rejects.toThrow(message);
    expect(instance.takeWrites()).toEqual([]);
  });
});

describe("the instance's defaults", () => {
  const place = { list: "defaults" };

  test("keep a disabled plugin, and one that is added while the user is asked", async () => {
    const { instance, change, triage } = await setUp();
    const [crm, desk] = ["crm", "desk"].map(instance.uuidOf);
    instance.config[DEFAULTS] = { pluginIds: [crm] };
    await change("attach", place, () => instance.config[DEFAULTS].pluginIds.push(desk));
    expect(instance.config).toEqual({ "ui.theme": { color: "teal" }, [DEFAULTS]: { pluginIds: [crm, desk, triage] } });
    await change("detach", place);
    expect(instance.config[DEFAULTS].pluginIds).toEqual([crm, desk]);
  });

  test("are not written from a configuration that hides them", async () => {
    const { instance, change } = await setUp();
    instance.config[DEFAULTS] = { pluginIds: [instance.uuidOf("desk")] };
    instance.intercept("GET /config/instance", () => ({ status: 200, body: { details: {}, config: { ai: {} } } }));
    await expect(change("attach", place)).rejects.toThrow("a write would drop them");
    expect(instance.takeWrites()).toEqual([]);
  });

  test("name the role that they take", async () => {
    const { instance, change } = await setUp();
    instance.intercept("GET /config/instance", () => ({ status: 403, body: { message: "Forbidden" } }));
    await expect(change("attach", place)).rejects.toThrow("INSTANCE_ADMIN");
  });
});
