// Runs the editor suite against the packaged .vsix, in code-server (VS Code in a browser) and Chromium.
import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { chromium } from "playwright-core";
import { REPOSITORY, runSuite } from "./suite.mjs";

const { CODE_SERVER_PREFIX, CHROMIUM_PATH } = process.env;
if (![CODE_SERVER_PREFIX, CHROMIUM_PATH].every((place) => place && existsSync(place))) {
  console.error("Set CODE_SERVER_PREFIX to a conda environment with code-server, and CHROMIUM_PATH to Chromium.");
  process.exit(2);
}

const HOME = path.join(REPOSITORY, "out/code-server");
const NODE = path.join(CODE_SERVER_PREFIX, "bin/node");
const ENV = { ...process.env, EXTENSIONS_GALLERY: "{}", XDG_DATA_HOME: HOME, XDG_CONFIG_HOME: HOME };
const ARGS = [
  path.join(CODE_SERVER_PREFIX, "share/code-server/out/node/entry.js"),
  ...["--extensions-dir", path.join(HOME, "extensions"), "--disable-telemetry", "--disable-update-check"],
];
const LONGEST_FILE_MS = 600_000;

/** VS Code runs tests only for an extension under development. An empty one lets ours be installed as a user's is. */
const EMPTY_EXTENSION = {
  name: "tests",
  publisher: "plugwright",
  version: "0.0.0",
  engines: { vscode: "*" },
  main: "host.js",
  capabilities: { untrustedWorkspaces: { supported: true } },
};

rmSync(HOME, { recursive: true, force: true });
mkdirSync(HOME, { recursive: true });
execFileSync(NODE, [...ARGS, "--install-extension", path.join(REPOSITORY, "plugwright.vsix")], { env: ENV });

await runSuite(async (window) => {
  writeFileSync(path.join(path.dirname(window.entry), "package.json"), JSON.stringify(EMPTY_EXTENSION));
  const server = startServer(window);
  const stop = () => process.kill(-server.pid, "SIGKILL");
  process.once("exit", stop);
  try {
    await visit(await addressOf(server), window);
  } finally {
    process.off("exit", stop);
    stop();
  }
});

function startServer({ userData, env, isTrusted }) {
  const args = [
    ...["--user-data-dir", userData, "--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-proxy"],
    ...["--disable-getting-started-override", "--ignore-last-opened"],
    ...(isTrusted ? ["--disable-workspace-trust"] : []),
  ];
  return spawn(NODE, [...ARGS, ...args], {
    env: { ...ENV, ...env },
    detached: true,
    stdio: ["ignore", "pipe", "ignore"],
  });
}

function addressOf(server) {
  return new Promise((resolve, reject) => {
    server.once("exit", (code) => reject(new Error(`code-server exited with ${code}.`)));
    createInterface(server.stdout).on("line", (line) => {
      const address = /HTTP server listening on (\S+)/.exec(line)?.[1];
      if (address) resolve(new URL(address));
    });
  });
}

async function visit(address, { folder, userData, entry }) {
  // As on the desktop, the tests find the debugging port in the user data folder.
  const browser = await chromium.launchPersistentContext(userData, {
    executablePath: CHROMIUM_PATH,
    viewport: { width: 1280, height: 800 },
    args: [
      ...["--remote-debugging-port=0", "--disable-gpu", "--disable-quic", "--no-proxy-server"],
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });
  try {
    const [page] = browser.pages();
    let end;
    const ended = new Promise((resolve) => (end = resolve));
    await page.exposeFunction("codeAutomationExit", end);
    await page.exposeFunction("codeAutomationLog", (level, args) => level === "info" || console.log(...args));
    const remote = (file) => `vscode-remote://${address.host}${file}`;
    const payload = JSON.stringify([
      ["extensionDevelopmentPath", remote(path.dirname(entry))],
      ["extensionTestsPath", remote(entry)],
    ]);
    await page.goto(`${address}?${new URLSearchParams({ folder, payload })}`);
    await Promise.race([ended, setTimeout(LONGEST_FILE_MS, undefined, { ref: false })]);
  } finally {
    await browser.close();
  }
}
