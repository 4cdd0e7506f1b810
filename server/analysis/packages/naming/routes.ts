/** What a POST sounds like. That decides whether it raises an alarm, and never whether it counts as a read. */
import { isRecord } from "../../../base/collections";
import { HOLE } from "../../evaluator/values";
import type { RequestShape } from "../../requests/reading";
import { isSql } from "../sql-statements";
import { verbOf, wordsIn } from "./verbs";

type Suggested = "reads" | "writes" | undefined;

const READING_ENDS =
  /^(?:m?search|lookup|find|count|aggregate|autocomplete|suggest|scroll|jql|freebusy|rerank|info|history|stats|statistics|details|overview|forecast|balances?|availability|replies|geocode|scrape|extract|analy[sz]e|classify|detect|simulate)$/;
const MODEL_CALLS =
  /(?:\/(?:completions|embeddings?|tokenize|translate)|:(?:generateContent|embedContent|runReport|batchGet))$/;
const TOKEN_ROUTES = /(?:oauth|openid|connect|login\.|accounts\.|auth\/).*(?:\/|access_)token$/i;
const SIGN_INS = /^(?:login|logon|signin|authenticate)$/;
/** These make a lasting key or session too, so they sign in only where a credential is sent. */
const SESSIONS = /^(?:create|get|new|refresh)?(?:access|auth|api)?(?:tokens?|sessions?|auth|refresh|jwt)$/;
const CREDENTIAL = /passw(?:or)?d|secret|api_?key|refresh_?token/i;

export function suggestedByRequest({ url, body }: Pick<RequestShape, "url" | "body">): Suggested {
  const fields = isRecord(body) ? body : {};
  const procedures = proceduresIn(fields);
  const isGrant = "grant_type" in fields || (typeof body === "string" && body.includes("grant_type="));
  const isQuery = [body, fields.sql, fields.query, fields.statement].some(
    (text) => typeof text === "string" && (isSql(text) || /^\s*query\b/.test(text)),
  );
  if (isGrant || isQuery || (procedures.length > 0 && procedures.every(signsIn))) return "reads";
  const byRoute = suggestedByRoute(
    url,
    Object.keys(fields).some((key) => CREDENTIAL.test(key)),
  );
  const verbs = procedures.map((name) => verbOf(name.replace(/^[a-z]+[_./]/i, "")).kind);
  if (byRoute === "writes" || verbs.some((kind) => kind === "write" || kind === "weak")) return "writes";
  const asksModel = "model" in fields && ("prompt" in fields || "messages" in fields);
  return asksModel || (verbs.length > 0 && verbs.every((kind) => kind === "read")) ? "reads" : byRoute;
}

function suggestedByRoute(url: string, sendsCredential: boolean): Suggested {
  const path = url
    .replace(/[?#].*/s, "")
    .replace(/\$\{\w+\}/g, HOLE)
    .replace(/(?:\.json|\/)$/, "");
  if (TOKEN_ROUTES.test(path) || MODEL_CALLS.test(path)) return "reads";
  const [last = "", before = ""] = path.split(/[/:]/).reverse();
  const action = last.replace(/\0+$/, "").split(".").at(-1) ?? "";
  if (action.includes(HOLE) || !path.includes("/")) return undefined;
  const { kind, word, object } = verbOf(action);
  const name = wordsIn(action).join("");
  const isBelowSearch = /^_?search$/.test(before) && kind === "none" && action.endsWith("s");
  if (signsIn(action) || (sendsCredential && SESSIONS.test(name)) || READING_ENDS.test(name) || isBelowSearch)
    return "reads";
  if (kind !== "read") return kind === "none" ? undefined : "writes";
  // `list_folder` and `users.list` name what they read, where `/folder/7/list` may make a list.
  if (word === "query" || last.includes(".")) return "reads";
  if (object.length > 0) return wordsIn(action)[0] === word ? "reads" : undefined;
  const mayCreate = ["list", "filter", "view", "check", "scan", "read", "resolve", "verify", "load"].includes(word);
  return mayCreate && before.includes(HOLE) && path.split("/").length > 2 ? undefined : "reads";
}

/** For a route's last part, or a procedure such as `user.login`. */
function signsIn(name: string): boolean {
  return SIGN_INS.test(wordsIn(name.split(".").at(-1) ?? "").join(""));
}

/** The remote procedures that a body names. Outside JSON-RPC, one word may be mere data: `method: "check"`. */
function proceduresIn(fields: Readonly<Record<string, unknown>>): string[] {
  // JMAP sends a list of `["Mailbox/get", arguments, id]`.
  const batch = Array.isArray(fields.methodCalls)
    ? fields.methodCalls.map((each: unknown) => [each].flat()[0])
    : undefined;
  const names = (batch ?? [fields.method, fields.action, fields.operation, fields.command]).filter(
    (name) => typeof name === "string",
  );
  return batch || "jsonrpc" in fields || names.every((name) => wordsIn(name).length > 1) ? names : [];
}
