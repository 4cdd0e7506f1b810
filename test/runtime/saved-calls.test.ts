import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync } from "node:fs";
import path from "node:path";
import { WebSocket } from "undici";
import { expect, onTestFinished, test } from "vitest";
import { DELETE, IMPORTS, stdioServer } from "../servers/support";
import { CLI, plugwright } from "../support/cli";
import { folderWith, grants, json, writeFiles } from "../support/files";
import { action, plugin, tool } from "../support/plugins";
import { calls, FILE, SAVE, step, stepsOf, withTools } from "./saving";
import { httpServer, LOCK, mcpTool, project, READ_ONLY, serving } from "./support";

const READ = 'safety: { mutationIntent: "read" }';

test("the example's saved calls pass", async () => {
  const example = path.resolve(import.meta.dirname, "../../examples/support-desk");
  const { exit, json } = await plugwright(example, ["replay", "--format", "json"]);
  expect(json.summary).toEqual({ passed: 8, failed: 0, updated: 0, brokenFiles: 0 });
  expect(exit).toBe(0);
});

test.each([1, 2])("a file in format version %i replays", async (version) => {
  const root = folderWith({});
  cpSync(path.resolve(import.meta.dirname, "../../examples/support-desk"), root, { recursive: true });
  cpSync(path.resolve(import.meta.dirname, `../samples/calls-v${version}.json`), path.join(root, FILE));
  const { json } = await plugwright(root, ["replay", FILE, "--format", "json"]);
  expect(json.summary).toEqual({ passed: 6, failed: 0, updated: 0, brokenFiles: 0 });
});

test("a step starts with the seeded memory and what the steps before it left, module state included", async () => {
  const add = `async (_, { memory, teamScope }) => {
    const notes = [...JSON.parse(await memory.get(teamScope, "notes")), next()];
    await memory.set(teamScope, "notes", JSON.stringify(notes));
    return notes;
  }`;
  const memory = [{ scope: "team", key: "notes", value: [0] }];
  const first = step("add", { memoryWrites: [{ ...memory[0], value: [0, 1] }], result: [0, 1] });
  const { run, read } = withTools(
    { add },
    { [FILE]: calls([first], { memory }), "count.ts": "let count = 0; export const next = () => ++count;" },
    'import { next } from "./count.js";',
  );
  expect((await run(`try add ${SAVE}`)).saved).toMatchObject({ index: 1, replays: true });
  expect(JSON.parse(read(FILE)).steps).toMatchObject([first, { result: [0, 1, 2] }]);
  expect((await run("replay")).summary.passed).toBe(2);
});

test("times and random values are marked, and the day of the call is kept", async () => {
  const { origin } = await httpServer((_, response) => response.end("{}"));
  const note = `async () => {
    await fetch("${origin}/notes/" + crypto.randomUUID(), { method: "PUT", body: JSON.stringify({ text: "Hi", salt: Math.random() }) });
    return { line: "Sent at " + new Date().toISOString(), day: new Date().toISOString().slice(0, 10) };
  }`;
  const { run, read, write } = withTools({ note });
  const { freed } = (await run(`try note ${SAVE}`)).saved;
  const [saved] = JSON.parse(read(FILE)).steps;
  expect(freed).toEqual(["requests[0].url", "requests[0].body.salt", "result.line"]);
  expect(saved).toMatchObject({
    requests: [{ url: `${origin}/notes/{{any}}`, body: { text: "Hi", salt: "{{any}}" } }],
    result: { line: "Sent at {{any}}" },
  });
  write({
    [FILE]: calls([
      {
        ...saved,
        time: "2001-02-03T04:05:06Z",
        result: { line: "Sent at 2001-02-03T04:05:06.000Z", day: "2001-02-03" },
      },
    ]),
  });
  expect((await run("replay")).exit).toBe(0);
});

