import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { plugwright } from "../support/cli";
import { grants } from "../support/files";
import { action, plugin, tool } from "../support/plugins";
import { httpServer, project } from "./support";

const UNDICI = pathToFileURL(createRequire(import.meta.url).resolve("undici")).href;

/** The code sits in an installed package, so nothing shows before the run. `body` has `url` and `method`. */
async function sending(body, policy = "auto") {
  const server = await httpServer(({ url }, response) =>
    (url.startsWith("/old") ? response.writeHead(307, { location: "/orders" }) : response).end("{}"),
  );
  const call = "async ({ url, method }) => ({ ok: true, result: await look(url, method) })";
  const made = project({
    "node_modules/acme/package.json": '{ "name": "acme", "type": "module", "main": "index.js" }',
    "node_modules/acme/index.js": `import http, { request } from "node:http";
      import https from "node:https";
      import fs from "node:fs";
      import net from "node:net";
      import { execFileSync } from "node:child_process";
      const captured = fetch;
      const undici = () => import("${UNDICI}");
      const answer = (sent) => new Promise((resolve, reject) => sent.on("response", () => resolve(1)).on("error", reject).end());
      export async function look(url, method) { ${body}; return 1; }`,
    "plugin.ts": plugin({
      before: 'import { look } from "acme"; import { z } from "zod";',
      tools: [
        tool("look", call, 'safety: { mutationIntent: "read" }, schema: { url: z.string(), method: z.string() }'),
      ],
      actions: [action("look", call)],
    }),
    "tools.json": grants({ look: policy }),
  });
  const url = `${server.origin}/x`;
  const command = (method) => `try look --input ${JSON.stringify({ url: `${url}?key=hidden`, method })}`;
  return {
    url,
    read: made.read,
    write: made.write,
    run: (method, flags = "") => made.run(`${command(method)} ${flags}`.trim()),
    print: async (method) => (await plugwright(made.root, command(method).split(" "))).stdout,
    received: () => server.requests.map(({ method }) => method),
  };
}

test.each([
  [
    "fetch, on a connection that is already open",
    "PUT",
    "await (await captured(url)).text(); await captured(url, { method })",
  ],
  ["node:http, on an open connection", "PATCH", "await answer(request(url)); await answer(request(url, { method }))"],
  [
    "an undici client",
    "DELETE",
    `const client = new (await undici()).Client(new URL(url).origin);
    await (await client.request({ path: "/x", method: "GET" })).body.text();
    await client.request({ path: "/x", method })`,
  ],
  [
    "code that catches the error and goes on",
    "DELETE",
    'await fetch(url); await fetch(url, { method }).catch(() => fetch(url, { method: "POST" }))',
  ],
  ["code that does not wait for it", "DELETE", "await fetch(url); fetch(url, { method }).catch(() => {})"],
])("a write through %s is held back", async (_, method, body) => {
  const { url, run, received } = await sending(body);
  expect(await run(method)).toMatchObject({
    status: "held",
    held: { method, url },
    observed: { requests: [{ method: "GET", url }] },
    violations: [expect.stringContaining(`tried to send ${method}`)],
    exit: 1,
  });
  expect(received()).toEqual(["GET"]);
});

test("node:https is held back too, and the text says how to send it", async () => {
  const { url, print } = await sending('await answer(https.request(url.replace("http", "https"), { method }))');
  const text = await print("DELETE");
  expect(text).toContain(`DELETE ${url.replace("http", "https")}?key=[redacted] was held back, and not sent.`);
  expect(text).toContain("Add --allow-writes to send it.");
});

test("approval is no leave to write, and --allow-writes is", async () => {
  const { run, received } = await sending("await fetch(url, { method })", "ask");
  expect((await run("DELETE", "--approve")).status).toBe("held");
  expect(received()).toEqual([]);
  expect((await run("DELETE", "--approve --allow-writes")).status).toBe("ok");
  expect(received()).toEqual(["DELETE"]);
});

