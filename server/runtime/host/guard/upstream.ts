/** The real network, for what the guard has let through. */
import { once } from "node:events";
import http, { type IncomingMessage, type ServerResponse } from "node:http";
import type { Socket } from "node:net";
import type { SeenRequest } from "../../../../schemas/try";
import { LIMITS } from "../../../base/limits";
import { getOrAdd } from "../../../base/memo";
import { messageOf } from "../../../base/wording";
import { HANG_UP, seenAnswer } from "./exchanges";
import type { Destination, Line } from "./sockets";

export interface Exchange {
  readonly line: Line;
  readonly request: IncomingMessage;
  readonly body: Buffer;
  readonly response: ServerResponse;
  /** Adds to what is known of the request. */
  readonly record: (part: Partial<SeenRequest>) => void;
}

/** Taken before the guard replaces it. */
const realRequest = http.request;
const agents = new WeakMap<Line, http.Agent>();

export function forward({ line, request, body, response, record }: Exchange): void {
  // The gateway has already told the code to continue. Raw headers are names and values in turn.
  const headers = request.rawHeaders.filter((_, index, raw) => raw[index - (index % 2)]?.toLowerCase() !== "expect");
  const started = performance.now();
  const sent = realRequest({ agent: agentFor(line), method: request.method, path: request.url, headers });
  let [isAnswered, hasLeft] = [false, false];
  response.on("close", () => {
    hasLeft = !response.writableEnded;
    if (hasLeft) sent.destroy();
  });
  sent.on("error", (error) => {
    if (hasLeft) return;
    const cause: unknown = error instanceof AggregateError ? error.errors[0] : error;
    if (!isAnswered) record({ failure: messageOf(cause) });
    // Each HTTP client reports a closed connection with an error of its own.
    if (error.message === HANG_UP) line.server.destroy();
    else line.client.destroy(error);
  });
  sent.on("response", (answer) => {
    isAnswered = true;
    const { statusCode: status = 0, statusMessage, rawHeaders } = answer;
    const delayMs = Math.min(Math.round(performance.now() - started), LIMITS.runMs);
    record({ status });
    response.writeHead(status, statusMessage, rawHeaders).flushHeaders();
    const chunks: Buffer[] = [];
    let size = 0;
    answer.pipe(response);
    answer.on("data", (chunk: Buffer) => {
      if (size <= LIMITS.bodyBytes) chunks.push(chunk);
      size += chunk.length;
    });
    answer.on("close", () => {
      const isBroken = !answer.complete && !hasLeft;
      record({ ...seenAnswer(answer, chunks, delayMs), ...(isBroken && { omitted: "Its answer broke off." }) });
      if (isBroken) line.server.destroy();
    });
  });
  sent.end(body);
}

/** Each connection that the code opens gets one real connection, which lasts as long as it does. */
function agentFor(line: Line): http.Agent {
  return getOrAdd(agents, line, () => {
    const createConnection = (_: unknown, done: (error: unknown, socket?: Socket) => void): void =>
      void line.destination.dial().then((socket) => done(null, socket), done);
    const agent = Object.assign(new http.Agent({ keepAlive: true }), { createConnection });
    line.server.once("close", () => agent.destroy());
    return agent;
  });
}

/** Joins a line to its real destination, after the request that the gateway has already read from it. */
export function splice({ client, server, destination }: Line, request?: IncomingMessage, rest?: Buffer): void {
  const fail = (error: Error): void => void client.destroy(error);
  destination.dial().then((socket) => {
    if (request && rest) socket.write(Buffer.concat([Buffer.from(headOf(request), "latin1"), rest]));
    server.once("close", () => socket.destroy());
    server.pipe(socket.on("error", fail)).pipe(server);
  }, fail);
}

export function tunnelled(
  proxy: Destination,
  { url: address = "", rawHeaders: headers }: IncomingMessage,
): Destination {
  return {
    address,
    isSecure: false,
    async dial() {
      const toProxy = await proxy.dial();
      const asking = realRequest({ method: "CONNECT", path: address, headers, createConnection: () => toProxy });
      const [{ statusCode }, socket] = (await once(asking.end(), "connect")) as [IncomingMessage, Socket];
      if (statusCode === 200) return socket;
      socket.destroy();
      throw new Error(`The proxy ${proxy.address} refused a tunnel to ${address} with status ${statusCode}.`);
    },
  };
}

function headOf({ method, url, rawHeaders }: IncomingMessage): string {
  const headers = rawHeaders.map((text, index) => (index % 2 === 0 ? `${text}: ` : `${text}\r\n`));
  return `${method} ${url} HTTP/1.1\r\n${headers.join("")}\r\n`;
}
