import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { devNull } from "node:os";
import path from "node:path";
import { writeFiles } from "./files";

/** The user's own settings, such as signing or a template with hooks, stay out of it. */
const ENV = { ...process.env, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };
const AUTHOR = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];

export function git(root, ...args) {
  return execFileSync("git", [...AUTHOR, ...args], { cwd: root, env: ENV, encoding: "utf8", stdio: "pipe" }).trim();
}

/** Writes the files, and removes those given as `undefined`. */
export function change(root, files) {
  for (const [name, text] of Object.entries(files))
    if (text === undefined) rmSync(path.join(root, name), { recursive: true, force: true });
  writeFiles(root, files);
}

export function commit(root, files = {}) {
  change(root, files);
  git(root, "add", "--all");
  git(root, "commit", "--quiet", "--allow-empty", "--message", "Change");
  return git(root, "rev-parse", "HEAD");
}

/** Makes the folder a repository whose branch `main` holds what is in it. */
export function asRepository(root) {
  git(root, "init", "--quiet", "--initial-branch", "main");
  commit(root);
  return root;
}
