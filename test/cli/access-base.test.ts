import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { desk, PLUGIN } from "../reports/team";
import { plugwright } from "../support/cli";
import { agentFile, folderWith, grants, json, team } from "../support/files";
import { asRepository, change, commit, git } from "../support/git";
import { startServer } from "../support/lsp";
import { plugin, tool } from "../support/plugins";

const repository = (files = desk()) => asRepository(folderWith(files));
const compare = (cwd, ...args) => plugwright(cwd, ["access", "--base", "main", ...args]);
const changesIn = async (cwd, ...args) =>
  (await compare(cwd, ...args, "--format", "json")).json.changes.map(
    ({ agent, tool, direction }) => `${agent} ${tool} ${direction}`,
  );
const within = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
const sales = (refund) => ({ "sales/tools.json": grants({ refund, wipe: "deny", send_email: "ask" }) });

function clone(origin, ...options) {
  const root = folderWith({});
  git(root, "clone", "--quiet", ...options, pathToFileURL(origin).href, ".");
  return root;
}

/** `main` and `feature` have each gone their own way. */
function diverged() {
  const root = repository();
  git(root, "branch", "feature");
  commit(root, { "tools.json": grants({ Bash: "auto" }) });
  git(root, "checkout", "--quiet", "feature");
  commit(root, sales("auto"));
  return root;
}

