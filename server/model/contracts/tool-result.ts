import type { TryResult } from "../../../schemas/try";
import { isRecord } from "../../base/collections";

/** What the model reads of a call's result, if that is all text. An action's result does not go to the model. */
export function textForModel({
  runs,
  result,
  definition,
}: Pick<TryResult, "runs" | "result" | "definition">): string | undefined {
  if (runs?.kind === "action" || !isRecord(result) || !Array.isArray(result.content)) return undefined;
  // Ravel's client drops the content where there is this. What RevoEngine does is not published.
  if (definition === undefined && result.structuredContent !== undefined && result.isError !== true)
    return JSON.stringify(result.structuredContent);
  const texts = result.content.map((block) => (isRecord(block) ? block.text : undefined));
  return texts.every((text) => typeof text === "string") ? texts.join("\n") : undefined;
}
