import type { PackageFile } from "../../package-file";
import { AI } from "./ai";
import { ANALYTICS } from "./analytics";
import { COLLECTIONS, MERGES, TEMPLATE_TAGS, MEMORY_CACHES, CONTROL_FLOW } from "./collections";
import { SHARP, SHEETJS, DOCUMENT_FILES, HTML_DOCUMENTS, FORM_DATA } from "./documents";
import { FASTMCP } from "./fastmcp";
import { FILE_REMOVERS, FOLDER_MAKERS, FILE_WRITERS, FILE_FINDERS } from "./files";
import { GRAPHQL_CLIENTS, GRAPHQL_DOCUMENTS } from "./graphql";
import { HARMLESS } from "./harmless";
import { INJECTION } from "./injection";
import { LANGCHAIN } from "./langchain";
import { MASTRA } from "./mastra";
import { MCP } from "./mcp";
import { MCP_FRAMEWORK } from "./mcp-framework";
import { NEXT } from "./next";
import { OPENAI_AGENTS } from "./openai-agents";
import { OPENAPI_FETCH } from "./openapi-fetch";
import { CLAUDE_AGENT_SDK, LLAMAINDEX, NEST_CONFIG, NEST_HTTP, NEST_MCP, RXJS } from "./tool-wrappers";
import { RETRIES, LIMITS, FUNCTION_WRAPPERS, THROTTLE, TIMEOUT } from "./wrappers";

export const UTILITIES: readonly PackageFile[] = [
  AI,
  ANALYTICS,
  COLLECTIONS,
  MERGES,
  TEMPLATE_TAGS,
  MEMORY_CACHES,
  CONTROL_FLOW,
  SHARP,
  SHEETJS,
  DOCUMENT_FILES,
  HTML_DOCUMENTS,
  FORM_DATA,
  FASTMCP,
  FILE_REMOVERS,
  FOLDER_MAKERS,
  FILE_WRITERS,
  FILE_FINDERS,
  GRAPHQL_CLIENTS,
  GRAPHQL_DOCUMENTS,
  HARMLESS,
  INJECTION,
  LANGCHAIN,
  MASTRA,
  MCP,
  MCP_FRAMEWORK,
  NEXT,
  OPENAI_AGENTS,
  OPENAPI_FETCH,
  CLAUDE_AGENT_SDK,
  LLAMAINDEX,
  NEST_CONFIG,
  NEST_HTTP,
  NEST_MCP,
  RXJS,
  RETRIES,
  LIMITS,
  FUNCTION_WRAPPERS,
  THROTTLE,
  TIMEOUT,
];
