// Follows docs/guide.md: it writes each file, runs each command, and finds the shown lines in the real output.
import { execSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { plugwright } from "./support/cli";
import { folderWith, writeFiles } from "./support/files";

const ROOT = path.resolve(import.meta.dirname, "..");
const AUTHOR = ["AUTHOR", "COMMITTER"].flatMap((role) => [
  [`GIT_${role}_NAME`, "Test"],
  [`GIT_${role}_EMAIL`, "test@example.com"],
]);

test("the guide works as written", async () => {
  const folder = folderWith({});
  const shell = (command) =>
    execSync(command, { cwd: folder, env: { ...process.env, ...Object.fromEntries(AUTHOR) }, stdio: "pipe" });
  shell("git init");
  mkdirSync(path.join(folder, "node_modules"));
  symlinkSync(path.join(ROOT, "node_modules/zod3"), path.join(folder, "node_modules/zod"), "junction");

  const exits = [];
  const guide = readFileSync(path.join(ROOT, "docs/guide.md"), "utf8");
  for (const [, language, key, value, text] of guide.matchAll(/^```(\w+)(?: (\w+)="(.*)")?\n([^]*?)^```/gm)) {
    if (key === "title") writeFiles(folder, { [value]: text });
    if (language === "sh") for (const line of text.trim().split("\n")) shell(line);
    for (const session of language === "console" ? text.split("$ plugwright ").slice(1) : []) {
      const [command, ...shown] = session.trimEnd().split("\n");
      const args = command.split(" ").map((word) => word.replaceAll("'", ""));
      const { exit, stdout, stderr } = await plugwright(folder, args);
      for (const part of shown.flatMap((line) => line.split("…")))
        expect.soft(stderr + stdout, command).toContain(part.trim());
      exits.push(`${args[0]} ${exit}`);
    }
  }
  expect(exits.join(", ")).toBe("init 0, check 1, check 0, try 0, replay 0, sync 0, access 1, check 1, access 0");
});
