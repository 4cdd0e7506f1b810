import { expect, test } from "vitest";
import { everythingOver, following, httpServer, mcpTool, realServer, serving, stdio } from "../runtime/support";
import { plugwright } from "../support/cli";
import { confined, namesOf, setUp, toolsUnderPlugwright, toolsUnderRavel } from "./support";

const [A, B] = [mcpTool("a"), mcpTool("b")];
const HELLO = { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo: { name: "a", version: "1" } };
const REPLY = JSON.stringify({ jsonrpc: "2.0", id: 0, result: HELLO });

/** Gives both clients the same servers. `origins` are those that a server's `url` does not name. */
async function compare(mcpServers, origins = []) {
  const root = setUp({ mcpServers });
  const urls = Object.values(mcpServers).flatMap(({ url }) => url ?? []);
  return {
    theirs: await toolsUnderRavel(root, { origins: [...urls, ...origins] }),
    ...(await toolsUnderPlugwright(root)),
  };
}

test("the client can reach only the servers that a test names", async () => {
  const [named, other] = [await httpServer(serving([])), await httpServer(serving([]))];
  const script = `
    for (const origin of process.argv.slice(1)) {
      fetch(origin).catch(() => {});
      http.get(origin, (response) => response.resume()).on("error", () => {});
    }`;
  const { refused } = await confined(["-e", script, named.origin, other.origin], { origins: [named.origin] });
  expect([named.requests.length, other.requests.length]).toEqual([2, 0]);
  expect(refused).toEqual(Array(2).fill(new URL(other.origin).host));
});

test("real servers have the same tools, descriptions and schemas on every transport", async () => {
  const { theirs, tools } = await compare({
    local: stdio(realServer("everything")),
    streamed: { type: "http", url: `${await everythingOver("streamableHttp")}/mcp` },
    older: { type: "sse", url: `${await everythingOver("sse")}/sse` },
    files: stdio(realServer("filesystem"), "."),
    memory: stdio(realServer("memory")),
  });
  expect(tools).toEqual(theirs);
  expect(new Set(namesOf(theirs).map((name) => name.split("__")[1])).size).toBe(5);
});

test("an odd list loses the same tools", async () => {
  const beside = (more) => following({ tools: [A, mcpTool("b", more)] });
  const { theirs, tools } = await compare({
    paged: following({ pages: { first: { tools: [A], nextCursor: "2" }, 2: { tools: [B] } } }),
    laterFault: following({ pages: { first: { tools: [A], nextCursor: "2" }, 2: { tools: [{ name: "b" }] } } }),
    nullCursor: following({ pages: { first: { tools: [A], nextCursor: null } } }),
    numberCursor: following({ pages: { first: { tools: [A], nextCursor: 2 } } }),
    noCapability: following({ tools: [A], capabilities: {} }),
    nullRequired: beside({ inputSchema: { type: "object", required: null } }),
    nullAnnotations: beside({ annotations: null }),
    nullDescription: beside({ description: null }),
    emptySchema: beside({ inputSchema: {} }),
    trueProperty: beside({ inputSchema: { type: "object", properties: { x: true } } }),
    listOutput: beside({ outputSchema: { type: "array" } }),
    oddIcon: beside({ icons: [{ src: "data:,", theme: "blue" }] }),
    dangling: beside({ outputSchema: { type: "object", properties: { x: { $ref: "#/$defs/gone" } } } }),
    combined: beside({ inputSchema: { type: "object", anyOf: [{ required: ["x"] }] } }),
    logging: following({ tools: [A], stdout: "Listening…" }),
  });
  expect(tools).toEqual(theirs);
  expect(namesOf(theirs)).toContain("mcp__paged__a");
});

test("names reach the model in the same spelling", async () => {
  const named = (...names) => following({ tools: names.map((name) => mcpTool(name)) });
  const { theirs, tools, results } = await compare({
    "my.crm": named("admin.list", "two words", "a__b", "größe", "🙂"),
    unicode: named("ﬁnd", "cafe\u0301", "zero\u200bwidth"),
    twice: named("post", "post"),
    alike: named("ｐost", "post"),
    ide: named("open", "getDiagnostics"),
  });
  expect(namesOf(tools)).toEqual(namesOf(theirs));
  expect(results.alike.warnings).toEqual([expect.stringContaining('under one name, "post"')]);
});

test("a server that we fail gives the agent nothing, and one that we pass gives it all", async () => {
  const replying = (text) => following({ tools: [A], raw: { initialize: `${text}\n` } });
  const http = async (respond) => ({ type: "http", url: (await httpServer(respond)).origin });
  const moved = await httpServer(serving([A]));
  const unsupported = { code: -32602, message: "Unsupported protocol version", data: { supported: ["2025-06-18"] } };
  const { theirs, tools, results } = await compare(
    {
      asksForOlder: following({ tools: [A], errors: { initialize: unsupported } }),
      stateless: following({ tools: [A], errors: { initialize: { code: -32601, message: "Method not found" } } }),
      choosesOlder: replying(REPLY.replace("2025-06-18", "2024-11-05")),
      choosesUnknown: replying(REPLY.replace("2025-06-18", "2026-07-28")),
      textId: replying(REPLY.replace('"id":0', '"id":"0"')),
      noVersion: replying(REPLY.replace(',"version":"1"', "")),
      oauth: await http((_, response) => response.writeHead(401, { "www-authenticate": 'Bearer realm="OAuth"' }).end()),
      redirected: await http((_, response) => response.writeHead(307, { location: moved.origin }).end()),
    },
    [moved.origin],
  );
  expect(tools).toEqual(theirs);
  const passed = Object.keys(results).filter((name) => results[name].status !== "failed");
  expect(passed.sort()).toEqual(["choosesOlder", "redirected", "textId"]);
});

test("the client does not start with a server that has its reserved name, and we say so", async () => {
  const root = setUp({ mcpServers: { "claude-in-chrome": following({ tools: [A] }) } });
  await expect(toolsUnderRavel(root)).rejects.toThrow("reserved MCP name");
  expect((await plugwright(root, ["check", "team"])).stdout).toContain("refuses to start");
});

test("a server that is slower than the client's patience gives the agent nothing, and we say so", async () => {
  const root = setUp(
    { mcpServers: { slow: following({ tools: [A], slow: { initialize: 2_000 } }) } },
    { "team/.env": "MCP_TIMEOUT=1000\n" },
  );
  expect(await toolsUnderRavel(root)).toEqual([]);
  const { results } = await toolsUnderPlugwright(root);
  expect(results.slow.warnings).toContainEqual(expect.stringMatching(/gets none.*Ravel waits 1 s/));
});
