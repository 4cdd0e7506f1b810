import { expect, test } from "vitest";
import { Engine } from "../../server/engine";
import { RULES } from "../../server/rules";
import { createChecker } from "../../server/rules/support/run";
import { readPlugin } from "../../server/analysis";
import { realDisk } from "../../server/workspace/disk";
import { faultsIn, findingsIn, open } from "../support/engine";
import { agentFile, folderWith, grants, team } from "../support/files";
import { plugin, tool } from "../support/plugins";

const BOM = "\ufeff";
const BINARY = Buffer.from([0x89, 0x50, 0, 1, 0xff]);
const HUGE = " ".repeat(3 * 2 ** 20);
const NEIGHBOUR = {
  "other/agent.md": agentFile("Other"),
  "other/plugin.ts": plugin({ name: "other" }),
  "other/tools.json": grants({ nothing: "auto" }),
};

test.each([
  ["tools.json", "empty", "", "syntax", "empty"],
  ["tools.json", "binary", BINARY, "syntax", "not UTF-8"],
  ["tools.json", "UTF-16", Buffer.from(`${BOM}{}`, "utf16le"), "syntax", "UTF-16"],
  ["tools.json", "a byte order mark", `${BOM}{}`, "syntax", "byte order mark"],
  ["tools.json", "a comment", "{ // none\n}", "syntax", "no comments"],
  ["tools.json", "curly quotes", "{ “tools”: [] }", "syntax", "straight double quotes"],
  ["tools.json", "a no-break space", '{\u00a0"tools": [] }', "syntax", "U+00A0"],
  ["tools.json", "merge markers", "<<<<<<< HEAD\n{}\n=======\n{}\n>>>>>>> main\n", "syntax", "merge conflict"],
  ["tools.json", "a code fence", "```json\n{}\n```\n", "syntax", "code fence"],
  ["agent.md", "a no-break space", "---\nname: A\nrole:\u00a0lead\n---\nWork.\n", "syntax", "U+00A0"],
  ["tools.json", "a list", "[]", "invalid-config", "must be an object"],
  ["tools.json", "huge", HUGE, "unreadable-file", "over 2 MiB"],
  ["tools.json", "deep", "[".repeat(100_000), "unreadable-file", "nested"],
  ["agent.md", "empty", "", "invalid-config", "needs frontmatter"],
  ["agent.md", "a byte order mark", BOM + agentFile(), "syntax", "byte order mark"],
  ["agent.md", "a blank first line", `\n${agentFile()}`, "syntax", "Blank space"],
  ["agent.md", "no closing line", "---\nname: A\nText.\n", "syntax", "no closing"],
  ["agent.md", "a colon in a value", agentFile("Lead: sales"), "syntax", "in quotes"],
  ["agent.md", "no body", "---\nname: A\n---\n", "invalid-config", "system prompt"],
  ["agent.md", "deep", agentFile("[".repeat(20_000)), "unreadable-file", "nested"],
  ["plugin.ts", "binary", BINARY, "syntax", "not UTF-8"],
  ["plugin.ts", "huge", HUGE, "unreadable-file", "over 2 MiB"],
  ["plugin.ts", "half typed", "export default { name: 'p', tools: [{ name: ", "syntax", "expected"],
  ["ravel.json", "a trailing comma", '{ "name": "a", }', "syntax", "no comma after"],
])("%s, %s: one finding names the cause, and the rest is still checked", (file, _, content, code, cause) => {
  const findings = findingsIn(team({ ...NEIGHBOUR, [file]: content })).filter(({ severity }) => severity !== "info");
  expect(findings.filter((finding) => finding.file === file)).toMatchObject([
    { code, message: expect.stringContaining(cause) },
  ]);
  expect(findings.filter((finding) => finding.file !== file)).toMatchObject([{ code: "unknown-tool" }]);
});

test("CRLF, tabs, emoji and a byte order mark in code leave findings and spans as they are", () => {
  const files = team({
    "plugin.ts": plugin({ tools: [`/* 🎉 */ ${tool("go")}`] }),
    "tools.json": grants({ go: "ask" }, { env: ["🎉"] }),
  });
  const saved = Object.fromEntries(
    Object.entries(files).map(([name, text]) => [name, text.replaceAll("\n", "\r\n").replace(/^ +/gm, "\t")]),
  );
  const expected = ['error missing-action plugin.ts "go"', 'error missing-action tools.json "go"'];
  expect([faultsIn(files), faultsIn({ ...saved, "plugin.ts": BOM + saved["plugin.ts"] })]).toEqual([
    expected,
    expected,
  ]);
});

test("an unreadable folder is a finding", () => {
  const root = folderWith(team({ ...NEIGHBOUR, "locked/agent.md": agentFile() }));
  // Tests may run as root, whom no permission stops.
  const disk = {
    ...realDisk,
    list: (folder) =>
      folder.endsWith("/locked") ? { folders: [], files: [], failure: "permission denied" } : realDisk.list(folder),
  };
  const findings = new Engine([root], expect.fail, { disk, readPlugin, processEnv: new Set() }).findings();
  expect(findings.filter(({ severity }) => severity !== "info").map(({ code }) => code)).toEqual([
    "unreadable-file",
    "unknown-tool",
  ]);
});

test("a rule that throws is reported, and the other findings stand", () => {
  const failures = [];
  const faulty = { ...RULES[0], code: "faulty", agent: () => JSON.parse("{") };
  const check = createChecker([faulty, ...RULES], (code) => failures.push(code)).findingsIn;
  const [project] = open(team({ "tools.json": grants({ nothing: "auto" }) })).engine.projects();
  expect([check(project).map(({ code }) => code), failures]).toEqual([["unknown-tool"], ["faulty"]]);
});
