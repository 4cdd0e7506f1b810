import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { originOf } from "../../server/runtime/instance/access";
import { mcpServer, skill } from "../reports/team";
import { CLI } from "../support/cli";
import { json } from "../support/files";
import { KEY } from "./stand-in";
import { CHAIN, DELETED, instanceFor, published, unpublished } from "./support";

const JSON_FORMAT = ["--format", "json"];

describe("remote publish", () => {
  test("writes nothing on --dry-run, or with no one to ask", async () => {
    const { remote, instance } = await unpublished();
    const [dry, unasked] = [await remote(["publish", "--dry-run", "--yes"]), await remote(["publish"])];
    expect([dry.exit, unasked.exit, instance.takeWrites()]).toEqual([0, 2, []]);
    expect(dry.stdout).toMatch(/^create +crm\n.*starts disabled.*\ncreate +triage\ncreate +desk\n/);
    expect(unasked.stderr).toContain("--yes");
  });

  test("shows the lines that it overwrites, and keeps the key out of its output and its file", async () => {
    const files = { "a.plugin.json": skill("a", [], { skill: { contentFile: "a.md" } }), "a.md": "One\r\nTwo\r\n" };
    const { remote, root, instance } = await published(files);
    instance.edit("a", { skill: { content: `One\nTheirs ${KEY}\n` } });
    const { exit, stdout } = await remote(["publish", "--yes"]);
    expect([exit, instance.live("a").skill.content]).toEqual([0, "One\nTwo\n"]);
    expect(stdout).toMatch(/Publishing overwrites that change[^]*\n- +Theirs .*\n\+ +Two\n[^]*updated "a"/);
    expect(stdout + readFileSync(path.join(root, ".plugwright/published.json"), "utf8")).not.toContain(KEY);
  });

  test("--only brings the dependencies that are missing, and nothing else", async () => {
    const { remote } = await unpublished({ ...CHAIN, "d.plugin.json": skill("broken", ["broken"]) });
    const run = await remote(["publish", "--only", "triage", "--yes", ...JSON_FORMAT]);
    expect([run.exit, run.json.steps.map(({ id, outcome }) => `${id} ${outcome}`)]).toEqual([
      0,
      ["crm done", "triage done"],
    ]);
  });

  test("--only names the definitions that a deletion leaves without their dependency", async () => {
    const { remote, write } = await published();
    write({ "c.plugin.json": mcpServer("crm", DELETED) });
    const { stdout } = await remote(["publish", "--only", "crm", "--dry-run"]);
    expect(stdout).toContain('Agents will no longer be able to use "desk" and "triage"');
  });

  test("refuses what RevoEngine refuses without connecting, even when the rule is off", async () => {
    const local = mcpServer("crm", { mcpServer: { transport: "sse", url: "http://127.0.0.1:3000" } });
    const settings = json({ rules: { "private-url": "off" } });
    const { remote, instance } = await unpublished({ ...CHAIN, "c.plugin.json": local, "plugwright.json": settings });
    const run = await remote(["publish", "--yes"]);
    expect([run.exit, instance.requests]).toEqual([1, []]);
    expect(run.stderr).toMatch(/c\.plugin\.json:\d+:\d+ RevoEngine refuses to connect/);
  });

  test("after a kill, finishes the job with no duplicate", async () => {
    const { remote, root, env, instance } = await unpublished();
    instance.intercept("POST /agent/plugins", (_, proceed) => proceed());
    instance.intercept("POST /agent/plugins", (_, proceed) => (proceed(), void child.kill("SIGKILL")));
    const child = spawn(process.execPath, [CLI, "remote", "publish", "--yes"], { cwd: root, env, stdio: "ignore" });
    await once(child, "exit");
    expect(instance.plugins).toHaveLength(2);
    expect((await remote(["publish", "--yes"])).exit).toBe(0);
    expect(instance.plugins.map(({ id }) => id)).toEqual(["crm", "triage", "desk"]);
  });
});

