import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { relative, respell } from "../../server/base/paths";
import { engineAt, faultsIn, open } from "../support/engine";
import { agentFile, folderWith, grants, json, PACKAGE_JSON, skill, team } from "../support/files";
import { plugin, tool } from "../support/plugins";

const teamsOf = (engine, root) =>
  engine.projects().flatMap((project) => project.teams.map(({ folder }) => relative(root, folder) || "."));
function teamsIn(files) {
  const { engine, root } = open(files);
  return teamsOf(engine, root);
}
const within = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
const placesOf = (files) => faultsIn(files).map((fault) => fault.split(" ").slice(1, 3).join(" "));

describe("what is ours", () => {
  test.each([
    ["notes for a coding agent", { "agent.md": "# Notes\n" }],
    [
      "another tool's agent",
      { "agent.md": "---\nname: reviewer\ntools: Read\n---\nReview.\n", "tools.json": '[{ "type": "function" }]' },
    ],
    [
      "another tool's agent with plain tools",
      {
        "agent.md": "---\nname: a\ntools: [search]\n---\nFind.\n",
        "tools.json": json({ tools: [{ name: "search" }] }),
      },
    ],
    ["an import in a comment", { "agent.md": "# Notes\n", "plugin.ts": '// import { x } from "@runravel/ravel";\n' }],
    ["a bundler plugin", { "plugin.ts": "export default function plugin() { return { name: 'x', transform() {} }; }" }],
    [
      "a plugin with handlers",
      { "plugin.ts": "export default { name: 'x', actions: [{ name: 'a', handler() {} }] };" },
    ],
    ["another ravel", { "ravel.json": '{ "port": 80 }', "x.plugin.json": '{ "id": "x", "kind": "theme" }' }],
    ["broken files of others", { "tools.json": "{", "x.plugin.json": "{" }],
  ])("%s is left alone", (_, files) => expect(open(files).engine.projects()).toEqual([]));

  test.each([
    ["a dependency", team()],
    ["grants", { "agent.md": "", "tools.json": grants({ Write: "auto" }) }],
    ["a plugin", { "agent.md": agentFile(), "plugin.ts": plugin({ tools: [tool("go")] }) }],
    ["a process", { "agent.md": agentFile(), "processes/a.process.md": "" }],
    [
      "a child's grants",
      { "agent.md": agentFile(), "a/agent.md": agentFile(), "a/tools.json": grants({ Write: "auto" }) },
    ],
    ["an import alone", { "plugin.ts": plugin({ before: 'import "@runravel/ravel";' }) }],
  ])("%s shows a team", (_, files) => expect(teamsIn(files)).toEqual(["."]));

  test("a tools.json that a plugin imports is only data", () => {
    const files = {
      "plugin.ts": plugin({ before: 'import "./data/tools.json";' }),
      "data/tools.json": grants({ a: "auto" }),
    };
    expect(faultsIn(team(files))).toEqual([]);
  });

  test("a definition in UTF-16 is known by its team", () => {
    expect(placesOf(team({ "a.plugin.json": Buffer.from("\ufeff{}", "utf16le") }))).toEqual(["syntax a.plugin.json"]);
  });

  test("a skill stays ours while its kind is misspelt", () => {
    const definition = json({ id: "a", name: "A", kind: "skil", skill: { content: "Text." } });
    expect(placesOf({ "a.plugin.json": definition })).toEqual(["invalid-config a.plugin.json"]);
  });

  test.each([
    ['{ "kind": "skil" }', true],
    ['{ "id": "a", "name": "A", "kind": "mcp" }', true],
    ['{ "id": "a", "kind": "Package" }', true],
    ['{ "id": "a", "kind": "tool", "configSchema": {} }', false],
  ])("whether %s is a definition with a misspelt kind: %s", (text, isOurs) => {
    expect(faultsIn({ "a.plugin.json": text }).some((fault) => fault.startsWith("error invalid-config"))).toBe(isOurs);
  });

  test.each([
    ["", ["syntax b.plugin.json"]],
    ['{ "id": "b", "kind": ', ["syntax b.plugin.json"]],
    ['{ "id": "b", "name": "B", "kind": "prompt" }', ["invalid-config b.plugin.json"]],
    ['{ "id": "b", "kind": "theme", "colors": {} }', []],
  ])("%j is judged by the definition beside it", (text, places) => {
    expect(placesOf({ "a.plugin.json": skill("a"), "b.plugin.json": text })).toEqual(places);
  });

  test("a linked plugin imports from where the link leads", () => {
    const root = folderWith(
      team({ "lib/real.ts": plugin({ before: 'import "./part.js";' }), "lib/part.ts": "export {};" }),
    );
    symlinkSync("lib/real.ts", `${root}/plugin.ts`);
    expect(engineAt(root).findings()).toEqual([]);
  });

  test("node_modules, git-ignored and ignored folders are not searched", () => {
    const hidden = ["node_modules/x", "build", "a/tmp", "vendor"].map((folder) => within(folder, team()));
    const rules = {
      ".gitignore": "/build\r\n",
      "a/.gitignore": "tmp/\n",
      "plugwright.json": json({ ignore: ["vendor"] }),
    };
    expect(teamsIn(Object.assign(within("kept", team()), ...hidden, rules))).toEqual(["kept"]);
  });

  test("a link that loops is not followed", () => {
    const root = folderWith(team({ "a/agent.md": agentFile("A") }), "plugwright é ");
    symlinkSync(root, `${root}/a/loop`);
    symlinkSync("tools.json", `${root}/tools.json`);
    const engine = engineAt(root);
    expect(engine.projects()[0].teams[0].agents.map(({ id }) => id)).toEqual(["", "a"]);
    expect(engine.findings().map(({ code }) => code)).toEqual(["unreadable-file"]);
  });
});

