/** Reads each request that the plugin writes, and sends it on, answers it from a file or holds it back. */
import http, { type IncomingMessage, type ServerResponse } from "node:http";
import type { SavedRequest } from "../../../../schemas/calls";
import type { SeenRequest } from "../../../../schemas/try";
import { FOREVER_MS } from "../../run";
import { realSetTimeout } from "./timers";
import { savedAnswer, seenRequest } from "./exchanges";
import type { Line } from "./sockets";
import { type Exchange, forward, splice, tunnelled } from "./upstream";

export interface Gate {
  /** Undefined holds the request back. `address` is its URL as it was written, with its query. */
  admit(request: SeenRequest, address: string): Admission | undefined;
  /** Whether a request may turn its connection into something else, such as a WebSocket. */
  admitUpgrade(request: SeenRequest): boolean;
  /** Whether a connection may open whose traffic is not HTTP. */
  admitConnection(address: string): boolean;
}

export interface Admission {
  /** In a replay, the answer once it is this request's turn. Without it, the request is really sent. */
  readonly saved?: Promise<SavedRequest>;
  readonly record: Exchange["record"];
}

const MOST_HEADER_BYTES = 1024 * 1024;
/** Lets the code take in one piece of a body before the next arrives. */
const BETWEEN_PIECES_MS = 3;

export function openGateway(gate: () => Gate): (line: Line) => void {
  const lines = new WeakMap<object, Line>();
  const lineOf = ({ socket }: IncomingMessage): Line => lines.get(socket) as Line;
  const server = http.createServer({ maxHeaderSize: MOST_HEADER_BYTES, requireHostHeader: false, keepAliveTimeout: 0 });

  function accept(line: Line): void {
    lines.set(line.server, line);
    line.server.once("data", (first: Buffer) => {
      line.server.pause().unshift(first);
      if (http.METHODS.some((method) => first.subarray(0, 20).toString().startsWith(`${method} `))) {
        server.emit("connection", line.server);
        line.server.resume();
      } else if (gate().admitConnection(line.destination.address)) splice(line);
    });
  }

  server.on("request", (request, response) => {
    const chunks: Buffer[] = [];
    request.on("data", (chunk: Buffer) => chunks.push(chunk));
    request.on("end", () => {
      const [line, body] = [lineOf(request), Buffer.concat(chunks)];
      const address = addressOf(request, line);
      const admission = gate().admit(seenRequest(request, address, body), address);
      response.sendDate = false;
      if (admission?.saved) void admission.saved.then((saved) => answer(saved, response, line));
      else if (admission) forward({ line, request, body, response, record: admission.record });
    });
  });
  server.on("upgrade", (request, _, rest) => {
    const line = lineOf(request);
    if (gate().admitUpgrade(seenRequest(request, addressOf(request, line), rest))) splice(line, request, rest);
  });
  // The real tunnel through a proxy is opened only after a request has been allowed.
  server.on("connect", (request) => {
    const line = lineOf(request);
    line.destination = tunnelled(line.destination, request);
    line.server.write("HTTP/1.1 200 Connection Established\r\n\r\n");
    accept(line);
    line.server.resume();
  });
  return accept;
}

/** The connection says where a request goes, whatever its `Host` header claims. A proxy gets a whole address. */
function addressOf({ url = "/", headers }: IncomingMessage, { destination: { address, isSecure } }: Line): string {
  if (/^https?:\/\//i.test(url)) return url;
  const scheme = isSecure ? "https" : "http";
  const origin = [address, headers.host].map(
    (host) => /^[^/\\]/.test(host ?? "") && URL.parse(`${scheme}://${host}`)?.origin,
  );
  return `${origin.find(Boolean) || `${scheme}://localhost`}${url.startsWith("/") ? "" : "/"}${url}`;
}

async function answer(saved: SavedRequest, response: ServerResponse, { client, server }: Line): Promise<void> {
  if (saved.abandoned) {
    // The code's own timeout may be one that does not keep the process alive.
    const waiting = realSetTimeout(() => undefined, FOREVER_MS);
    if (server.destroyed) waiting.unref();
    server.once("close", () => clearTimeout(waiting));
    return;
  }
  const given = savedAnswer(saved);
  if (given === "hang-up") server.destroy();
  else if (given instanceof Error) client.destroy(given);
  else {
    const { delayMs, statusText } = saved.response ?? {};
    const pause = (ms: number): Promise<void> => new Promise((resolve) => realSetTimeout(resolve, ms));
    if (delayMs) await pause(delayMs);
    response.writeHead(given.status, statusText, given.headers);
    for (const piece of given.pieces.slice(0, -1)) {
      if (response.destroyed) return;
      response.write(piece);
      await pause(BETWEEN_PIECES_MS);
    }
    response.end(given.pieces.at(-1));
  }
}
