import { readFileSync } from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bundle, mcpServer, skill } from "../reports/team";
import { json } from "../support/files";
import { CHAIN, checkout, DELETED, published, unpublished } from "./support";

const STATE = ".plugwright/published.json";
const bodies = (instance) => instance.takeWrites().map(({ body }) => body);
const component = (more) => json({ id: "pay", name: "Pay", componentId: "c-1", ...more });

/** What an instance might add of its own. */
function fills(plugin) {
  plugin.executionMode ??= "sync";
  plugin.timeoutMs ??= 30_000;
  plugin.metadata = { ...plugin.metadata, __index: Math.random() };
  if (plugin.mcpServer) Object.assign(plugin.mcpServer, { authMode: "none", lastSyncAt: Math.random() });
  if (plugin.package) plugin.package.metadata = { publisherName: "Shop" };
  for (const guide of [plugin.skill, plugin.package].filter(Boolean))
    Object.assign(guide, {
      format: "markdown",
      maxPromptTokens: 10_000,
      pluginIds: (guide.pluginIds ?? []).toSorted(),
    });
}

describe("a first publish", () => {
  test("creates dependencies first, by UUID, and starts a server disabled", async () => {
    const { steps, instance } = await unpublished();
    expect(await steps()).toEqual(["create crm done", "create triage done", "create desk done"]);
    expect(instance.live("desk").package.pluginIds).toEqual(["triage", "crm"].map(instance.uuidOf));
    expect(instance.plugins.map(({ active }) => active)).toEqual([false, true, true]);
  });

  test.each([
    ["as sent", {}],
    ["with its own defaults, two to a page", { fills, pageSize: 2 }],
  ])("is all there is to do, from any checkout, when the instance gives plugins back %s", async (_, options) => {
    const { steps, instance } = await published(CHAIN, options);
    expect(await steps()).toEqual([]);
    expect(await checkout(CHAIN, instance).steps()).toEqual([]);
    expect(instance.takeWrites()).toEqual([]);
  });

  test("is not repeated for a nested default that no document names", async () => {
    const { steps } = await published(CHAIN, {
      fills: ({ mcpServer }) => mcpServer && (mcpServer.manifestTtlMs = 60_000),
    });
    expect(await steps()).toEqual([]);
  });

  test("leaves alone a plugin with no definition here, and one whose id was taken after its deletion", async () => {
    const here = await published({ "a.plugin.json": skill("a") });
    here.write({ "a.plugin.json": skill("a", [], DELETED) });
    expect(await here.steps()).toEqual(["delete a done"]);
    for (const id of ["a", "theirs"]) here.instance.create(JSON.parse(skill(id)));
    here.instance.takeWrites();
    const { steps, unchanged } = await here.publish();
    expect([steps, here.instance.takeWrites()]).toEqual([[], []]);
    expect(unchanged[0].notes).toEqual([expect.stringContaining("another has taken the id")]);
  });
});

