import type { PackageFile } from "../../package-file";
import { anyOf } from "../words";

export const MCP: PackageFile = {
  title: "an MCP server",
  packages: ["@modelcontextprotocol/sdk", "@modelcontextprotocol/server", "@modelcontextprotocol/client"],
  checkedWith: { "@modelcontextprotocol/sdk": "1.32.3" },
  rows: [
    { does: "unread", calls: ["Client.{callTool,request}"] },
    {
      does: "read",
      summary: "reads from an MCP server",
      calls: [
        `Client.${anyOf("listTools listResources listResourceTemplates listPrompts readResource getPrompt ping")}`,
      ],
    },
    {
      does: "keeps-callback",
      calls: [anyOf("tool registerTool resource registerResource prompt registerPrompt setRequestHandler")],
    },
    { does: "returns-argument", calls: ["^ToolSchema.parse"] },
    { does: "parses-by-schema", calls: ["^*Schema.{parse,safeParse}"] },
    {
      does: "harmless",
      calls: [
        "^{McpError,McpServer,Server,Client,ResourceTemplate,*Transport,completable,is*}",
        "^*Schema.**",
        "{connect,close,getServerVersion,getServerCapabilities,getClientVersion,getClientCapabilities}",
        // These only talk to the server's own client.
        "{sendLoggingMessage,send*ListChanged,sendResourceUpdated,notification,elicitInput,createMessage,listRoots,isConnected}",
        "{tool,resource,prompt,register*}.{enable,disable,remove}",
      ],
    },
  ],
};
