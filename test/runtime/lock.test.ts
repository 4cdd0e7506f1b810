import { spawn } from "node:child_process";
import { once } from "node:events";
import { describe, expect, test } from "vitest";
import { CLI } from "../support/cli";
import { agentFile, json, skill } from "../support/files";
import { isAlive, LOCK, mcpTool, project, READ_ONLY, scripted } from "./support";

const GET = mcpTool("issue_get", READ_ONLY);
const DELETE = mcpTool("repo_delete", { annotations: { destructiveHint: true } });

async function synced() {
  const made = scripted({ tools: [GET] }, { config: { defaultPolicy: "deny" } });
  await made.run("sync");
  return { ...made, lock: made.read(LOCK) };
}

describe("drift", () => {
  test("is held for review, and judged against each agent's policy", async () => {
    const { run, write, rescript, read, toolsJson, faults } = scripted(
      { tools: [GET] },
      { config: { defaultPolicy: "auto" } },
    );
    for (const name of ["a", "b"]) write({ [`${name}/agent.md`]: agentFile(name), [`${name}/tools.json`]: toolsJson });
    await run("sync");
    const lock = read(LOCK);
    rescript({ tools: [GET, DELETE] });
    expect(await run("sync")).toMatchObject({
      status: "drifted",
      changes: [{ tool: "repo_delete", impact: "safety" }],
      exit: 1,
    });
    expect(read(LOCK)).toBe(lock);
    expect((await run("check")).findings[0].message).toMatch(/repo_delete.*without approval for 3 agents/);
    expect(new Set(await faults())).toEqual(new Set(["error contract-drift"]));
  });

  test("is accepted as it was shown, with no new fetch", async () => {
    const { run, rescript, read, starts, faults } = await synced();
    rescript({ tools: [GET, DELETE] });
    await run("sync");
    expect(await faults()).toEqual(["warning contract-drift"]);
    rescript({ tools: [GET, mcpTool("unseen")] });
    expect(await run("sync --accept")).toMatchObject({
      status: "in-sync",
      tools: ["issue_get", "repo_delete"],
      exit: 0,
    });
    expect(read(LOCK)).not.toContain("unseen");
    expect(starts()).toHaveLength(2);
    expect(await faults()).toEqual([]);
  });

  test("outlasts a new name for the server, and shows in the access report", async () => {
    const { run, write, rescript, toolsJson } = await synced();
    rescript({ tools: [GET, DELETE] });
    write({ "tools.json": toolsJson.replace('"mock"', '"renamed"') });
    expect(await run("sync")).toMatchObject({ id: ".:renamed", status: "drifted", changes: [{ tool: "repo_delete" }] });
    expect((await run("access")).agents).toMatchObject([{ complete: false, driftedServers: ["renamed"] }]);
  });

  test.each(["", '{ "mcpServers" {} }', '{ "mcpservers": {} }'])(
    "cannot hide behind the tools.json %j",
    async (text) => {
      const { run, write, read, lock } = await synced();
      write({ "tools.json": text });
      expect(await run("sync --frozen")).toMatchObject({ id: "tools.json", status: "failed", exit: 1 });
      expect([(await run("sync")).exit, read(LOCK)]).toEqual([1, lock]);
    },
  );

  test("to an empty list is never accepted unseen", async () => {
    const { run, rescript, read, lock } = await synced();
    rescript({ tools: [] });
    expect((await run("sync --accept")).status).toBe("drifted");
    expect(read(LOCK)).toBe(lock);
  });

  test("does not count a malformed tool as removed", async () => {
    const { run, rescript } = await synced();
    rescript({ tools: [{ ...GET, inputSchema: {} }] });
    const { changes, tools } = await run("sync");
    expect(tools).toEqual(["issue_get"]);
    expect(changes.map(({ message }) => message).join()).toMatch(/^(?!.*removed).*now malformed/);
  });

  test("fails --frozen, as does a missing entry, and neither writes a lock", async () => {
    const { run, rescript, read } = scripted({ tools: [GET] });
    expect((await run("sync --frozen")).exit).toBe(1);
    expect(read(LOCK)).toBeUndefined();
    await run("sync");
    const lock = read(LOCK);
    expect((await run("sync --frozen")).exit).toBe(0);
    rescript({ tools: [GET, mcpTool("more", READ_ONLY)] });
    expect((await run("sync --frozen")).exit).toBe(1);
    expect(read(LOCK)).toBe(lock);
  });
});

