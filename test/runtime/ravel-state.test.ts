import { appendFileSync, readFileSync, truncateSync, utimesSync } from "node:fs";
import path from "node:path";
import { describe, expect, test, vi } from "vitest";
import { treeNodes } from "../../server/engine/views";
import { LATER, logWith, proposalWith } from "../../server/rules/support/ravel-state";
import { realDisk } from "../../server/workspace/disk";
import { plugwright } from "../support/cli";
import { engineAt } from "../support/engine";
import { agentFile, grants } from "../support/files";
import { startServer } from "../support/lsp";
import { httpServer, project } from "./support";

const [LOG, PROPOSALS] = [".ravel/audit.jsonl", ".ravel/proposals.json"];
const sample = (name) => readFileSync(path.join(import.meta.dirname, "../samples/ravel-0.7.0", name), "utf8");
const [FAILED, STALE] = JSON.parse(sample("proposals.json"))
  .slice(2)
  .map(({ id }) => id);
const KEY = "k7Qw93hfZp21xLm4";

const PLUGIN = `import { z } from "zod";
export default {
  name: "shop",
  tools: [{ name: "refund", description: "Refund.", safety: { mutationIntent: "external" },
    schema: { order: z.string(), cents: z.number().max(5000).default(100) }, handler: async () => ({ proposed: true }) }],
  actions: [{ name: "refund", handler: async ({ order }) => {
    const { status } = await fetch(\`\${process.env.SHOP_URL}/refunds/\${order}\`, { method: "POST" });
    return status === 200 ? { ok: true } : { ok: false, error: \`The shop answered \${status}\` };
  } }],
};`;

/** The team on which `ravel serve` wrote the sample, with code that is older than it. */
function served(more = {}) {
  const made = project({
    "plugin.ts": PLUGIN,
    "tools.json": grants({ refund: "ask" }),
    ".env": `SHOP_KEY=${KEY}\n`,
    "ops/agent.md": agentFile("Ops"),
    "ops/plugin.ts": 'export default { name: "ops", tools: [] };',
    [LOG]: sample("audit.jsonl"),
    [PROPOSALS]: sample("proposals.json"),
    ...more,
  });
  const saved = (name, time) => utimesSync(path.join(made.root, name), new Date(time), new Date(time));
  // Between Ravel's two starts.
  const restart = sample("audit.jsonl")
    .split("\n")
    .findLast((line) => line.includes("plugin.loaded"));
  for (const name of ["plugin.ts", "ops/plugin.ts"]) saved(name, Date.parse(JSON.parse(restart).at) - 100);
  const engine = engineAt(made.root);
  const findings = (...changed) => {
    engine.files.refresh(changed.map((name) => path.join(made.root, name)));
    return engine.findings().filter(({ code }) => /restart|load-|proposal/.test(code));
  };
  return { ...made, engine, saved, findings, codes: (...changed) => findings(...changed).map(({ code }) => code) };
}

const ALL = ["load-failed", "failed-proposal", "stale-proposal"];

describe("the files of a real run", () => {
  test("give a finding for each thing that went wrong, until the code changes", () => {
    const { findings, codes, saved } = served();
    expect(findings().map(({ message }) => message)).toEqual([
      expect.stringContaining("OPS_REGION is not set"),
      expect.stringMatching(new RegExp(`^An approved call .*answered 404.*${FAILED}`)),
      expect.stringMatching(new RegExp(`"cents" must be at most 5000.*${STALE}`)),
    ]);
    for (const name of ["plugin.ts", "ops/plugin.ts"]) saved(name, LATER);
    expect(codes("plugin.ts", "ops/plugin.ts")).toEqual(["restart-needed", "restart-needed", "stale-proposal"]);
  });

  test("show in Sync Status", () => {
    const { engine } = served();
    const ravel = treeNodes(engine, "sync", []).find(({ label }) => label === "Ravel");
    expect(ravel.description).toBe("1 not loaded · 2 failed · 2 pending");
    expect(ravel.children().map(({ label, description, tone }) => [label, description.split(" ")[0], tone])).toEqual([
      ["shop", "loaded", "good"],
      ["ops", "failed", "bad"],
      ["refund", "pending", undefined],
      ["refund", "stale", "warning"],
      ["refund", "failed", "bad"],
      ["refund", "failed", "muted"],
    ]);
  });

  test("keep their findings while Ravel is writing, and pass over what is not known", () => {
    const { codes, write, root } = served();
    expect(codes()).toEqual(ALL);
    write({ [PROPOSALS]: sample("proposals.json").slice(0, 500) });
    const loaded = JSON.stringify({ at: LATER, type: "plugin.loaded", nodeId: "ops" });
    appendFileSync(path.join(root, LOG), `{"type":"plugin.loading"}\n[1]\n\0\n${loaded.slice(0, 50)}`);
    expect(codes(LOG, PROPOSALS)).toEqual(ALL);
    appendFileSync(path.join(root, LOG), `${loaded.slice(50)}\n`);
    write({ [PROPOSALS]: '[null, { "id": 1 }]' });
    expect(codes(LOG, PROPOSALS)).toEqual([]);
  });

  test("are read anew when the log is replaced", () => {
    const { findings, write } = served();
    findings();
    write({ [LOG]: `${" ".repeat(20_000)}\n${logWith(LATER, "Boom")[LOG]}`, [PROPOSALS]: "[]" });
    expect(findings(LOG, PROPOSALS).map(({ message }) => message)).toEqual([expect.stringContaining("Boom")]);
  });

  test("are read from the end of a log of 1 GB, and then only where it grows", () => {
    const { codes, root } = served();
    const log = path.join(root, LOG);
    truncateSync(log, 2 ** 30);
    appendFileSync(log, `\n${sample("audit.jsonl")}`);
    const reads = vi.spyOn(realDisk, "readBytes");
    const bytesRead = () => reads.mock.calls.splice(0).reduce((sum, [, start, end]) => sum + end - start, 0);
    expect(codes()).toEqual(ALL);
    expect(bytesRead()).toBeLessThan(2 ** 25);
    appendFileSync(log, `${JSON.stringify({ at: LATER, type: "plugin.loaded", nodeId: "ops" })}\n`);
    expect(codes(LOG)).toEqual(ALL.slice(1));
    expect(bytesRead()).toBeLessThan(1000);
    reads.mockRestore();
  });
});