describe("plugwright access --base", () => {
  test("compares with the merge base, in each format", async () => {
    const root = diverged();
    const base = git(root, "merge-base", "main", "HEAD");
    const [text, report] = await Promise.all([compare(root), compare(root, "--format", "json")]);
    expect([text.exit, text.stdout]).toEqual([
      0,
      `Wider\n  refund (external write) for sales: Now runs without approval (ask → auto). sales/tools.json:4\n\nAccess changes since main (${base.slice(0, 7)}): 1 wider.\n`,
    ]);
    expect(report.json).toEqual({
      base: { ref: "main", commit: base },
      complete: true,
      changes: [
        {
          ...{ agent: "sales", team: ".", definition: null, server: null, tool: "refund", direction: "wider" },
          message: "Now runs without approval (ask → auto).",
          ...{ file: "sales/tools.json", line: 4, inBase: false, undecided: false, unreadable: false },
        },
      ],
    });
  });

  test.each([
    ["nothing", {}, [0, 0]],
    ["a narrower policy", sales("deny"), [0, 1]],
    ["a wider policy", sales("auto"), [1, 1]],
    ["a file that cannot be read", { "sales/tools.json": "{" }, [1, 1]],
  ])("--fail-on wider and any, for %s", async (_, edits, exits) => {
    const root = repository();
    change(root, edits);
    const runs = await Promise.all(["wider", "any"].map((level) => compare(root, "--fail-on", level)));
    expect(runs.map(({ exit }) => exit)).toEqual(exits);
  });

  test("a path narrows the report, also when it is gone or is a link", async () => {
    const root = repository(within("team", desk()));
    change(root, within("team", { ...sales("auto"), "tools.json": grants({}, { builtins: "none" }) }));
    expect(await changesIn(root, "team/sales")).toEqual(["sales refund wider"]);
    const outside = folderWith({});
    symlinkSync(path.join(root, "team"), path.join(outside, "current"), "junction");
    expect(await changesIn(outside, "current/sales")).toEqual(["sales refund wider"]);
    change(root, { "team/sales": undefined });
    expect(await changesIn(root, "team/sales")).toContain("sales null narrower");
  });

  test("finds a team where it was before it moved into the path", async () => {
    const root = repository(within("old", desk()));
    change(root, { old: undefined, ...within("new", desk(sales("auto"))) });
    expect(await changesIn(path.join(root, "new"))).toEqual(["sales refund wider"]);
  });

  test("keeps names as text in Markdown and in the terminal", async () => {
    const root = repository();
    const name = "<img>@all|[x](y)";
    change(root, {
      [`${name}/agent.md`]: agentFile("New"),
      "tools.json": json({ mcpServers: { "a\n::error::\u001b": { type: "stdio", command: "`x` <b>" } } }),
    });
    const markdown = (await compare(root, "--format", "markdown")).stdout;
    expect(markdown).toContain("`<img>@all\\|[x](y)`");
    expect(markdown.replace(/(`+).*?\1/g, "")).not.toMatch(/[<@[]/);
    const text = (await compare(root)).stdout;
    expect([text.includes("\u001b"), /^\s*::/m.test(text)]).toEqual([false, false]);
  });
});

describe("when there is nothing to compare with", () => {
  const expectRefusal = (run, words) => expect([run.exit, run.stderr]).toEqual([2, expect.stringContaining(words)]);

  test("an unknown ref, also one that looks like an option", async () => {
    const root = repository();
    const run = await plugwright(root, ["access", "--base", "nope", "--format", "json"]);
    expectRefusal(run, 'no branch, tag or commit called "nope"');
    expect(run.json).toMatchObject({ complete: false, error: expect.stringContaining("nope") });
    expectRefusal(await plugwright(root, ["access", "--base=--all"]), 'called "--all"');
  });

  test("a branch that only the remote has", async () => {
    expectRefusal(await compare(clone(diverged())), 'Did you mean "origin/main"?');
  });

  test("a shallow clone, with and without the ref", async () => {
    const origin = diverged();
    expectRefusal(await compare(clone(origin, "--depth=1")), "This shallow clone may lack it");
    const root = clone(origin, "--depth=1", "--no-single-branch");
    expectRefusal(await plugwright(root, ["access", "--base", "origin/main"]), "fetch-depth: 0");
  });

  test("a partial clone, for which nothing is downloaded", async () => {
    const origin = diverged();
    git(origin, "config", "uploadpack.allowFilter", "true");
    const root = clone(origin, "--filter=blob:none");
    expectRefusal(await plugwright(root, ["access", "--base", "origin/main"]), "Clone without --filter");
  });

  test("no repository, no commit, no shared history, and no git", async () => {
    const root = folderWith(desk());
    expectRefusal(await compare(root), "is not in a git repository");
    git(root, "init", "--quiet", "--initial-branch", "main");
    expectRefusal(await compare(root), "no commit yet");
    commit(root);
    expectRefusal(await plugwright(root, ["access", "--base", "main"], { PATH: folderWith({}) }), "needs git");
    git(root, "checkout", "--quiet", "--orphan", "other");
    commit(root, { "notes.md": "" });
    expectRefusal(await compare(root), "share no history");
  });

  test("a base with no team makes everything new, and no team on either side is an error", async () => {
    const root = repository({ "README.md": "" });
    expectRefusal(await compare(root), "Found no Ravel team");
    change(root, desk());
    const { exit, stdout } = await compare(root);
    expect([exit, stdout]).toEqual([
      0,
      expect.stringMatching(/For sales: This agent is new[^]*no team, definition or server here/),
    ]);
  });

  test("a path that neither side has", async () => {
    expectRefusal(await compare(repository(), "sails"), 'no file or folder "sails"');
  });

  test("--fail-on with no --base", async () => {
    expectRefusal(await plugwright(folderWith(desk()), ["access", "--fail-on", "any"]), "needs --base");
  });
});

describe("reading the base", () => {
  test.skipIf(process.platform === "win32")("runs no code, hook, filter or textconv, and changes no file", async () => {
    const marker = path.join(folderWith({}), "ran");
    const root = repository(
      desk({
        "plugin.ts": `import fs from "node:fs";\nimport "./made";\nfs.writeFileSync(${JSON.stringify(marker)}, "");\n${PLUGIN}`,
        ".gitattributes": "* filter=spy diff=spy\n",
        ".gitignore": "made.ts\n",
        "made.ts": "export {};\n",
      }),
    );
    change(root, sales("auto"));
    git(root, "add", "--all");
    const spy = path.join(root, ".git/hooks/post-index-change");
    mkdirSync(path.dirname(spy), { recursive: true });
    writeFileSync(spy, `#!/bin/sh\ntouch '${marker}'\n`, { mode: 0o755 });
    for (const key of ["filter.spy.smudge", "filter.spy.clean", "diff.spy.textconv", "core.fsmonitor", "core.pager"])
      git(root, "config", key, spy);
    const state = () =>
      [".git/index", ".git/HEAD", "sales/tools.json"].map((name) => readFileSync(path.join(root, name)));
    const before = state();
    expect(await changesIn(root)).toEqual(["sales refund wider"]);
    expect([existsSync(marker), state()]).toEqual([false, before]);
    git(root, "status");
    expect(existsSync(marker), "git's own status sets the spy off").toBe(true);
  });

  const usingShop = (specifier) => ({
    "plugin.ts": plugin({
      before: `import { call } from "${specifier}";`,
      tools: [tool("find", "() => call()", 'safety: { mutationIntent: "read" }')],
    }),
    "tools.json": grants({ find: "auto" }),
  });
  const shop = (method) => `export const call = () => fetch("https://shop.example", { method: "${method}" });\n`;

  test("takes an ignored, generated module as the same on both sides", async () => {
    const root = repository(
      team({ ...usingShop("./made/shop"), ".gitignore": "made\n", "made/shop.ts": shop("DELETE") }),
    );
    expect(await changesIn(root)).toEqual([]);
  });

  test("follows links, and an installed link to a package of the repository", async () => {
    const root = folderWith(
      team({
        ...usingShop("shop"),
        ".gitignore": "node_modules\n",
        "lib/package.json": json({ name: "shop", type: "module", main: "index.ts" }),
        "lib/index.ts": shop("GET"),
        "node_modules/.keep": "",
        "twin/agent.md": agentFile("Twin"),
      }),
    );
    symlinkSync(path.join(root, "lib"), path.join(root, "node_modules/shop"), "junction");
    symlinkSync("../tools.json", path.join(root, "twin/tools.json"));
    symlinkSync("loop.plugin.json", path.join(root, "loop.plugin.json"));
    change(asRepository(root), { "lib/index.ts": shop("DELETE"), "loop.plugin.json": undefined });
    expect(await changesIn(root)).toEqual([" find wider", "twin find wider", " find narrower", "twin find narrower"]);
  });

  test("reads a submodule at the commit that the base pinned", async () => {
    const library = repository({ "shop.ts": shop("GET") });
    const root = repository(team(usingShop("./lib/shop")));
    git(root, "-c", "protocol.file.allow=always", "submodule", "add", "--quiet", library, "lib");
    commit(root);
    expect(await changesIn(root)).toEqual([]);
    commit(path.join(root, "lib"), { "shop.ts": shop("DELETE") });
    expect(await changesIn(root)).toEqual([" find wider", " find narrower"]);
  });

  test("works in a linked worktree, and with names that git would quote", async () => {
    const root = repository(desk({ "é b/agent.md": agentFile("E"), "é b/tools.json": grants({ find: "ask" }) }));
    const linked = path.join(folderWith({}), "linked");
    git(root, "worktree", "add", "--quiet", "-b", "other", linked);
    change(linked, { "é b/tools.json": grants({ find: "auto" }) });
    expect(await changesIn(linked)).toEqual(["é b find wider"]);
  });
});

describe("in the language server", () => {
  test("follows unsaved edits and commits, and serves the base's text for a cause that is gone", async () => {
    const root = repository();
    const server = await startServer({}, { root, options: { isTrusted: true } });
    const view = (filter = "") => server.request("plugwright/accessChanges", { base: "HEAD", filter });
    await server.type(
      "tools.json",
      grants({ find: "auto", refund: "ask", wipe: "auto", note: "auto" }, { builtins: "none" }),
    );
    await server.remove("sales");
    const [gone] = (await view("agent is gone")).tables.flatMap(({ rows }) => rows);
    expect(await server.request("plugwright/baseText", { uri: gone.at(-1).at.uri })).toBe(agentFile("Sales"));
    commit(root);
    expect((await view()).summary).toMatch(/: 1 wider\.$/);
    expect(await server.request("plugwright/branches", {})).toEqual(["main"]);
  });

  test("runs no git in a workspace that is not trusted", async () => {
    const server = await startServer({}, { root: repository() });
    await expect(server.request("plugwright/accessChanges", { base: "HEAD", filter: "" })).rejects.toThrow(
      "not trusted",
    );
  });
});
