// Asks the model one question for the agent in the second folder, of the team in the first, through Ravel's client.
// Ravel itself is not on npm, so this does the little that Ravel 0.7.0 does to a tools.json before its client gets it.
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { createSdkMcpServer, query, tool } from "@anthropic-ai/claude-agent-sdk";

const [team, agent] = process.argv.slice(2);

function dotEnv(folder) {
  const file = path.join(folder, ".env");
  const lines = existsSync(file) ? [...readFileSync(file, "utf8").matchAll(/^(\w+)=(.*)$/gm)] : [];
  return Object.fromEntries(lines.map(([, key, value]) => [key, value.trim().replace(/^(["'])(.*)\1$/, "$2")]));
}

const env = { ...dotEnv(team), ...dotEnv("."), ...process.env };
const ofAgent = { ...env, ...dotEnv(team), ...dotEnv(agent) };
const mapValues = (object, map) => Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(value)]));
const fillIn = (text) => text.replace(/\$\{([A-Z_][A-Z0-9_]*)\}/g, (_, key) => ofAgent[key] ?? "");

const config = JSON.parse(readFileSync(path.join(agent, "tools.json"), "utf8"));
const mcpServers = mapValues(config.mcpServers ?? {}, ({ env: keys = [], headers = {}, ...server }) =>
  server.type === "stdio"
    ? { ...server, env: Object.fromEntries(keys.map((key) => [key, ofAgent[key]])) }
    : { ...server, headers: mapValues(headers, fillIn) },
);

const pluginFile = path.join(agent, "tools.mjs");
if (existsSync(pluginFile)) {
  const { tools } = await import(pathToFileURL(pluginFile).href);
  const wrapped = tools.map(({ name, description, schema, handler }) => tool(name, description, schema, handler));
  mcpServers.plugin = createSdkMcpServer({ name: "plugin", version: "1.0.0", tools: wrapped });
}

const cwd = path.join(team, ".ravel/agents/agent");
mkdirSync(cwd, { recursive: true });
const options = {
  ...{ cwd, env, mcpServers, tools: [], maxTurns: 1, executableArgs: process.execArgv },
  stderr: (text) => process.stderr.write(text),
  canUseTool: () => Promise.resolve({ behavior: "deny", message: "No tool is called." }),
};
for await (const message of query({ prompt: "Which tools do you have?", options })) {
  if (message.type === "result") process.exit(message.is_error ? 1 : 0);
}
