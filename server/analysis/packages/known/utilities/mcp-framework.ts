import type { PackageFile } from "../../package-file";

export const MCP_FRAMEWORK: PackageFile = {
  title: "an MCP server",
  packages: ["mcp-framework"],
  checkedWith: { "mcp-framework": "0.2.22" },
  rows: [
    { does: "harmless", calls: ["^{MCPTool,MCPPrompt,MCPResource,MCPServer}", "logger.{info,log,error,warn,debug}"] },
  ],
};
