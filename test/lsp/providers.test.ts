import { existsSync } from "node:fs";
import path from "node:path";
import { describe, expect, it, vi } from "vitest";
import { CancellationTokenSource, LSPErrorCodes, ProgressType } from "vscode-languageserver/node";
import { DESK_PLUGIN, ISSUE_GET, REPO_DELETE, trackerTools, writeDesk } from "../support/desk";
import { folderWith, grants, writeFiles } from "../support/files";
import { startServer } from "../support/lsp";
import { lines, rowsAt } from "../support/rows";

const TRACKER = { provider: "support:tracker" };
const WRITES_ITS_PID = `import { writeFileSync } from "node:fs";
writeFileSync(new URL("pid", import.meta.url), String(process.pid));\n`;
const HANGS = `${WRITES_ITS_PID}await new Promise(() => setInterval(() => {}, 1000));\n${DESK_PLUGIN}`;

async function desk(files, options = { isTrusted: true }) {
  const root = folderWith({});
  writeDesk(root, files);
  const server = await startServer({}, { root, options });
  const has = (name) => existsSync(path.join(root, name));
  const run = (kind, target = {}) => server.request("plugwright/run", { kind, target });
  return { ...server, has, run, lock: () => server.text("plugwright.lock.json") };
}

async function drifted(...tools) {
  const server = await desk();
  await server.run("sync", TRACKER);
  await server.write(trackerTools(...tools));
  await server.run("sync", TRACKER);
  return server;
}

describe("test and sync", () => {
  it("report progress and a summary, and show in the view with no file event", async () => {
    const server = await desk();
    const progress = [];
    server.connection.onProgress(new ProgressType(), "run", (step) => progress.push(step));
    const { summary } = await server.request("plugwright/run", { kind: "sync", target: {}, progressToken: "run" });
    expect(summary).toBe("Synced 2 providers: 2 in sync.");
    expect(progress.at(-1)).toMatchObject({ done: 2, total: 2 });
    expect(lines(await rowsAt(server, "sync", "plugin.ts"))).toEqual(["order_get | read", "refund | write"]);
    expect(lines(await rowsAt(server, "sync", "support:tracker"))).toEqual(["issue_get | read-only"]);
    expect(await server.request("plugwright/overview")).toMatchObject({ providers: 2, inSync: 2 });
  });

  it("run only the provider that was named", async () => {
    const server = await desk({ "plugin.ts": WRITES_ITS_PID + DESK_PLUGIN });
    expect((await server.run("test", TRACKER)).summary).toBe("support:tracker passed its test, with 1 tool.");
    expect(server.has("pid")).toBe(false);
  });

  it("show a failure in the view and the log, beside the last known good tools", async () => {
    const server = await desk();
    await server.run("sync");
    await server.write({ "tracker.json": "not JSON" });
    expect((await server.run("sync")).summary).toBe("Synced 2 providers: 1 failed (support:tracker) and 1 in sync.");
    expect(lines(await rowsAt(server, "sync"))[1]).toMatch(/failed, last known good kept/);
    expect((await rowsAt(server, "sync", "support:tracker")).map(({ icon }) => icon)).toEqual([
      "error",
      "symbol-method",
    ]);
    expect(server.log.join("\n")).toContain("The sync of support:tracker failed.");
  });

  it("refuse a corrupt lock in plain words", async () => {
    const server = await desk({ "plugwright.lock.json": "<<<<<<< HEAD\n" });
    await expect(server.run("sync")).rejects.toThrow(/^(?!Request).*plugwright\.lock\.json/);
    expect(server.lock()).toBe("<<<<<<< HEAD\n");
  });

  it("name what they wait for, and keep what had finished when cancelled", async () => {
    const server = await desk({ "plugin.ts": HANGS });
    const source = new CancellationTokenSource();
    server.connection.onProgress(new ProgressType(), "run", ({ done, waitingFor }) => {
      if (done === 1 && waitingFor === "plugin.ts") source.cancel();
    });
    const params = { kind: "sync", target: {}, progressToken: "run" };
    const { summary } = await server.connection.sendRequest("plugwright/run", params, source.token);
    expect(summary).toBe("The sync was cancelled. The results so far are kept: 1 in sync and 1 skipped (plugin.ts).");
    expect(Object.keys(JSON.parse(server.lock()).providers)).toEqual(["support:tracker"]);
    expect(await server.request("plugwright/overview")).toMatchObject({ inSync: 1, failed: 0 });
  });

  it.each(["cancel", "shutdown"])("end their child and write no lock on %s", async (how) => {
    const server = await desk({ "plugin.ts": HANGS });
    const source = new CancellationTokenSource();
    const params = { kind: "sync", target: { provider: "plugin.ts" } };
    const outcome = server.connection.sendRequest("plugwright/run", params, source.token).catch((error) => error);
    await vi.waitFor(() => expect(server.text("pid")).toMatch(/\d/), 30_000);
    await (how === "cancel" ? source.cancel() : server.request("shutdown"));
    expect((await outcome).code).toBe(LSPErrorCodes.RequestCancelled);
    await vi.waitFor(() => expect(() => process.kill(Number(server.text("pid")), 0)).toThrow(), 30_000);
    expect(server.has("plugwright.lock.json")).toBe(false);
  });
});