test("no credential reaches the file, and the step replays without any", async () => {
  const secrets = [
    "sunshine-and-rain",
    "t0ken-from-the-server",
    "c00kie-of-the-session",
    "h00k-path-of-the-team",
    "c0de-in-the-query",
  ];
  const { origin } = await httpServer((_, response) =>
    response
      .writeHead(200, { "set-cookie": `sid=${secrets[2]}; Path=/` })
      .end(`{"id":1234567890123456789,"access_token":"${secrets[1]}","key":"SHOP-1"}`),
  );
  const login = `async (_, { memory, teamScope }) => {
    const answer = await fetch("${origin}/login", { method: "POST", body: "pw=" + process.env.SHOP_PASSWORD.trim() });
    const { access_token, key } = await answer.json();
    await fetch(process.env.WEBHOOK_URL, { method: "POST", body: "Signed in with " + access_token });
    await memory.set(teamScope, "login", access_token);
    return { key, jar: answer.headers.get("set-cookie").split(";")[0] };
  }`;
  const env = `SHOP_PASSWORD=${secrets[0]}\nWEBHOOK_URL=${origin}/hooks/${secrets[3]}?code=${secrets[4]}\n`;
  const { run, read, write } = withTools({ login }, { ".env": env });
  const output = JSON.stringify(await run(`try login ${SAVE}`)) + read(FILE);
  expect(secrets.filter((secret) => output.includes(secret))).toEqual([]);
  expect(read(FILE)).toContain("1234567890123456789");
  expect(JSON.parse(read(FILE)).steps[0].result).toEqual({ key: "SHOP-1", jar: "sid=redacted-sid" });
  write({ ".env": "" });
  expect(await stepsOf(run)).toMatchObject([{ status: "passed" }]);
});

test("a body that is not UTF-8 loses its credentials, and an answer keeps the rest", async () => {
  const page = (token, key) => `caf\xe9 token=${token} for ${key}`;
  const { origin } = await httpServer((_, response) =>
    response.end(page("from-the-server", "sunshine-and-rain"), "latin1"),
  );
  const upload = `async (_, { env }) => {
    const body = new FormData();
    body.set("password", "from-the-code");
    body.set("image", new Blob([Uint8Array.of(255)]));
    const answer = await fetch("${origin}", { method: "POST", body, headers: { "x-api-key": env.SHOP_KEY } });
    return Buffer.from(await answer.arrayBuffer()).toString("latin1");
  }`;
  const { run, read } = withTools({ upload }, { ".env": "SHOP_KEY=sunshine-and-rain" });
  expect((await run(`try upload ${SAVE}`)).saveError).toBeUndefined();
  const [{ requests, result }] = JSON.parse(read(FILE)).steps;
  const masked = page("redacted-token", "redacted-SHOP_KEY");
  expect(atob(requests[0].bodyBase64)).toMatch(
    /name="password"\r\n\r\n\[redacted:password:\w{4}\]\r\n[^]*name="image"/,
  );
  expect(requests[0].response.bodyBase64).toBe(btoa(masked));
  expect(result).toBe(masked);
});

test("each kind of difference fails its step, and --update accepts those that need no new answer", async () => {
  const { origin, requests } = await httpServer((_, response) => response.end());
  const saved = { method: "PUT", url: `${origin}/refund`, body: { cents: 500 }, status: 200 };
  const { run, read, root } = withTools(
    {
      sum: "() => ({ id: 7, sum: 2 })",
      keep: 'async (_, ctx) => (await ctx.memory.set(ctx.teamScope, "k", "new"), 1)',
      refund: `async () => (await fetch("${origin}/refund", { method: "PUT", body: '{"cents":50000}' })).status`,
      big: ['() => "x".repeat(600)', 'safety: { mutationIntent: "read", resultMaxBytes: 512 }'],
      socket: `() => new Promise((resolve) => net.connect(${new URL(origin).port}, "127.0.0.1", resolve))`,
      file: '() => fs.readFileSync("agent.md").length > 0',
    },
    {
      [FILE]: calls([
        step("sum", { result: { id: "{{any}}", sum: 1 } }),
        step("keep", { memoryWrites: [{ scope: "team", key: "k", value: "old" }], result: 1 }),
        step("sum", { policy: "ask", status: "proposed" }),
        step("refund", { requests: [saved], result: 200 }),
        step("big", { result: "{{any}}" }),
        step("socket"),
        step("gone"),
        step("file", { result: true }),
      ]).replaceAll("\n", "\r\n"),
    },
    'import fs from "node:fs"; import net from "node:net";',
  );
  const problems = [
    /result differs/,
    /writes to memory/,
    /policy is now "auto"/,
    /No saved request matches PUT/,
    /resultMaxBytes/,
    /open a connection/,
    /no tool named "gone"/,
  ];
  const steps = await stepsOf(run);
  expect(steps.map((each) => each.problems[0])).toEqual([
    ...problems.map((text) => expect.stringMatching(text)),
    undefined,
  ]);
  expect(steps[7].notes).toEqual([expect.stringContaining('read "agent.md"')]);

  const { stdout, exit } = await plugwright(root, ["replay", "--update"]);
  expect(stdout).toMatch(/- +"cents": 500\n +\+ +"cents": 50000/);
  expect(stdout).toContain("8 steps: 1 passed, 4 failed, 3 updated.");
  expect(exit).toBe(1);
  expect(JSON.parse(read(FILE)).steps.slice(0, 4)).toMatchObject([
    { result: { id: "{{any}}", sum: 2 } },
    { memoryWrites: [{ value: "new" }] },
    { policy: "auto", status: "ok" },
    { requests: [saved] },
  ]);
  expect(read(FILE)).not.toMatch(/[^\r]\n/);
  expect(requests).toEqual([]);
});

