import { expect, test } from "vitest";
import { json } from "../support/files";
import { desk, lock, TRACKER, withCursor } from "./support";

const settings = (tools, except) => `{ "guards": [{ "tools": [${tools}], "atMost": "deny", "except": [${except}] }] }`;

test("a guard has completion and a hover", async () => {
  const editor = await withCursor(desk({ "plugwright.json": "{}" }));
  const ask = async (method, text) => {
    await editor.place("plugwright.json", text);
    return editor.ask(method);
  };
  const labels = async (text) => {
    const answer = await ask("completion", text);
    return (answer.items ?? answer).map(({ label }) => label);
  };

  expect(await labels('{ "guards": [¦] }')).toEqual(["guard on tools", "guard on a class"]);
  expect(await labels('{ "guards": [{ ¦ }] }')).toEqual(["atMost", "tools", "class", "except", "reason"]);
  expect(await labels(settings('"¦"', ""))).toEqual(expect.arrayContaining(["ticket_close", "issue.delete", "Bash"]));
  expect(await labels(settings('"Bash"', '"¦"'))).toEqual([".", "sales"]);

  const { value } = (await ask("hover", settings('"ticket¦_*"', '"sales"'))).contents;
  expect(value).toContain("No agent may call these tools, except `sales`.");
  expect(value).toContain("`.`: `ticket_get` is `auto` (**breaks the guard**)");
  expect(value).toContain("`sales`: `ticket_close` is `ask` (excepted)");
  expect((await ask("hover", settings('"Bash"', '"s¦*"'))).contents.value).toContain("- `sales`");
});

const guarded = (tools, files) =>
  withCursor(desk({ "plugwright.json": json({ guards: [{ tools, atMost: "ask" }] }), ...files }));

async function toolsAfterRename(editor, newName) {
  const { documentChanges } = await editor.ask("rename", { newName });
  const { edits } = documentChanges.find(({ textDocument }) => textDocument.uri.endsWith("plugwright.json"));
  return JSON.parse(editor.edited("plugwright.json", edits)).guards[0].tools;
}

test("a rename takes the guards of a tool or a server along", async () => {
  const editor = await guarded(["ticket_close", "mcp__tracker__*"]);
  await editor.point("plugin.ts", 'name: "ticket_¦close"');
  expect(await toolsAfterRename(editor, "shut")).toEqual(["shut", "mcp__tracker__*"]);
  await editor.point("sales/tools.json", '"trac¦ker"');
  expect(await toolsAfterRename(editor, "issues")).toEqual(["ticket_close", "mcp__issues__*"]);
});

test("a guard keeps the old name too while another tool has it", async () => {
  const editor = await guarded(["ticket_get"], {
    "plugwright.lock.json": lock([{ name: "ticket_get" }]),
    "sales/tools.json": json({ mcpServers: { tracker: TRACKER } }),
  });
  await editor.point("plugin.ts", 'name: "ticket_¦get"');
  expect(await toolsAfterRename(editor, "find")).toEqual(["find", "ticket_get"]);
});

test("a rename that would take a tool out of a glob is refused", async () => {
  const editor = await guarded(["ticket_*", "mcp__tra*"]);
  await editor.point("plugin.ts", 'name: "ticket_¦close"');
  await expect(editor.ask("rename", { newName: "shut" })).rejects.toThrow('the guard "ticket_*" in plugwright.json');
  expect(await editor.ask("rename", { newName: "ticket_shut" })).not.toBeNull();
  await editor.point("sales/tools.json", '"trac¦ker"');
  await expect(editor.ask("rename", { newName: "issues" })).rejects.toThrow('the guard "mcp__tra*"');
});

test("references and definitions lead to a guard and back", async () => {
  const editor = await guarded(["ticket_c*"]);
  await editor.point("plugin.ts", 'name: "ticket_¦close"');
  const references = await editor.ask("references", { context: { includeDeclaration: false } });
  expect(editor.shown(references)).toContain('plugwright.json:5 "ticket_c*"');
  await editor.point("plugwright.json", "ticket¦_c*");
  expect(editor.shown(await editor.ask("definition"))).toEqual([
    expect.stringMatching(/^plugin.ts:\d+ "ticket_close"$/),
  ]);
});