describe("a later publish", () => {
  test("sends the changed fields alone, with the version that it read", async () => {
    const { write, steps, states, instance } = await published();
    write({ "b.plugin.json": skill("triage", [], { description: "Sorts tickets." }) });
    expect(await states()).toEqual({ crm: "same", desk: "same", triage: "changed-here" });
    expect(await steps()).toEqual(["update triage done"]);
    expect(bodies(instance)).toEqual([
      { description: "Sorts tickets.", skill: { content: "Do it.", pluginIds: [] }, version: 1 },
    ]);
  });

  test("enables a server only when its file says so, and never undoes an enabling on the instance", async () => {
    const { write, steps, instance } = await published();
    instance.edit("crm", { active: true });
    expect(await steps()).toEqual([]);
    write({ "c.plugin.json": mcpServer("crm", { active: false }) });
    expect(await steps()).toEqual(["disable crm done"]);
    write({ "c.plugin.json": mcpServer("crm") });
    expect([await steps(), await steps()]).toEqual([["enable crm done"], []]);
  });

  test("clears what the file drops, and says so where it cannot", async () => {
    const pinned = { componentDigest: `v1:sha256:${"a".repeat(64)}`, description: "Old", timeoutMs: 5000 };
    const { write, publish, instance } = await published({ "a.plugin.json": component(pinned) });
    write({ "a.plugin.json": component() });
    await publish();
    expect(bodies(instance)).toEqual([{ componentDigest: null, description: "", version: 1 }]);
    const { steps, unchanged } = await publish();
    expect([steps, unchanged[0].state]).toEqual([[], "changed-here"]);
    expect(unchanged[0].notes).toEqual([expect.stringContaining('does not set "timeoutMs"')]);
  });

  test("removes a tool's entry, also from a checkout with no history", async () => {
    const toolset = (configs) => ({ "c.plugin.json": mcpServer("crm", { mcpToolset: { configs } }) });
    const { instance } = await published(toolset({ wipe: { enabled: true }, find: {} }));
    expect(await checkout(toolset({ find: {} }), instance).steps()).toEqual(["update crm done"]);
    expect(instance.live("crm").mcpToolset).toEqual({ configs: { find: {} } });
  });

  test("sends a new kind with the field that it needs", async () => {
    const { write, steps, instance } = await published({ "a.plugin.json": skill("pay") });
    write({ "a.plugin.json": component({ name: "pay" }) });
    expect(await steps()).toEqual(["update pay done"]);
    expect(bodies(instance)).toEqual([{ kind: "tools", componentId: "c-1", version: 1 }]);
  });

  test.each([false, true])(
    "deletes dependents first and restores them last (listsDeleted: %s)",
    async (listsDeleted) => {
      const files = (more) => ({ "a.plugin.json": skill("a", ["b"], more), "b.plugin.json": skill("b", [], more) });
      const { instance } = await published(files({ description: "Old" }), { listsDeleted });
      const { write, steps } = checkout(files(DELETED), instance);
      expect([await steps(), await steps()]).toEqual([["delete a done", "delete b done"], []]);
      write(files({ description: "New" }));
      expect([await steps(), await steps()]).toEqual([["restore b done", "restore a done"], []]);
      expect(instance.plugins).toMatchObject([{ description: "New" }, { description: "New" }]);
    },
  );

  test("does not delete what a live definition depends on", async () => {
    const { write, publish, instance } = await published();
    write({ "c.plugin.json": mcpServer("crm", DELETED) });
    expect((await publish()).obstacles[0].message).toContain('"crm"');
    expect(instance.requests).toEqual([]);
  });

  test("takes a plugin out of its dependents before it deletes it", async () => {
    const { write, steps } = await published();
    write({ "a.plugin.json": bundle("desk", ["crm"]), "b.plugin.json": skill("triage", ["crm"], DELETED) });
    expect(await steps()).toEqual(["update desk done", "delete triage done"]);
  });
});

describe("an edit made on the instance", () => {
  test("is told from an edit here, and is shown with its value", async () => {
    const { write, status, states, instance } = await published();
    instance.edit("triage", { name: "Hotfix" });
    instance.edit("crm", { name: "Theirs" });
    write({ "c.plugin.json": mcpServer("crm", { name: "Ours" }) });
    expect(await states()).toEqual({ crm: "changed-both", desk: "same", triage: "changed-there" });
    expect((await status())[2].differences).toEqual([
      { field: "name", changed: "there", file: "triage", instance: "Hotfix" },
    ]);
    expect(await checkout(CHAIN, instance).states()).toMatchObject({ triage: "differs" });
  });

  test("is not taken from a version that a test or sync raised", async () => {
    const { states, instance } = await published();
    instance.edit("crm", { lastSyncStatus: "ok" });
    expect((await states()).crm).toBe("same");
  });

  test.each([
    ["update", { name: "Ours" }, "HTTP 409"],
    ["delete", DELETED, "edited on the instance after the plan"],
  ])("after the plan was shown stops the %s", async (_, change, message) => {
    const { write, publish, instance } = await published({ "a.plugin.json": skill("a") });
    write({ "a.plugin.json": skill("a", [], change) });
    const { steps } = await publish({ whileAsking: () => instance.edit("a", { name: "Theirs" }) });
    expect(steps).toMatchObject([{ outcome: "failed", error: expect.stringContaining(message) }]);
    expect(instance.live("a").name).toBe("Theirs");
  });

  test("does not show a credential that someone typed there", async () => {
    const { remote, instance } = await published();
    const headers = [{ name: "X-Api-Key", value: "open sesame" }];
    instance.edit("crm", { mcpServer: { ...instance.live("crm").mcpServer, headers } });
    const { stdout } = await remote(["status"]);
    expect(stdout).toContain("X-Api-Key");
    expect(stdout).not.toContain("sesame");
  });
});

