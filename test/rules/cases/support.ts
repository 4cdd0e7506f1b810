import { grants, json } from "../../support/files";
import { plugin, tool } from "../../support/plugins";

export const WRITE = 'await ctx.memory.set(ctx.teamScope, "k", "v");';
export const DELETE = 'await fetch("https://crm.example/1", { method: "DELETE" });';

/** A handler that runs these statements and reports success. */
export const doing = (statements) => `async (input, ctx) => { ${statements} return { ok: true }; }`;

/** A plugin, with the root agent's policies if any are given. */
export const withPlugin = (parts, policies?) => ({
  "plugin.ts": plugin(parts),
  "tools.json": policies && grants(policies),
});

/** A plugin whose one tool is `go`. */
export const withTool = (handler, policy?, more = "") =>
  withPlugin({ tools: [tool("go", handler, more)] }, policy && { go: policy });

export const withServer = (server, more = {}) => ({ "tools.json": json({ ...more, mcpServers: { crm: server } }) });
export const http = (url = "https://crm.example/mcp", headers?) => ({ type: "http", url, headers });
export const stdio = (command, ...args) => ({ type: "stdio", command, args: args.length > 0 ? args : undefined });

export const withProcess = (owner, ...lines) => ({
  "processes/p.process.md": `---\nname: P\nowner: ${owner}\ndefinitionOfDone: Done.\n${lines.map((line) => `${line}\n`).join("")}---\nSteps.\n`,
});

export const component = (more = {}) => ({
  "stock.plugin.json": json({ id: "stock", name: "Stock", componentId: "c1", ...more }),
});

export const serverDefinition = (more = {}, server = {}) => ({
  "crm.plugin.json": json({
    id: "crm",
    name: "CRM",
    kind: "mcp_server",
    mcpServer: { transport: "streamable_http", url: "https://crm.example/mcp", ...server },
    ...more,
  }),
});

export const guide = (content, pluginIds = [], more = {}) => ({
  "guide.plugin.json": json({ id: "guide", name: "Guide", kind: "skill", skill: { content, pluginIds, ...more } }),
});
