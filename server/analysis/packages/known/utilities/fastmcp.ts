import type { PackageFile } from "../../package-file";

export const FASTMCP: PackageFile = {
  title: "an MCP server",
  packages: ["fastmcp"],
  checkedWith: { fastmcp: "4.20.16" },
  rows: [
    { does: "harmless", calls: ["^{FastMCP,UserError,UnexpectedStateError}", "FastMCP.{start,stop,on}"] },
    { does: "keeps-callback", calls: ["FastMCP.add{Tool,Tools,Prompt,Resource,ResourceTemplate}"] },
  ],
};