describe("a publish that stops halfway", () => {
  test("never repeats a write that timed out, and the next one finishes with no duplicate", async () => {
    const { steps, instance } = await unpublished();
    instance.intercept("POST /agent/plugins", (_, proceed) => proceed());
    instance.intercept("POST /agent/plugins", (_, proceed) => void proceed());
    expect(await steps({ timeoutMs: 1500 })).toEqual([
      "create crm done",
      "create triage unknown",
      "create desk planned",
    ]);
    expect(instance.takeWrites()).toHaveLength(2);
    expect(await steps()).toEqual(["create desk done"]);
    expect(instance.plugins.map(({ id }) => id)).toEqual(["crm", "triage", "desk"]);
  });

  test("on a cancel says what was sent", async () => {
    const { steps, instance } = await unpublished();
    const controller = new AbortController();
    instance.intercept("POST /agent/plugins", (_, proceed) => (proceed(), controller.abort()));
    expect(await steps({ signal: controller.signal })).toEqual([
      "create crm unknown",
      "create triage planned",
      "create desk planned",
    ]);
  });

  test("does not call a write done that the instance did not keep", async () => {
    const { write, publish, states, instance } = await published({ "a.plugin.json": skill("a") });
    write({ "a.plugin.json": skill("a", [], { active: false }) });
    instance.intercept("PATCH /agent/plugins/:", () => ({ status: 200 }));
    expect((await publish()).steps).toMatchObject([{ outcome: "failed", error: expect.stringContaining('"active"') }]);
    expect(await states()).toEqual({ a: "changed-here" });
  });
});

describe(STATE, () => {
  const sample = readFileSync(path.join(import.meta.dirname, "../samples/published-v1.json"), "utf8");

  test("of version 1 still tells which side changed", async () => {
    const { write, states, instance } = await unpublished({ "a.plugin.json": skill("triage", [], { name: "Ours" }) });
    instance.create(JSON.parse(skill("triage"))).agentPluginId = Object.keys(JSON.parse(sample).plugins)[0];
    write({ [STATE]: `\ufeff${sample.replaceAll("\n", "\r\n")}` });
    expect(await states()).toEqual({ triage: "changed-here" });
  });

  test.each([
    [sample.replace('"version": 1', '"version": 2'), "newer Plugwright"],
    [sample.slice(0, 50), "is damaged"],
  ])("is left as it is when it cannot be read", async (text, message) => {
    const { root, publish, instance } = await unpublished({ ...CHAIN, [STATE]: text });
    await expect(publish()).rejects.toThrow(message);
    expect([readFileSync(path.join(root, STATE), "utf8"), instance.requests]).toEqual([text, []]);
  });
});

test("after any edits on either side, one publish makes the instance match and a second changes nothing", async () => {
  const edit = fc.record({
    isThere: fc.boolean(),
    id: fc.constantFrom("a", "b"),
    fields: fc.record(
      { description: fc.constantFrom("One", "Two"), active: fc.boolean(), deletedAt: fc.constant(DELETED.deletedAt) },
      { requiredKeys: [] },
    ),
  });
  const rounds = fc.array(fc.array(edit, { maxLength: 3 }), { minLength: 2, maxLength: 4 });
  const property = fc.asyncProperty(rounds, fc.boolean(), async (all, listsDeleted) => {
    const wanted = { a: {}, b: {} };
    const files = () => ({ "a.plugin.json": skill("a", [], wanted.a), "b.plugin.json": skill("b", [], wanted.b) });
    const { write, steps, instance } = await published(files(), { listsDeleted, fills });
    for (const edits of all) {
      for (const { isThere, id, fields } of edits) {
        if (!isThere) wanted[id] = fields;
        else if (instance.live(id)) instance.edit(id, fields);
      }
      write(files());
      await steps();
      for (const [id, { description, active = true, deletedAt }] of Object.entries(wanted)) {
        const plugin = instance.live(id);
        expect(plugin && [plugin.description || undefined, plugin.active]).toEqual(
          deletedAt ? undefined : [description, active],
        );
      }
      expect([await steps(), instance.plugins.length]).toEqual([[], 2]);
    }
  });
  await fc.assert(property, { seed: 7, numRuns: Number(process.env.RUNS ?? 12) });
});
