import type { SavedRequest } from "../../../schemas/calls";
import { structureOrText } from "../../base/exact-json";

/** They describe one transfer, or are meant for browsers, caches and operators. */
const IDLE_HEADERS =
  /^(?:connection|keep-alive|content-(?:length|encoding)|transfer-encoding|date|server|via|vary|age|expires|pragma|cache-control|alt-svc|nel|report(?:ing)?-.*|server-timing|strict-transport-security|(?:content-security|referrer|permissions)-policy.*|(?:access-control|cross-origin|cf)-.*|x-(?:powered-by|frame-options|xss-protection|content-type-options))$/;

/** The request with only its answer's content: JSON as its value, and the headers that code has a use for. */
export function withReadableAnswer<T extends SavedRequest>(request: T): T {
  if (!request.response) return request;
  const { headers = {}, body, bodyBase64 } = request.response;
  const kept = Object.entries(headers).filter(([name]) => !IDLE_HEADERS.test(name));
  const content = { body: typeof body === "string" ? structureOrText(body) : body, bodyBase64 };
  return { ...request, response: { headers: kept.length > 0 ? Object.fromEntries(kept) : undefined, ...content } };
}