describe("the tree", () => {
  test("a chain below a gap is a team only with its own package.json or ravel.json", () => {
    expect(teamsIn(team({ "lab/x/agent.md": agentFile(), "lab/x/package.json": PACKAGE_JSON }))).toEqual([
      "lab/x",
      ".",
    ]);
    expect(placesOf(team({ "lab/x/agent.md": agentFile(), "lab/x/tools.json": grants({ Write: "auto" }) }))).toEqual([
      "unreachable-file lab/x/agent.md",
    ]);
  });

  test.each(["a/tools.json", "Tools.json", "processes/tools.json"])("%s is unreachable", (name) => {
    expect(placesOf(team({ [name]: grants({ Write: "auto" }) }))).toEqual([`unreachable-file ${name}`]);
  });

  test("a module that a plugin imports is only a module, whatever its name", () => {
    expect(
      faultsIn(
        team({
          "plugin.ts": 'export { default } from "./src/plugin.js";',
          "src/plugin.ts": plugin({ tools: [tool("go")] }),
        }),
      ),
    ).toEqual([]);
  });

  test("asking about one agent uses its whole team and reports only that agent", () => {
    const root = folderWith(
      team({
        "plugin.ts": plugin({ tools: [tool("go")] }),
        "a/agent.md": agentFile("A"),
        "a/tools.json": grants({ go: "ask" }),
      }),
    );
    expect(engineAt(`${root}/a`).findings()).toMatchObject([
      { code: "missing-action", at: { path: `${root}/a/tools.json` } },
    ]);
  });

  test("an owner is one agent's id, role or name, in any case", () => {
    const owned = (owner) =>
      placesOf(
        team({
          "a/agent.md": "---\nname: Ann\nrole: clerk\n---\nWork.\n",
          "a/b/agent.md": "---\nname: Bo\nrole: clerk\n---\nWork.\n",
          "processes/p.process.md": `---\nname: P\nowner: ${owner}\ndefinitionOfDone: Done.\n---\nSteps.\n`,
        }),
      ).length;
    expect(["a/b", "ANN", '" lead "', "clerk", "b"].map(owned)).toEqual([0, 0, 0, 1, 1]);
  });
});

describe("a root without agent.md", () => {
  const members = { "package.json": PACKAGE_JSON, "a/agent.md": agentFile("A"), "b/agent.md": "No frontmatter." };
  const process = "---\nname: P\nowner: lead\ndefinitionOfDone: Done.\n---\nSteps.\n";

  test.each([
    ["tools.json", grants({ Write: "auto" })],
    ["ravel.json", '{ "name": "shop" }'],
    ["processes/p.process.md", process],
    ["Agent.md", agentFile()],
    ["plugin.ts", plugin({ before: 'import "@runravel/ravel";' })],
  ])("is known by its %s, and the team's other errors stay", (name, text) => {
    const files = { ...members, "b/tools.json": grants({ Write: "allow" }), [name]: text };
    expect(
      faultsIn(files)
        .map((fault) => fault.split(" ").slice(0, 3).join(" "))
        .sort(),
    ).toEqual([
      "error invalid-config b/agent.md",
      "error invalid-config b/tools.json",
      `error unreachable-file ${name}`,
    ]);
  });

  test("is known with no package.json", () => {
    const files = { "a/agent.md": agentFile("A"), "tools.json": grants({ Write: "auto" }) };
    expect(placesOf(files)).toEqual(["unreachable-file tools.json"]);
  });

  test("is found from one of its agents", () => {
    const root = folderWith({ ...members, "tools.json": grants({ Write: "auto" }) });
    expect(teamsOf(engineAt(`${root}/a`), root)).toEqual(["."]);
  });

  test("is not a package that only holds teams", () => {
    expect(teamsIn({ ...members, "b/agent.md": agentFile("B"), ".env": "A=1" })).toEqual(["a", "b"]);
  });

  test("is not any folder with grants", () => {
    expect(teamsIn({ "package.json": PACKAGE_JSON, "fixtures/tools.json": grants({ Write: "auto" }) })).toEqual([]);
  });
});

test("plugwright.json sets severities by path, and a wrong code is named", () => {
  const settings = json({
    rules: { "unknown-tool": "error", "unknown-tol": "off" },
    overrides: [{ files: ["a"], rules: { "unknown-tool": "off" } }],
  });
  const files = team({
    "plugwright.json": settings,
    "tools.json": grants({ x: "auto" }),
    "a/agent.md": agentFile("A"),
    "a/tools.json": grants({ x: "auto" }),
  });
  expect(faultsIn(files)).toEqual([
    'error invalid-config plugwright.json "unknown-tol"',
    'error unknown-tool tools.json "x"',
  ]);
});

test("a Windows path has one spelling, whatever the case of its drive letter", () => {
  expect(["C:\\Team\\a b", "c:\\Team\\a b", "\\\\host\\share\\Team"].map((path) => respell(path, "\\"))).toEqual([
    "c:/Team/a b",
    "c:/Team/a b",
    "//host/share/Team",
  ]);
});
