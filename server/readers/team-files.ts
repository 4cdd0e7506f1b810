import { agentSchema, processSchema } from "../../schemas/frontmatter";
import { ravelJsonSchema } from "../../schemas/ravel-json";
import type { DataDocument, TextFile } from "./document";
import { readFrontmatter } from "./frontmatter";
import { readRavelJson } from "./json";
import { type Format, validated } from "./validate";

const AGENT: Format = {
  schema: agentSchema,
  advice: ({ key }) => (key === "tools" ? "Grant tools in a tools.json beside this file." : undefined),
};

export function readAgent(file: TextFile): DataDocument {
  return validated(readFrontmatter(file, "the agent's system prompt"), AGENT);
}

export function readProcess(file: TextFile): DataDocument {
  return validated(readFrontmatter(file, "the steps of the process"), { schema: processSchema });
}

export function readManifest(file: TextFile): DataDocument {
  return validated(readRavelJson(file), { schema: ravelJsonSchema });
}
