import type { SeenRequest } from "../../../schemas/try";
import { isRecord } from "../../base/collections";
import { meaningOfMethod } from "../../base/http-methods";
import { graphql } from "./graphql";
import { purposeOfRoute } from "./naming/routes";

/** Whether a request that is about to be sent plainly reads. A POST does if it searches, queries or asks for a token. */
export function isKnownRead({ method, url, headers, body }: SeenRequest): boolean {
  const meaning = meaningOfMethod(headers?.["x-http-method-override"] ?? method);
  if (!meaning?.mayRead || meaningOfMethod(method)?.mayRead !== true) return false;
  if (meaning.intent === "read") return true;
  const payloads = [body].flat().filter(isRecord);
  const operations = payloads.map(({ query }) => (typeof query === "string" ? graphql(query) : undefined));
  if (operations.some(Boolean)) return operations.every((operation) => operation?.kind === "read");
  if (payloads.some((payload) => "sql" in payload || "statement" in payload)) return false;
  const purpose = purposeOfRoute(url, false);
  // A text under `query`, or a whole body of text, may be SQL that writes.
  const holdsNoCode = payloads.length > 0 && payloads.every(({ query }) => typeof query !== "string");
  return purpose === "token" || purpose === "search" || (purpose === "query" && holdsNoCode);
}