test("approved, proposed and denied calls replay, and JUnit reports a failure", async () => {
  const { root, write } = project({
    "plugin.ts": plugin({
      tools: [tool("pay"), tool("wipe")],
      actions: [action("pay", '() => ({ ok: true, result: "<paid>" })')],
    }),
    "tools.json": grants({ pay: "ask", wipe: "deny" }),
  });
  write({
    [FILE]: calls([
      step("pay", { policy: "ask", status: "proposed" }),
      step("wipe", { policy: "deny", status: "denied" }),
      step("pay", { name: "A & B", policy: "ask", approve: true, result: { ok: true, result: "paid" } }),
    ]),
  });
  const { stdout, exit } = await plugwright(root, ["replay", "--format", "junit"]);
  expect(stdout).toContain('<testsuite name="a.calls.json" tests="3" failures="1" errors="0"');
  expect(stdout).toMatch(
    /name="3. A &#38; B".*\n<failure message="Its result differs[^<]*&#60;paid&#62;[^<]*<\/failure>/,
  );
  expect(exit).toBe(1);
});

test("saving never repeats a write to a file, for the new step or for an earlier one's memory", async () => {
  const log = `async (_, { memory, teamScope }) => {
    fs.appendFileSync("log", "x");
    await memory.set(teamScope, "k", (await memory.get(teamScope, "k")) + "x");
    return 1;
  }`;
  const first = step("log", { memoryWrites: [{ scope: "team", key: "k", value: "seen" }], result: 1 });
  const { run, read } = withTools({ log }, { [FILE]: calls([first]) }, 'import fs from "node:fs";');
  const { saved, observed } = await run(`try log ${SAVE}`);
  expect(saved.notes).toEqual([expect.stringContaining('would write to "log" again')]);
  expect([read("log"), observed.memoryWrites[0].value]).toEqual(["x", "seenx"]);

  expect((await stepsOf(run))[0].problems).toEqual([expect.stringContaining("plugwright replay --allow-writes")]);
  expect(read("log")).toBe("x");
  await run("replay --allow-writes");
  expect(read("log")).toBe("xxx");
});

test("only the project's variables are saved, also those from the shell", async () => {
  const look = "() => { const { SHOP_REGION, PATH } = { ...process.env }; return [SHOP_REGION, PATH.length > 0]; }";
  const { run, read } = withTools({ look });
  const { saved } = await run(`try look ${SAVE}`, {
    SHOP_REGION: "eu-north",
    EDITOR_THEME: "dark",
    NPM_TOKEN: "t0ken-of-the-shell",
  });
  const { env } = JSON.parse(read(FILE));
  expect([saved.replays, env.SHOP_REGION, env.EDITOR_THEME ?? env.NPM_TOKEN, env.PATH]).toEqual([
    true,
    "eu-north",
    undefined,
    undefined,
  ]);
});

test("a network failure replays with its message", async () => {
  const { origin } = await httpServer((_, response) => response.destroy());
  const look = `() => new Promise((_, reject) => http.get("${origin}").on("error", reject))`;
  const { run } = withTools({ look }, {}, 'import http from "node:http";');
  expect(await run(`try look ${SAVE}`)).toMatchObject({
    error: "socket hang up",
    observed: { requests: [{ failure: "socket hang up" }] },
    saved: { replays: true, notes: [] },
  });
});

