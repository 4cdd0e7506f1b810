/** Judges the calls that send an HTTP request. Whether one reads is for `requests/reading.ts` to say. */
import { isRecord } from "../../base/collections";
import { meaningOfMethod } from "../../base/http-methods";
import { type External, HOLE, isCallable, optionsOf, primitive, type Value } from "../evaluator/values";
import { canLeaveRoute } from "../flows/sinks";
import { asTarget, piecedTexts, withVariables } from "../flows/texts";
import { type RequestShape, routeToRecord, whyItReads } from "../requests/reading";
import { partsOf } from "../requests/routes";
import {
  argumentsAt,
  type Call,
  effect,
  impactOf,
  type Judge,
  type Outcome,
  read,
  type EffectSubject,
  textsOf,
  undecided,
  valuesUnder,
} from "./call";
import { graphqlOutcome } from "./graphql";
import { suggestedByRequest } from "./naming/routes";
import { recipientsIn } from "./recipients";
import { addressesOf, headersOf, payloadsOf, queryOf, samplesOf, settingsOf } from "./request-parts";
import { outcomesOfSql } from "./sql";
import { isSql, operationsInSql } from "./sql-statements";

const BODY_KEYS = ["body", "json", "data", "form"];
const SQL_KEYS = ["query", "sql", "statement"];

interface Request {
  readonly methods: readonly string[];
  /** The value that gives the method, where an option does. */
  readonly method?: Value;
  /** The URL, or the options that hold it. */
  readonly address: Value | undefined;
  readonly options: readonly Value[];
  readonly bodies: readonly Value[];
}

/** `fetch(url, init)`, `axios(config)`, `https.request(options)`: the last options that name a method decide. */
export const request: Judge = (call) => {
  const options = optionsIn(call.args);
  // A client's `request` may take no URL, so a lone argument that is not text holds the options.
  const [first] = call.args;
  if (
    options.length === 0 &&
    first &&
    call.callee.path.endsWith(".request") &&
    textsOf(first).every((text) => text === HOLE)
  )
    options.push(first);
  const candidates = [...options.map((each) => call.member(each, "method")), ...settingsOf(call, [], ["method"])];
  const method = candidates.find((each) => textsOf(each).length > 0) ?? primitive("GET");
  const address = first && isRequestObject(first) ? argumentsAt(first, /\.Request\(\)$/)[0] : first;
  return outcomesOf(call, {
    methods: textsOf(method),
    method,
    address,
    options,
    bodies: bodiesIn(call, options),
  });
};

/** `client.post(url, …)`, where the second argument is the body or holds it. */
export const verb: Judge = (call) => {
  const method = /(\w+?)(?:Form)?$/.exec(call.callee.path)?.[1] ?? "";
  const [first, ...later] = call.args;
  const takesBody =
    /^(?:post|put|patch)$/i.test(method) &&
    (call.callee.module.endsWith("axios") || bodiesIn(call, later).length === 0);
  const options = later.slice(takesBody && call.callee.module.endsWith("axios") ? 1 : 0);
  const bodies = takesBody ? later.slice(0, 1) : bodiesIn(call, options);
  return outcomesOf(call, { methods: [method], address: first, options, bodies });
};

