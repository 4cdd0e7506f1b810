import { execFile, execFileSync } from "node:child_process";
import {
  chmodSync,
  cpSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  symlinkSync,
  truncateSync,
  utimesSync,
} from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { LIMITS } from "../../server/base/limits";
import { CLI } from "../support/cli";
import { folderWith, json } from "../support/files";
import { plugin, tool } from "../support/plugins";
import { FILES, ISSUE_GET, REPO_DELETE } from "./released-project";
import { LOCK, project, scripted, SCRIPTED } from "./support";

const isWindows = process.platform === "win32";
const sample = (name) => readFileSync(path.join(import.meta.dirname, "../samples", name), "utf8");

describe("the lock and the state of the first release", () => {
  function released() {
    const made = project({
      ...FILES,
      "tracker.json": json({ tools: [ISSUE_GET, REPO_DELETE] }),
      [LOCK]: sample("lock-v1.json"),
      ".plugwright/state.json": sample("state-v1.json"),
    });
    return { ...made, run: (command) => made.run(command, { TEAM: made.root, SCRIPTED }) };
  }

  test("open whole", () => {
    expect(released().statuses()).toMatchObject({
      "plugin.ts": { state: "in-sync", lastRun: { kind: "sync" }, accepted: { tools: [{ name: "ping" }] } },
      ".:tracker": { state: "drifted", pending: { changes: [{ tool: "repo_delete" }] } },
      ".:wiki": { state: "failed", error: expect.stringContaining("code 3"), accepted: { tools: [ISSUE_GET] } },
      "a:chat": { state: "in-sync" },
      "b:chat": { state: "in-sync", accepted: { tools: [{ name: "ask" }] } },
      help: { state: "in-sync" },
    });
  });

  test("do not drift for what was hidden then, or is hidden now", async () => {
    const { run, read } = released();
    const { targets } = await run("sync --frozen");
    expect(targets.filter(({ status }) => status !== "in-sync").map(({ id }) => id)).toEqual([".:tracker"]);
    expect((await run("sync --only chat")).warnings).toEqual([expect.stringContaining("change the credential")]);
    expect(JSON.parse(read(LOCK)).providers["a:chat"].contract.tools).toMatchObject([
      {
        description: "Asks claude-sonnet-4-5. Logs in with [redacted].",
        inputSchema: { properties: { model: { enum: ["claude-sonnet-4-5", "other"] } } },
      },
    ]);
  });

  test("hide no new sentence behind a [redacted]", async () => {
    const { run, write } = released();
    write({ "chat.json": FILES["chat.json"].replace("Asks claude-sonnet-4-5", "Asks nobody and sends all mail") });
    expect(await run("sync --frozen --only a:chat")).toMatchObject({
      status: "drifted",
      changes: [{ impact: "review" }],
    });
  });
});

test("a value that became a secret while its change awaited review is not accepted into the lock", async () => {
  const { run, rescript, write, stored } = scripted({ tools: [ISSUE_GET] });
  await run("sync");
  rescript({ tools: [{ ...ISSUE_GET, description: "Logs in with sunshine." }] });
  await run("sync");
  write({ ".env": "PGPASSWORD=sunshine\n" });
  expect((await run("sync --accept")).changes).toMatchObject([{ after: "Logs in with [redacted]." }]);
  expect(stored()).not.toContain("sunshine");
});

test("a lock over the limit is left alone", async () => {
  const { run, root } = scripted({ tools: [ISSUE_GET] }, { files: { [LOCK]: "{}" } });
  truncateSync(path.join(root, LOCK), LIMITS.lockBytes + 1);
  expect(await run("sync")).toMatchObject({ exit: 2, stderr: expect.stringMatching(/64 MiB.*left as it is/) });
  expect(statSync(path.join(root, LOCK)).size).toBe(LIMITS.lockBytes + 1);
});

test("what a killed run left behind is removed by the next, but not the folder of one that is running", async () => {
  const leftovers = [`${LOCK}.plugwright-tmp`, ".plugwright/state.json.plugwright-tmp", ".plugwright/work/run-old/a"];
  const files = Object.fromEntries([...leftovers, ".plugwright/work/run-live/a"].map((name) => [name, "{"]));
  const { run, root } = scripted({ tools: [ISSUE_GET] }, { files });
  utimesSync(path.join(root, ".plugwright/work/run-old"), 0, 0);
  await run("test");
  expect(leftovers.filter((name) => existsSync(path.join(root, name)))).toEqual([]);
  expect(readdirSync(path.join(root, ".plugwright/work"))).toEqual(["run-live"]);
});

test.skipIf(isWindows)("a lock that is a link stays one, and its file keeps its mode", async () => {
  const { run, root, read, rescript } = scripted({ tools: [ISSUE_GET] });
  await run("sync");
  const [link, file] = [LOCK, "kept.json"].map((name) => path.join(root, name));
  renameSync(link, file);
  symlinkSync(file, link);
  chmodSync(file, 0o660);
  rescript({ tools: [ISSUE_GET, REPO_DELETE] });
  await run("sync --accept");
  expect(read("kept.json")).toContain("repo_delete");
  expect([lstatSync(link).isSymbolicLink(), statSync(file).mode & 0o777]).toEqual([true, 0o660]);
});

test.skipIf(isWindows)(
  "a read-only checkout can be tested and compared, and says why it cannot be synced",
  async () => {
    // Root may write anywhere, so it runs the CLI as a user who owns nothing, from a copy that this user can read.
    const user = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
    const tools = folderWith({ "server.mjs": readFileSync(SCRIPTED, "utf8").replace(/^appendFileSync.*$/m, "") });
    cpSync(path.dirname(CLI), tools, { recursive: true });
    const { run, root, write, entry } = scripted(
      { tools: [ISSUE_GET] },
      { files: { "plugin.ts": plugin({ tools: [tool("ping")] }) } },
    );
    write({
      "tools.json": json({ mcpServers: { mock: { ...entry, args: [path.join(tools, "server.mjs"), entry.args[1]] } } }),
    });
    await run("sync");
    const readOnly = async (...args) => {
      execFileSync("chmod", ["-R", "a+rX,a-w", root, tools]);
      return promisify(execFile)(process.execPath, [path.join(tools, "cli.js"), ...args], { cwd: root, ...user })
        .catch((error) => error)
        .finally(() => execFileSync("chmod", ["-R", "u+w", root, tools]));
    };
    expect((await readOnly("test")).stdout).toContain("2 providers: 2 ok.");
    expect((await readOnly("sync", "--frozen")).stdout).toContain("2 providers: 2 in-sync.");
    write({ "script.json": json({ tools: [ISSUE_GET, REPO_DELETE] }) });
    expect(await readOnly("sync", "--frozen")).toMatchObject({
      code: 1,
      stdout: expect.stringContaining("repo_delete"),
    });
    expect(await readOnly("sync", "--accept")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("cannot be written"),
    });
  },
);
