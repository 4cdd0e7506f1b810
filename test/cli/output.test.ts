import { spawnSync } from "node:child_process";
import { existsSync, openSync } from "node:fs";
import { expect, test } from "vitest";
import { CLI, plugwright } from "../support/cli";
import { agentFile, folderWith, grants, json, team } from "../support/files";

/** The lines that GitHub's runner would take for commands. */
const commandsIn = (log) => log.split("\n").filter((line) => /^\s*::|##\[/.test(line));

const NOISY = team({
  "tools.json": json({
    tools: [{ name: "::error::tool ##[error]", policy: "auto" }],
    mcpServers: {
      "a\n::error::name ##[error]": {
        type: "stdio",
        command: process.execPath,
        args: ["-e", "console.error('starting\\n::error::stderr\\n ##[error]stderr'); process.exit(1)"],
      },
    },
  }),
});

test.each([
  "check",
  "access",
  "test",
  "sync",
  "test --format json",
  "check --format sarif",
  "access --format markdown",
])("%s prints no line that a CI runner would obey", async (command) => {
  const { stdout, stderr } = await plugwright(folderWith(NOISY), command.split(" "));
  expect(stdout).toContain("::error::");
  expect(commandsIn(stdout + stderr)).toEqual([]);
});

test("JSON keeps the text that it hides from the runner", async () => {
  const { findings } = (await plugwright(folderWith(NOISY), ["check", "--format", "json"])).json;
  expect(findings.map(({ message }) => message).join()).toContain("##[error]");
});

test.skipIf(process.platform === "win32")("a folder's name brings no terminal escape into an annotation", async () => {
  const files = team({ "\x1b[2J/agent.md": agentFile("A"), "\x1b[2J/tools.json": grants({ typo: "auto" }) });
  const { stdout } = await plugwright(folderWith(files), ["check", "--format", "github"]);
  expect(stdout).toContain("[2J/tools.json");
  expect(stdout).not.toContain("\x1b");
});

test.skipIf(!existsSync("/dev/full")).each(["check", "check --format json", "explain", "--help"])(
  "%s on a full disk says so once, and exits with 2",
  (command) => {
    const options = { cwd: folderWith(team({})), stdio: ["ignore", openSync("/dev/full", "w"), "pipe"] };
    const { status, stderr } = spawnSync(process.execPath, [CLI, ...command.split(" ")], options);
    expect(String(stderr)).toMatch(/^plugwright: The output could not be written.*no space left.*\n$/);
    expect(status).toBe(2);
  },
);
