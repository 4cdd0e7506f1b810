/** What the model gets of the value that a handler returns. */
import { types } from "node:util";
import { isRecord } from "../../../base/collections";
import { list, quote } from "../../../base/wording";
import type { CallOutcome } from "../protocol";
import { report } from "../report";

const RESULT_KEYS = ["content", "structuredContent", "isError", "_meta"];
/** The texts that each kind of MCP content must have. The SDK's schemas take longer to load than a call takes. */
const BLOCK_FIELDS = new Map([
  ["text", ["text"]],
  ["image", ["data", "mimeType"]],
  ["audio", ["data", "mimeType"]],
  ["resource_link", ["uri", "name"]],
  ["resource", ["uri"]],
]);
const LOST_IN_JSON: readonly (readonly [is: (value: unknown) => boolean, kind: string, advice: string])[] = [
  [types.isPromise, "a promise", "Await it."],
  [types.isMap, "a Map", "Return Object.fromEntries() of it."],
  [types.isSet, "a Set", "Spread it into a list."],
  [types.isNativeError, "an Error", "Return its message, or throw it."],
];

export function resultForModel(value: unknown): Pick<CallOutcome, "result" | "violations" | "error"> {
  const violations = new Set<string>();
  const text = JSON.stringify(value, (key, item: unknown) => {
    const [, kind, advice] = (isRecord(item) && LOST_IN_JSON.find(([is]) => is(item))) || [];
    if (kind && Object.keys(item as object).length === 0)
      violations.add(
        `Its result ${key ? `has ${kind} under ${quote(key)}` : `is ${kind}`}, which the model gets as {}. ${advice}`,
      );
    return item;
  }) as string | undefined;
  if (text === undefined)
    throw new Error("The handler returned nothing, so the model gets an error after the work is done.");
  const isContent = isRecord(value) && Array.isArray(value.content);
  const answer = isContent
    ? asContent(JSON.parse(text) as { content: unknown[] })
    : { result: { content: [{ type: "text", text }] } };
  return { ...answer, violations: [...violations] };
}

/** Ravel takes any object with a list named `content` for an MCP result, even an API's answer. */
function asContent(value: { content: unknown[] }): Pick<CallOutcome, "result" | "error"> {
  const advice = "If it is data, return it inside another object, such as { data }.";
  if (!value.content.every(isContentBlock))
    return {
      error: `The result has a list named "content", so Ravel takes it for MCP content. It is not valid as that, and the model gets an error after the work is done. ${advice}`,
    };
  const unseen = Object.keys(value).filter((key) => !RESULT_KEYS.includes(key));
  if (unseen.length > 0)
    report({
      event: "warning",
      text: `The result has a list named "content", so Ravel takes it for MCP content, and the model does not get ${list(unseen.map(quote))}. ${advice}`,
    });
  return { result: value };
}

function isContentBlock(block: unknown): boolean {
  if (!isRecord(block)) return false;
  const holder = block.type === "resource" ? block.resource : block;
  return (
    BLOCK_FIELDS.get(String(block.type))?.every((field) => isRecord(holder) && typeof holder[field] === "string") ??
    false
  );
}