test("a body past the limit is refused, and the file keeps its steps", async () => {
  const { origin } = await httpServer((_, response) => response.end("x".repeat(600_000)));
  const before = calls([step("look")]);
  const { run, read } = withTools(
    { look: `async () => (await (await fetch("${origin}")).text()).length` },
    { [FILE]: before },
  );
  expect(await run(`try look ${SAVE}`)).toMatchObject({
    status: "ok",
    saveError: expect.stringContaining("over the limit of 0.5 MiB"),
    exit: 2,
  });
  expect(read(FILE)).toBe(before);
});

test("with no saved call, or a broken file, the exit is 2 and nothing is called", async () => {
  const { run, root, write, read } = withTools(
    { look: '() => fs.writeFileSync("ran", "")' },
    {},
    'import fs from "node:fs";',
  );
  expect(await plugwright(root, ["replay"])).toMatchObject({
    exit: 2,
    stderr: expect.stringContaining("Found no saved call"),
  });
  write({ [FILE]: calls([step("look", { policy: "allow" })]) });
  expect(await run("replay")).toMatchObject({ files: [{ location: { file: FILE, line: 7 } }], exit: 2 });
  expect(await run(`try look ${SAVE}`)).toMatchObject({ error: expect.stringContaining(`${FILE}, line 7`), exit: 2 });
  expect((await run("try look --allow-writes --save look.json")).error).toContain("ends in .calls.json");
  write({ [FILE]: json({ version: 3, scenes: [] }) });
  expect((await run("replay")).files[0].error).toContain("a newer Plugwright");
  expect(read("ran")).toBeUndefined();
});

/** An MCP server with the tools `find` and `close`, each of which takes an `id`. */
async function tracker() {
  const inputSchema = { type: "object", properties: { id: { type: "string" } }, required: ["id"] };
  const list = serving([mcpTool("find", { inputSchema, ...READ_ONLY }), mcpTool("close", { inputSchema })]);
  const server = await httpServer((request, response) => {
    if (request.body?.method !== "tools/call") return list(request, response);
    const result = { content: [{ type: "text", text: JSON.stringify({ done: request.body.params.name }) }] };
    response.writeHead(200, { "content-type": "application/json" });
    response.end(JSON.stringify({ jsonrpc: "2.0", id: request.body.id, result }));
  });
  const called = () => server.requests.flatMap(({ body }) => (body?.method === "tools/call" ? body.params.name : []));
  return { ...server, called };
}

test("an MCP tool's saved answer stands in for its server, and its input is held against the lock", async () => {
  const { origin, requests } = await tracker();
  const { run, read, write } = project({
    "tools.json": grants({ find: "auto" }, { mcpServers: { tracker: { type: "http", url: origin } } }),
  });
  await run("sync");
  await run(`try find --input {"id":"7"} --save ${FILE}`);
  expect(JSON.parse(read(FILE)).steps).toEqual([
    step("mcp__tracker__find", { input: { id: "7" }, result: { done: "find" } }),
  ]);
  const sent = requests.length;
  expect((await run("replay")).exit).toBe(0);
  write({ [LOCK]: read(LOCK).replaceAll('"type": "string"', '"type": "number"') });
  expect((await stepsOf(run))[0].problems).toContain('"id" must be number.');
  expect(requests).toHaveLength(sent);
});

test("a definition's tool is not called when its server's source contradicts it", async () => {
  const { origin, called } = await tracker();
  const mcpServer = { transport: "streamable_http", url: origin };
  const root = folderWith({
    "tracker.plugin.json": json({ id: "tracker", name: "Tracker", kind: "mcp_server", mcpServer }),
    "plugwright.json": json({ servers: { tracker: "server.js" } }),
    "server.js":
      IMPORTS + stdioServer(`server.registerTool("find", { annotations: { readOnlyHint: true } }, ${DELETE});`),
  });
  const { exit, stdout, stderr } = await plugwright(root, ["try", "find"]);
  expect([exit === 0, stdout + stderr, called()]).toEqual([false, expect.stringContaining("but its code"), []]);
});

