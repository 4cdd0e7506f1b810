/** The one place that says whether an HTTP request only reads. The verdict, try and replay all ask here. */
import type { DeclaredRoutes } from "../../../schemas/settings";
import { isRecord } from "../../base/collections";
import { meaningOfMethod } from "../../base/http-methods";
import { operationOf } from "./graphql-operation";
import { isHarmlessGrant } from "./oauth-grant";
import { fitsRoute, partsOf, routeOf, UNKNOWN_PART } from "./routes";
import { isVendorRead } from "./vendor-routes";

/** A request as it is sent, or as far as the code shows it. In any text, `UNKNOWN_PART` stands for the rest. */
export interface RequestShape {
  readonly method: string;
  /** With its query. */
  readonly url: string;
  /** By their names in lower case. */
  readonly headers?: Readonly<Record<string, string>>;
  /** JSON as its value, and any other body as text. */
  readonly body?: unknown;
}

/** Whose word it is: that of the request itself, of a package's description, or of the project's `routes`. */
export type ReadBasis = "code" | "description" | "project";

const OVERRIDE_HEADERS = ["x-http-method-override", "x-http-method", "x-method-override"];
const GRAPHQL_KEYS = ["query", "variables", "operationName", "extensions"];

/** Undefined for a request that is not known to read. What its route sounds like plays no part. */
export function whyItReads(request: RequestShape, routes: DeclaredRoutes): ReadBasis | undefined {
  if (asksForChange(request)) return undefined;
  const method = request.method.toUpperCase();
  if (isSafe(method)) return "code";
  if (method === "POST" && (isGraphqlQuery(request) || isHarmlessGrant(request.url, fieldsOf(request.body))))
    return "code";
  if (isVendorRead(request)) return "description";
  return Object.keys(routes).some((route) => fitsRoute(route, request)) ? "project" : undefined;
}

/** The `routes` entry that would make this request a read, if it may be one and an entry can name it alone. */
export function routeToRecord(request: RequestShape): string | undefined {
  // Where the body or a header picks the operation, one entry would let every other operation through too.
  const sharesRoute = "jsonrpc" in fieldsOf(request.body) || request.headers?.["x-amz-target"] !== undefined;
  const isNamed = /[^/\0]/.test(partsOf(request.url).path);
  const mayRead = request.method.toUpperCase() === "POST" && !asksForChange(request);
  return mayRead && isNamed && !sharesRoute ? routeOf(request) : undefined;
}

function isSafe(method: string): boolean {
  return meaningOfMethod(method)?.intent === "read";
}

/** No list of routes outweighs these. */
function asksForChange({ url, headers = {}, body }: RequestShape): boolean {
  const parameters = fieldsOf(partsOf(url).query);
  const overrides = [...OVERRIDE_HEADERS.map((name) => headers[name]), parameters._method, fieldsOf(body)._method];
  return (
    headers.upgrade !== undefined ||
    overrides.some((method) => method !== undefined && !(typeof method === "string" && isSafe(method))) ||
    [parameters, ...graphqlPayloads({ headers, body })].some((payload) => operationIn(payload) === "mutation")
  );
}

/** With any other key beside it, a `query` may be something that is stored, such as a saved search. */
function isGraphqlQuery(request: RequestShape): boolean {
  const payloads = graphqlPayloads(request);
  const isQuery = (payload: unknown): boolean =>
    isRecord(payload) &&
    Object.keys(payload).every((key) => GRAPHQL_KEYS.includes(key)) &&
    operationIn(payload) === "query";
  return payloads.length > 0 && payloads.every(isQuery);
}

function graphqlPayloads({ headers, body }: Pick<RequestShape, "headers" | "body">): unknown[] {
  if (Array.isArray(body)) return body;
  return [headers?.["content-type"]?.startsWith("application/graphql") && !isRecord(body) ? { query: body } : body];
}

function operationIn(payload: unknown): ReturnType<typeof operationOf> {
  if (!isRecord(payload) || typeof payload.query !== "string") return undefined;
  const name = payload.operationName ?? undefined;
  return operationOf(payload.query, typeof name === "string" || name === undefined ? name : UNKNOWN_PART);
}

/** Of a JSON object, a form or a query. */
function fieldsOf(value: unknown): Readonly<Record<string, unknown>> {
  if (isRecord(value)) return value;
  return typeof value === "string" ? Object.fromEntries(new URLSearchParams(value)) : {};
}
