import { describe, expect, test } from "vitest";
import { plugwright } from "../support/cli";
import { agentFile, json } from "../support/files";
import { LOCK, mcpTool, READ_ONLY, scripted } from "./support";

const GET = mcpTool("issue_get", READ_ONLY);
const DELETE = mcpTool("repo_delete", { annotations: { destructiveHint: true } });

/** A server that was synced with `GET`, for the root and for each of `agents`, and that now offers `tools`. */
async function changed(tools, agents = []) {
  const made = scripted({ tools: [GET] }, { config: { defaultPolicy: "auto" } });
  const attach = (name) =>
    made.write({ [`${name}/agent.md`]: agentFile(name), [`${name}/tools.json`]: made.toolsJson });
  const configure = (mcpServers) => made.write({ "tools.json": json({ defaultPolicy: "auto", mcpServers }) });
  agents.forEach(attach);
  await made.run("sync");
  made.rescript({ tools });
  const states = () => Object.values(made.statuses()).map(({ state }) => state);
  return { ...made, attach, configure, states, edited: { ...made.entry, args: [...made.entry.args, "--verbose"] } };
}

describe("a change cannot skip its review", () => {
  test.each([true, false])("by a new name and a new argument (found before the edit: %s)", async (isFound) => {
    const { run, read, configure, edited } = await changed([GET, DELETE]);
    if (isFound) await run("sync");
    configure({ renamed: edited });
    expect(await run("sync")).toMatchObject({
      id: ".:renamed",
      status: "drifted",
      changes: [{ tool: "repo_delete", impact: "safety" }],
      warnings: [expect.stringContaining('compared with that of ".:mock"')],
    });
    expect((await run("sync")).status).toBe("drifted");
    expect(read(LOCK)).not.toContain("repo_delete");
    await run("sync --accept");
    expect((await run("sync --frozen")).targets).toMatchObject([{ status: "in-sync", warnings: [] }]);
  });

  test.each(["before", "after"])("by coming after the review, when the server was renamed %s that", async (when) => {
    const { run, read, rescript, configure, edited } = await changed([GET, DELETE]);
    if (when === "before") configure({ renamed: edited });
    await run("sync --frozen");
    configure({ renamed: edited });
    rescript({ tools: [GET, DELETE, mcpTool("unseen")] });
    expect((await run("sync --accept")).status).toBe("drifted");
    expect(read(LOCK)).not.toContain("unseen");
  });

  test("by an edit to the arguments", async () => {
    const { run, faults, states, configure, edited } = await changed([GET, DELETE]);
    await run("sync");
    configure({ mock: edited });
    expect([states(), await faults()]).toEqual([["drifted"], ["error contract-drift"]]);
    expect((await run("sync --accept")).warnings).toEqual([expect.stringContaining("Sync it again")]);
    expect(states()).toEqual(["stale"]);
  });

  test("by attaching the server to another agent", async () => {
    const { run, read, attach } = await changed([GET, DELETE]);
    attach("a");
    expect((await run("sync --only a:mock")).status).toBe("drifted");
    expect(read(LOCK)).not.toContain("repo_delete");
  });

  test.each(["before", "after"])("by taking the name of a read-only tool, and coming %s it", async (place) => {
    const twin = { ...DELETE, name: GET.name };
    const { run, faults } = await changed(place === "before" ? [twin, GET] : [GET, twin]);
    expect(await run("sync --frozen")).toMatchObject({ exit: 1, changes: [{ impact: "safety", after: twin }] });
    expect(await faults()).toEqual(expect.arrayContaining(["error contract-drift", "warning refused-tool"]));
  });
});

test("a new server is not taken for a drifted one that shares a tool name with it", async () => {
  const { run, write, configure, entry, root } = await changed([GET, DELETE]);
  await run("sync");
  write({ "other.json": json({ tools: [GET, mcpTool("page_get"), mcpTool("page_put")] }) });
  configure({ mock: entry, other: { ...entry, args: [entry.args[0], `${root}/other.json`] } });
  expect((await run("sync")).targets.map(({ status }) => status)).toEqual(["drifted", "in-sync"]);
});

describe("a server that agents share", () => {
  test.each(["sync", "sync --only a:mock"])("is accepted once for all of them, after %s", async (command) => {
    const { run, states } = await changed([GET, DELETE], ["a", "b"]);
    await run(command);
    expect((await run("sync --accept --only a:mock")).warnings).toEqual([
      expect.stringMatching(/"\.:mock" and "b:mock"/),
    ]);
    expect(states()).toEqual(["in-sync", "in-sync", "in-sync"]);
    expect((await run("sync --frozen")).exit).toBe(0);
  });

  test("is in sync for an agent that it was just attached to", async () => {
    const { attach, states } = await changed([GET]);
    attach("a");
    expect(states()).toEqual(["in-sync", "in-sync"]);
  });
});

test("the command line shows the old and new value of each change", async () => {
  const refund = (description, maximum) =>
    mcpTool("refund", {
      description,
      inputSchema: { type: "object", properties: { cents: { type: "integer", maximum } } },
    });
  const { run, rescript, root } = scripted({ tools: [refund("Refunds a little.", 500)] });
  await run("sync");
  rescript({ tools: [refund("Refunds a lot.", 5_000_000)] });
  expect(
    (await plugwright(root, ["sync"])).stdout
      .split("\n")
      .slice(1, 7)
      .map((line) => line.trim()),
  ).toEqual([
    'review     "refund" has a different "description".',
    "- Refunds a little.",
    "+ Refunds a lot.",
    'compatible "refund" changed: its parameter "cents" now has the "maximum" 5000000 instead of 500.',
    "- 500",
    "+ 5000000",
  ]);
});