describe("remote status", () => {
  test("lists a definition that cannot be read beside the others", async () => {
    const { remote, write } = await published();
    write({ "d.plugin.json": '{ "kind": "skill", "id": ', "e.plugin.json": skill("new") });
    const { plugins } = (await remote(["status", ...JSON_FORMAT])).json;
    expect(plugins.map(({ id, state }) => `${id} ${state}`)).toEqual([
      "crm same",
      "d.plugin.json invalid",
      "desk same",
      "new not-published",
      "triage same",
    ]);
  });

  test("takes neither the address nor the key from the project's files", async () => {
    const other = await instanceFor();
    const { remote } = await unpublished({ ...CHAIN, ".env": `REVO_URL=${other.url}\nREVO_TOKEN=${KEY}\n` });
    const [noUrl, noKey] = [
      await remote(["status", ...JSON_FORMAT], { REVO_URL: undefined }),
      await remote(["status"], { REVO_TOKEN: undefined }),
    ];
    expect([noUrl.exit, noKey.exit, other.requests]).toEqual([2, 2, []]);
    expect([noUrl.json.error, noKey.stderr]).toEqual([
      expect.stringContaining("Set REVO_URL"),
      expect.stringContaining("Set REVO_TOKEN"),
    ]);
  });

  test("goes through a proxy by a tunnel, and never in the clear", async () => {
    const seen = [];
    const proxy = createServer((request, response) => (seen.push(request.url), response.end()));
    proxy.on("connect", ({ url, headers }, socket) => {
      seen.push(`CONNECT ${url} ${headers.authorization}`);
      socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void proxy.close());
    const env = { https_proxy: `http://127.0.0.1:${proxy.address().port}`, NO_PROXY: "", no_proxy: "" };
    const { remote, instance } = await unpublished();
    expect([(await remote(["status"], env)).exit, seen]).toEqual([0, []]);
    await remote(["status"], { ...env, REVO_URL: instance.url.replace("http:", "https:") });
    expect(seen).toEqual([`CONNECT ${new URL(instance.url).host} undefined`]);
  });

  test("takes plain HTTP on loopback alone", () => {
    expect(() => originOf("http://127.0.0.1.example.invalid", "REVO_URL")).toThrow("unencrypted");
    expect(originOf("http://[::1]:8080/", "REVO_URL")).toBe("http://[::1]:8080");
  });
});

describe("remote test and sync", () => {
  test("show the reply as it came, and do not call a 201 a pass", async () => {
    const { remote } = await published();
    const { stdout } = await remote(["test", "crm"]);
    expect(stdout).toContain("HTTP 201. That status does not say whether the test passed");
    expect(stdout).toContain('"error": "The server refused the connection"');
    expect((await remote(["sync", "crm", ...JSON_FORMAT])).json).toMatchObject({ reply: { tools: ["contact_get"] } });
  });

  test("show the reply that comes with an error status too", async () => {
    const { remote, instance } = await published();
    instance.intercept("POST /agent/plugins/:/sync", () => ({ status: 502, body: { lastError: `No ${KEY}` } }));
    const run = await remote(["sync", "crm", ...JSON_FORMAT]);
    expect([run.exit, run.json]).toMatchObject([1, { httpStatus: 502, reply: { lastError: "No [redacted]" } }]);
  });

  test.each([
    [["test", "crm"], "is not on the instance yet"],
    [["test", "cmr"], "No definition here has the id"],
    [["sync", "triage"], "no list of tools to sync"],
  ])("refuse %s", async (args, message) => {
    const { remote, instance } = await unpublished();
    const run = await remote(args);
    expect([run.exit, run.stderr, instance.takeWrites()]).toEqual([2, expect.stringContaining(message), []]);
  });
});

describe("remote prompt", () => {
  test("sends one message under the permission that holds side effects, and approves nothing", async () => {
    const { remote, instance } = await published();
    expect((await remote(["prompt", "triage", "Hello"])).stdout).toContain("> You said: Hello");
    instance.takeWrites();
    expect((await remote(["prompt", "triage", "Refund order 7"])).stdout).toContain("is waiting for an approval");
    expect(instance.takeWrites()).toMatchObject([
      { route: "POST /assistant/responses", body: { permissions: "default", pluginIds: [instance.uuidOf("triage")] } },
    ]);
  });

  test.each([
    ["Sort the queue", { outcome: "answered", text: "Support did: Sort the queue" }],
    ["Refund order 7", { outcome: "pending" }],
  ])("follows a run of %j to its end", async (text, result) => {
    const { remote, instance } = await published();
    instance.addAgent("Support");
    expect((await remote(["prompt", "triage", text, "--agent", "Support", ...JSON_FORMAT])).json).toMatchObject(result);
    expect(instance.takeWrites()).toMatchObject([{ body: { instruction: text } }]);
  });

  test("is never sent twice", async () => {
    const { remote, instance } = await published();
    instance.intercept("POST /assistant/responses", () => ({ status: 504, body: "" }));
    const run = await remote(["prompt", "triage", "Hello"]);
    expect([run.exit, instance.takeWrites().length]).toEqual([2, 1]);
    expect(run.stderr).toContain("The prompt may have run");
  });
});

test("remote attach asks first, and names the place", async () => {
  const { remote, instance } = await published();
  const agent = instance.addAgent("Support");
  const unasked = await remote(["attach", "triage", "--agent", "Support", "--policy"]);
  expect([unasked.exit, instance.takeWrites()]).toEqual([2, []]);
  expect(unasked.stdout).toContain('Attach "triage" to the policy of the Agent "Support"');
  expect((await remote(["attach", "triage", "--agent", "Support", "--policy", "--yes"])).exit).toBe(0);
  expect(agent.policy.pluginIds).toEqual([instance.uuidOf("triage")]);
  expect((await remote(["detach", "triage", "--yes"])).stderr).toContain("pass --agent");
});
