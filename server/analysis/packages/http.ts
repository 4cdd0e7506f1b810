import { meaningOfMethod } from "../../base/http-methods";
import { possibleItems } from "../evaluator/items";
import {
  chainOf,
  type External,
  GLOBAL,
  HOLE,
  isCallable,
  isNullish,
  optionsOf,
  step,
  stringOf,
  type Value,
} from "../evaluator/values";
import {
  argumentsAt,
  type Call,
  effect,
  type Judge,
  type Outcome,
  read,
  textsOf,
  textsUnder,
  undecided,
  vagueWrite,
} from "./call";
import { graphql } from "./graphql";
import { purposeOfRoute, signsIn } from "./naming/routes";
import { verbOf, wordsIn } from "./naming/verbs";
import { isSql, sqlOutcomes } from "./sql";

export const ASKS_FOR_TOKEN = "asks for an access token";

const CREDENTIAL = /passw(?:or)?d|secret|api_?key|refresh_?token/i;
const BODY_KEYS = ["body", "json", "data", "form"];
const URL_KEYS = ["url", "path", "pathname", "uri"];

/** `fetch(url, init)`, `axios(config)`, `https.request(options)`: the last options that name a method decide. */
export const request: Judge = (call) => {
  const options = optionsIn(call.args);
  // A client's `request` may take no URL, so a lone argument that is not text holds the options.
  const [only] = call.args;
  if (
    options.length === 0 &&
    only &&
    call.callee.path.endsWith(".request") &&
    textsOf(only).every((text) => text === HOLE)
  )
    options.push(only);
  const candidates = [...options.map((each) => call.member(each, "method")), ...defaultMethods(call)];
  const methods = candidates.map(textsOf).find((texts) => texts.length > 0) ?? ["GET"];
  return methods.flatMap((method) => outcomes(call, method, urlsIn(call), bodiesIn(call, options)));
};

/** `client.post(url, …)`, where the second argument is the body or holds it. */
export const verb: Judge = (call) => {
  const method = /(\w+?)(?:Form)?$/.exec(call.callee.path)?.[1] ?? "";
  const second = call.args.slice(1, 2);
  const inOptions = bodiesIn(call, second);
  return outcomes(call, method, urlsIn(call), inOptions.length > 0 ? inOptions : second);
};

/** `request("DELETE /repos/{repo}")`, or options with a `method`. */
export const route: Judge = (call) => {
  if (call.args[0]?.kind === "object") return request(call);
  return textsOf(call.args[0]).flatMap((text) => {
    const [, method = text.startsWith(HOLE) ? HOLE : "GET", url = text] = /^(\S+) (.*)/s.exec(text) ?? [];
    return outcomes(call, method, [url], call.args.slice(1, 2));
  });
};

/** The options among `(url, options)`, `(options)` or `(request, options)`, the deciding ones first. */
function optionsIn([first, second]: readonly Value[]): Value[] {
  const own = second && !isCallable(second) ? [second] : [];
  return [...own, ...(first ? optionsOf(first).flatMap(optionsBehind) : [])];
}

/** What is neither an object literal nor a Request is taken for the URL. */
function optionsBehind(value: Value): Value[] {
  if (value.kind === "object") return [value];
  return isRequestObject(value) ? optionsIn(argumentsAt(value, /\.Request\(\)$/)) : [];
}

function isRequestObject(value: Value): value is External {
  return value.kind === "external" && /\.Request\(\)(?:\.clone\(\))*$/.test(value.path);
}

function urlsIn(call: Call): string[] {
  const [first] = call.args;
  return textsUnder(call, first && isRequestObject(first) ? argumentsAt(first, /\.Request\(\)$/)[0] : first, URL_KEYS);
}

/** The methods that a client and those it was made from name as their default, the nearest first. */
function defaultMethods({ callee, assigned }: Call): Value[] {
  return chainOf(callee)
    .flatMap((client) => [
      assigned(step(step(client, ".defaults"), ".method")) ?? [],
      ...(client.args ?? []).map((each) => (each.kind === "object" && each.properties.get("method")?.value) || []),
    ])
    .flat();
}

function bodiesIn({ member }: Call, options: readonly Value[]): Value[] {
  return options
    .flatMap(optionsOf)
    .flatMap((each) =>
      each.kind === "object" ? BODY_KEYS.flatMap((key) => (each.properties.get(key) ? member(each, key) : [])) : [],
    );
}

