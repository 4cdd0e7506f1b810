/**
 * Reads commits with git's plumbing, which touches neither the index nor the working tree and runs no hook, filter or
 * textconv. So the repository may hold anyone's pull request.
 */
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import type { Commit, CommittedFile } from "../../base/commit";
import { child, parentOf } from "../../base/paths";
import { messageOf, quote } from "../../base/wording";

const MODES = { link: "120000", submodule: "160000" };
const DEEPEN = "Run `git fetch --unshallow`, or in GitHub Actions give actions/checkout `fetch-depth: 0`.";

/** The id of the last commit that `ref` and HEAD share. */
export function mergeBase(root: string, ref: string): string {
  const commitOf = (name: string): string | undefined =>
    answer(root, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`]);
  const [target, head] = [commitOf(ref), commitOf("HEAD")];
  const base = target && head && answer(root, ["merge-base", target, head]);
  if (base) return base;

  if (!head) throw new Error("This git repository has no commit yet, so there is nothing to compare with.");
  const isShallow = answer(root, ["rev-parse", "--is-shallow-repository"]) === "true";
  if (target) {
    throw new Error(
      isShallow
        ? `This is a shallow clone, and its history ends before the commit that ${quote(ref)} and HEAD share. ${DEEPEN}`
        : `${quote(ref)} and HEAD share no history, so there is no commit to compare with.`,
    );
  }
  const unknown = `Git knows no branch, tag or commit called ${quote(ref)}.`;
  if (commitOf(`origin/${ref}`)) throw new Error(`${unknown} Did you mean ${quote(`origin/${ref}`)}?`);
  throw new Error(
    `${unknown} ${isShallow ? `This shallow clone may lack it. ${DEEPEN}` : "Check the name, or fetch it."}`,
  );
}

/** Local and remote branches, the most recently changed first. */
export function branches(root: string): string[] {
  const format = "--format=%(if)%(symref)%(then)%(else)%(refname:short)%(end)";
  const names = answer(root, ["for-each-ref", "--sort=-committerdate", format, "refs/heads", "refs/remotes"]);
  return names?.split("\n").filter(Boolean) ?? [];
}

/** The commit, then those that it pins for the submodules that are checked out. */
export function readCommits(root: string, id: string): Commit[] {
  const files: CommittedFile[] = [];
  const submodules: Commit[] = [];
  const listing = output(root, ["ls-tree", "-r", "-l", "-z", "--full-tree", id]).toString();
  for (const [, mode, object = "", size, name = ""] of listing.matchAll(/(\d+) \w+ (\w+) +(\S+)\t([^\0]+)\0/gy)) {
    const path = child(root, name);
    if (mode === MODES.submodule) submodules.push(...readSubmodule(path, object));
    else files.push({ path, id: object, size: Number(size), isLink: mode === MODES.link });
  }
  return [commitWith(root, id, files), ...submodules];
}

function readSubmodule(root: string, id: string): Commit[] {
  try {
    return existsSync(child(root, ".git")) ? readCommits(root, id) : [];
  } catch (error) {
    return [{ ...commitWith(root, id, []), failure: messageOf(error) }];
  }
}

function commitWith(root: string, id: string, files: readonly CommittedFile[]): Commit {
  return {
    root,
    id,
    files,
    read: (some) => readBlobs(root, some),
    ignoredPaths: () =>
      output(root, ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"])
        .toString()
        .split("\0")
        .filter(Boolean)
        .map((name) => child(root, name.replace(/\/$/, ""))),
  };
}

function readBlobs(root: string, files: readonly CommittedFile[]): string[] {
  const bytes = output(root, ["cat-file", "--batch", "--buffer"], files.map(({ id }) => `${id}\n`).join(""));
  let next = 0;
  return files.map(({ path, id, size }) => {
    const header = `${id} blob ${size}\n`;
    const start = next + header.length;
    if (bytes.toString("latin1", next, start) !== header) throw incompleteClone(quote(path));
    next = start + size + 1;
    return bytes.toString("utf8", start, start + size);
  });
}

/** For a question to which git says "none" by exiting with 1. */
function answer(root: string, args: readonly string[]): string | undefined {
  const { status, stdout, stderr } = git(root, args);
  if (status !== 0 && status !== 1) throw failure(stderr);
  return status === 0 ? stdout.toString().trim() : undefined;
}

function output(root: string, args: readonly string[], input?: string): Buffer {
  const { status, stdout, stderr } = git(root, args, input);
  if (status !== 0) throw failure(stderr);
  return stdout;
}

function git(
  root: string,
  args: readonly string[],
  input?: string,
): { status: number | null; stdout: Buffer; stderr: Buffer } {
  const result = spawnSync("git", ["-C", root, "-c", "core.fsmonitor=false", ...args], {
    input,
    maxBuffer: Infinity,
    windowsHide: true,
    // Windows looks for a program in the working directory first, where a pull request could put one.
    cwd: parentOf(process.execPath),
    env: {
      ...process.env,
      // A hook's environment names the repository that it runs for.
      GIT_DIR: undefined,
      GIT_WORK_TREE: undefined,
      GIT_INDEX_FILE: undefined,
      // A partial clone would download what it lacks. Older versions of git heed only the second of these.
      GIT_NO_LAZY_FETCH: "1",
      GIT_ALLOW_PROTOCOL: "none",
      LC_ALL: "C",
    },
  });
  if (!result.error || result.status !== null) return result;
  throw new Error(
    (result.error as NodeJS.ErrnoException).code === "ENOENT"
      ? "Comparing with a commit needs git, which was not found. Install git, or add it to the PATH."
      : `Git could not be run: ${result.error.message}`,
  );
}

function failure(stderr: Buffer): Error {
  const text = stderr.toString().trim();
  if (/promisor|lazy fetch/.test(text)) return incompleteClone("some files");
  return new Error(`Git could not read the repository: ${text.replace(/^fatal: /gm, "").replace(/\s+/g, " ")}`);
}

function incompleteClone(what: string): Error {
  return new Error(
    `This clone lacks the earlier content of ${what}, and Plugwright downloads nothing. Clone without --filter, or run \`git fetch --refetch --no-filter\`.`,
  );
}