it.each([
  ["says that it is untrusted", { isTrusted: false }],
  ["says nothing of trust", {}],
])("runs nothing for a client that %s", async (_, options) => {
  const server = await desk({ "plugin.ts": WRITES_ITS_PID + DESK_PLUGIN }, options);
  const params = { kind: "test", target: { agent: server.root, tool: "order_get" } };
  for (const method of ["run", "tryPlan", "try"]) {
    await expect(server.request(`plugwright/${method}`, params)).rejects.toThrow("not trusted");
  }
  expect(server.has("pid")).toBe(false);
});

describe("review", () => {
  it("shows both contracts, and accept records the pending one", async () => {
    const server = await drifted(ISSUE_GET, REPO_DELETE);
    expect(lines(await rowsAt(server, "sync", "support:tracker"))[0]).toMatch(/^repo_delete \| safety/);
    const { accepted, pending, digest, summary } = await server.request("plugwright/review", TRACKER);
    expect([accepted.includes("repo_delete"), pending.includes("repo_delete:")]).toEqual([false, true]);
    expect(summary).toBe("1 change: 1 affecting safety");
    await server.request("plugwright/accept", { target: TRACKER, digest });
    expect(server.lock()).toContain("repo_delete");
    expect(await server.request("plugwright/review", TRACKER)).toBeNull();
  });

  it("still counts in the overview once its server fails", async () => {
    const server = await drifted(ISSUE_GET, REPO_DELETE);
    await server.write(Object.fromEntries(Object.keys(trackerTools()).map((name) => [name, "not JSON"])));
    await server.run("sync", TRACKER);
    expect(await server.request("plugwright/overview")).toMatchObject({ failed: 1, drifted: 1 });
  });

  it("is outdated by a later sync that finds something else", async () => {
    const server = await drifted({ ...ISSUE_GET, description: "Reads it." });
    const { digest } = await server.request("plugwright/review", TRACKER);
    await server.write(trackerTools(ISSUE_GET, REPO_DELETE));
    await server.run("sync", TRACKER);
    const before = server.lock();
    await expect(server.request("plugwright/accept", { target: TRACKER, digest })).rejects.toThrow();
    expect(server.lock()).toBe(before);
  });
});

describe("try", () => {
  const choices = (server, target) => server.request("plugwright/tryChoices", target);

  it("offers each plugin and MCP tool once, then the agents with a grant for it", async () => {
    const server = await desk({
      "support/emea/agent.md": "---\nname: EMEA\n---\nHelp.\n",
      "support/emea/tools.json": grants({ refund: "auto" }),
    });
    await server.run("sync", TRACKER);
    const tools = await choices(server, {});
    expect(lines(tools)).toEqual(["order_get | desk", "refund | desk", "issue_get | tracker"]);
    expect(lines(await choices(server, tools[1].target))).toEqual([
      "Lead | ask",
      "EMEA | auto · support/emea",
      "Support | not granted · support",
    ]);
    expect(lines(await choices(server, { ...TRACKER, tool: "issue_get" }))).toEqual(["Support | auto · support"]);
  });

  it("says why a tool with no grant does not run", async () => {
    const server = await desk({ "tools.json": grants({}) });
    const [agent] = await choices(server, { provider: "plugin.ts", tool: "refund" });
    expect(agent.description).toBe("not granted");
    expect(await server.request("plugwright/try", { target: agent.target })).toMatchObject({ status: "denied" });
  });

  it("proposes a gated call, and runs its action once approved", async () => {
    const server = await desk();
    const params = { target: { agent: server.root, tool: "refund" }, input: { id: "A7" } };
    expect((await server.request("plugwright/try", params)).text).toContain("awaits approval");
    const { text } = await server.request("plugwright/try", { ...params, approve: true, allowWrites: true });
    expect(text).toContain("runs: the action in plugin.ts");
    expect(text).toContain("refunded A7");
  });
});

it("a sync goes by an edit on disk that the watcher has not reported yet", async () => {
  const root = folderWith({});
  writeDesk(root);
  const server = await startServer({}, { root, options: { isTrusted: true } });
  await server.diagnostics();
  writeFiles(root, { "plugin.ts": DESK_PLUGIN.replace("Reads an order.", "Reads one order.") });
  await server.request("plugwright/run", { kind: "sync", target: { provider: "plugin.ts" } });
  await server.touched("plugin.ts");
  expect(lines(await rowsAt(server, "sync"))).toContainEqual(expect.stringMatching(/plugin\.ts.*in sync/));
});
