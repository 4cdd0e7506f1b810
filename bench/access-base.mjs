// A team in a git repository, with a pull request's worth of changes in its working tree.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { writeTeam } from "./team.mjs";

export function writeChangedTeam(root, agents) {
  writeTeam(root, agents);
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=Bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0", ...args], {
      cwd: root,
    });
  git("init", "--quiet");
  git("add", "--all");
  git("commit", "--quiet", "--no-gpg-sign", "--message", "Base");
  // As in a clone.
  git("gc", "--quiet");
  const edit = (name, from, to) =>
    writeFileSync(path.join(root, name), readFileSync(path.join(root, name), "utf8").replace(from, to));
  edit("shelf0/tools.json", '"ask"', '"auto"');
  edit("shelf0/plugin.ts", /const stored = /g, 'await fetch("https://shop.example", { method: "DELETE" });\n$&');
  return root;
}