/** `request("DELETE /repos/{repo}")`, or options with a `method`. */
export const route: Judge = (call) => {
  const [first] = call.args;
  if (first?.kind === "object") return request(call);
  return textsOf(first).flatMap((text) => {
    const [, method = text.startsWith(HOLE) ? HOLE : "GET", url = text] = /^(\S+) (.*)/s.exec(text) ?? [];
    const address = { kind: "unknown", pattern: url.replace(/\{\w+\}/g, HOLE) } as const;
    return outcomesOf(call, { methods: [method], method: first, address, options: [], bodies: call.args.slice(1, 2) });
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

function bodiesIn({ member }: Call, options: readonly Value[]): Value[] {
  return options
    .flatMap(optionsOf)
    .flatMap((each) =>
      each.kind === "object" ? BODY_KEYS.flatMap((key) => (each.properties.get(key) ? member(each, key) : [])) : [],
    );
}

function outcomesOf(call: Call, { methods, method: chosenBy, address, options, bodies }: Request): Outcome[] {
  const urls = addressesOf(call, address, options);
  const headers = headersOf(call, options);
  const samples = bodies.length > 0 ? bodies.flatMap((body) => samplesOf(call, body)) : [undefined];
  const payloads = bodies.flatMap(payloadsOf);
  const queries = payloads
    .flatMap((payload) => valuesUnder(call, payload, SQL_KEYS))
    .flatMap(piecedTexts)
    .filter(({ pattern }) => isSql(pattern));
  const judged = methods.flatMap((method) =>
    urls.flatMap((url) => {
      const { host, path } = partsOf(withVariables(url));
      const subject: EffectSubject = {
        kind: "http",
        operation: asTarget(method.toUpperCase()),
        target: asTarget(host + path),
      };
      if (!meaningOfMethod(method))
        return {
          ...undecided("an HTTP request whose method is not known", subject),
          decidedBy: chosenBy && [chosenBy],
        };
      // A variable may be the host that `routes` names. Further on it is one more part that is not known.
      const sent = `${host}${partsOf(url.pattern).path}?${queryOf(call, url, address, options)}`;
      const outcomes = samples.flatMap((body) =>
        judgeRequest(call, { method, url: sent, headers, body }, subject, payloads),
      );
      const restsOnRoute = outcomes.some((each) => each.kind === "effect" && each.impact.basis === "description");
      return restsOnRoute && canLeaveRoute(url, call.sources)
        ? [
            ...outcomes,
            undecided(`a POST to ${subject.target}, whose path the tool's input can change unless it is encoded`),
          ]
        : outcomes;
    }),
  );
  const mayWrite = judged.some((each) => each.kind === "effect" && each.impact.intent !== "read");
  const recipients = (mayWrite ? urls : []).flatMap(({ pattern }) =>
    payloads.flatMap((payload) => recipientsIn(payload, partsOf(pattern).path)),
  );
  return [
    ...judged,
    { kind: "sink", sink: "host", texts: urls, recipients },
    { kind: "sink", sink: "sql", texts: queries },
  ];
}

function judgeRequest(call: Call, sent: RequestShape, subject: EffectSubject, payloads: readonly Value[]): Outcome[] {
  const summary = `sends an HTTP ${subject.operation} request`;
  const { intent = "write", mayRead } = meaningOfMethod(sent.method) ?? {};
  const writes = intent === "read" ? [] : writesInBody(call, sent.body, subject);
  if (writes.length > 0) return writes;
  const basis = whyItReads(sent, call.declared.routes);
  if (basis) return [read({ ...subject, basis }, summary)];
  if (intent !== "read" && !mayRead) return [effect(subject, summary, intent, "external")];

  const code = payloads.flatMap((payload) => codeIn(call, payload, sent));
  const entry = code.length > 0 ? undefined : routeToRecord(sent);
  // An entry that ends in `*` would name every action below that route, and none may hold a credential.
  const routes = entry && !entry.endsWith("*") && asTarget(entry) === entry ? [entry] : undefined;
  const impact = { ...impactOf(subject, summary, "write", "external", "may-read"), routes };
  const suggested = intent === "read" ? "writes" : suggestedByRequest(sent);
  return suggested === "reads"
    ? [
        {
          kind: "unread",
          what: `a POST to ${subject.target}, which may only read`,
          routes,
          atMost: impact,
          decidedBy: code,
        },
      ]
    : [{ kind: "effect", impact, isVague: suggested === undefined, decidedBy: code }];
}

/** What the GraphQL or SQL in a body shows that it changes. */
function writesInBody({ state }: Call, body: unknown, subject: EffectSubject): Outcome[] {
  return [body].flat().flatMap((payload) => {
    const fields = isRecord(payload) ? payload : { sql: payload };
    const name = typeof fields.operationName === "string" ? fields.operationName : undefined;
    return SQL_KEYS.flatMap((key) => {
      const text = fields[key];
      if (typeof text !== "string") return [];
      if (isSql(text)) return operationsInSql(text, state.temporaryTables).flatMap(outcomesOfSql);
      return (key === "query" && graphqlOutcome(text, name, subject.target)) || [];
    }).filter((outcome) => outcome.kind === "effect" && outcome.impact.intent !== "read");
  });
}

/** The parts of a body that the server runs, so that its route says nothing of what the request does. */
function codeIn(call: Call, payload: Value, { url }: RequestShape): Value[] {
  const runsQuery = /(?:graphql|gql|sql|query)\/?$/i.test(partsOf(url).path);
  return payload.kind === "object"
    ? valuesUnder(call, payload, runsQuery ? SQL_KEYS : ["sql", "statement"]).filter(({ kind }) => kind !== "object")
    : [];
}