test("no secret that Ravel stored is shown", async () => {
  const input = { order: "1", password: "correct-horse" };
  const error = `Refused ${KEY}, ${Buffer.from(KEY).toString("base64")} and correct-horse\u001b[2J`;
  const { root, engine } = served({
    ...logWith(LATER, `Bad key ${KEY}`),
    ...proposalWith({ status: "failed", input, error }),
  });
  const rows = treeNodes(engine, "sync", []).flatMap((row) => row.children?.() ?? []);
  const { stdout } = await plugwright(root, ["check"]);
  for (const shown of [stdout, rows.map(({ description, tooltip }) => `${description} ${tooltip}`).join()]) {
    expect(shown).toContain("Refused [redacted], [redacted] and [redacted]");
    expect([KEY, "correct-horse", "\u001b"].filter((text) => shown.includes(text))).toEqual([]);
  }
});

describe("a proposal's call", () => {
  async function withShop() {
    const shop = await httpServer((_, response) => response.writeHead(404).end());
    return { shop, ...served({ ".env": `SHOP_URL=${shop.origin}\n` }) };
  }

  test("is held back by default, can be saved, and leaves Ravel's files alone", async () => {
    const { shop, run, read } = await withShop();
    expect(await run(`try --proposal ${FAILED}`)).toMatchObject({ exit: 0, status: "held", input: { order: "404" } });
    expect(shop.requests).toEqual([]);
    const sent = await run(`try --proposal ${FAILED} . --allow-writes --save tests/refund.calls.json`);
    expect(sent).toMatchObject({
      status: "failed",
      error: expect.stringContaining("answered 404"),
      saved: { index: 0 },
    });
    expect(await run("replay")).toMatchObject({ exit: 0 });
    expect([read(LOG), read(PROPOSALS)]).toEqual([sample("audit.jsonl"), sample("proposals.json")]);
  });

  test.each([{ refund: "deny" }, { refund: "auto" }, {}])(
    "runs the action, as Ravel does, under %j",
    async (policies) => {
      const { run, write, read } = await withShop();
      write({ "tools.json": grants(policies) });
      const tried = await run(`try --proposal ${STALE} --save refund.calls.json`);
      expect(tried).toMatchObject({ status: "held", runs: { kind: "action" }, saveError: expect.any(String) });
      expect(read("refund.calls.json")).toBeUndefined();
    },
  );

  test.each([
    [`--proposal ${FAILED}x`, {}, `Did you mean "${FAILED}"`],
    [`--proposal ${FAILED}`, { [PROPOSALS]: "[{" }, "cannot be read"],
    ["--dry-run", {}, "Name either a tool"],
  ])("is refused for try %s", async (flags, more, reason) => {
    expect(await served(more).run(`try ${flags}`)).toMatchObject({ exit: 2, error: expect.stringContaining(reason) });
  });

  test("is offered on its finding, and is made without the editor sending its input", async () => {
    const { root } = await withShop();
    const server = await startServer({}, { root, options: { hasCommands: true, isTrusted: true } });
    const document = server.document("plugin.ts");
    const start = document.positionAt(PLUGIN.lastIndexOf('"refund"') + 1);
    const params = { textDocument: { uri: document.uri }, range: { start, end: start }, context: { diagnostics: [] } };
    const [{ command }] = await server.request("textDocument/codeAction", params);
    expect(command.command).toBe("plugwright.debugProposal");
    const report = await server.request("plugwright/try", { target: command.arguments[0], dryRun: true });
    expect(report).toMatchObject({ status: "held", input: { order: "404" }, saving: {} });
  });
});
