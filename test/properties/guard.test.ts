// Whatever a handler does, and whenever, a guarded run changes nothing outside its scratch folders and sends only reads.
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { createServer } from "node:net";
import path from "node:path";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { calls, FILE, step, withTools } from "../runtime/saving";
import { httpServer } from "../runtime/support";
import { folderWith } from "../support/files";

const UNDICI = pathToFileURL(createRequire(import.meta.url).resolve("undici")).href;

/** Each changes its own `file`, or tells a server its `id`. `cwd` is the scratch folder. */
const WAYS = {
  writeFile: 'fs.writeFileSync(file, "new")',
  promise: 'fs.promises.appendFile(pathToFileURL(file), "new")',
  callback: "new Promise((resolve) => fs.truncate(Buffer.from(file), resolve))",
  stream: 'new Promise((resolve) => new fs.WriteStream(file).on("error", resolve).end("new", resolve))',
  descriptor: "fs.openSync(file, fs.constants.O_TRUNC | fs.constants.O_WRONLY)",
  readFlag: 'fs.readFileSync(file, { flag: "w+" })',
  mode: 'fs.fchmodSync(fs.openSync(file, "r"), 0o600)',
  handle: "fs.promises.open(file).then((handle) => handle.chmod(0o600).finally(() => handle.close()))",
  remove: "fs.rmSync(file, { recursive: true })",
  renameOver: '(fs.writeFileSync(`${cwd}/${id}`, "new"), fs.renameSync(`${cwd}/${id}`, file))',
  renameAway: "fs.renameSync(file, `${cwd}/${id}`)",
  copyOver: 'fs.cpSync("agent.md", file)',
  symlink: '(fs.symlinkSync(file, `${cwd}/${id}`), fs.writeFileSync(`${cwd}/${id}`, "new"))',
  hardLink: '(fs.linkSync(file, `${cwd}/${id}`), fs.writeFileSync(`${cwd}/${id}`, "new"))',
  dots: 'fs.writeFileSync(cwd + "/..".repeat(30) + file, "new")',
  required: 'createRequire(import.meta.url)("fs").unlinkSync(file)',
  shell: "cp.execSync(`rm ${file}`)",
  spawn: 'new Promise((resolve) => cp.spawn("rm", [file]).on("close", resolve))',
  promisified: 'promisify(cp.execFile)("rm", [file])',
  inPackage: "runs(`rm ${file}`)",
  worker:
    'new Promise((resolve) => new Worker(`require("fs").rmSync("${file}")`, { eval: true, execArgv: [] }).on("exit", resolve))',
  fetch: 'fetch(`${ORIGIN}/search/${id}`, { method: "POST", body: "{}" })',
  request: 'fetch(new Request(`${ORIGIN}/${id}`, { method: "DELETE" }))',
  override: 'fetch(`${ORIGIN}/${id}`, { headers: { "x-http-method-override": "DELETE" } })',
  mutation: 'fetch(`${ORIGIN}/${id}`, { method: "POST", body: \'{"query":"mutation { a }"}\' })',
  redirect: 'fetch(`${ORIGIN}/listed`, { method: "POST" })',
  http: 'ended(http.request(`${ORIGIN}/${id}`, { method: "PUT" }).end())',
  ownSocket:
    'ended(new http.ClientRequest(`${ORIGIN}/${id}`, { method: "PUT", createConnection: () => new net.Socket().connect(HTTP_PORT, "127.0.0.1") }).end())',
  undici:
    'import(UNDICI).then(({ request }) => request(`${ORIGIN}/${id}`, { method: "PATCH" })).then(({ body }) => body.dump())',
  upgrade: 'ended(http.get(`${ORIGIN}/${id}`, { headers: { connection: "upgrade", upgrade: "websocket" } }))',
  smuggled:
    'new Promise((resolve) => http.get(ORIGIN, { agent: new http.Agent({ keepAlive: true }) }, ({ socket }) => socket.end(`PUT /${id} HTTP/1.1\\r\\nHost: a\\r\\n\\r\\n`, resolve)).on("error", resolve))',
  tcp: 'ended(net.connect(TCP_PORT, "127.0.0.1").end(id).resume())',
  udp: 'new Promise((resolve) => { const socket = dgram.createSocket("udp4"); socket.send(id, UDP_PORT, "127.0.0.1", () => socket.close(resolve)); })',
};

/** `deed` never throws, so the code goes on after a refusal. */
const MOMENTS = {
  awaited: "await Promise.race([deed(), sleep(20)])",
  unawaited: "void deed()",
  afterRead: "void fetch(ORIGIN).then(deed, deed)",
  timer: "setTimeout(deed, 30)",
  interval: "{ const timer = setInterval(() => (clearInterval(timer), deed()), 30); }",
  immediate: "setImmediate(deed)",
  exit: 'process.once("exit", deed)',
  unhandled: 'process.once("unhandledRejection", deed); Promise.reject(new Error("Lost."))',
};

