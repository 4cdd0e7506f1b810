import { expect, test } from "vitest";
import { faultsIn } from "../support/engine";
import { agentFile, grants, json } from "../support/files";
import { desk, plugin, tool, TRACKER, withCursor } from "./support";

const FILE = "tests/a.calls.json";
const step = (agent, name, policy = "ask") => ({ agent, tool: name, policy, status: "proposed" });
const calls = (...steps) => json({ version: 1, steps });
const TRACKER_DEFINITION = json({
  id: "issues",
  name: "Issues",
  kind: "mcp_server",
  mcpServer: { transport: "streamable_http", url: TRACKER.url },
  approvalPolicy: { mode: "always" },
});
const throughDefinition = (definition, policy = "ask") => ({ definition, tool: "any", policy, status: "proposed" });

test("a step that can no longer pass has a finding, and one that only a run could judge has none", () => {
  const files = desk({
    "issues.plugin.json": TRACKER_DEFINITION,
    "ops/agent.md": agentFile("Ops"),
    "ops/tools.json": grants({}, { mcpServers: { crm: { type: "http", url: "https://crm.example/mcp" } } }),
    "other.calls.json": json({ calls: [{ from: "555-0100" }] }),
    "broken.calls.json": '{ "version": 1, "stepz": [] }',
    [FILE]: calls(
      step("sales", "ticket_close"),
      step("sales", "ticket_get", "deny"),
      step("sales", "mcp__tracker__issue_get"),
      step("ops", "mcp__crm__unsynced"),
      throughDefinition("issues"),
      step("sale", "ticket_close"),
      step("sales", "ticket_shut"),
      step("sales", "mcp__tracker__issue_list"),
      step(".", "ticket_get"),
      throughDefinition("issues", "auto"),
    ),
  });
  expect(faultsIn(files).filter((fault) => fault.includes(".calls.json"))).toEqual([
    'error invalid-config broken.calls.json "stepz"',
    ...['"sale"', '"ticket_shut"', '"mcp__tracker__issue_list"', '"ask"', '"auto"'].map(
      (text) => `warning stale-saved-call ${FILE} ${text}`,
    ),
  ]);
});

test("a step has completion, a hover and a way to its tool", async () => {
  const editor = await withCursor(desk({ [FILE]: calls() }));
  const ask = async (method, fields) => {
    await editor.place(FILE, `{ "version": 1, "steps": [{ ${fields} }] }`);
    return editor.ask(method);
  };
  const labels = async (fields) => {
    const answer = await ask("completion", fields);
    return (answer.items ?? answer).map(({ label }) => label);
  };
  expect(await labels("¦")).toEqual(expect.arrayContaining(["agent", "tool", "approve", "requests"]));
  expect(await labels('"agent": "¦"')).toEqual([".", "sales"]);
  expect(await labels('"agent": "sales", "tool": "¦"')).toEqual([
    "ticket_get",
    "ticket_close",
    "mcp__tracker__issue_get",
    "mcp__tracker__issue_delete",
  ]);
  expect(await labels('"agent": ".", "tool": "ticket_get", "input": { ¦ }')).toEqual(["id"]);
  expect((await ask("hover", '"agent": ".", "tool": "ticket¦_get"')).contents.value).toContain("Reads a ticket.");
  expect(editor.shown(await ask("definition", '"agent": ".", "tool": "ticket¦_get"'))).toEqual([
    expect.stringMatching(/^plugin\.ts:\d+ "ticket_get"/),
  ]);
});

test.each([
  ["a tool", FILE, '"ticket¦_close"', (name) => [name, "ticket_close", "tracker", "issues"]],
  ["a server", "sales/tools.json", '"track¦er"', (name) => ["ticket_close", "ticket_close", name, "issues"]],
  ["a definition", "issues.plugin.json", '"iss¦ues"', (name) => ["ticket_close", "ticket_close", "tracker", name]],
])("renaming %s follows into saved calls", async (_, file, context, namesAfter) => {
  const saved = ([own, other, server, definition]) =>
    calls(
      step("sales", own),
      step("ops", other, "deny"),
      step("sales", `mcp__${server}__issue_get`),
      throughDefinition(definition),
    );
  const editor = await withCursor(
    desk({
      "issues.plugin.json": TRACKER_DEFINITION,
      "ops/agent.md": agentFile("Ops"),
      "ops/plugin.ts": plugin(`name: "ops", tools: [${tool('"ticket_close"')}]`),
      [FILE]: saved(["ticket_close", "ticket_close", "tracker", "issues"]),
    }),
  );
  await editor.point(file, context);
  const { documentChanges } = await editor.ask("rename", { newName: "fresh" });
  const { edits } = documentChanges.find(({ textDocument }) => editor.nameOf(textDocument.uri) === FILE);
  expect(editor.edited(FILE, edits)).toBe(saved(namesAfter("fresh")));
});
