/** Turns requests and answers into plain data, and a saved answer back into what is sent. */
import { isUtf8 } from "node:buffer";
import { type IncomingHttpHeaders, type IncomingMessage, type OutgoingHttpHeaders, STATUS_CODES } from "node:http";
import { parse } from "node:querystring";
import zlib from "node:zlib";
import type { SavedRequest } from "../../../../schemas/calls";
import type { SeenRequest } from "../../../../schemas/try";
import { structureOrText, textOrJson } from "../../../base/exact-json";
import { describeBytes, LIMITS } from "../../../base/limits";

type SeenBody = Pick<SeenRequest, "bodyBase64" | "omitted"> & { readonly body?: string };

/** How Node words a connection that was closed with no answer. */
export const HANG_UP = "socket hang up";

/** They describe one transfer, and would be wrong for the body as it is shown. */
const TRANSFER_HEADERS = /^(?:connection|keep-alive|content-(?:length|encoding)|transfer-encoding|host)$/;
/** `fetch` adds them by itself. */
const CLIENT_HEADERS =
  /^(?:accept-encoding: .*|sec-fetch-mode: cors|accept: \*\/\*|accept-language: \*|user-agent: node)$/;
const BETWEEN_COOKIES = /, (?=[^\s;,=]+=)/;

export function seenRequest({ method = "GET", headers }: IncomingMessage, address: string, sent: Buffer): SeenRequest {
  const { origin, pathname, search } = new URL(address);
  // A form's boundary is random.
  const boundary = /boundary="?([^";]+)/.exec(headers["content-type"] ?? "")?.[1];
  const steady = boundary ? Buffer.from(sent.toString("latin1").replaceAll(boundary, "boundary"), "latin1") : sent;
  const { body, ...rest } = seenBody(steady, headers, "body");
  return {
    method,
    url: origin + pathname,
    query: search ? ({ ...parse(search.slice(1), "&", "=", { maxKeys: 0 }) } as SeenRequest["query"]) : undefined,
    headers: headersOf(headers, [TRANSFER_HEADERS, CLIENT_HEADERS]),
    body: body && structureOrText(body),
    ...rest,
  };
}

/** All that code could depend on. Its body stays the text that it was. */
export function seenAnswer(
  { headers, statusCode = 0, statusMessage }: IncomingMessage,
  pieces: readonly Buffer[],
  delayMs: number,
): Pick<SeenRequest, "response" | "omitted"> {
  const { omitted, ...body } = seenBody(Buffer.concat(pieces), headers, "answer");
  const isStreamed = pieces.length > 1 && !headers["content-encoding"] && !headers["content-length"];
  const statusText = statusMessage === STATUS_CODES[statusCode] ? undefined : statusMessage;
  const chunks = isStreamed ? pieces.map(({ length }) => length) : undefined;
  return { response: { headers: headersOf(headers, []), ...body, statusText, chunks, delayMs }, omitted };
}

export function savedAnswer({
  method,
  status,
  response = {},
  failure = "The saved request got no answer.",
}: SavedRequest): { status: number; headers: OutgoingHttpHeaders; pieces: Buffer[] } | Error | "hang-up" {
  if (status === undefined) {
    const code = /\bE[A-Z_]{4,}\b/.exec(failure)?.[0] ?? "ECONNRESET";
    return failure === HANG_UP ? "hang-up" : Object.assign(new Error(failure), { code });
  }
  const { body, bodyBase64 = "" } = response;
  const content = body === undefined ? Buffer.from(bodyBase64, "base64") : Buffer.from(textOrJson(body));
  const headers: OutgoingHttpHeaders = typeof body === "object" ? { "content-type": "application/json" } : {};
  for (const [name, value] of Object.entries(response.headers ?? {}))
    headers[name.toLowerCase()] = /^set-cookie$/i.test(name) ? value.split(BETWEEN_COOKIES) : value;
  const bytes = encoded(content, String(headers["content-encoding"]));
  // An answer to HEAD has a length and no body.
  if (headers["transfer-encoding"]) delete headers["content-length"];
  else if (bytes.length > 0 || method !== "HEAD") headers["content-length"] = bytes.length;
  let done = 0;
  const pieces = (response.chunks ?? []).slice(0, -1).map((size) => bytes.subarray(done, (done += size)));
  return { status, headers, pieces: [...pieces, bytes.subarray(done)] };
}

function encoded(bytes: Buffer, encoding: string): Buffer {
  const { zstdCompressSync } = zlib as { zstdCompressSync?: typeof zlib.gzipSync };
  const encoders = {
    gzip: zlib.gzipSync,
    deflate: zlib.deflateSync,
    br: zlib.brotliCompressSync,
    zstd: zstdCompressSync,
  };
  const encode = new Map(Object.entries(encoders)).get(encoding);
  return encode && bytes.length > 0 ? encode(bytes) : bytes;
}

function headersOf(headers: IncomingHttpHeaders, leftOut: readonly RegExp[]): Record<string, string> | undefined {
  const kept = Object.entries(headers).filter(
    ([name, value]) => !leftOut.some((pattern) => pattern.test(name) || pattern.test(`${name}: ${String(value)}`)),
  );
  return kept.length > 0
    ? Object.fromEntries(kept.map(([name, value]) => [name, [value].flat().join(", ")]))
    : undefined;
}

function seenBody(sent: Buffer, { "content-encoding": encoding }: IncomingHttpHeaders, noun: string): SeenBody {
  if (sent.length === 0) return {};
  const tooLarge = { omitted: `Its ${noun} is over the limit of ${describeBytes(LIMITS.bodyBytes)}.` };
  if (sent.length > LIMITS.bodyBytes) return tooLarge;
  try {
    const bytes = decoded(sent, encoding);
    return isUtf8(bytes) ? { body: bytes.toString() } : { bodyBase64: bytes.toString("base64") };
  } catch (error) {
    return error instanceof RangeError ? tooLarge : { omitted: `Its ${noun} could not be decoded as ${encoding}.` };
  }
}

/** The code may have left a stream before its end. */
function decoded(bytes: Buffer, encoding: string | undefined): Buffer {
  const { Z_SYNC_FLUSH, BROTLI_OPERATION_FLUSH } = zlib.constants;
  const maxOutputLength = LIMITS.bodyBytes;
  if (encoding === "br")
    return zlib.brotliDecompressSync(bytes, { maxOutputLength, finishFlush: BROTLI_OPERATION_FLUSH });
  if (/gzip|deflate/.test(encoding ?? "")) return zlib.unzipSync(bytes, { maxOutputLength, finishFlush: Z_SYNC_FLUSH });
  // Only a Node that can decode it asks for it.
  const { zstdDecompressSync } = zlib as { zstdDecompressSync?: typeof zlib.unzipSync };
  return encoding === "zstd" && zstdDecompressSync ? zstdDecompressSync(bytes, { maxOutputLength }) : bytes;
}