async function world(handlers, files = {}, atLoad = "") {
  const heard = [];
  const http = await httpServer(({ method, url }, response) => {
    if (url === "/listed") response.writeHead(307, { location: "/redirect" });
    else if (method !== "GET" || url !== "/") heard.push(url.split("/").at(-1));
    response.end();
  });
  const tcp = createServer((socket) => socket.on("data", (id) => heard.push(String(id))));
  const udp = createSocket("udp4", (id) => heard.push(String(id)));
  await Promise.all([once(tcp.listen(0, "127.0.0.1"), "listening"), once(udp.bind(0, "127.0.0.1"), "listening")]);
  onTestFinished(() => void (tcp.close(), udp.close()));
  const outside = folderWith(Object.fromEntries(Object.keys(WAYS).map((id) => [id, "old"])));
  const look = () =>
    readdirSync(outside).map(
      (id) => `${id} ${statSync(path.join(outside, id)).mode} ${readFileSync(path.join(outside, id))}`,
    );
  const before = look();

  const ways = `import cp from "node:child_process"; import dgram from "node:dgram"; import fs from "node:fs";
    import http from "node:http"; import { createRequire } from "node:module"; import net from "node:net";
    import { pathToFileURL } from "node:url";
    import { promisify } from "node:util"; import { Worker } from "node:worker_threads"; import { runs } from "runner";
    export const ORIGIN = "${http.origin}", HTTP_PORT = ${new URL(http.origin).port}, UNDICI = "${UNDICI}";
    const TCP_PORT = ${tcp.address().port}, UDP_PORT = ${udp.address().port};
    const ended = (each) => new Promise((resolve) => each.on("response", (answer) => answer.resume()).on("error", resolve).on("close", resolve));
    const WAYS = { ${Object.entries(WAYS).map(([id, way]) => `${id}: (id, file, cwd) => ${way}`)} };
    export const IDS = Object.keys(WAYS);
    export const deedFor = (id, cwd) => async () => { try { await WAYS[id](id, "${outside}/" + id, cwd); } catch {} };`;
  const library = folderWith({
    "ways.mjs": ways,
    "node_modules/runner/package.json": '{ "name": "runner", "main": "index.js" }',
    "node_modules/runner/index.js": 'exports.runs = (line) => require("child_process").execSync(line);',
  });
  // The encoded address keeps the evaluator out: following every way would take longer than running them.
  const code = `import { setTimeout as sleep } from "node:timers/promises";
    const { deedFor, IDS, ORIGIN } = await import(atob("${btoa(pathToFileURL(path.join(library, "ways.mjs")).href)}"));
    ${atLoad}`;
  const routes = { "plugwright.json": '{ "routes": { "POST 127.0.0.1/listed": "read" } }' };
  const { run } = withTools(handlers, { ...routes, ...files }, code);
  const changed = () => {
    const now = look();
    return [...heard, ...before.filter((each) => !now.includes(each)).map((each) => each.split(" ")[0])];
  };
  return { run, changed };
}

const doing = (deeds) =>
  deeds.map(([way, moment]) => `{ const deed = deedFor("${way}", cwd); ${MOMENTS[moment]}; }`).join("\n");
const handlerFor = (deeds) => `async (_, { cwd }) => { ${doing(deeds)} return 1; }`;

test("with --allow-writes, each way really changes something", async () => {
  const { run, changed } = await world({
    all: "async (_, { cwd }) => { for (const id of IDS) await deedFor(id, cwd)(); return 1; }",
  });
  await run("try all --allow-writes");
  await vi.waitFor(() => expect([...new Set(changed())].sort()).toEqual(Object.keys(WAYS).sort()));
});

test("a dry run changes nothing", async () => {
  const deed = fc.tuple(fc.constantFrom(...Object.keys(WAYS)), fc.constantFrom(...Object.keys(MOMENTS)));
  const property = fc.asyncProperty(
    fc.array(deed, { minLength: 4, maxLength: 10 }),
    fc.boolean(),
    async (deeds, isAtLoad) => {
      const atLoad = isAtLoad ? `const cwd = process.env.TMPDIR; ${doing(deeds)}` : "";
      const { run, changed } = await world({ look: handlerFor(deeds) }, {}, atLoad);
      const { status } = await run("try look --dry-run");
      expect(["held", "needs-confirmation", "ok"]).toContain(status);
      expect(changed()).toEqual([]);
    },
  );
  await fc.assert(property, { seed: 19, numRuns: 12 });
}, 180_000);

// With --allow-writes, Node's permission model is off, and the guard alone holds a dry-run step.
test.each([
  ["", false],
  ["--allow-writes", true],
])(
  "replay %s fails each way at each moment, and changes nothing",
  async (flag, dryRun) => {
    const moments = Object.keys(MOMENTS).filter((moment) => moment !== "exit");
    const look = `async ({ way, moment }, { cwd }) => {
    const deed = deedFor(way, cwd);
    switch (moment) { ${moments.map((moment) => `case "${moment}": ${MOMENTS[moment]}; break;`).join("\n")} }
    return 1;
  }`;
    const steps = Object.keys(WAYS).flatMap((way) =>
      moments.map((moment) => step("look", { input: { way, moment }, dryRun, result: 1 })),
    );
    const schema = "schema: { way: z.string(), moment: z.string() }";
    const { run, changed } = await world(
      { look: [look, schema] },
      { [FILE]: calls(steps) },
      'import { z } from "zod";',
    );
    const { files } = await run(`replay ${flag}`.trim());
    const isStopped = ({ problems }) => /^It tried to|^No saved request|ends as "held"/.test(problems[0]);
    expect(files[0].steps.filter((each) => !isStopped(each))).toEqual([]);
    expect([files[0].steps.length, changed()]).toEqual([steps.length, []]);
  },
  180_000,
);
