/** Words for the failures that are alike on every transport. */
import {
  ErrorCode,
  LATEST_PROTOCOL_VERSION,
  McpError,
  SUPPORTED_PROTOCOL_VERSIONS,
} from "@modelcontextprotocol/sdk/types.js";
import * as z from "zod";
import { list, messageOf, quote } from "../../base/wording";
import { TimeoutError } from "../run";
import type { Diagnosis } from "./diagnosis";
import type { Exchange } from "./exchange";
import { describeIssue, unreadable } from "./unreadable-reply";

/** The first revision of MCP that has no `initialize`. */
const STATELESS_REVISION = "2026-07-28";
const NO_CLIENT = "Neither Ravel nor Plugwright can connect to such a server.";

export function protocolFailure(error: unknown, exchange: Exchange): Diagnosis {
  const { method, pending } = exchange;
  if (error instanceof TimeoutError) {
    const what = pending ? `${error.message} The server did not answer ${quote(method)}.` : error.message;
    return { what, advice: "If it is only slow, raise `--timeout`, or `plugwright.timeoutSeconds` in VS Code." };
  }
  if (error instanceof McpError) {
    const said = error.message.replace(/^(?:MCP error -?\d+: )+/, "");
    const revision = method === "initialize" ? refusedRevision(said, error.code, error.data) : undefined;
    const what = `The server answered ${quote(method)} with error ${error.code}: ${said}`;
    return revision ?? { what, mayBeSettings: true };
  }
  const [issue] = error instanceof z.core.$ZodError ? error.issues : [];
  if (issue && !pending) return unreadable(method, describeIssue(issue));
  if (issue ?? error instanceof SyntaxError) {
    const reason = issue ? "it is JSON, but no JSON-RPC message" : "it is not valid JSON";
    return exchange.replyFault(true) ?? unreadable(method, reason, 'Check that "url" is the server\'s MCP endpoint.');
  }
  const chosen = /^Server's protocol version is not supported: (.*)/.exec(messageOf(error))?.[1];
  if (chosen === undefined) return { what: messageOf(error) };
  return {
    what: `The server chose the MCP revision "${chosen}", which neither Ravel nor Plugwright knows.`,
    advice: `It must answer with ${list(SUPPORTED_PROTOCOL_VERSIONS, "or")}.`,
  };
}

export function isUnknownMethod(error: unknown): boolean {
  return error instanceof McpError && error.code === ErrorCode.MethodNotFound.valueOf();
}

/** Goes by the revisions that a refusal of `initialize` names. Undefined if it is about something else. */
export function refusedRevision(said: string, code: unknown, data: unknown): Diagnosis | undefined {
  const text = `${said} ${JSON.stringify(data ?? "")}`;
  const isUnknown = code === ErrorCode.MethodNotFound.valueOf();
  if (!isUnknown && !/protocol.?version|(?:unsupported|MCP) (?:version|revision)/i.test(text)) return undefined;
  const named = [...new Set(text.match(/\b20\d\d-\d\d-\d\d\b/g))].sort();
  const older = named.filter((revision) => revision < LATEST_PROTOCOL_VERSION);
  const newer = named.filter((revision) => revision >= STATELESS_REVISION);
  const refused = (cause: string, advice: string): Diagnosis => ({
    what: `The server refused "initialize"${cause}. It said: ${said}`,
    advice,
  });
  if (older.length === 0 && newer.length > 0)
    return refused(`, and speaks only MCP revision ${list(newer)}`, NO_CLIENT);
  if (older.length === 0 && isUnknown) {
    const advice = `Either it is no MCP server, or it speaks only MCP revision ${STATELESS_REVISION} or later. ${NO_CLIENT}`;
    return refused(" as an unknown method", advice);
  }
  return refused(
    ` for MCP revision ${LATEST_PROTOCOL_VERSION}${older.length > 0 ? `, and asks for ${list(older, "or")}` : ""}`,
    "Ravel's client offers the same revision and does not try another, so it cannot connect either. Update the server: it should answer with the revision that it speaks, not with an error.",
  );
}
