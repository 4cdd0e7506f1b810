import { readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { plugwright } from "../support/cli";
import { faultsIn, findingsIn } from "../support/engine";
import { agentFile, folderWith, grants, json, team } from "../support/files";
import { plugin, tool } from "../support/plugins";

const REMEMBER = 'async (input, ctx) => ctx.memory.set(ctx.teamScope, "k", "😀").then(() => 1)';
const DELETE = 'async () => (await fetch("https://crm.example/1", { method: "DELETE" })).status';
const shop = (tools, policies) => team({ "plugin.ts": plugin({ tools }), "tools.json": grants(policies) });
const check = (root, ...flags) => plugwright(root, ["check", ...flags]);

function applied(files, edits) {
  const result = { ...files };
  for (const { file, line, column, endLine, endColumn, text } of edits.toReversed()) {
    const range = {
      start: { line: line - 1, character: column - 1 },
      end: { line: endLine - 1, character: endColumn - 1 },
    };
    result[file] = TextDocument.applyEdits(TextDocument.create("", "", 0, result[file] ?? ""), [
      { range, newText: text },
    ]);
  }
  return result;
}

describe("the fixes in a report", () => {
  const files = shop([tool("pay", REMEMBER)], { pay: "ask" });
  files["plugin.ts"] = files["plugin.ts"].replaceAll("\n", "\r\n");

  test.each(["missing-action", "missing-safety"])("clear %s when a program applies them", async (code) => {
    const { findings } = (await check(folderWith(files), "--format", "json")).json;
    const [fix] = findings.find((finding) => finding.code === code).fixes;
    expect(Object.keys(fix)).toEqual(["title", "safe", "edits"]);
    const left = findingsIn(applied(files, fix.edits)).map((finding) => finding.code);
    expect(left.filter((each) => [code, "syntax"].includes(each))).toEqual([]);
  });

  test("are the same in SARIF", async () => {
    const { results } = (await check(folderWith(files), "--format", "sarif")).json.runs[0];
    const [{ artifactChanges }] = results.find(({ ruleId }) => ruleId === "missing-action").fixes;
    const edits = artifactChanges.flatMap(({ artifactLocation: { uri: file }, replacements }) =>
      replacements.map(({ deletedRegion: { startLine: line, startColumn: column, ...end }, insertedContent }) => ({
        ...{ file, line, column, ...end, ...insertedContent },
      })),
    );
    expect(faultsIn(applied(files, edits))).toEqual([]);
  });

  test.each(["json", "sarif"])("show no credential in %s", async (format) => {
    const mcpServers = {
      crm: { type: "http", url: "https://crm.example/mcp", headers: { Authorization: "Bearer hunter2hunter2hunter2" } },
      db: { command: "db", env: { PASSWORD: "hunter2" } },
    };
    const root = folderWith(team({ "tools.json": json({ mcpServers }), ".env": "KEY=a # hunter2\n" }));
    const { stdout } = await check(root, "--format", format);
    expect(stdout).toContain("misread-env-line");
    expect(stdout).not.toContain("hunter2");
  });
});

describe("--unsafe-fixes", () => {
  async function fixed(files) {
    const root = folderWith(files);
    const { stderr, json: report } = await check(root, "--fix", "--unsafe-fixes", "--format", "json");
    const read = (name) => readFileSync(path.join(root, name), "utf8");
    return { stderr, read, codes: report.findings.map(({ code }) => code) };
  }

  test("makes approvals work, gates what deletes, and declares what the code proves", async () => {
    const tools = [tool("pay", REMEMBER), tool("ship", REMEMBER), tool("purge", DELETE)];
    const { codes, read, stderr } = await fixed(shop(tools, { pay: "ask", ship: "ask", purge: "auto" }));
    expect(codes).toEqual([]);
    expect(read("tools.json")).not.toContain("auto");
    expect(read("plugwright.d.ts")).toContain("safety");
    expect(stderr).toContain('Applied: Create the action "pay"');
  });

  test("corrects a name in a grant that denies, and leaves one that would allow a call", async () => {
    const tools = [tool("refund", REMEMBER), tool("archive", REMEMBER)];
    const { read, stderr } = await fixed(shop(tools, { refnud: "auto", archiev: "deny" }));
    expect(read("tools.json")).toBe(grants({ refnud: "auto", archive: "deny" }));
    expect(stderr).toContain('may widen access: Change to "refund"');
  });

  test("writes no stub, and corrects no setting", async () => {
    const settings = json({ rules: { "missing-actoin": "off" } });
    const { codes, read } = await fixed({ ...shop([tool("pay")], { pay: "ask" }), "plugwright.json": settings });
    expect(codes).toContain("missing-action");
    expect(read("plugwright.json")).toBe(settings);
  });

  test.each([
    ["ask", "missing-action"],
    ["auto", "ungated-effect"],
  ])("writes no action that would lose an agent's own variable, under %s", async (policy, code) => {
    const handler = 'async (input, ctx) => (await fetch(`${ctx.env.SHOP_URL}/1`, { method: "DELETE" })).ok';
    const withOwn = (url) =>
      team({
        ".env": "SHOP_URL=https://live.example\n",
        "sub/.env": `SHOP_URL=${url}\n`,
        "sub/agent.md": agentFile("Sub"),
        "sub/plugin.ts": plugin({ tools: [tool("refund", handler)], more: 'env: ["SHOP_URL"]' }),
        "sub/tools.json": grants({ refund: policy }),
      });
    const files = withOwn("https://test.example");
    const { codes, read } = await fixed(files);
    expect(codes).toContain(code);
    expect(read("sub/plugin.ts")).not.toContain("actionFor");
    const { json: report } = await check(folderWith(files), "--format", "json");
    expect(report.findings.find((each) => each.code === code).fixes[0].title).toContain('"SHOP_URL" will come from');
    expect((await fixed(withOwn("https://live.example"))).read("sub/plugin.ts")).toContain("actionFor");
  });

  test("needs --fix", async () => {
    expect(await check(folderWith(team()), "--unsafe-fixes")).toMatchObject({
      exit: 2,
      stderr: expect.stringContaining("with --fix"),
    });
  });
});