describe("the lock stays byte for byte", () => {
  test("when nothing changed, or the sync failed", async () => {
    const { run, rescript, read, lock, faults, root } = await synced();
    expect(lock).not.toContain(root);
    await run("sync");
    rescript({ exit: 1 });
    expect(await run("sync")).toMatchObject({ status: "failed", tools: ["issue_get"], exit: 1 });
    expect(read(LOCK)).toBe(lock);
    expect(await faults()).toEqual(["warning sync-failed"]);
  });

  test.skipIf(process.platform === "win32").each(["SIGINT", "SIGKILL"])(
    "after %s, which no server outlives",
    async (signal) => {
      const { root, rescript, read, lock, starts } = await synced();
      rescript({ hangsAt: "tools/list", isStubborn: true });
      const child = spawn(process.execPath, [CLI, "sync"], { cwd: root, stdio: "ignore" });
      await expect.poll(starts, { timeout: 30_000 }).toHaveLength(2);
      child.kill(signal);
      await once(child, "exit");
      await expect.poll(() => isAlive(starts()[1].pid), { timeout: 30_000 }).toBe(false);
      expect(read(LOCK)).toBe(lock);
    },
  );

  test.each([
    ["is cut short", (lock) => lock.slice(0, 60), /cannot be read at line/],
    ["has merge markers", (lock) => `<<<<<<< HEAD\n${lock}=======\n${lock}>>>>>>> other\n`, /merge/],
    ["is of a newer version", (lock) => json({ ...JSON.parse(lock), version: 99 }), /newer Plugwright/],
  ])("when it %s", async (_, damage, message) => {
    const { run, write, read, lock } = await synced();
    write({ [LOCK]: damage(lock) });
    expect(await run("sync --accept")).toMatchObject({ exit: 2, stderr: expect.stringMatching(message) });
    expect(read(LOCK)).toBe(damage(lock));
  });
});

test.skipIf(process.platform === "win32")(
  "a server behind a wrapper is ended after a success and after a timeout",
  async () => {
    const { run, write, rescript, starts, entry } = scripted({ tools: [GET], isStubborn: true });
    const wrapped = { type: "stdio", command: "sh", args: ["-c", '"$@"; true', "sh", entry.command, ...entry.args] };
    write({ "tools.json": json({ mcpServers: { wrapped } }) });
    expect((await run("test")).status).toBe("ok");
    rescript({ hangsAt: "initialize", isStubborn: true });
    expect((await run("test --timeout 3")).status).toBe("failed");
    expect(starts().map(({ pid }) => isAlive(pid))).toEqual([false, false]);
  },
);

test("syncs at once lose nothing", async () => {
  const { run, write, read, entry } = scripted({ tools: [GET] });
  const names = ["a", "b", "c", "d"];
  write({ "tools.json": json({ mcpServers: Object.fromEntries(names.map((name) => [name, entry])) }) });
  await Promise.all(names.map((name) => run(`sync --only ${name}`)));
  expect(Object.keys(JSON.parse(read(LOCK)).providers)).toEqual(names.map((name) => `.:${name}`));
});

test("tools that fall to a default of ask get one finding for their server", async () => {
  const { run, faults } = scripted({ tools: [GET, DELETE, mcpTool("more")] });
  await run("sync");
  expect(await faults()).toEqual(["warning missing-action"]);
});

test("a definition is tested with its dependencies, and keeps its entry once deleted", async () => {
  const { run, write, read } = project({ "a.plugin.json": skill("a", ["b"]), "b.plugin.json": skill("b", []) });
  expect((await run("sync")).exit).toBe(0);
  write({ "b.plugin.json": skill("b", [], { deletedAt: "2026-01-01T00:00:00Z" }) });
  expect((await run("sync")).targets).toMatchObject([
    { status: "failed", error: expect.stringContaining("deleted") },
    { status: "skipped" },
  ]);
  expect(Object.keys(JSON.parse(read(LOCK)).providers)).toEqual(["a", "b"]);
});
