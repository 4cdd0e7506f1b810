import { fork } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { connect } from "node:net";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { onTestFinished } from "vitest";
import { statusOf } from "../../server/model/contracts/provider-status";
import { providersOf } from "../../server/model/contracts/providers";
import { valueOrText } from "../../server/base/exact-json";
import { plugwright } from "../support/cli";
import { engineAt } from "../support/engine";
import { folderWith, json, team, writeFiles } from "../support/files";

export const LOCK = "plugwright.lock.json";
export const SCRIPTED = path.join(import.meta.dirname, "scripted-server.mjs");

export const mcpTool = (name, more = {}) => ({ name, inputSchema: { type: "object" }, ...more });
export const READ_ONLY = { annotations: { readOnlyHint: true } };

export const realServer = (name) =>
  path.resolve(import.meta.dirname, `../../node_modules/@modelcontextprotocol/server-${name}/dist/index.js`);

export const stdio = (...args) => ({ type: "stdio", command: process.execPath, args });

/** A team in a new folder, and the CLI to run on it. `run` gives the JSON report, with `exit` and the first target. */
export function project(files) {
  const root = folderWith(team(files));
  const read = (name) => (existsSync(path.join(root, name)) ? readFileSync(path.join(root, name), "utf8") : undefined);
  const run = async (command, env) => {
    const { exit, json, stderr } = await plugwright(root, [...command.split(" "), "--format", "json"], env);
    return { ...json.targets?.[0], ...json, exit, stderr };
  };
  return {
    ...{ root, read, run },
    write: (changed) => writeFiles(root, changed),
    /** The errors and warnings of `check`, each as "severity code". */
    faults: async () =>
      (await run("check")).findings.flatMap(({ severity, code }) => (severity === "info" ? [] : `${severity} ${code}`)),
    /** Each provider's status as the editor shows it, by id. */
    statuses: () =>
      Object.fromEntries(
        engineAt(root)
          .projects()
          .flatMap(providersOf)
          .map((provider) => [provider.id, statusOf(provider)]),
      ),
    /** The text of every file that Plugwright has written. */
    stored: () =>
      [
        LOCK,
        ...readdirSync(path.join(root, ".plugwright"))
          .filter((name) => name.includes("."))
          .map((name) => `.plugwright/${name}`),
      ]
        .map(read)
        .join("\n"),
  };
}

/** A team whose root has the server "mock", which follows a script. `config` is the rest of its `tools.json`. */
export function scripted(script, { server = {}, config = {}, files = {} } = {}) {
  const made = project(files);
  const entry = { ...stdio(SCRIPTED, path.join(made.root, "script.json")), ...server };
  const toolsJson = json({ ...config, mcpServers: { mock: entry } });
  const rescript = (next) => made.write({ "script.json": JSON.stringify(next) });
  made.write({ "tools.json": toolsJson });
  rescript(script);
  const starts = () =>
    (made.read("script.json.starts") ?? "")
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  return { ...made, entry, toolsJson, rescript, starts };
}

/** A process that has ended but that nobody has collected yet does not count. */
export function isAlive(pid) {
  try {
    process.kill(pid, 0);
    return !existsSync("/proc/self") || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

/** Starts the reference server on one of its HTTP transports, and gives its origin. */
export async function everythingOver(transport) {
  const execArgv = ["--import", pathToFileURL(path.join(import.meta.dirname, "on-loopback.mjs")).href];
  const child = fork(realServer("everything"), [transport], { execArgv, stdio: "ignore" });
  onTestFinished(() => void child.kill("SIGKILL"));
  return `http://127.0.0.1:${(await once(child, "message"))[0]}`;
}

/** An HTTP server on loopback that records each request. `respond` gets it with its parsed `body`. */
export async function httpServer(respond, tls) {
  const requests = [];
  const server = (tls ? createSecureServer : createServer)({ ...tls }, async (request, response) => {
    const text = Buffer.concat(await request.toArray()).toString();
    const { method, url, headers } = request;
    requests.push({ method, url, headers, body: text ? valueOrText(text) : undefined });
    respond(requests.at(-1), response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { origin: `${tls ? "https" : "http"}://127.0.0.1:${server.address().port}`, requests };
}

/** Answers as a plain Streamable HTTP server with one session. */
export const serving =
  (tools) =>
  ({ method, body }, response) => {
    if (body?.id === undefined) return response.writeHead(method === "GET" ? 405 : 202).end();
    const identity = { capabilities: { tools: {} }, serverInfo: { name: "mock", version: "1" } };
    const result =
      body.method === "initialize" ? { protocolVersion: body.params.protocolVersion, ...identity } : { tools };
    response.writeHead(200, { "content-type": "application/json", "mcp-session-id": "s1" });
    response.end(JSON.stringify({ jsonrpc: "2.0", id: body.id, result }));
  };

/** A proxy on loopback that takes every tunnel to the loopback server at `origin`, and records where each was bound. */
export async function proxyTo(origin) {
  const tunnels = [];
  const sockets = [];
  const proxy = createServer().on("connect", (request, socket) => {
    tunnels.push(request.url);
    const upstream = connect(new URL(origin).port, "127.0.0.1", () => socket.write("HTTP/1.1 200 OK\r\n\r\n"));
    sockets.push(...[socket, upstream].map((each) => each.on("error", () => undefined)));
    socket.pipe(upstream).pipe(socket);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    proxy.close();
    for (const socket of sockets) socket.destroy();
  });
  return { url: `http://127.0.0.1:${proxy.address().port}`, tunnels };
}

/** Runs `test` once on a team with all these servers, and gives each one's result by its name. */
export async function tested(mcpServers, { files, env, flags = "" } = {}) {
  const { targets } = await project({ "tools.json": json({ mcpServers }), ...files }).run(`test ${flags}`.trim(), env);
  return Object.fromEntries(targets.map((target) => [target.id.slice(".:".length), target]));
}

/** The server of `scripted`, for a team that has several. */
export function following(script) {
  return stdio(SCRIPTED, path.join(folderWith({ "script.json": JSON.stringify(script) }), "script.json"));
}
