// An MCP server over stdio that offers the tools listed in the file named by its argument.
import { readFileSync } from "node:fs";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";

const server = new McpServer({ name: "tracker", version: "1.0.0" });
for (const { name, ...config } of JSON.parse(readFileSync(process.argv[2], "utf8"))) {
  server.registerTool(name, config, () => ({ content: [{ type: "text", text: `called ${name}` }] }));
}
await server.connect(new StdioServerTransport());
