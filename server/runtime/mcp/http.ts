import { setTimeout as delay } from "node:timers/promises";
import { SSEClientTransport, SseError } from "@modelcontextprotocol/sdk/client/sse.js";
import { StreamableHTTPClientTransport, StreamableHTTPError } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { FetchLike } from "@modelcontextprotocol/sdk/shared/transport.js";
import { isRecord } from "../../base/collections";
import { messageOf, quote } from "../../base/wording";
import { TimeoutError } from "../run";
import type { Channel, ChannelContext } from "./channel";
import type { HttpAddress } from "./connection";
import type { Diagnosis } from "./diagnosis";
import type { Exchange } from "./exchange";
import { describeRefusal, type RefusedResponse } from "./http-refusal";
import { describeUnreachable, refuseUnsendable, rootCause } from "./http-unreachable";
import { routeThrough } from "./proxy";
import { parsedJson } from "./unreadable-reply";

const GOODBYE_MS = 2_000;

export function httpChannel(address: HttpAddress, { exchange, redactor }: ChannelContext): Channel {
  refuseUnsendable(address);
  const url = new URL(address.url);
  const isSse = address.transport === "sse";
  const route = routeThrough(address.proxy);
  /** How the latest request that must succeed has failed. Streamable HTTP may refuse its GET. */
  let failure: Diagnosis | undefined;
  let contentType = "";

  const watchedFetch: FetchLike = async (target, init) => {
    const sent = typeof init?.body === "string" ? parsedJson(init.body) : undefined;
    const message = isRecord(sent) && "method" in sent ? sent : undefined;
    const isEssential = message !== undefined || (isSse && sent === undefined);
    const response = await route.fetch(target, init).catch((error: unknown) => {
      if (isEssential) failure = describeUnreachable(error, address);
      throw error;
    });
    if (!isEssential) return watched(response, exchange);
    [failure, contentType] = [undefined, response.headers.get("content-type") ?? ""];
    if (!response.ok) {
      const body = await watched(response, exchange)
        .text()
        .catch(() => "");
      const stage =
        message && isSse ? "sse-messages" : isSse || message?.method === "initialize" ? "opening" : "session";
      failure = describeRefusal(refusalOf(response, body, stage, new URL(target)), address);
      return new Response(body || null, response);
    }
    const carriesReply = isSse ? !message : message?.id !== undefined;
    // After `initialize`, a server that only accepts a request can still answer on the stream of its own.
    if (!carriesReply || (response.status === 202 && message?.method !== "initialize"))
      return watched(response, exchange);
    return watched(response, exchange, (breakage) => {
      if (isSse || (exchange.pending?.id === message?.id && !exchange.isResumable))
        exchange.expectNoMore(hungUp(exchange, breakage));
    });
  };

  function refusalOf(
    { status, headers }: Response,
    body: string,
    stage: RefusedResponse["stage"],
    target: URL,
  ): RefusedResponse {
    const redirect = headers.has("location") ? URL.parse(headers.get("location") ?? "", target.href) : null;
    return {
      status,
      stage,
      body: redactor.message(body),
      challenge: redactor.text(headers.get("www-authenticate") ?? ""),
      location: redirect ? redactor.message(redirect.origin + redirect.pathname) : "",
      path: redactor.message(target.pathname),
    };
  }

  const options = {
    fetch: watchedFetch,
    requestInit: { headers: address.headers },
    // Ravel follows every redirect. That is harmless only where there is no credential to carry off.
    redirectPolicy: Object.keys(address.headers).length > 0 ? "same-origin" : "follow",
  } as const;
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- Both platforms still offer SSE.
  const transport = isSse ? new SSEClientTransport(url, options) : new StreamableHTTPClientTransport(url, options);

  function explain(error: unknown): Diagnosis | undefined {
    if (failure) return failure;
    const isOpening = exchange.method === "initialize";
    const isStreamless =
      error instanceof SseError || (isSse && isOpening && !exchange.pending && error instanceof TimeoutError);
    if (error instanceof StreamableHTTPError || (error instanceof SseError && !contentType.includes("event-stream"))) {
      const kind = contentType.includes("html")
        ? "a web page"
        : `the content type ${quote(redactor.message(contentType))}`;
      return {
        what: `The server answered with ${kind}, not with ${isSse ? "an event stream" : "an MCP message"}.`,
        advice: 'Check that "url" is the server\'s MCP endpoint, with no sign-in page in front of it.',
        mayBeOtherTransport: isOpening,
      };
    }
    if (isStreamless && contentType) {
      return { what: "The server's event stream named no address for messages.", mayBeOtherTransport: true };
    }
    if (messageOf(error).startsWith("Endpoint origin does not match")) {
      return {
        what: `The server's event stream named an address for messages that is not on ${url.origin}, which no client accepts.`,
        advice: "Behind a proxy, make the server name its public address or only a path.",
      };
    }
    return error instanceof TypeError && error.message === "terminated" ? hungUp(exchange, error) : undefined;
  }

  async function end(): Promise<void> {
    if (transport instanceof StreamableHTTPClientTransport) {
      const goodbye = transport.terminateSession().catch(() => undefined);
      await Promise.race([goodbye, delay(GOODBYE_MS, undefined, { ref: false })]);
    }
    await transport.close();
    await route.close();
  }

  return { transport, explain, end, log: () => "", warnings: () => [] };
}

/** `breakage` is the error with which the body ended, if it did not simply end. */
function hungUp({ method }: Exchange, breakage: unknown): Diagnosis {
  const { code = "" } = Object(rootCause(breakage)) as { code?: string };
  if (/^(?:Z_|ERR__ERROR_|ERR_BROTLI|ZSTD_)/.test(code))
    return {
      what: `The server's reply to ${quote(method)} is not compressed as its Content-Encoding header says.`,
      advice: "A proxy in front of it may unpack the body and keep that header.",
    };
  return {
    what: breakage
      ? `The connection was closed before the server's reply to ${quote(method)} was complete.`
      : `The server ended its response without a reply to ${quote(method)}.`,
    advice: "Read the server's log, and that of any proxy in front of it.",
  };
}

/** Shows the exchange each part of a body before the SDK gets it. */
function watched(response: Response, exchange: Exchange, onEnd?: (breakage?: unknown) => void): Response {
  if (!response.body) {
    onEnd?.();
    return response;
  }
  const isStream = response.headers.get("content-type")?.includes("event-stream");
  const decoder = new TextDecoder();
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      if (exchange.receive(decoder.decode(chunk, { stream: true }))) controller.enqueue(chunk);
      else controller.terminate();
      if (isStream) exchange.awaitSilence();
    },
  });
  response.body.pipeTo(writable).then(
    () => onEnd?.(),
    (error: unknown) => onEnd?.(error),
  );
  return new Response(readable, response);
}