function outcomes(call: Call, method: string, urls: readonly string[], bodies: readonly Value[]): Outcome[] {
  const meaning = meaningOfMethod(method);
  const summary = `sends an HTTP ${method.toUpperCase()} request`;
  if (!meaning) return [undecided("an HTTP request whose method is not known")];
  if (meaning.intent === "read") return [read(summary)];
  if (!meaning.mayRead) return [effect(summary, meaning.intent, "external")];

  const payloads = bodies.flatMap(optionsOf).flatMap(payloadsOf);
  const byRoute = (payload: Value | undefined): Outcome[] =>
    (urls.length > 0 ? urls : [HOLE]).map((url) => postTo(call, url, payload, summary));
  return payloads.length === 0
    ? byRoute(undefined)
    : payloads.flatMap((payload) => operationsIn(call, payload) ?? byRoute(payload));
}

function payloadsOf(body: Value): readonly Value[] {
  if (isNullish(body)) return [];
  const isEncoded =
    body.kind === "external" &&
    body.module === GLOBAL &&
    /^\.(?:JSON\.stringify|URLSearchParams)\(\)(?:\.toString\(\))?$/.test(body.path);
  const [payload] = isEncoded ? argumentsAt(body, /(?:stringify|Params)\(\)$/) : [body];
  return payload ? optionsOf(payload) : [];
}

/** What the GraphQL or SQL in a body does. Undefined for any other body. */
function operationsIn(call: Call, payload: Value): Outcome[] | undefined {
  const name = payload.kind === "object" ? stringOf(call.member(payload, "operationName")) : undefined;
  const found = textsUnder(call, payload, ["query", "sql", "statement"]).map((text) =>
    isSql(text) ? sqlOutcomes(call, [text]) : payload.kind === "object" ? graphql(text, name) : undefined,
  );
  return found.length > 0 && found.every((each) => each !== undefined) ? found.flat() : undefined;
}

/** A POST may only read, and its route or the procedure that it names often says so. */
function postTo(call: Call, url: string, payload: Value | undefined, summary: string): Outcome {
  const has = (key: string): boolean => payload?.kind === "object" && payload.properties.has(key);
  const procedures = proceduresIn(call, payload);
  const sendsCredential =
    payload?.kind === "object" && [...payload.properties.keys()].some((key) => CREDENTIAL.test(key));
  const isGrant = has("grant_type") || textsOf(payload).some((text) => text.includes("grant_type="));
  const purpose = isGrant ? "token" : purposeOfRoute(url, sendsCredential);
  if (purpose === "token" || (procedures.length > 0 && procedures.every(signsIn))) return read(ASKS_FOR_TOKEN);
  const holdsCode =
    has("sql") ||
    has("statement") ||
    (purpose === "query" && has("query") && textsUnder(call, payload, ["query"]).includes(HOLE));
  if ((purpose === "search" || purpose === "query") && !holdsCode) return read(`${summary} to search`);
  const verbs = procedures.map((name) => verbOf(name.replace(/^[a-z]+[_./]/i, "")).kind);
  const saysWrite = purpose === "write" || verbs.some((kind) => kind === "write" || kind === "weak");
  if (saysWrite) return effect(summary, "write", "external", "may-read");
  const asksModel = has("model") && (has("prompt") || has("messages"));
  return purpose || asksModel || (verbs.length > 0 && verbs.every((kind) => kind === "read"))
    ? undecided("a POST request that may only read")
    : vagueWrite(summary);
}

/** The remote procedures that a body names. Outside JSON-RPC, one word may be mere data: `method: "check"`. */
function proceduresIn(call: Call, payload: Value | undefined): string[] {
  if (payload?.kind !== "object") return [];
  // JMAP sends a list of `["Mailbox/get", arguments, id]`.
  const batch = payload.properties.has("methodCalls") ? call.member(payload, "methodCalls") : undefined;
  if (batch?.kind === "array") return possibleItems(batch).flatMap((each) => textsOf(call.member(each, "0")));
  const names = textsUnder(call, payload, ["method", "action", "operation", "command"]);
  return payload.properties.has("jsonrpc") || names.every((name) => wordsIn(name).length > 1) ? names : [];
}
