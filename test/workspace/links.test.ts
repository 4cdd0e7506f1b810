import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { relative } from "../../server/base/paths";
import { plugwright } from "../support/cli";
import { engineAt } from "../support/engine";
import { agentFile, folderWith, grants, json, team } from "../support/files";
import { plugin } from "../support/plugins";

const within = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));

function linked(files, links) {
  const root = folderWith(files);
  for (const [name, target] of Object.entries(links)) {
    mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    symlinkSync(path.resolve(root, target), path.join(root, name));
  }
  return root;
}

const placesIn = (engine, root) =>
  engine.findings().map(({ severity, code, at }) => `${severity} ${code} ${relative(root, at.path)}`);

const FAULTY = team({ "tools.json": grants({ typo: "auto" }) });
const RELEASED = { ".git/HEAD": "", ...within("releases/v1", FAULTY) };

test("a link to a team of the same project is checked as that team, under the project's settings", async () => {
  const settings = json({ overrides: [{ files: ["releases"], rules: { "unknown-tool": "error" } }] });
  const root = linked({ ...RELEASED, "plugwright.json": settings }, { current: "releases/v1" });
  for (const given of ["current", "current/tools.json"]) {
    const { exit, json: result } = await plugwright(root, ["check", given, "--format", "json"]);
    expect([exit, result.findings]).toMatchObject([1, [{ code: "unknown-tool", file: "releases/v1/tools.json" }]]);
  }
});

test("a link to a team outside the repository is checked under the link's name", async () => {
  const root = linked({ ".git/HEAD": "" }, { current: folderWith(FAULTY) });
  const { json: result } = await plugwright(root, ["check", "current", "--format", "json"]);
  expect(result.findings).toMatchObject([{ code: "unknown-tool", file: "current/tools.json" }]);
});

test("a team that an editor opens through a link is found once, under the link's name", () => {
  const root = linked(RELEASED, { current: "releases/v1" });
  const engine = engineAt(`${root}/current`);
  expect(engine.projects().flatMap(({ teams }) => teams)).toHaveLength(1);
  expect(placesIn(engine, root)).toEqual(["warning unknown-tool current/tools.json"]);
});

test("a linked agent folder is reported, unless it is another name for an agent of the team", () => {
  const files = { ...within("team", team({ "sales/agent.md": agentFile("Sales") })), "clerk/agent.md": agentFile() };
  const root = linked(files, { "team/clerk": "clerk", "team/latest": "team/sales" });
  const engine = engineAt(`${root}/team`);
  expect(placesIn(engine, root)).toEqual(["warning unreachable-file team/clerk/agent.md"]);
  expect(engine.findings()[0].message).toContain('"clerk" is a symbolic link');
  expect(engine.findings()[0].fixes()).toEqual([]);
});

test("a linked processes folder is read, as Ravel reads it", () => {
  const process = "---\nname: P\nowner: nobody\ndefinitionOfDone: Done.\n---\nSteps.\n";
  const root = linked(team({ "playbooks/p.process.md": process }), { processes: "playbooks" });
  expect(placesIn(engineAt(root), root)).toEqual(["error process-owner processes/p.process.md"]);
});

test("a plugin that an agent links to is no team of its own", () => {
  const files = { ...within("team", team()), "lib/plugin.ts": plugin({ before: 'import "@runravel/ravel";' }) };
  const root = linked({ ...files, "package.json": files["team/package.json"] }, { "team/plugin.ts": "lib/plugin.ts" });
  expect(placesIn(engineAt(root), root)).toEqual([]);
});

const sharing = (text) =>
  linked(team({ "a/agent.md": agentFile("A"), "b/agent.md": agentFile("B"), "shared/tools.json": text }), {
    "a/tools.json": "shared/tools.json",
    "b/tools.json": "shared/tools.json",
  });

test("--fix mends a tools.json that two agents link to", async () => {
  const root = sharing('{ "tools": [{ "name": "Write", "policy": "auto" },] }');
  const { exit, stderr, json: result } = await plugwright(root, ["check", "--fix", "--format", "json"]);
  expect([exit, stderr, result.findings]).toEqual([0, "Fixed 1 finding in 1 file.\n", []]);
  expect(JSON.parse(readFileSync(`${root}/shared/tools.json`, "utf8")).tools).toHaveLength(1);
});

test.each(["shared/tools.json", "a/tools.json"])("a change that is reported as %s reaches every link", (name) => {
  const root = sharing(grants({ Write: "auto" }));
  const engine = engineAt(root);
  expect(placesIn(engine, root)).toEqual([]);
  writeFileSync(`${root}/${name}`, grants({ typo: "auto" }));
  engine.files.refresh([`${root}/${name}`]);
  expect(placesIn(engine, root)).toEqual(["warning unknown-tool a/tools.json", "warning unknown-tool b/tools.json"]);
});
