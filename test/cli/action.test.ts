import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { folderWith, grants, team } from "../support/files";
import { asRepository, commit, git } from "../support/git";

const ACTION_PATH = path.resolve(import.meta.dirname, "../..");
const ACTION = parse(readFileSync(path.join(ACTION_PATH, "action.yml"), "utf8"));

/** As actions/checkout leaves a pull request: its merge commit alone, with no branch. */
function checkout(files) {
  const origin = asRepository(folderWith(team({ "tools.json": grants({}) })));
  git(origin, "tag", "v1");
  git(origin, "checkout", "--quiet", "-b", "feature");
  commit(origin, files);
  git(origin, "checkout", "--quiet", "main");
  commit(origin, { "other/agent.md": "---\nname: Other\n---\nHelp.\n" });
  git(origin, "checkout", "--quiet", "--detach");
  git(origin, "merge", "--quiet", "--no-edit", "feature");
  git(origin, "update-ref", "refs/pull/1/merge", "HEAD");

  const root = folderWith({});
  git(root, "init", "--quiet");
  git(root, "remote", "add", "origin", pathToFileURL(origin).href);
  git(root, "fetch", "--quiet", "--no-tags", "--depth=1", "origin", "refs/pull/1/merge");
  git(root, "checkout", "--quiet", "FETCH_HEAD");
  return root;
}

/** Runs the action's last step, with its inputs filled in as the runner would. */
function runAction(cwd, inputs = {}, baseRef = "main") {
  const step = ACTION.runs.steps.at(-1);
  const filled = (text) =>
    text.replace(/\$\{\{ inputs\.(\S+) \}\}/, (_, name) => inputs[name] ?? ACTION.inputs[name].default);
  const summary = path.join(folderWith({ "summary.md": "" }), "summary.md");
  const env = {
    ...process.env,
    ...Object.fromEntries(Object.entries(step.env).map(([name, text]) => [name, filled(text)])),
    GITHUB_ACTION_PATH: ACTION_PATH,
    GITHUB_BASE_REF: baseRef,
    GITHUB_STEP_SUMMARY: summary,
  };
  const { status, stdout } = spawnSync("bash", ["-eo", "pipefail", "-c", step.run], { cwd, env, encoding: "utf8" });
  return { status, stdout, summary: readFileSync(summary, "utf8") };
}

describe.skipIf(process.platform === "win32")("the GitHub Action", () => {
  test("deepens the checkout, annotates, and sums up only what the pull request changes", () => {
    const root = checkout({ "tools.json": grants({ Bash: "auto" }) });
    const { status, stdout, summary } = runAction(root);
    expect([status, stdout]).toEqual([0, expect.stringContaining("::warning file=tools.json")]);
    expect(summary).toContain(
      "| Bash (destructive) | the root agent | Now runs without approval (not available → auto). |",
    );
    expect(summary).toContain("1 wider.");
    expect(runAction(root, { "fail-on": "wider" })).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("::error title=Access"),
    });
  });

  test.each(["v1", "main"])("compares with %s, in a checkout below the workspace", (base) => {
    const root = checkout({ "tools.json": grants({ Bash: "auto" }) });
    const run = runAction(path.dirname(root), { base, path: path.basename(root), "fail-on": "wider" });
    expect(run).toMatchObject({ status: 1, stdout: expect.stringContaining("::warning file=tools.json") });
  });

  test("writes the summary also when check fails", () => {
    const run = runAction(checkout({ "tools.json": grants({ Bash: "auto" }) }), { "max-warnings": "0" });
    expect(run).toMatchObject({ status: 1, summary: expect.stringContaining("1 wider.") });
  });

  test("says why nothing was compared: no pull request, or a history that cannot be fetched", () => {
    const root = checkout({});
    expect(runAction(root, {}, "")).toMatchObject({ status: 0, summary: expect.stringContaining("no pull request") });
    git(root, "remote", "remove", "origin");
    expect(runAction(root)).toMatchObject({ status: 2, summary: expect.stringContaining("fetch-depth") });
  });
});
