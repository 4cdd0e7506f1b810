// Asks each server in servers.json for its tools, and writes their names and hints back to that file.
//
//     sudo node scripts/measure-servers/record.mjs FOLDER [FILTER]
//
// Linux only. This runs strangers' code, so each server gets made-up credentials, no network and the user "nobody".
// No tool is called. FOLDER must be readable by that user.
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ResultSchema } from "@modelcontextprotocol/sdk/types.js";
import { install, isWanted, LIST, readJson } from "./installed.mjs";

const ISOLATED = [
  "--net",
  "--pid",
  "--kill-child",
  "setpriv",
  "--reuid=65534",
  "--regid=65534",
  "--clear-groups",
  "--pdeathsig=KILL",
];

const [folder, filter] = process.argv.slice(2);
const servers = readJson(LIST);
for (const server of servers.filter((each) => isWanted(each, filter))) {
  try {
    const tools = await listTools(install(folder, server), server);
    server.tools = {};
    for (const tool of tools) (server.tools[labelOf(tool)] ??= []).push(tool.name);
    console.log(server.name, ...Object.entries(server.tools).map(([label, names]) => `${label}: ${names.length}`));
  } catch (error) {
    console.error(`${server.name}: ${error.message}`);
    process.exitCode = 1;
  }
}
writeFileSync(LIST, `${JSON.stringify(servers, null, 2)}\n`);

function labelOf({ annotations }) {
  const { readOnlyHint, destructiveHint } = annotations ?? {};
  if (readOnlyHint === true) return "readOnly";
  if (destructiveHint === true) return "destructive";
  return readOnlyHint === false ? "writes" : "unmarked";
}

async function listTools(installed, { args = [], env = {}, files = {} }) {
  const { bin } = readJson(path.join(installed, "package.json"));
  const entry = path.join(installed, typeof bin === "string" ? bin : Object.values(bin)[0]);
  const home = mkdtempSync(path.join(tmpdir(), "plugwright-server-"));
  chmodSync(home, 0o777);
  for (const [name, content] of Object.entries(files)) writeFileSync(path.join(home, name), JSON.stringify(content));
  const transport = new StdioClientTransport({
    command: "unshare",
    args: [...ISOLATED, process.execPath, entry, ...args],
    cwd: home,
    env: { HOME: home, ...env },
    stderr: "pipe",
  });
  let said = "";
  transport.stderr.on("data", (chunk) => (said += chunk));
  const client = new Client({ name: "plugwright", version: "1" });
  try {
    await client.connect(transport, { timeout: 30_000 });
    const tools = [];
    let cursor;
    do {
      const page = await client.request({ method: "tools/list", params: { cursor } }, ResultSchema);
      tools.push(...page.tools);
      cursor = page.nextCursor;
    } while (cursor);
    return tools;
  } catch (error) {
    throw new Error(`${error.message}\n${said.slice(0, 500)}`, { cause: error });
  } finally {
    if (transport.pid) process.kill(transport.pid, "SIGKILL");
    await client.close();
    rmSync(home, { recursive: true, force: true });
  }
}
