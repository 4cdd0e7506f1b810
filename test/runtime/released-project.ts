/** The project for which the first release wrote `samples/lock-v1.json` and `samples/state-v1.json`. */
import { agentFile, grants, json, skill } from "../support/files";

const server = (script) => ({
  type: "stdio",
  command: "node",
  args: ["${SCRIPTED}", `\${TEAM}/${script}`],
  env: ["MODEL"],
});
const chat = { defaultPolicy: "auto", mcpServers: { chat: server("chat.json") } };

export const ASK = {
  name: "ask",
  description: "Asks claude-sonnet-4-5. Logs in with sunshine.",
  inputSchema: { type: "object", properties: { model: { enum: ["claude-sonnet-4-5", "other"] } } },
  annotations: { readOnlyHint: true },
};
export const ISSUE_GET = { name: "issue_get", inputSchema: { type: "object" }, annotations: { readOnlyHint: true } };
export const REPO_DELETE = { name: "repo_delete", inputSchema: { type: "object" } };

export const FILES = {
  ".env": "MODEL=claude-sonnet-4-5\nPGPASSWORD=sunshine\n",
  "plugin.ts": `export default {
  name: "desk",
  tools: [{ name: "ping", description: "Answers.", schema: {}, safety: { mutationIntent: "read" }, handler: async () => "pong" }],
};
`,
  "tools.json": grants(
    { ping: "auto" },
    { defaultPolicy: "deny", mcpServers: { tracker: server("tracker.json"), wiki: server("wiki.json") } },
  ),
  "a/agent.md": agentFile("A"),
  "a/tools.json": json(chat),
  "b/agent.md": agentFile("B"),
  "b/tools.json": json(chat),
  "help.plugin.json": skill("help"),
  "chat.json": json({ tools: [ASK] }),
  "tracker.json": json({ tools: [ISSUE_GET] }),
  "wiki.json": json({ tools: [ISSUE_GET] }),
};
