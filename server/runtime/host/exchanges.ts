/** Turns requests and answers into plain data, and a saved answer back into a response. */
import { isUtf8 } from "node:buffer";
import { parse } from "node:querystring";
import { brotliDecompressSync, unzipSync } from "node:zlib";
import type { SavedRequest } from "../../../schemas/calls";
import type { SeenRequest } from "../../../schemas/try";
import { structureOrText, textOrJson } from "../../base/exact-json";
import { describeBytes, LIMITS } from "../../base/limits";

type SeenBody = Pick<SeenRequest, "body" | "bodyBase64" | "omitted">;

/** They describe one transfer, and would be wrong for the body as it is saved. */
const TRANSFER_HEADERS = /^(?:connection|keep-alive|content-(?:length|encoding)|transfer-encoding|host)$/;
/** They are meant for browsers, caches and operators. */
const IDLE_HEADERS =
  /^(?:date|server|via|vary|age|expires|pragma|cache-control|alt-svc|nel|report(?:ing)?-.*|server-timing|strict-transport-security|(?:content-security|referrer|permissions)-policy.*|(?:access-control|cross-origin|cf)-.*|x-(?:powered-by|frame-options|xss-protection|content-type-options))$/;
const BODILESS_STATUSES = [204, 205, 304];

export async function seenRequest(request: Request): Promise<SeenRequest> {
  const { protocol, host, pathname, search } = new URL(request.url);
  return {
    method: request.method,
    url: `${protocol}//${host}${pathname}`,
    query: search ? ({ ...parse(search.slice(1), "&", "=", { maxKeys: 0 }) } as SeenRequest["query"]) : undefined,
    headers: headersOf(request.headers, [TRANSFER_HEADERS]),
    // A copy is read whole, or the original would not be there to send.
    ...seenBody(Buffer.from(await request.clone().arrayBuffer()), request.headers, false, "body"),
  };
}

export async function seenAnswer(
  response: Response,
  isDecoded: boolean,
): Promise<Pick<SeenRequest, "response" | "omitted">> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  const reader = (response.body as ReadableStream<Uint8Array> | null)?.getReader();
  for (let next; size <= LIMITS.bodyBytes && (next = (await reader?.read())?.value); size += next.length)
    chunks.push(next);
  const { omitted, ...body } = seenBody(Buffer.concat(chunks), response.headers, isDecoded, "answer");
  return { response: { headers: headersOf(response.headers, [TRANSFER_HEADERS, IDLE_HEADERS]), ...body }, omitted };
}

export function savedAnswer({
  status,
  response = {},
  failure = "The saved request got no answer.",
}: SavedRequest): Response | Error {
  if (status === undefined)
    return Object.assign(new Error(failure), { code: /\bE[A-Z_]{4,}\b/.exec(failure)?.[0] ?? "ECONNRESET" });
  const { headers = {}, body, bodyBase64 } = response;
  const content = body === undefined ? Buffer.from(bodyBase64 ?? "", "base64") : Buffer.from(textOrJson(body));
  const kept = new Headers(Object.entries(headers).filter(([name]) => !TRANSFER_HEADERS.test(name.toLowerCase())));
  if (typeof body === "object" && !kept.has("content-type")) kept.set("content-type", "application/json");
  return new Response(BODILESS_STATUSES.includes(status) ? null : content, { status, headers: kept });
}

function headersOf(headers: Headers, leftOut: readonly RegExp[]): Record<string, string> | undefined {
  const kept = [...headers.keys()].filter((name) => !leftOut.some((pattern) => pattern.test(name)));
  return kept.length > 0 ? Object.fromEntries(kept.map((name) => [name, headers.get(name) ?? ""])) : undefined;
}

function seenBody(sent: Buffer, headers: Headers, isDecoded: boolean, noun: string): SeenBody {
  if (sent.length === 0) return {};
  const tooLarge = { omitted: `Its ${noun} is over the limit of ${describeBytes(LIMITS.bodyBytes)}.` };
  if (sent.length > LIMITS.bodyBytes) return tooLarge;
  const encoding = isDecoded ? "identity" : (headers.get("content-encoding") ?? "identity");
  let bytes = sent;
  try {
    const decode = encoding === "br" ? brotliDecompressSync : unzipSync;
    if (encoding !== "identity") bytes = decode(sent, { maxOutputLength: LIMITS.bodyBytes });
  } catch (error) {
    return error instanceof RangeError ? tooLarge : { omitted: `Its ${noun} could not be decoded as ${encoding}.` };
  }
  // A form's boundary is random.
  const boundary = /boundary="?([^";]+)/.exec(noun === "body" ? (headers.get("content-type") ?? "") : "")?.[1];
  if (boundary) bytes = Buffer.from(bytes.toString("latin1").replaceAll(boundary, "boundary"), "latin1");
  return isUtf8(bytes) ? { body: structureOrText(bytes.toString()) } : { bodyBase64: bytes.toString("base64") };
}
