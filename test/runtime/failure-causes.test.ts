import path from "node:path";
import { describe, expect, test } from "vitest";
import { outputTail } from "../../server/runtime/processes/output-tail";
import { folderWith } from "../support/files";
import { following, httpServer, mcpTool, serving, stdio, tested } from "./support";

const TOKEN = "tok-1234567890abcdef";
const HELLO = { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo: { name: "a", version: "1" } };
const REPLY = JSON.stringify({ jsonrpc: "2.0", id: 0, result: HELLO });

/** Each case is a server, what its error must say, and what it must not. One run tests them all. */
async function expectErrors(cases, options?) {
  const results = await tested(
    Object.fromEntries(Object.entries(cases).map(([name, [server]]) => [name, server])),
    options,
  );
  for (const [name, [, said, unsaid = /\n\s+at .*node:|"code": "invalid|Timed out/]] of Object.entries(cases)) {
    expect.soft(results[name].error, name).toMatch(said);
    expect.soft(results[name].error, name).not.toMatch(unsaid);
    expect.soft(JSON.stringify(results[name]), name).not.toContain(TOKEN.slice(0, 8));
  }
  return results;
}

const http = async (respond, more = {}) => ({
  type: "http",
  url: `${(await httpServer(respond)).origin}/mcp`,
  ...more,
});
const answering = (status, headers, body = "", more?) =>
  http((_, response) => response.writeHead(status, headers).end(body), more);
const JSON_TYPE = { "content-type": "application/json" };
const STREAM_TYPE = { "content-type": "text/event-stream" };
const WITH_TOKEN = { headers: { Authorization: "Bearer ${API_TOKEN}" } };
const files = { ".env": `API_TOKEN=${TOKEN}\n` };

test("a server that dies as it starts", async () => {
  const folder = folderWith({
    "esm.mjs": 'import "left-out";',
    "cjs.cjs": 'require("left-out");',
    "own.mjs": 'import "./gone.mjs";',
    "deep.mjs": 'throw Object.assign(new Error("No database."), Object.fromEntries(Array(30).fill("x").entries()));',
  });
  const script = (name) => stdio(path.join(folder, name));
  await expectErrors({
    esm: [script("esm.mjs"), /needs the package "left-out"[^]*Cannot find package 'left-out'/],
    cjs: [script("cjs.cjs"), /needs the package "left-out"[^]*Cannot find module 'left-out'/],
    own: [script("own.mjs"), /Cannot find module '.*gone\.mjs'/, /needs the package|relative path/],
    deep: [script("deep.mjs"), /Error: No database\./],
    relative: [stdio("server.js"), /relative path "server\.js"/, /needs the package/],
    onStdout: [following({ stdout: "Set DB_URL first.", exit: 1 }), /Set DB_URL first\./, /Logs belong/],
  });
});

test("a tail keeps the last line of a Python traceback, and the place in the user's code", () => {
  const frames = Array(20).fill('  File "a.py", line 1, in f\n    f()').join("\n");
  expect(outputTail(`Traceback:\n${frames}\nKeyError: 'X'\n`)).toMatch(/KeyError: 'X'$/);
  expect(outputTail("Error: no\n    at f (/srv/a.js:1:2)\n    at g (/srv/b.js:3:4)\n\nNode.js v20.1.0\n")).toBe(
    "Error: no\n    at f (/srv/a.js:1:2)",
  );
});

test("a mistake in the settings is named in place of the credential or the PATH", async () => {
  const refusing = (value) => answering(401, {}, "", { headers: { Authorization: value } });
  const unsaid = /Check the credential|on the PATH/;
  await expectErrors(
    {
      comment: [await refusing("Bearer ${COMMENTED}"), /401[^]*comment after "COMMENTED"/, unsaid],
      lines: [{ ...following({ exit: 1 }), env: ["PEM"] }, /only the first line of the value of "PEM"/],
      shell: [await refusing("Bearer $API_TOKEN"), /does not expand \$API_TOKEN/, unsaid],
      editor: [await refusing("Bearer ${env:API_TOKEN}"), /Write \$\{API_TOKEN\}/, unsaid],
      exported: [await refusing("Bearer ${EXPORTED}"), /"export" for part of the name/],
      pasted: [await refusing("Bearer ${CURLY}"), /"Authorization" has a character that HTTP does not allow/],
      home: [{ type: "stdio", command: "~/srv/run" }, /"~" is not expanded/, unsaid],
      line: [{ type: "stdio", command: "node server.js --stdio" }, /whole command line/, unsaid],
      unrelated: [await answering(503, {}, "", { headers: { A: "$API_TOKEN" } }), /HTTP 503/, /Likely cause/],
    },
    {
      files: {
        ".env": `COMMENTED=${TOKEN} # staging\nPEM="first\nsecond"\nexport EXPORTED=${TOKEN}\nCURLY=“${TOKEN}”\n`,
      },
    },
  );
});

test("a refusal of initialize is explained by the revisions that it names", async () => {
  const unsupported = (...supported) => ({
    code: -32602,
    message: "Unsupported protocol version",
    data: { supported, requested: "2025-11-25" },
  });
  const refusing = (error) => following({ errors: { initialize: error } });
  const body = JSON.stringify({ jsonrpc: "2.0", id: 0, error: unsupported("2025-06-18") });
  await expectErrors({
    older: [refusing(unsupported("2025-06-18")), /asks for 2025-06-18[^]*Ravel's client .* cannot connect/, /2026/],
    overHttp: [await answering(400, JSON_TYPE, body), /asks for 2025-06-18/, /2026|"type"/],
    unnamed: [refusing(unsupported()), /refused "initialize" for MCP revision 2025-11-25\./, /2026/],
    newer: [refusing(unsupported("2026-07-28")), /speaks only MCP revision 2026-07-28/],
    chosen: [following({ raw: { initialize: `${REPLY.replace("2025-06-18", "1.0")}\n` } }), /chose .* "1\.0"/],
    other: [refusing({ code: -32603, message: "Licence ended 2026-07-28" }), /error -32603: Licence ended/, /revision/],
  });
});

describe("a reply that cannot be read says why, without waiting for the timeout", () => {
  test("on stdio", async () => {
    const replying = (text) => following({ raw: { initialize: text } });
    const unsaid = /Logs belong|Timed out|"code"/;
    await expectErrors({
      nullError: [replying(`${REPLY.slice(0, -1)},"error":null}\n`), /must not have "error"/, unsaid],
      noVersion: [replying(`${JSON.stringify({ id: 0, result: HELLO })}\n`), /"jsonrpc" must be "2\.0"/, unsaid],
      wrongId: [replying(`${REPLY.replace('"id":0', '"id":7')}\n`), /"id" is not that of the request/, unsaid],
      notJson: [
        replying(`${REPLY.replace('"1"', "NaN")}\n`),
        /"initialize" cannot be read: it is not valid JSON/,
        unsaid,
      ],
      pretty: [replying(`${JSON.stringify(JSON.parse(REPLY), null, 2)}\n`), /spread over several lines/, unsaid],
      glued: [replying(`Starting...${REPLY}\n`), /other output stands before it/, unsaid],
      framed: [replying(`Content-Length: ${REPLY.length}\r\n\r\n${REPLY}`), /no line break follows/, unsaid],
      noInfo: [replying(`${REPLY.replace("serverInfo", "info")}\n`), /"serverInfo" must be of type object/, unsaid],
    });
  });

  test("over HTTP", async () => {
    const dropping = (headers, text) =>
      http((_, response) => response.writeHead(200, headers).write(text, () => response.destroy()));
    const unsaid = /terminated|Timed out|"code"|Unexpected/;
    await expectErrors(
      {
        rest: [await answering(200, JSON_TYPE, '{"status":"ok"}'), /JSON, but no JSON-RPC message/, unsaid],
        text: [await answering(200, JSON_TYPE, TOKEN, WITH_TOKEN), /not valid JSON/, unsaid],
        nullError: [await answering(200, JSON_TYPE, `${REPLY.slice(0, -1)},"error":null}`), /must not have "error"/],
        page: [await answering(200, { "content-type": "text/html" }, "<h1>Sign in</h1>"), /a web page/, unsaid],
        dropped: [await dropping(JSON_TYPE, REPLY.slice(0, 20)), /closed before .* "initialize" was complete/, unsaid],
        droppedStream: [await dropping(STREAM_TYPE, ": hello\n\n"), /closed before/, unsaid],
        badEvent: [await answering(200, STREAM_TYPE, `data: ${REPLY.slice(0, -1)}\n\n`), /not valid JSON/, unsaid],
        accepted: [await answering(202, {}), /without a reply to "initialize"/, unsaid],
      },
      { files },
    );
  });

  test("but a slow server that logs each request, keeps its stream alive or ends its body late is waited for", async () => {
    const keepingAlive = (request, response) => {
      if (request.body?.method !== "tools/list") return serving([])(request, response);
      response.writeHead(200, STREAM_TYPE).write("data: ping\n\n");
      const reply = JSON.stringify({ jsonrpc: "2.0", id: request.body.id, result: { tools: [mcpTool("a")] } });
      setTimeout(() => response.end(`data: ${reply}\n\n`), 2_000);
    };
    const endingLate = (request, response) => {
      if (request.body?.method !== "initialize") return serving([mcpTool("a")])(request, response);
      response.writeHead(200, JSON_TYPE).write(REPLY);
      setTimeout(() => response.end(), 2_000);
    };
    const stdout = JSON.stringify({ level: 30, id: 0, error: null });
    const logging = following({ tools: [mcpTool("a")], stdout, slow: { initialize: 2_000 } });
    expect(await tested({ logging, lateEnd: await http(endingLate), alive: await http(keepingAlive) })).toMatchObject({
      lateEnd: { tools: ["a"] },
      logging: { tools: ["a"] },
      alive: { tools: ["a"] },
    });
  });
});

test("an SSE server's failure does not advise another type that would fail too", async () => {
  const streaming = (events) =>
    http(
      ({ method }, response) =>
        method === "GET" ? response.writeHead(200, STREAM_TYPE).write(events) : response.writeHead(404).end(),
      { type: "sse" },
    );
  await expectErrors({
    nothing: [await answering(404, {}, "", { type: "sse" }), /HTTP 404[^]*Check the path/, /"type"/],
    messages: [
      await streaming("event: endpoint\ndata: /messages?s=1\n\n"),
      /"\/messages", answered HTTP 404/,
      /"type"/,
    ],
    elsewhere: [await streaming("event: endpoint\ndata: http://127.0.0.1:1/m\n\n"), /that is not on http/, /"type"/],
    closed: [await answering(200, STREAM_TYPE, "", { type: "sse" }), /named no address for messages/, /"type"/],
  });
});

test("a refusal that asks for OAuth or a scope says that neither platform signs in", async () => {
  const challenging = (status, challenge, more?) => answering(status, { "www-authenticate": challenge }, "", more);
  const OAUTH = 'Bearer resource_metadata="http://127.0.0.1/.well-known/oauth-protected-resource"';
  const results = await expectErrors(
    {
      oauth: [await challenging(401, OAUTH), /OAuth sign-in\. Neither Ravel nor RevoEngine[^]*"Authorization" header/],
      sse: [await challenging(401, OAUTH, { type: "sse", ...WITH_TOKEN }), /OAuth[^]*credential was not accepted/],
      scope: [
        await challenging(403, 'Bearer error="insufficient_scope", scope="crm:read"', WITH_TOKEN),
        /lacks the scope "crm:read"\. Neither/,
      ],
      plain: [await answering(401, {}, `${"x".repeat(290)} ${TOKEN}`, WITH_TOKEN), /Check the credential/, /OAuth/],
    },
    { files },
  );
  expect(Object.values(results).map(({ httpStatus }) => httpStatus)).toEqual([401, 401, 403, 401]);
});