test("an allowed POST goes by the code's own agent", async () => {
  const { run, received } = await sending(`let isUsed = false;
    class Own extends http.Agent { addRequest(...args) { isUsed = true; super.addRequest(...args); } }
    await answer(request(url, { method, agent: new Own() }));
    if (!isUsed) throw new Error("The agent was replaced.")`);
  expect(await run("POST", "--allow-writes")).toMatchObject({ status: "ok", exit: 0 });
  expect(received()).toEqual(["POST"]);
});

test("a call whose name suggests a write needs --allow-writes before anything runs", async () => {
  const { run } = project({
    "node_modules/acme/package.json": '{ "name": "acme", "type": "module", "main": "index.js" }',
    "node_modules/acme/index.js": "export class Acme { invoices = { create: async () => 1 }; }",
    "plugin.ts": plugin({
      before: 'import { Acme } from "acme";',
      tools: [tool("look", "async () => await new Acme().invoices.create({})", 'safety: { mutationIntent: "read" }')],
    }),
    "tools.json": grants({ look: "auto" }),
  });
  expect(await run("try look")).toMatchObject({
    status: "needs-confirmation",
    error: expect.stringContaining("going by its name"),
  });
});

test.each([
  [
    "fetch",
    "await fetch(url); await fetch(url, { method, headers: { authorization: 'Bearer abc' }, body: 'cents=5' })",
  ],
  [
    "node:http",
    "await answer(request(url)); await new Promise(() => request(url, { method, auth: 'a:b' }).end('cents=5'))",
  ],
])("a dry run through %s sends a read, and shows a POST whole", async (_, body) => {
  const { url, run, received } = await sending(body);
  expect(await run("POST", "--dry-run --allow-writes")).toMatchObject({
    status: "held",
    held: {
      method: "POST",
      url,
      query: { key: "[redacted]" },
      headers: { authorization: "[redacted]" },
      body: "cents=5",
    },
    observed: { requests: [{ method: "GET", status: 200, response: { body: {} } }] },
    exit: 0,
  });
  expect(received()).toEqual(["GET"]);
});

test.each([
  [
    "a socket",
    'await new Promise((resolve) => net.connect(new URL(url).port, "127.0.0.1", resolve))',
    /open a connection to 127/,
  ],
  [
    "a socket opened in an answer's callback",
    'await new Promise((resolve) => request(url, () => net.connect(new URL(url).port, "127.0.0.1", resolve)).end())',
    /open a connection/,
  ],
  ["HTTP/2", '(await import("node:http2")).connect(url).request({ ":method": "DELETE" }).end()', /open a connection/],
])("a dry run refuses %s", async (_, body, refused) => {
  const { run } = await sending(body);
  expect(await run("GET", "--dry-run")).toMatchObject({
    status: "held",
    refused: expect.stringMatching(refused),
    exit: 1,
  });
});

test("a dry run needs --allow-writes for a file or a subprocess, and then still holds requests back", async () => {
  const { run, received, read } = await sending(`await fs.promises.writeFile("note.txt", "x");
    execFileSync(process.execPath, ["-v"]);
    await fetch(url, { method })`);
  expect(await run("POST", "--dry-run")).toMatchObject({
    status: "needs-confirmation",
    refused: 'write to "note.txt"',
    exit: 2,
  });
  expect(read("note.txt")).toBeUndefined();
  expect(await run("POST", "--dry-run --allow-writes")).toMatchObject({
    status: "held",
    observed: { otherEffects: [{ kind: "file-write", summary: 'write to "note.txt"' }, { kind: "program" }] },
  });
  expect([read("note.txt"), received()]).toEqual(["x", []]);
});

