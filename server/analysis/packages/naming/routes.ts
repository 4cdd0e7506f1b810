import { HOLE } from "../../evaluator/values";
import { verbOf, wordsIn } from "./verbs";

/** `unclear` reads by its name, but a POST there may as well create something of that name, such as a list or a filter. */
export type RoutePurpose = "token" | "search" | "query" | "unclear";

const SEARCHES = /^(?:search|msearch|lookup|find|count|aggregate|autocomplete|suggest|scroll|jql|freebusy|rerank)$/;
const MODEL_CALLS =
  /(?:\/(?:completions|embeddings?|tokenize|translate)|:(?:generateContent|embedContent|runReport|batchGet))$|anthropic\.com\/v1\/messages$/;
const TOKEN_ROUTES = /(?:oauth|openid|connect|login\.|accounts\.|auth\/).*(?:\b|_)token$/i;

/** What a POST to this URL is for, where the route says that it does not write. */
export function purposeOfRoute(url: string): RoutePurpose | undefined {
  const path = url.replace(/[?#].*/s, "").replace(/(?:\.json|\/)$/, "");
  if (TOKEN_ROUTES.test(path)) return "token";
  if (MODEL_CALLS.test(path)) return "search";
  const [last = "", before = ""] = path.split(/[/:]/).reverse();
  const action = last.replace(/\0+$/, "").split(".").at(-1) ?? "";
  if (action.includes(HOLE) || (!path.includes("/") && path.includes(HOLE))) return undefined;
  const { kind, word, object } = verbOf(action);
  const isBelowSearch = /^_?search$/.test(before) && kind === "none" && /s$/.test(action);
  if (isBelowSearch || SEARCHES.test(wordsIn(action).join(""))) return "search";
  if (kind !== "read") return undefined;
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
