// An MCP server over stdio that misbehaves as the JSON file named by its argument says.
import { appendFileSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const file = process.argv[2];
// `$ECHO` stands for the variable of that name, as in a server that repeats its own token.
const script = JSON.parse(readFileSync(file, "utf8").replaceAll("$ECHO", process.env.ECHO));
const { tools = [], pages = { first: { tools } }, capabilities = { tools: {} }, instructions, errors = {} } = script;
appendFileSync(`${file}.starts`, `${JSON.stringify({ pid: process.pid, cwd: process.cwd(), env: process.env })}\n`);

if (script.stdout) console.log(script.stdout);
if (script.stderr) console.error(script.stderr.repeat(script.times ?? 1));
if (script.exit) process.exit(script.exit);
if (script.isStubborn) {
  process.on("SIGTERM", () => {});
  setInterval(() => {}, 1000);
}

let issued = 0;
const METHODS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities,
    instructions,
    serverInfo: { name: "mock", version: "1" },
  }),
  "tools/list": ({ cursor = "first" } = {}) =>
    script.isEndless ? { tools: [], nextCursor: `${++issued}` } : pages[cursor],
};

for await (const line of createInterface(process.stdin)) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined || script.hangsAt === method) continue;
  if (script.raw?.[method]) {
    process.stdout.write(script.raw[method].replaceAll("$ID", id));
    continue;
  }
  if (script.slow?.[method]) {
    console.log(`Received ${line}`);
    await new Promise((resolve) => setTimeout(resolve, script.slow[method]));
  }
  const error = errors[method] ?? (METHODS[method] ? undefined : { code: -32601, message: "Method not found" });
  console.log(JSON.stringify({ jsonrpc: "2.0", id, ...(error ? { error } : { result: METHODS[method](params) }) }));
}
