import { quote } from "../../base/wording";
import { SERVER_MANIFEST } from "../support/examples";
import type { Rule } from "../support/rule";

const answering = (name: string): string => `import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";

export const server = new Server({ name: "clock", version: "1" }, { capabilities: { tools: {} } });
server.setRequestHandler(ListToolsRequestSchema, async () => ({
  tools: [{ name: "time_get", inputSchema: { type: "object" }, annotations: { readOnlyHint: true } }],
}));
server.setRequestHandler(CallToolRequestSchema, async ({ params }) => {
  switch (params.name) {
    case "${name}":
      return { content: [{ type: "text", text: new Date().toISOString() }] };
    default:
      throw new Error("Unknown tool");
  }
});
`;

export const unhandledTool: Rule = {
  code: "unhandled-tool",
  severity: "error",
  summary: "A low-level MCP server lists a tool that its call handler can only refuse.",
  explanation:
    "The model is offered the tool, and each call ends as one to an unknown tool does. This often follows a rename in only one of the two places.",
  example: {
    bad: { "mcp/package.json": SERVER_MANIFEST, "mcp/index.ts": answering("get_time") },
    good: { "mcp/index.ts": answering("time_get") },
  },
  *serverTool({ server, name, facts: { name: written, refusedBy, handler } }) {
    if (!refusedBy) return;
    // A check that stops every tool is not about their names.
    if (handler?.unread[0] && server.facts.tools.every((tool) => tool.refusedBy)) return;
    yield {
      at: written.at,
      message: `The server lists ${quote(name)}, but its call handler refuses it as it does an unknown name, so every call fails. Handle it there, or take it off the list.`,
      related: [{ at: refusedBy, message: "The call handler." }],
    };
  },
};
