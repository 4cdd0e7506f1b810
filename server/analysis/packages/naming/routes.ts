import { HOLE } from "../../evaluator/values";
import { verbOf, wordsIn } from "./verbs";

/** `unclear` reads by its name, but a POST there may as well create something of that name, such as a list or a filter. */
export type RoutePurpose = "token" | "search" | "query" | "unclear" | "write";

const SEARCHES = /^(?:search|msearch|lookup|find|count|aggregate|autocomplete|suggest|scroll|jql|freebusy|rerank)$/;
const MODEL_CALLS =
  /(?:\/(?:completions|embeddings?|tokenize|translate)|:(?:generateContent|embedContent|runReport|batchGet))$|anthropic\.com\/v1\/messages$/;
const TOKEN_ROUTES = /(?:oauth|openid|connect|login\.|accounts\.|auth\/).*(?:\b|_)token$/i;

const SIGN_INS = /^(?:login|logon|signin|authenticate)$/;
/** These make a lasting key or session too, so they sign in only where a credential is sent. */
const SESSIONS = /^(?:create|get|new|refresh)?(?:access|auth|api)?(?:tokens?|sessions?|auth|refresh|jwt)$/;
const REPORTS =
  /^(?:info|history|stats|statistics|details|overview|forecast|balances?|availability|replies|geocode|scrape|extract|analy[sz]e|classify|detect|simulate)$/;

/** What a POST to this URL is for. Undefined where it does not say. */
export function purposeOfRoute(url: string, sendsCredential: boolean): RoutePurpose | undefined {
  const path = url.replace(/[?#].*/s, "").replace(/(?:\.json|\/)$/, "");
  if (TOKEN_ROUTES.test(path)) return "token";
  if (MODEL_CALLS.test(path)) return "search";
  const [last = "", before = ""] = path.split(/[/:]/).reverse();
  const action = last.replace(/\0+$/, "").split(".").at(-1) ?? "";
  if (action.includes(HOLE) || (!path.includes("/") && path.includes(HOLE))) return undefined;
  const { kind, word, object } = verbOf(action);
  const name = wordsIn(action).join("");
  if (signsIn(action) || (sendsCredential && SESSIONS.test(name))) return "token";
  if (REPORTS.test(name)) return "unclear";
  const isBelowSearch = /^_?search$/.test(before) && kind === "none" && /s$/.test(action);
  if (isBelowSearch || SEARCHES.test(name)) return "search";
  if (kind !== "read") return kind === "none" ? undefined : "write";
  if (word === "query") return "query";
  // `list_folder` and `users.list` name what they read, where `/folder/7/list` may make a list.
  const namesAction = (object.length > 0 && wordsIn(action)[0] === word) || last.includes(".");
  if (namesAction && ["get", "list", "search", "find", "describe", "retrieve", "fetch", "read"].includes(word))
    return "search";
  const mayCreate =
    ["list", "filter", "view", "check", "scan", "read", "resolve", "verify", "load"].includes(word) &&
    before.includes(HOLE);
  return mayCreate || (object.length > 0 && wordsIn(action)[0] !== word) ? undefined : "unclear";
}

/** For a route's last part, or a procedure such as `user.login`. */
export function signsIn(name: string): boolean {
  return SIGN_INS.test(wordsIn(name.split(".").at(-1) ?? "").join(""));
}