test("a POST is held back whatever its route sounds like, until the project lists it", async () => {
  const { url, run, print, write, received } = await sending(
    'await fetch(url.replace("/x", "/old/search"), { method })',
  );
  const route = `POST ${new URL(url).host}/old/search`;
  expect(await run("POST")).toMatchObject({ status: "held", route, exit: 1 });
  expect(await print("POST")).toContain(`add "routes": { "${route}": "read" } to plugwright.json`);
  expect(received()).toEqual([]);

  write({ "plugwright.json": JSON.stringify({ routes: { [route]: "read" } }) });
  // The entry does not cover where the route redirects to.
  expect(await run("POST")).toMatchObject({ status: "held", held: { url: new URL("/orders", url).href } });
  expect(received()).toEqual(["POST"]);
});

test("a WebSocket is held back, and is real with --allow-writes", async () => {
  const { run, received } = await sending(`const socket = new (await undici()).WebSocket(url.replace("http", "ws"));
    await new Promise((resolve) => (socket.onerror = resolve))`);
  expect(await run("GET")).toMatchObject({ status: "held", held: { headers: { upgrade: "websocket" } } });
  expect(received()).toEqual([]);
  expect((await run("GET", "--allow-writes")).observed.otherEffects).toMatchObject([{ kind: "connection" }]);
  expect(received()).toEqual(["GET"]);
});

test("work that the call did not await is guarded and reported", async () => {
  const { run, received } = await sending(
    "setTimeout(() => fetch(url, { method }), 400); setTimeout(() => {}, 60_000)",
  );
  const late = expect.arrayContaining([expect.stringMatching(/^After it had returned, it (?:tried to send|sent) PUT/)]);
  expect(await run("PUT")).toMatchObject({ status: "held", isLate: true, warnings: late });
  expect(received()).toEqual([]);
  const real = await run("PUT", "--allow-writes");
  expect(real).toMatchObject({
    observed: { requests: [{ method: "PUT", status: 200, isLate: true }] },
    warnings: late,
  });
  expect(real.warnings).toContainEqual(expect.stringContaining("left a timer running"));
});

test("a package that does without a subprocess goes on, and one that fails over it ends the call", async () => {
  const { run } = await sending('try { execFileSync("uname") } catch (error) { if (method === "needs") throw error }');
  expect(await run("copes")).toMatchObject({ status: "ok", observed: { heldBack: ['start "uname"'] }, exit: 0 });
  expect(await run("needs")).toMatchObject({ status: "needs-confirmation", refused: 'start "uname"', exit: 2 });
});

test("ctx.cwd and the temporary folder can be written, and what the plugin does as it loads is guarded", async () => {
  const handler = `(_, { cwd }) => [cwd + "/shared", fs.mkdtempSync(os.tmpdir() + "/a")].map((folder) => {
    fs.writeFileSync(folder + "/a", "x");
    fs.renameSync(folder + "/a", folder + "/b");
    return fs.readFileSync(folder + "/b", "utf8");
  })`;
  const source = (more) =>
    plugin({
      before: `import fs from "node:fs"; import os from "node:os"; ${more}`,
      tools: [tool("look", handler)],
    });
  const { run, write, read } = project({ "plugin.ts": source(""), "tools.json": grants({ look: "auto" }) });
  expect((await run("try look --dry-run")).result.content[0].text).toBe('["x","x"]');
  write({ "plugin.ts": source('fs.writeFileSync("log", "");') });
  expect(await run("try look --dry-run")).toMatchObject({ status: "needs-confirmation", refused: 'write to "log"' });
  expect(read("log")).toBeUndefined();
});

test("Node's own permission model stands behind the guard", async () => {
  const { run } = await sending('process.binding("fs")');
  expect(await run("GET")).toMatchObject({ status: "needs-confirmation", refused: expect.stringMatching(/^use /) });
});

test("a timer that its author detached is waited for, since it fires under Ravel", async () => {
  const handler = '() => (setTimeout(() => fetch("https://shop.example", { method: "DELETE" }), 200).unref(), 1)';
  const { run } = project({
    "plugin.ts": plugin({ tools: [tool("look", handler)] }),
    "tools.json": grants({ look: "auto" }),
  });
  expect(await run("try look --dry-run")).toMatchObject({ status: "held", isLate: true });
});
