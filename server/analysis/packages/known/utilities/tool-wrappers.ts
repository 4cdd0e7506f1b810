import type { PackageFile } from "../../package-file";
import { anyOf } from "../words";

export const CLAUDE_AGENT_SDK: PackageFile = {
  title: "a Claude agent",
  packages: ["@anthropic-ai/claude-agent-sdk", "@anthropic-ai/claude-code"],
  rows: [
    { does: "keeps-callback", calls: ["^{tool,createSdkMcpServer}"] },
    { does: "runs-wrapped", calls: ["^tool.handler"] },
    // An agent runs whichever of its tools the model picks.
    { does: "unread", calls: ["^query"] },
  ],
};

const LLAMA_TOOLS = ["^{tool,FunctionTool}", "^FunctionTool.from"];

export const LLAMAINDEX: PackageFile = {
  title: "LlamaIndex",
  packages: ["llamaindex", "@llamaindex/core"],
  rows: [
    { does: "keeps-callback", calls: LLAMA_TOOLS },
    { does: "runs-wrapped", keys: ["execute"], calls: LLAMA_TOOLS.map((tool) => `${tool}.call`) },
    { does: "harmless", calls: ["^{Document,TextNode,SentenceSplitter,PromptTemplate}"] },
  ],
};

const MCP_DECORATORS = anyOf(
  "Tool Resource ResourceTemplate Prompt PublicTool ToolScopes ToolRoles ToolGuards Resolver",
);

/** These decorators only record metadata. */
export const NEST_MCP: PackageFile = {
  title: "an MCP server",
  packages: ["@rekog/mcp-nest", "@nestjs-mcp/server"],
  rows: [{ does: "harmless", calls: [`^${MCP_DECORATORS}`, `^${MCP_DECORATORS}.<call>.<call>`] }],
};

export const NEST_CONFIG: PackageFile = {
  title: "settings",
  packages: ["@nestjs/config"],
  rows: [{ does: "harmless", calls: ["^ConfigService", "^ConfigService.{get,getOrThrow}"] }],
};

export const NEST_HTTP: PackageFile = {
  title: "an HTTP server",
  packages: ["@nestjs/axios"],
  rows: [
    { does: "harmless", calls: ["^HttpService", "{pipe,toPromise}"] },
    { does: "http-request", calls: ["request"] },
    { does: "http-verb", calls: ["^HttpService.**.{get,head,delete,post,put,patch}"] },
  ],
};

/** A request is judged where its observable is made. */
export const RXJS: PackageFile = {
  title: "a utility library",
  packages: ["rxjs"],
  rows: [
    { does: "returns-argument", calls: ["^{firstValueFrom,lastValueFrom}"] },
    { does: "harmless", calls: [`^${anyOf("map filter tap catchError retry timeout throwError of")}`] },
  ],
};
