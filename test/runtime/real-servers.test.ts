import path from "node:path";
import { expect, test } from "vitest";
import { json } from "../support/files";
import { everythingOver, LOCK, project, realServer, stdio } from "./support";

const withServers = (mcpServers, more) => project({ "tools.json": json({ mcpServers, ...more }) });

test("server-everything has one contract on all three transports", async () => {
  const { run } = withServers({
    local: stdio(realServer("everything")),
    streamed: { type: "http", url: `${await everythingOver("streamableHttp")}/mcp` },
    older: { type: "sse", url: `${await everythingOver("sse")}/sse` },
  });
  const { targets, exit } = await run("sync");
  expect(targets.map(({ status }) => status)).toEqual(["in-sync", "in-sync", "in-sync"]);
  // It offers this tool only to a client that declares roots.
  expect(targets[0].tools).toContain("get-roots-list");
  for (const { tools } of targets) expect(tools).toEqual(targets[0].tools);
  expect(exit).toBe(0);
  expect((await run("sync --frozen")).exit).toBe(0);
});

test("the wrong HTTP transport keeps its error and names the other", async () => {
  const { run } = withServers({
    a: { type: "http", url: `${await everythingOver("sse")}/sse` },
    b: { type: "sse", url: `${await everythingOver("streamableHttp")}/mcp` },
  });
  const { targets } = await run("test");
  expect(targets[0].error).toMatch(/HTTP 404[^]*"type": "sse"/);
  expect(targets[1].error).toMatch(/HTTP 400[^]*"type": "http"/);
});

test("server-filesystem and server-memory sync, and their hints reach the findings", async () => {
  const { run, read, root, write } = project({});
  const mcpServers = { files: stdio(realServer("filesystem"), root), memory: stdio(realServer("memory")) };
  const tools = [
    { name: "write_file", policy: "auto" },
    { name: "read_grap", policy: "auto" },
  ];
  write({ "tools.json": json({ defaultPolicy: "deny", tools, mcpServers }) });

  expect((await run("test")).targets.map(({ status }) => status)).toEqual(["ok", "ok"]);
  expect(read(LOCK)).toBeUndefined();
  await run("sync");
  expect(read(LOCK)).not.toContain(path.basename(root));
  const { findings } = await run("check");
  expect(findings.map(({ code }) => code)).toEqual(["safety-policy", "unknown-tool"]);
  expect(findings[1].message).toContain('"read_graph"');
});

test("try calls a real server's read-only tool, and holds back one that writes", async () => {
  const { run } = withServers({ memory: stdio(realServer("memory")) }, { defaultPolicy: "auto" });
  expect(await run("try read_graph")).toMatchObject({ status: "ok", runs: { kind: "server" }, exit: 0 });
  expect(await run("try delete_entities")).toMatchObject({ status: "needs-confirmation", exit: 2 });
});