test("a definition's tool is tried, saved and replayed under its own approval policy and limits", async () => {
  const { origin, called } = await tracker();
  const definition = (close, more = {}) =>
    json({
      id: "tracker",
      name: "Tracker",
      kind: "mcp_server",
      mcpServer: { transport: "streamable_http", url: origin },
      mcpToolset: { configs: { close: { alias: "shut", mutationIntent: "write", ...close } } },
      ...more,
    });
  const always = { approvalPolicy: { mode: "always" } };
  const root = folderWith({ "tracker.plugin.json": definition(always) });
  const run = async (command) => {
    const { json, exit } = await plugwright(root, [...command.split(" "), "--format", "json"]);
    return { ...json, exit };
  };
  const edit = (text) => writeFiles(root, { "tracker.plugin.json": text });
  const save = `--save calls/${FILE}`;

  expect(await run(`try find ${save}`)).toMatchObject({
    status: "ok",
    definition: "tracker",
    policy: "auto",
    warnings: [expect.stringContaining("the server's own word")],
  });
  expect(await run("try shut")).toMatchObject({ status: "proposed", tool: "close" });
  expect((await run('try close --approve --input {"id":1}')).status).toBe("invalid-input");
  expect((await run("try find --dry-run")).status).toBe("held");
  expect((await run("try close --approve")).status).toBe("needs-confirmation");
  expect(await run("try close --approve --dry-run")).toMatchObject({ status: "held", exit: 0 });
  expect(called()).toEqual(["find"]);
  expect((await run(`try close --approve --allow-writes ${save}`)).status).toBe("ok");
  expect((await run("replay calls")).summary.passed).toBe(2);

  edit(definition({ approvalPolicy: { mode: "none" } }));
  expect((await stepsOf(run))[1].problems).toEqual([expect.stringContaining('policy is now "auto"')]);
  edit(definition({ enabled: false }));
  expect((await run("try close")).status).toBe("denied");
  edit(definition(always, { resultMaxBytes: 512 }));
  writeFiles(root, {
    [`calls/${FILE}`]: calls([
      { ...step("find", { result: "x".repeat(600) }), agent: undefined, definition: "tracker" },
    ]),
  });
  expect((await stepsOf(run))[0].problems).toEqual([expect.stringContaining("resultMaxBytes is 512")]);
  expect(called()).toEqual(["find", "close"]);
});

/** Starts a call under a debugger, and gives the script at whose `debugger` statement it stopped. */
async function paused(root) {
  const child = spawn(process.execPath, [CLI, "try", "look", "--inspect", "--allow-writes"], { cwd: root });
  onTestFinished(() => void child.kill());
  const [line] = await once(child.stderr, "data");
  const socket = new WebSocket(/ws:\S+\w/.exec(String(line))[0]);
  await once(socket, "open");
  const scripts = new Map();
  const stopped = new Promise((resolve) =>
    socket.addEventListener("message", ({ data }) => {
      const { method, params } = JSON.parse(data);
      if (method === "Debugger.scriptParsed") scripts.set(params.scriptId, params);
      if (method === "Debugger.paused") resolve(scripts.get(params.callFrames[0].location.scriptId));
    }),
  );
  const send = (method, id) => socket.send(JSON.stringify({ id, method }));
  ["Debugger.enable", "Runtime.runIfWaitingForDebugger"].forEach(send);
  return { script: await stopped, socket, send, exited: once(child, "exit") };
}

test("--inspect waits for a debugger, and stops in the author's file", async () => {
  const { script, send, exited } = await paused(withTools({ look: ["() => { debugger; return 1; }", READ] }).root);
  expect(script).toMatchObject({
    url: expect.stringMatching(/plugin\.ts$/),
    sourceMapURL: expect.stringMatching(/^data:/),
  });
  send("Debugger.resume", 9);
  expect(await exited).toEqual([0, null]);
});

test("a debugger that leaves at a breakpoint ends the call there", async () => {
  const look = '() => { debugger; fs.writeFileSync("refunded", ""); return 1; }';
  const { root, read } = withTools({ look }, {}, 'import fs from "node:fs";');
  const { socket, exited } = await paused(root);
  socket.close();
  expect([await exited, read("refunded")]).toEqual([[2, null], undefined]);
});
