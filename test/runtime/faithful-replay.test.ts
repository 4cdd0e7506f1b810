import { cpSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { plugwright } from "../support/cli";
import { folderWith, writeFiles } from "../support/files";
import { calls, FILE, SAVE, step, stepsOf, withTools } from "./saving";
import { httpServer } from "./support";

async function shop() {
  return httpServer(async ({ url }, response) => {
    if (url === "/old") return response.writeHead(302, { location: "/new" }).end();
    if (url === "/events") return response.writeHead(200, { "content-type": "text/event-stream" }).write("data: 1\n\n");
    if (url === "/pieces") {
      for (const piece of ["a", "bc"]) await setTimeout(20, response.write(piece));
      return response.end();
    }
    if (url === "/odd")
      return response
        .writeHead(200, "Fine", { "cache-control": "no-store", "content-encoding": "gzip" })
        .end(gzipSync("a"));
    if (url === "/never") return undefined;
    if (url === "/deep") return response.end("[".repeat(200) + "]".repeat(200));
    if (url === "/slow") await setTimeout(150);
    return response.end(JSON.stringify({ from: url }, null, 1));
  });
}

test.each([
  [
    "the first of two answers",
    'Promise.race(["/slow", "/fast"].map(async (path) => (await get(path)).json()))',
    { from: "/fast" },
  ],
  ["the address after a redirect", 'new URL((await get("/old")).url).pathname', "/new"],
  ["the exact text of an answer", '(await (await get("/a")).text()).length', 17],
  ["a stream that it leaves", '{ for await (const chunk of (await get("/events")).body) return chunk.length; }', 9],
  [
    "a request that it gives up",
    'get("/never", { signal: AbortSignal.timeout(300) }).catch(({ name }) => name)',
    "TimeoutError",
  ],
  [
    "the pieces of a stream",
    '{ const sizes = []; for await (const { length } of (await get("/pieces")).body) sizes.push(length); return sizes; }',
    [1, 2],
  ],
  [
    "how an answer came",
    '{ const answer = await get("/odd"); return [answer.statusText, ...answer.headers.keys(), await answer.text()].slice(0, 2); }',
    ["Fine", "cache-control"],
  ],
  [
    "a timeout that wins",
    'Promise.race([get("/slow").then(() => "answer"), new Promise((resolve) => setTimeout(resolve, 60, "late"))])',
    "late",
  ],
  ["an answer that is nested deep", '(await (await get("/deep")).json()).length', 1],
  [
    "a body that waits for 100 Continue",
    `new Promise((resolve) => {
      const sent = http.request(ORIGIN, { method: "PUT", headers: { expect: "100-continue" } }, (answer) => resolve(answer.resume().statusCode));
      sent.on("continue", () => sent.end("x"));
    })`,
    200,
  ],
])("a call that depends on %s is saved exactly, and replays", async (_, code, result) => {
  const { origin } = await shop();
  const before = `import http from "node:http"; const ORIGIN = "${origin}", get = (path, init) => fetch(ORIGIN + path, init);`;
  const { run, read } = withTools({ look: `async () => ${code}` }, {}, before);
  expect(await run(`try look ${SAVE}`)).toMatchObject({ status: "ok", saved: { replays: true, freed: [], notes: [] } });
  expect(JSON.parse(read(FILE)).steps[0].result).toEqual(result);
});

test("only the time itself and a random id are freed, and what is derived from them stays exact", async () => {
  const { origin } = await shop();
  const look = `async () => {
    const start = Date.now();
    await fetch("${origin}/slow?before=" + new Date(start - 90 * 864e5).toISOString(), { headers: {} });
    const message = btoa("To: ann@example.com, who gets a long message with the id " + crypto.randomUUID());
    const clock = new Intl.DateTimeFormat("en", { timeStyle: "medium" }).format();
    return { start, ms: Date.now() - start, id: crypto.randomUUID(), message, clock };
  }`;
  const { run, edit } = withTools({ look });
  const { saved } = await run(`try look ${SAVE}`, { TZ: "America/New_York" });
  expect(saved).toMatchObject({ freed: ["result.start", "result.id"], notes: [] });
  for (const [text, other] of [
    ["- 90", "+ 1"],
    ["ann@", "bob@"],
    ["headers: {}", 'headers: { "x-dry-run": "false" }'],
  ]) {
    edit(text, other);
    expect((await run("replay")).exit, other).toBe(1);
  }
});

test("module state lives across the steps of a file, and ends with the file", async () => {
  const steps = [true, false].map((result) => step("look", { result }));
  const files = { [FILE]: calls(steps), "b.calls.json": calls(steps) };
  const { run } = withTools({ look: '() => PATTERN.test("a")' }, files, "const PATTERN = /a/g;");
  expect((await run("replay")).summary).toMatchObject({ passed: 4, failed: 0 });
});

test("a file of version 1, whose steps each signed in, replays and is upgraded when it is next written", async () => {
  const signIn = { method: "POST", url: "https://shop.example/login", body: "key=[redacted]", status: 200 };
  const steps = [1, 2].map(() => step("look", { requests: [signIn], result: 1 }));
  const look =
    'async () => (await (session ??= fetch("https://shop.example/login", { method: "POST", body: "key=" + process.env.KEY })), 1)';
  const { run, read, edit } = withTools(
    { look },
    { [FILE]: calls(steps, { env: { KEY: "[redacted]" } }) },
    "let session;",
  );
  expect(await stepsOf(run)).toMatchObject([
    { status: "passed", notes: [expect.stringContaining("any value passes")] },
    { status: "passed" },
  ]);
  edit("), 1)", "), 2)");
  await run("replay --update");
  expect(JSON.parse(read(FILE))).toMatchObject({
    version: 2,
    steps: [{ requests: [signIn], result: 2 }, { result: 2 }],
  });
  expect((await run("replay")).summary.passed).toBe(2);
});

test("--update accepts no new crash", async () => {
  const text = calls([
    step("look", { result: 1 }),
    step("look", { status: "failed", error: "No such order." }),
    step("hide", { result: 1 }),
  ]);
  const hide = "(input) => { try { return input.order.id; } catch ({ message }) { return { ok: false, message }; } }";
  const { run, read } = withTools({ look: "(input) => input.order.id", hide }, { [FILE]: text });
  expect((await run("replay --update")).summary).toMatchObject({ failed: 3, updated: 0 });
  expect(read(FILE)).toBe(text);
});

test("a saved path follows the project to a clone", async () => {
  const look = '(_, { cwd }) => [process.env.TEAM_DIR, cwd, fs.readFileSync(process.env.TEAM_DIR + "/note", "utf8")]';
  const { run, root, write, read } = withTools({ look }, { note: "first" }, 'import fs from "node:fs";');
  write({ ".env": `TEAM_DIR=${root}` });
  await run(`try look ${SAVE}`);
  expect(JSON.parse(read(FILE)).steps[0].result).toEqual(["{{project}}", "{{cwd}}", "first"]);
  const clone = folderWith({});
  cpSync(root, clone, { recursive: true });
  expect((await plugwright(clone, ["replay"])).exit).toBe(0);
  writeFiles(clone, { note: "second" });
  expect((await plugwright(clone, ["replay"])).stdout).toContain('"second"');
});

test("a call that a replay cannot repeat is not saved", async () => {
  const { run, read } = withTools({ look: "() => process.pid" });
  expect((await run(`try look ${SAVE}`)).saveError).toContain("a replay with the same answers goes otherwise");
  expect(read(FILE)).toBeUndefined();
});
