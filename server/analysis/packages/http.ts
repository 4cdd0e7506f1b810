import {
  type External,
  GLOBAL,
  HOLE,
  isCallable,
  isNullish,
  optionsOf,
  stringOf,
  type Value,
} from "../evaluator/values";
import { argumentsAt, type Call, effect, type Judge, type Outcome, read, textsOf } from "./call";

const BODY_KEYS = ["body", "json", "data"];

/** `fetch(url, init)`, `axios(config)`, `https.request(options)`: the last options that name a method decide. */
export const request: Judge = (call) => {
  const options = optionsIn(call.args);
  // axios's `request` takes no URL, so whatever it is given holds the options.
  if (options.length === 0 && call.callee.module === "axios" && call.callee.path.endsWith(".request"))
    options.push(...call.args);
  const candidates = [...options.map((each) => call.member(each, "method")), ...defaultMethods(call, call.callee)];
  const methods = candidates.map(textsOf).find((texts) => texts.length > 0) ?? ["GET"];
  return methods.flatMap((method) => outcomes(call, method.toUpperCase(), bodiesIn(call, options)));
};

/** The options among `(url, options)`, `(options)` or `(request, options)`, the deciding ones first. */
function optionsIn([first, second]: readonly Value[]): Value[] {
  const own = second && !isCallable(second) ? [second] : [];
  return [...own, ...(first ? optionsOf(first).flatMap(optionsBehind) : [])];
}

/** What is neither an object literal nor a Request is taken for the URL. */
function optionsBehind(value: Value): Value[] {
  if (value.kind === "object") return [value];
  const isRequest = value.kind === "external" && /\.Request\(\)(?:\.clone\(\))*$/.test(value.path);
  return isRequest ? optionsIn(argumentsAt(value, /\.Request\(\)$/)) : [];
}

/** The methods that a client and those it was made from name as their default, the nearest first. */
function defaultMethods(call: Call, client: External | undefined): Value[] {
  if (!client) return [];
  const settings = [call.member(client, "defaults"), ...(client.args ?? [])];
  const named = settings.flatMap((each) => (each.kind === "object" && each.properties.get("method")?.value) || []);
  return [...named, ...defaultMethods(call, client.parent)];
}

/** `client.post(url, …)`. axios takes the body second; got and ky take options that hold it. */
export const verb: Judge = (call) => {
  const method = /(\w+?)(?:Form)?$/.exec(call.callee.path)?.[1] ?? "";
  const second = call.args.slice(1, 2);
  return outcomes(call, method.toUpperCase(), call.callee.module === "axios" ? second : bodiesIn(call, second));
};

function bodiesIn({ member }: Call, options: readonly Value[]): Value[] {
  return options.flatMap((each) =>
    each.kind === "object" ? BODY_KEYS.flatMap((key) => (each.properties.get(key) ? member(each, key) : [])) : [],
  );
}

function outcomes(call: Call, method: string, bodies: readonly Value[]): Outcome[] {
  const summary = `sends an HTTP ${method} request`;
  switch (method) {
    case "GET":
    case "HEAD":
    case "OPTIONS":
      return [read(summary)];
    case "PUT":
    case "PATCH":
      return [effect(summary, "write", "external")];
    case "DELETE":
      return [effect(summary, "destructive", "external")];
    case "POST": {
      const operations = bodies.flatMap((body) => operationsIn(call, body));
      const unproven = effect(summary, "write", "external", false);
      return operations.length > 0 ? operations.map((outcome) => outcome ?? unproven) : [unproven];
    }
    default:
      return [{ kind: "unread", what: "an HTTP request whose method is not known" }];
  }
}

/** What each GraphQL operation that the body may be does. Undefined stands for any other body. */
function operationsIn(call: Call, body: Value): (Outcome | undefined)[] {
  return optionsOf(body).flatMap((option) => {
    if (isNullish(option)) return [];
    const isSerialized = option.kind === "external" && option.module === GLOBAL && option.path === ".JSON.stringify()";
    const payload = isSerialized ? option.args?.[0] : option;
    if (payload?.kind !== "object") return [undefined];
    const name = stringOf(call.member(payload, "operationName"));
    return textsOf(call.member(payload, "query")).map((document) => graphql(document, name));
  });
}

/** Undefined when the text is not recognisably a GraphQL document. A name picks one of its operations. */
export function graphql(document: string, name?: string): Outcome | undefined {
  const code = document.replace(/"(?:[^"\\]|\\.)*"|#.*/g, "");
  // What stands outside all braces says which operations the document holds.
  let depth = 0;
  const outline = code.replace(/[{}]|[^{}]+/g, (piece) =>
    (piece === "}" ? --depth : piece === "{" ? depth++ : depth) === 0 ? piece : "",
  );
  const starts = (keyword: string): boolean => new RegExp(`(?:^|[}${HOLE}])\\s*${keyword}`).test(outline);
  const isNamedQuery = [...outline.matchAll(/\bquery\s+(\w+)/g)].some(([, each]) => each === name);
  if (!isNamedQuery && starts("mutation\\b[^{]*\\{")) return effect("sends a GraphQL mutation", "write", "external");
  return starts("query\\b[^{]*\\{") || /^\s*\{\s*\w/.test(code) ? read("sends a GraphQL query") : undefined;
}
