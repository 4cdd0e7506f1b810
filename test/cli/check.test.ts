import { describe, expect, test } from "vitest";
import { plugwright } from "../support/cli";
import { folderWith, grants, json, skill, team } from "../support/files";

const WARNING = team({ "tools.json": grants({ typo: "auto" }) });
const check = (files, ...args) => plugwright(folderWith(files), ["check", ...args]);

describe("the examples", () => {
  test("the clean team has no findings", async () => {
    const { exit, json } = await plugwright("examples/support-desk", ["check", "--format", "json"]);
    expect([exit, json.findings.filter(({ code }) => code !== "never-synced")]).toEqual([0, []]);
  });

  test("the broken team shows the three faults", async () => {
    const { exit, json } = await plugwright(".", ["check", "examples/broken-shop", "--format", "json"]);
    const errors = json.findings.filter(({ severity }) => severity !== "info");
    expect([exit, ...new Set(errors.map(({ code }) => code))]).toEqual([
      1,
      "dependency-cycle",
      "missing-action",
      "safety-policy",
    ]);
  });
});

describe("exit status", () => {
  test.each([
    ["a warning", WARNING, [], 0],
    ["too many warnings", WARNING, ["--max-warnings", "0"], 1],
    ["an error", team({ "tools.json": "{" }), [], 1],
    ["a path that is missing", WARNING, [".", "gone"], 2],
    ["a file of ours among others", { ...WARNING, "notes.txt": "" }, ["tools.json", "notes.txt"], 0],
    ["a wrong format", WARNING, ["--format", "xml"], 2],
    ["a wrong number", WARNING, ["--max-warnings", "few"], 2],
  ])("%s", async (_, files, args, exit) => expect((await check(files, ...args)).exit).toBe(exit));

  test("with nothing of ours it is 2, and the JSON is still printed", async () => {
    const { exit, json, stderr } = await check({ "notes.txt": "" }, "--format", "json");
    expect([exit, json.findings, stderr]).toEqual([2, [], expect.stringContaining("Found no Ravel team")]);
  });
});

describe("formats", () => {
  const PLACE = { line: 4, column: 15, endLine: 4, endColumn: 21 };
  const nested = Object.fromEntries(Object.entries(WARNING).map(([name, text]) => [`a b,c/${name}`, text]));

  test("json", async () => {
    expect((await check(nested, "--format", "json")).json.findings).toMatchObject([
      { code: "unknown-tool", severity: "warning", file: "a b,c/tools.json", ...PLACE },
    ]);
  });

  test("text has a code frame, and colour only when asked for", async () => {
    const root = folderWith(WARNING);
    const [plain, coloured] = [
      await plugwright(root, ["check"]),
      await plugwright(root, ["check"], { NO_COLOR: "", FORCE_COLOR: "1" }),
    ];
    expect(plain.stdout).toContain('   4 |       "name": "typo",\n     |               ^^^^^^\n');
    expect([plain, coloured].map(({ stdout }) => stdout.includes("\x1b["))).toEqual([false, true]);
  });

  test("sarif", async () => {
    const { version, runs } = (await check(nested, "--format", "sarif")).json;
    const [result] = runs[0].results;
    expect([version, result.level, runs[0].tool.driver.rules[result.ruleIndex].id]).toEqual([
      "2.1.0",
      "warning",
      "unknown-tool",
    ]);
    expect(result.locations[0].physicalLocation).toEqual({
      artifactLocation: { uri: "a%20b%2Cc/tools.json" },
      region: { startLine: 4, startColumn: 15, endLine: 4, endColumn: 21 },
    });
  });

  test("github", async () => {
    expect((await check(nested, "--format", "github")).stdout).toMatch(
      /^::warning file=a b%2Cc\/tools.json,line=4,endLine=4,col=15,endColumn=21,title=unknown-tool::[^\n]+\nChecked \d files: 0 errors, 1 warning, 0 info\.[^\n]+\n$/,
    );
  });

  test("github says when there are more findings than it annotates", async () => {
    const typos = Object.fromEntries(Array.from({ length: 11 }, (_, index) => [`typo${index}`, "auto"]));
    const { stdout } = await check(team({ "tools.json": grants(typos) }), "--format", "github");
    expect(stdout).toMatch(/11 warnings.*\nGitHub annotates only the first 10/);
  });

  test("sarif describes each rule within GitHub's limit, and has no stray placeholder", async () => {
    const [{ tool, results }] = (await check(team({ "tools.json": grants({ "a{0}": "auto" }) }), "--format", "sarif"))
      .json.runs;
    expect(results[0].message.text).toContain('"a{{0}}"');
    for (const { id, shortDescription, fullDescription, help } of tool.driver.rules) {
      expect(fullDescription.text, id).toMatch(/^.{20,1024}$/);
      for (const { text } of [shortDescription, fullDescription, help])
        expect(text.replace(/\{\{|\}\}/g, ""), id).not.toMatch(/[{}]/);
    }
  });

  test.each(["text", "json", "sarif", "github"])("%s repeats no secret and no terminal escape", async (format) => {
    const secret = "q7Zr2mX9vK4tB8nL5wY3";
    const mcpServers = {
      crm: { type: "http", url: "https://crm.example", headers: { "X-Api-Key": secret }, typo: 1 },
      pasted: { command: "server", env: { DB_PASSWORD: secret, SESSION: secret } },
    };
    const oneLine = JSON.stringify({ tools: [{ name: "\x1b[2J.\n::error::x" }], env: ["KEY"], mcpServers });
    for (const text of [oneLine, json(JSON.parse(oneLine)), oneLine.replace("}}}", "}},}"), oneLine.slice(0, -2)]) {
      const { stdout } = await check(
        team({ "tools.json": text, ".env": `export KEY=${secret}\n` }),
        "--format",
        format,
      );
      expect(stdout).toContain("tools.json");
      for (const leak of [secret, secret.slice(0, 8), "\x1b", "\n::error::x"]) expect(stdout).not.toContain(leak);
    }
  });
});

test("explain shows a rule's page, and suggests a code", async () => {
  expect((await plugwright(".", ["explain", "missing-action"])).stdout).toContain(
    "a person approves and nothing happens",
  );
  expect(await plugwright(".", ["explain", "mising-action"])).toMatchObject({
    exit: 2,
    stderr: expect.stringContaining('"missing-action"'),
  });
});

test("SARIF from a check that could not run says so", async () => {
  const { json, exit } = await plugwright(folderWith({}), ["check", "--format", "sarif"]);
  expect([exit, json.runs[0].invocations[0].executionSuccessful]).toEqual([2, false]);
});

test.each(["text", "json", "sarif", "github"])("a finding in .env shows no value as %s", async (format) => {
  const files = team({ "tools.json": json({ env: ["KEY"] }), ".env": 'KEY=sunshine # staging\nPEM="moon\nlight="\n' });
  const { stdout, stderr } = await check(files, "--format", format);
  expect(stdout).toContain("misread-env-line");
  expect(stdout + stderr).not.toMatch(/sunshine|moon|light/);
});

test("a cycle fails a test even while its rule is off", async () => {
  const root = folderWith({
    "plugwright.json": json({ rules: { "dependency-cycle": "off" } }),
    "a.plugin.json": skill("a", ["b"]),
    "b.plugin.json": skill("b", ["a"]),
  });
  expect((await plugwright(root, ["check"])).exit).toBe(0);
  const { exit, stdout } = await plugwright(root, ["test"]);
  expect([exit, stdout]).toEqual([1, expect.stringContaining("part of a cycle")]);
});
