import { agentFile, grants, json, team } from "../support/files";

export const PLUGIN = `export default {
  name: "desk",
  tools: [
    { name: "find", schema: {}, safety: { mutationIntent: "read" }, handler: async () => ({}) },
    { name: "refund", schema: {}, safety: { mutationIntent: "write", targetScope: "external" }, handler: async () => ({}) },
    { name: "wipe", schema: {}, safety: { mutationIntent: "destructive" }, handler: async () => ({}) },
    { name: "note", schema: {}, handler: async () => ({}) },
  ],
  actions: [{ name: "refund", handler: async () => ({ ok: true }) }],
};
`;

/** A lead with a plugin, and a child agent that inherits it. */
export const desk = (files = {}) =>
  team({
    "plugin.ts": PLUGIN,
    "tools.json": grants({ find: "auto", refund: "ask", wipe: "auto", note: "ask" }, { builtins: "none" }),
    "sales/agent.md": agentFile("Sales"),
    "sales/tools.json": grants({ refund: "ask", wipe: "deny", send_email: "ask" }),
    ...files,
  });

export const skill = (id, pluginIds, more = {}) =>
  json({ id, name: id, kind: "skill", skill: { content: "Do it.", pluginIds }, ...more });

export const bundle = (id, pluginIds) =>
  json({ id, name: id, kind: "package", package: { content: "Use it.", externalId: "com.example.desk", pluginIds } });

export const mcpServer = (id, more = {}) =>
  json({ id, name: id, kind: "mcp_server", mcpServer: { transport: "sse", url: "https://example.com/mcp" }, ...more });

export const uuid = (n) => `00000000-0000-4000-8000-${String(n).padStart(12, "0")}`;
