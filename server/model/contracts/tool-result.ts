import { isRecord } from "../../base/collections";

/** What the model reads of an MCP result, if all of its content is text. */
export function textOf(result: unknown): string | undefined {
  if (!isRecord(result) || !Array.isArray(result.content)) return undefined;
  const texts = result.content.map((block) => (isRecord(block) ? block.text : undefined));
  return texts.every((text) => typeof text === "string") ? texts.join("\n") : undefined;
}
