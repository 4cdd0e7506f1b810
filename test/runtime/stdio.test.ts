import { describe, expect, test } from "vitest";
import { agentFile, json } from "../support/files";
import { mcpTool, scripted } from "./support";

const [A, B] = [mcpTool("a"), mcpTool("b")];

describe("a server that Ravel sees less of", () => {
  test.each([
    [
      "pages its list",
      { pages: { first: { tools: [A], nextCursor: "2" }, 2: { tools: [B] } } },
      "gets 1, because Ravel reads only the first page",
    ],
    [
      "gives an empty cursor",
      { pages: { first: { tools: [A], nextCursor: "" }, "": { tools: [B], nextCursor: "" } } },
      "gets 1",
    ],
    [
      "repeats a cursor",
      { pages: { first: { tools: [A], nextCursor: "2" }, 2: { tools: [B], nextCursor: "2" } } },
      "gets 1",
    ],
    ["ends with a null cursor", { pages: { first: { tools: [A, B], nextCursor: null } } }, '"nextCursor": null'],
    ["declares no capability", { tools: [A, B], capabilities: {} }, '"tools" capability'],
    [
      "has a null required",
      { tools: [A, mcpTool("b", { inputSchema: { type: "object", required: null } })] },
      'malformed "b"',
    ],
    ["has null annotations", { tools: [A, mcpTool("b", { annotations: null })] }, 'malformed "b"'],
    ["has an empty input schema", { tools: [A, mcpTool("b", { inputSchema: {} })] }, 'malformed "b"'],
  ])("%s", async (_, script, cause) => {
    const { run } = scripted(script, { config: { defaultPolicy: "deny" } });
    expect(await run("sync")).toMatchObject({ status: "in-sync", tools: ["a", "b"] });
    expect((await run("check")).findings).toMatchObject([
      { code: "invisible-tool", message: expect.stringContaining(cause) },
    ]);
  });
});

describe("a server that passes", () => {
  const dangling = { type: "object", properties: { x: { $ref: "#/$defs/gone" } } };
  test.each([
    ["with no ping", { tools: [A] }, []],
    ["with a dangling $ref in an output schema", { tools: [mcpTool("a", { outputSchema: dangling })] }, []],
    ["with a flood on stderr", { tools: [A], stderr: "noise\n", times: 500_000 }, []],
    ["with logs on stdout", { tools: [A], stdout: "Listening…" }, [expect.stringContaining("1 line to stdout")]],
    [
      "with anyOf at a schema's root",
      { tools: [mcpTool("a", { inputSchema: { type: "object", anyOf: [{}] } })] },
      [expect.stringContaining("model API refuses")],
    ],
  ])("%s", async (_, script, warnings) => {
    expect(await scripted(script).run("test")).toMatchObject({ status: "ok", tools: ["a"], warnings, exit: 0 });
  });
});

describe("a server that fails", () => {
  const nested = (depth) => (depth === 0 ? { type: "object" } : { type: "object", not: nested(depth - 1) });
  test.each([
    ["by exiting", { stderr: "No database.", exit: 3 }, /exited with code 3[^]*No database\./],
    [
      "by refusing initialize",
      { errors: { initialize: { code: -32601, message: "Method not found" } } },
      /revision 2026-07-28/,
    ],
    ["with no list", { pages: { first: { tools: null } } }, /no list of tools/],
    ["with pages that never end", { isEndless: true }, /limit of 1000 pages/],
    [
      "with too many tools",
      { tools: Array.from({ length: 5001 }, (_, index) => mcpTool(`t${index}`)) },
      /limit of 5000 tools/,
    ],
    ["with too deep a tool", { tools: [mcpTool("a", { inputSchema: nested(200) })] }, /limit of 90 levels/],
    [
      "with too long an answer",
      { tools: [mcpTool("a", { description: "x".repeat(17 * 2 ** 20) })] },
      /limit of 16 MiB/,
    ],
  ])("%s", async (_, script, error) => {
    expect(await scripted(script).run("test")).toMatchObject({
      status: "failed",
      error: expect.stringMatching(error),
      exit: 1,
    });
  });

  test("by never answering", async () => {
    expect((await scripted({ hangsAt: "initialize" }).run("test --timeout 1")).error).toMatch(/1 s/);
  });

  test("because its command is not there, which does not stop the rest", async () => {
    const gone = json({ mcpServers: { gone: { type: "stdio", command: "no-such-program" } } });
    const { targets } = await scripted(
      { tools: [A] },
      { files: { "b/agent.md": agentFile(), "b/tools.json": gone } },
    ).run("test");
    expect(targets).toMatchObject([
      { status: "ok" },
      {
        error: expect.stringContaining(
          `"no-such-program" was not found.\nIt was looked for on the PATH ${process.env.PATH.slice(0, 20)}`,
        ),
      },
    ]);
  });
});

test("a server starts as under Ravel: outside the team's folder, with only the keys that it names", async () => {
  const files = { ".env": "ROOT_KEY=1\n", "b/agent.md": agentFile(), "b/.env": "NAMED=2\nUNNAMED=3\n" };
  const { run, write, starts, root, toolsJson } = scripted({}, { server: { env: ["NAMED"] }, files });
  write({ "tools.json": "{}", "b/tools.json": toolsJson });
  await run("test", { PLUGWRIGHT_SECRET_X: "4" });
  const [{ cwd, env }] = starts();
  expect([env.ROOT_KEY, env.NAMED, env.UNNAMED, env.PLUGWRIGHT_SECRET_X]).toEqual(["1", "2", undefined, undefined]);
  expect(cwd).not.toBe(root);
});

test("a server that many agents configure alike is started once for each set of values", async () => {
  const { run, write, starts, toolsJson } = scripted({ tools: [A] }, { server: { env: ["REGION"] } });
  for (const name of ["a", "b", "c"])
    write({ [`${name}/agent.md`]: agentFile(name), [`${name}/tools.json`]: toolsJson });
  write({ "c/.env": "REGION=north\n" });
  expect((await run("sync")).targets).toHaveLength(4);
  expect(starts()).toHaveLength(2);
});

test("a secret that a server echoes is in no output and no file", async () => {
  const secret = "s3cr3t-Value-9000";
  const script = { tools: [mcpTool("a", { description: "Uses $ECHO." })], instructions: "$ECHO", stdout: "$ECHO" };
  const { run, rescript, stored } = scripted(script, {
    server: { env: ["ECHO"] },
    files: { ".env": `ECHO=${secret}\n` },
  });
  const said = [await run("sync")];
  for (const next of [
    { stderr: "Bad token $ECHO", exit: 1 },
    { errors: { "tools/list": { code: 1, message: "$ECHO" } } },
    { tools: [mcpTool("$ECHO")] },
  ]) {
    rescript(next);
    said.push(await run("sync"), await run("check"), stored());
  }
  expect(JSON.stringify(said)).toContain("[redacted]");
  expect(JSON.stringify(said)).not.toContain(secret);
});
