import { GLOBAL, HOLE, isNullish, optionsOf, type Value } from "../evaluator/values";
import { type Call, effect, type Judge, type Outcome, read, textsOf } from "./call";

const BODY_KEYS = ["body", "json", "data"];

/** `fetch(url, init)`, `axios(config)`, `https.request(options)`: the last options that name a method decide. */
export const request: Judge = (call) => {
  const [first, second] = call.args;
  // A first argument that is not an object literal is taken for the URL.
  const initial = first?.kind === "external" && first.path.endsWith(".Request()") ? first.args?.[1] : first;
  const candidates = [
    second,
    initial && optionsOf(initial).some(({ kind }) => kind === "object") ? initial : undefined,
  ];
  const options = candidates.filter((candidate) => candidate?.kind !== "function");
  const methods = options.map((each) => textsOf(call.member(each, "method"))).find((texts) => texts.length > 0) ?? [
    "GET",
  ];
  return methods.flatMap((method) => outcomes(call, method.toUpperCase(), bodiesIn(call, options)));
};

/** `client.post(url, …)`. axios takes the body second; got and ky take options that hold it. */
export const verb: Judge = (call) => {
  const method = /(\w+?)(?:Form)?$/.exec(call.callee.path)?.[1] ?? "";
  const second = call.args.slice(1, 2);
  return outcomes(call, method.toUpperCase(), call.callee.module === "axios" ? second : bodiesIn(call, second));
};

function bodiesIn({ member }: Call, options: readonly (Value | undefined)[]): Value[] {
  return options.flatMap((each) =>
    each?.kind === "object" ? BODY_KEYS.flatMap((key) => (each.properties.get(key) ? member(each, key) : [])) : [],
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
      const documents = bodies.flatMap((body) => queriesIn(call, body));
      const unproven = effect(summary, "write", "external", false);
      return documents.length > 0 ? documents.map((document) => graphql(document) ?? unproven) : [unproven];
    }
    default:
      return [{ kind: "unseen", what: "an HTTP request whose method is not known" }];
  }
}

function queriesIn(call: Call, body: Value): string[] {
  return optionsOf(body).flatMap((option) => {
    if (isNullish(option)) return [];
    const isSerialized = option.kind === "external" && option.module === GLOBAL && option.path === ".JSON.stringify()";
    const payload = isSerialized ? option.args?.[0] : option;
    return payload?.kind === "object" ? textsOf(call.member(payload, "query")) : [HOLE];
  });
}

/** Undefined when the text is not recognisably a GraphQL document. */
export function graphql(document: string): Outcome | undefined {
  const code = document.replace(/"(?:[^"\\]|\\.)*"|#.*/g, "");
  // What stands outside all braces says which operations the document holds.
  let depth = 0;
  const outline = code.replace(/[{}]|[^{}]+/g, (piece) =>
    (piece === "}" ? --depth : piece === "{" ? depth++ : depth) === 0 ? piece : "",
  );
  const starts = (keyword: string): boolean => new RegExp(`(?:^|[}${HOLE}])\\s*${keyword}`).test(outline);
  if (starts("mutation\\b[^{]*\\{")) return effect("sends a GraphQL mutation", "write", "external");
  return starts("query\\b[^{]*\\{") || /^\s*\{\s*\w/.test(code) ? read("sends a GraphQL query") : undefined;
}
