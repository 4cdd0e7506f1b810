import { expect, test } from "vitest";
import { overviewOf } from "../../server/engine/views";
import { plugwright } from "../support/cli";
import { engineAt } from "../support/engine";
import { json, skill } from "../support/files";
import { LOCK, mcpTool, project, READ_ONLY, scripted } from "./support";

const WORKING = { tools: [mcpTool("issue_get", READ_ONLY)] };

async function synced() {
  const made = scripted(WORKING, {
    config: { defaultPolicy: "deny", tools: [{ name: "mcp__mock__issue_get", policy: "auto" }] },
  });
  await made.run("sync");
  return { ...made, status: () => made.statuses()[".:mock"] };
}

test("a failed test counts as failed, until a run passes", async () => {
  const { run, rescript, root, status } = await synced();
  rescript({ exit: 1 });
  await run("test");
  expect(overviewOf(engineAt(root))).toMatchObject({ providers: 1, inSync: 0, failed: 1 });
  rescript(WORKING);
  await run("sync");
  expect(status()).toMatchObject({ state: "in-sync", error: undefined });
});

test("a passing test clears the error of a failed sync", async () => {
  const { run, rescript, status, faults } = await synced();
  rescript({ exit: 1 });
  await run("sync");
  rescript(WORKING);
  await run("test");
  expect(status()).toMatchObject({ state: "in-sync", error: undefined, lastRun: { kind: "test" } });
  expect(await faults()).toEqual([]);
});

test("a sync that failed is not shown as a recent one once its cause is edited away", async () => {
  const { run, write, toolsJson, status } = await synced();
  write({ "tools.json": toolsJson.replace("script.json", "missing.json") });
  expect((await run("sync")).status).toBe("failed");
  write({ "tools.json": toolsJson });
  expect(status()).toMatchObject({ state: "in-sync", error: undefined, lastRun: undefined });
});

test("a server that is gone is reported as removed", async () => {
  const { run, write, read } = await synced();
  write({ "tools.json": json({}) });
  expect(await run("sync --frozen")).toMatchObject({ id: ".:mock", status: "drifted", exit: 1 });
  expect(await run("sync")).toMatchObject({ id: ".:mock", status: "removed", exit: 0 });
  expect(JSON.parse(read(LOCK)).providers).toEqual({});
});

test("with merge markers in the lock, the state is unknown", async () => {
  const { write, read, status } = await synced();
  write({ [LOCK]: `<<<<<<< HEAD\n${read(LOCK)}=======\n${read(LOCK)}>>>>>>> other\n` });
  expect(status().state).toBe("unknown");
});

test("a definition that runs nowhere here is said to be only validated", async () => {
  const { run, root } = project({ "help.plugin.json": skill("help") });
  expect(await run("test")).toMatchObject({ status: "ok", validatedOnly: true });
  expect((await plugwright(root, ["test"])).stdout).toMatch(/^ok +help only validated/);
});

test("a placeholder for a component's id is pointed out", async () => {
  const { run } = project({ "a.plugin.json": json({ id: "a", name: "a", componentId: "TODO" }) });
  expect(await run("test")).toMatchObject({ validatedOnly: true, warnings: [expect.stringContaining("TODO")] });
});

test("an edit to a plugin asks for a sync only if it changes the tools", async () => {
  const source = (result, schema, intent = "read") => `import { z } from "zod";
export default { name: "shop", tools: [{ name: "stock", description: "Count.", safety: { mutationIntent: "${intent}" },
  schema: { sku: z.string().describe("Which."), most: ${schema}, kind: z.enum(["a", "b"]).optional() }, handler: async () => ${result} }] };`;
  const made = project({ "plugin.ts": source(1, "z.number().int().max(5).default(1)") });
  await made.run("sync");
  const isAsked = async (text) => {
    made.write({ "plugin.ts": text });
    return (await made.run("check")).findings.some(({ code }) => code === "never-synced");
  };
  expect(await isAsked(source(2, "z.number().int().max(5).default(1)"))).toBe(false);
  expect(await isAsked(source(1, "z.number().int().max(6).default(1)"))).toBe(true);
  expect(await isAsked(source(1, "z.number().int().max(5).default(1)", "write"))).toBe(true);
});
