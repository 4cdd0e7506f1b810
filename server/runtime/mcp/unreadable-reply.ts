/** Why a reply that a server did send is none to an MCP client. No message here repeats a value from it. */
import {
  JSONRPCErrorResponseSchema,
  type JSONRPCRequest,
  JSONRPCResultResponseSchema,
} from "@modelcontextprotocol/sdk/types.js";
import type * as z from "zod";
import { isRecord } from "../../base/collections";
import { list, quote } from "../../base/wording";
import type { Diagnosis } from "./diagnosis";

const MEND = "The fault is in the server: update it, or tell its author.";

export function unreadable(method: string, reason: string, advice = MEND): Diagnosis {
  return { what: `The server's reply to ${quote(method)} cannot be read: ${reason}.`, advice };
}

export function describeIssue(issue: z.core.$ZodIssue): string {
  const field = issue.path.length > 0 ? quote(issue.path.join(".")) : "it";
  if (issue.code === "unrecognized_keys") return `${field} must not have ${list(issue.keys.map(quote))}`;
  if (issue.code === "invalid_value")
    return `${field} must be ${list(
      issue.values.map((value) => JSON.stringify(value)),
      "or",
    )}`;
  if (issue.code !== "invalid_type") return `${field} is not valid MCP`;
  return `${field} must be of type ${issue.expected === "record" ? "object" : issue.expected}`;
}

/**
 * Looks for the reply in all that has arrived since a request, which may also hold logs and notifications.
 * Unless `isWhole`, a last line without its line break may still be on its way.
 */
export function unreadableReply(received: string, request: JSONRPCRequest, isWhole: boolean): Diagnosis | undefined {
  const { method } = request;
  const lines = received.split("\n").map((line) => line.replace(/^data: ?/, ""));
  const index = lines.findIndex((line) => mayAnswer(line, request));
  const line = lines[index];
  if (line === undefined) {
    const isSpread = /^[ \t]+"jsonrpc"\s*:/m.test(received) && mayAnswer(received, request);
    return isSpread ? spreadReply(received, request, isWhole) : undefined;
  }
  const isLast = index === lines.length - 1;
  const message = parsedJson(line);
  if (message !== undefined) {
    const fault = envelopeFault(message, request);
    if (fault) return unreadable(method, fault);
    return unreadable(
      method,
      /^data:/m.test(received) ? 'it is not in a whole event of the type "message"' : "no line break follows it",
    );
  }
  if (parsedJson(line.slice(line.search(/\{\s*"/))) !== undefined) {
    return unreadable(
      method,
      "other output stands before it on the same line",
      "Make the server write nothing but MCP messages there.",
    );
  }
  if (isLast && !isWhole) return undefined;
  return unreadable(method, isLast ? "it is cut off, or is not valid JSON" : "it is not valid JSON");
}

/** Over HTTP a body may take any number of lines, so only its content can be at fault. */
function spreadReply(received: string, request: JSONRPCRequest, isWhole: boolean): Diagnosis | undefined {
  const message = parsedJson(received.slice(received.search(/^(?:data: ?)?\{\s*$/m)).replace(/^data:/, ""));
  if (message === undefined) return isWhole ? unreadable(request.method, "it is not valid JSON") : undefined;
  const fault = envelopeFault(message, request);
  return fault
    ? unreadable(request.method, fault)
    : unreadable(request.method, "it is spread over several lines", "Make the server write each message as one line.");
}

/** A request that a log repeats has no result, and an earlier reply has an earlier id. */
function mayAnswer(text: string, { id }: JSONRPCRequest): boolean {
  if (!/["'](?:result|error)["']\s*:/.test(text)) return false;
  const written = /["']id["']\s*:\s*"?(\d+)/.exec(text)?.[1];
  if (/["']jsonrpc["']/.test(text)) return written === undefined || Number(written) >= Number(id);
  const message = parsedJson(text);
  return isRecord(message) && message.id === id && Object.keys(message).length === 2;
}

function envelopeFault(message: unknown, { id }: JSONRPCRequest): string | undefined {
  if (!isRecord(message)) return "it is not one JSON-RPC message";
  if (Number(message.id ?? NaN) !== id) return `its "id" is not that of the request, ${id}`;
  const schema = message.error ? JSONRPCErrorResponseSchema : JSONRPCResultResponseSchema;
  const [issue] = schema.safeParse(message).error?.issues ?? [];
  return issue && describeIssue(issue);
}

export function parsedJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
