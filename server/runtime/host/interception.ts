/** Shows each request through `fetch` or `node:http(s)` to a gate before any of it is sent. */
import { AsyncLocalStorage } from "node:async_hooks";
import { errorMonitor } from "node:events";
import http, { Agent, ClientRequest, type IncomingMessage, type RequestOptions } from "node:http";
import https from "node:https";
import { syncBuiltinESMExports } from "node:module";
import { Readable } from "node:stream";
import { BatchInterceptor, FetchResponse, getRawRequest } from "@mswjs/interceptors";
import { ClientRequestInterceptor } from "@mswjs/interceptors/ClientRequest";
import { FetchInterceptor } from "@mswjs/interceptors/fetch";

/** Send the request, answer it, or fail it as the network would. */
export type Passage = "send" | Response | Error;

export interface Gate {
  onRequest(id: string, request: Request): Promise<Passage>;
  /** `fetch` undoes an answer's `content-encoding` itself, and `node:http` leaves it to the caller. */
  onResponse(id: string, response: Response, isDecoded: boolean): void;
  /** The request got no answer. Only `node:http` says why. */
  onFailure(id: string, message?: string): void;
}

const sending = new AsyncLocalStorage<{ isOver: boolean }>();
const realRequest = { "http:": http.request, "https:": https.request };

/** Whether the code that asks is sending a request that the gate let through. */
export function isSending(): boolean {
  return sending.getStore()?.isOver === false;
}

export function interceptRequests(currentGate: () => Gate): void {
  const gates = new Map<string, Gate>();
  const interceptors = [new ClientRequestInterceptor(), new FetchInterceptor()];
  const interceptor = new BatchInterceptor({ name: "plugwright", interceptors });
  interceptor.apply();
  // eslint-disable-next-line @typescript-eslint/no-misused-promises -- The library awaits its listeners.
  interceptor.on("request", async ({ request, requestId, controller }) => {
    const gate = currentGate();
    gates.set(requestId, gate);
    const raw = getRawRequest(request);
    const fail = (error?: Error): void => {
      if (gates.delete(requestId)) gate.onFailure(requestId, error?.message);
    };
    const isHttp = raw instanceof ClientRequest;
    if (isHttp) raw.once(errorMonitor, fail);
    const passage = await passageOf(gate, requestId, request).catch((error: unknown) =>
      error instanceof Error ? error : new Error(String(error)),
    );
    if (passage instanceof Error) {
      controller.errorWith(isHttp ? passage : new TypeError("fetch failed", { cause: passage }));
      if (!isHttp) fail();
      return;
    }
    if (passage !== "send") {
      controller.respondWith(passage);
      return;
    }
    const state = { isOver: false };
    const sent = sending.run(state, () => controller.passthrough());
    // A socket's events reach the plugin's callbacks in the context that opened it.
    state.isOver = isHttp;
    await sent;
    if (!isHttp) fail();
  });
  interceptor.on("response", ({ request, requestId, response }) => {
    gates.get(requestId)?.onResponse(requestId, response, !(getRawRequest(request) instanceof ClientRequest));
    gates.delete(requestId);
  });
  keepCallerInStack();
  syncBuiltinESMExports();
}

async function passageOf(gate: Gate, id: string, request: Request): Promise<Passage> {
  const [passage, raw] = [await gate.onRequest(id, request), getRawRequest(request)];
  const needsOwnAgent = passage === "send" && raw instanceof ClientRequest && hasOwnWayToConnect(raw);
  return needsOwnAgent ? sending.run({ isOver: false }, sendByOwnAgent, request, raw) : passage;
}

/** The library rejects with an error whose stack no longer leads to the caller. */
function keepCallerInStack(): void {
  const intercepted = fetch;
  globalThis.fetch = async function fetch(...args) {
    try {
      return await intercepted(...args);
    } catch (error) {
      if (error instanceof TypeError) Error.captureStackTrace(error);
      throw error;
    }
  };
}

/** What the library keeps of the agent and the options that the code gave. */
interface InterceptedRequest {
  readonly agent: { readonly customAgent?: unknown };
  readonly socket: { readonly connectionOptions: RequestOptions };
}

/** The library would use only an agent's `createConnection`, and a proxy agent does its work elsewhere. */
function hasOwnWayToConnect(raw: ClientRequest): boolean {
  const { customAgent: agent } = (raw as unknown as InterceptedRequest).agent;
  if (typeof agent !== "object" || agent === null) return false;
  return ["addRequest", "createSocket"].some((name) => Reflect.get(agent, name) !== Reflect.get(Agent.prototype, name));
}

async function sendByOwnAgent(request: Request, raw: ClientRequest): Promise<Response> {
  const { agent, socket } = raw as unknown as InterceptedRequest;
  const options = {
    ...socket.connectionOptions,
    path: raw.path,
    headers: raw.getHeaders(),
    agent: agent.customAgent as Agent,
  };
  const body = Buffer.from(await request.arrayBuffer());
  const answer = await new Promise<IncomingMessage>((resolve, reject) =>
    realRequest[raw.protocol === "https:" ? "https:" : "http:"](options, resolve).on("error", reject).end(body),
  );
  const init = { status: answer.statusCode, headers: FetchResponse.parseRawHeaders(answer.rawHeaders) };
  return new FetchResponse(Readable.toWeb(answer) as ReadableStream, init);
}
