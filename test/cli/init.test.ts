import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { plugwright } from "../support/cli";
import { agentFile, folderWith, grants, json } from "../support/files";
import { action, plugin, tool } from "../support/plugins";
import { exampleFiles } from "../support/samples";

const NOTE = 'async (input, ctx) => ctx.memory.set(ctx.teamScope, "k", "v").then(() => ({ ok: true }))';
const UNDECLARED = {
  "agent.md": agentFile(),
  "ravel.json": json({ runtimeVersion: "^0.2" }),
  ".env": "CRM_TOKEN=4f9c2b7e1a\n",
  ".gitignore": "dist\r\n/.ravel",
  "scribe/agent.md": agentFile("Scribe"),
  "scribe/tools.json": grants({ note: "auto", publish: "ask" }),
  "scribe/plugin.ts": plugin({
    before: 'import { writeFileSync } from "node:fs";\nif (process.env.PATH) writeFileSync("ran", "");',
    tools: [tool("note", NOTE), tool("publish")],
    actions: [action("publish", NOTE)],
  }),
};

const filesIn = (root) =>
  Object.fromEntries(
    readdirSync(root, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => path.join(parentPath, name))
      .map((file) => [path.relative(root, file).replaceAll("\\", "/"), readFileSync(file, "utf8")]),
  );

async function init(files, ...args) {
  const root = folderWith(files);
  const result = await plugwright(root, ["init", ...args]);
  const check = async () => (await plugwright(root, ["check", "--format", "json"])).json;
  return { root, result, check, files: filesIn(root) };
}

describe("init", () => {
  const server = exampleFiles("notes-server");
  const unhinted = server["src/index.ts"].replace(/annotations: (?:\{[^}]*\}|\w+),?/g, "");

  test.each([
    ["an empty folder", { "README.md": "# Shop\n" }, 2],
    ["an undeclared team", UNDECLARED, 2],
    ["an MCP server with no hints", { ...server, "src/index.ts": unhinted }, 3],
  ])("takes %s to a checked state, and then changes nothing", async (_, given, least) => {
    const { root, result, check, files } = await init(given, "--yes");
    expect(result.exit).toBe(0);
    const { summary } = await check();
    expect(summary).toMatchObject({ errors: 0, warnings: 0 });
    expect(summary.tools.verified).toBeGreaterThanOrEqual(least);
    expect((await plugwright(root, ["init", "--format", "json"])).json).toMatchObject({ files: [], written: false });
    expect(filesIn(root)).toEqual(files);
  });

  test("keeps what is there, asks for the team's own Ravel, and runs no code", async () => {
    const { files } = await init(UNDECLARED, "--yes");
    expect(files[".gitignore"]).toBe("dist\r\n/.ravel\r\nnode_modules/\r\n.env\r\n");
    expect(JSON.parse(files["package.json"]).dependencies["@runravel/ravel"]).toBe("^0.2");
    expect(Object.keys(files)).not.toContain("ran");
  });

  test("leaves git nothing secret to commit", async () => {
    const { root } = await init({ ...UNDECLARED, "scribe/.env": "KEY=1", ".ravel/audit.jsonl": "" }, "--yes");
    const git = (...args) => execFileSync("git", args, { cwd: root, encoding: "utf8" });
    git("init", "--quiet");
    expect(git("status", "--porcelain", "--untracked-files=all")).not.toMatch(/\.env|\.ravel/);
  });

  test("does not vouch for a secret that is ignored, since git may track it already", async () => {
    const files = { ...UNDECLARED, ".git/HEAD": "", ".gitignore": ".env\n", ".env": "API_TOKEN=abcdef123456" };
    expect((await init(files, "--yes")).result.stdout).toContain("cannot see what git tracks");
  });

  test.each([
    [["--dry-run", "--yes"], 0],
    [[], 2],
  ])("with %j shows its plan and writes nothing", async (flags, exit) => {
    const { result, files } = await init(UNDECLARED, ...flags);
    expect(result).toMatchObject({ exit, stdout: expect.stringContaining("plugwright.d.ts") });
    expect(files).toEqual(UNDECLARED);
  });

  test("declares nothing for a tool whose work is not written, and leaves a package's own type", async () => {
    const manifest = json({ type: "commonjs" });
    const source = plugin({ tools: [tool("note", NOTE), tool("publish")] });
    const given = { ...UNDECLARED, "package.json": manifest, "scribe/plugin.ts": source };
    const { result, files } = await init(given, "--yes", "--format", "json");
    expect(files["package.json"]).toBe(manifest);
    expect(files["scribe/plugin.ts"].match(/mutationIntent/g)).toHaveLength(1);
    expect(result.json.left.join()).toMatch(/module-type.*Declare the safety of 1 tool/);
  });

  test("puts the workflow at the repository's root, and never replaces one", async () => {
    const workflow = ".github/workflows/plugwright.yml";
    const { files } = await init({ ".git/HEAD": "" }, "teams/shop", "--yes", "--github");
    expect(parse(files[workflow]).jobs.plugwright.steps[1].with.path).toBe("teams/shop");
    expect((await init({ [workflow]: "mine" }, "--yes", "--github")).files[workflow]).toBe("mine");
  });

  test("refuses a folder that holds other code", async () => {
    const { result, files } = await init({ "main.py": "" }, "--yes");
    expect(result).toMatchObject({ exit: 2, stderr: expect.stringContaining("is not empty") });
    expect(files).toEqual({ "main.py": "" });
  });
});
