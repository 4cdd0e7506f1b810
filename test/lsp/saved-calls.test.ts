import { expect, test } from "vitest";
import { json } from "../support/files";
import { startServer } from "../support/lsp";
import { exampleFiles } from "../support/samples";

const TICKETS = "tests/tickets.calls.json";
const TRUSTED = { options: { isTrusted: true } };

test("one step runs with the memory that the steps before it leave", async () => {
  const server = await startServer(exampleFiles("support-desk"), TRUSTED);
  const [, { uri, steps }] = await server.request("plugwright/savedCalls");
  expect(steps.map(({ title }) => title)).toEqual(["Triage files a ticket", "The lead sees both tickets"]);
  const replays = await server.request("plugwright/replay", { target: {}, files: [{ uri, steps: [1] }] });
  expect(replays).toMatchObject([{ file: uri, steps: [{ index: 1, status: "passed" }] }]);
});

test("a tried call is saved with the result that it has after the file's steps", async () => {
  const server = await startServer(exampleFiles("support-desk"), TRUSTED);
  const target = { agent: `${server.root}/triage`, tool: "ticket_list" };
  const { saving, result } = await server.request("plugwright/try", { target, input: {} });
  expect([result.content[0].text, saving.files]).toEqual(["[]", ["tests/refunds.calls.json", TICKETS]]);
  const saved = await server.request("plugwright/saveCall", { target: {}, id: saving.id, uri: server.uri(TICKETS) });
  expect(saved).toMatchObject({ index: 2, replays: true, notes: [expect.stringContaining("earlier steps")] });
  expect(JSON.parse(server.text(TICKETS)).steps[2].result).toHaveLength(2);
});

test("an untrusted workspace lists saved calls, and runs none", async () => {
  const server = await startServer(exampleFiles("support-desk"));
  const [{ uri }] = await server.request("plugwright/savedCalls");
  await expect(server.request("plugwright/replay", { target: {}, files: [{ uri }] })).rejects.toThrow("not trusted");
});

test("a definition's tool can be chosen and tried in a project with no team", async () => {
  const definition = json({
    id: "crm",
    name: "CRM",
    kind: "mcp_server",
    mcpServer: { transport: "streamable_http", url: "https://crm.example/mcp" },
    mcpToolset: { configs: { wipe: { enabled: false } } },
  });
  const server = await startServer({ "crm.plugin.json": definition }, TRUSTED);
  const [tool] = await server.request("plugwright/tryChoices", {});
  const [{ target, description }] = await server.request("plugwright/tryChoices", tool.target);
  expect([tool.label, description]).toEqual(["wipe", "deny · crm"]);
  expect((await server.request("plugwright/try", { target })).text).toMatch(/The policy refuses[^]*definition: crm/);
});
