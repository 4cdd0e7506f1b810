import { setTimeout as delay } from "node:timers/promises";
import { SSEClientTransport } from "@modelcontextprotocol/sdk/client/sse.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { FetchLike } from "@modelcontextprotocol/sdk/shared/transport.js";
import { messageOf } from "../../base/wording";
import { TimeoutError } from "../run";
import { byteBudget, type Channel, type Fail } from "./channel";
import type { HttpAddress } from "./connection";

const GOODBYE_MS = 2_000;
/** What a server of one HTTP transport answers to a client of the other. */
const WRONG_TRANSPORT = [400, 404, 405, 406];

/** The SDK follows a redirect only within the origin, so credentials never leave it. */
export function httpChannel(address: HttpAddress, otherTransport: string, fail: Fail): Channel {
  const url = new URL(address.url);
  const isAffordable = byteBudget(fail);
  /** The latest answer to a request that must succeed. Streamable HTTP may refuse its GET. */
  let latest: Response | Error | undefined;
  let hasPosted = false;

  const watchedFetch: FetchLike = async (target, init) => {
    const isEssential = init?.method === "POST" || address.transport === "sse";
    hasPosted ||= init?.method === "POST";
    const response = await fetch(target, init).catch((error: unknown) => {
      if (isEssential) latest = error as Error;
      throw error;
    });
    if (isEssential) latest = response;
    return metered(response, isAffordable);
  };
  const options = { fetch: watchedFetch, requestInit: { headers: address.headers } };
  const transport =
    address.transport === "sse"
      ? // eslint-disable-next-line @typescript-eslint/no-deprecated -- Both platforms still offer SSE.
        new SSEClientTransport(url, options)
      : new StreamableHTTPClientTransport(url, options);

  function explain(error: unknown): string | undefined {
    if (latest instanceof Error) return `Cannot reach ${url.origin}: ${causeOf(latest)}.`;
    if (!latest) return undefined;
    const { status, headers } = latest;
    if (status === 401 || status === 403) {
      const advice = Object.keys(address.headers).length > 0 ? "Check the credential." : "None was configured.";
      return `The server refused authentication (HTTP ${status}${status === 401 ? " Unauthorized" : " Forbidden"}). ${advice}`;
    }
    if (headers.has("location") && status >= 300 && status < 400) {
      return `${messageOf(error)}. Credentials never follow a redirect to another origin: set "url" to the final address.`;
    }
    const isMismatch = WRONG_TRANSPORT.includes(status) || (error instanceof TimeoutError && !hasPosted);
    const detail = latest.ok ? messageOf(error) : `HTTP ${status}. ${messageOf(error)}`;
    const hint = `\nCheck the URL's path. If the server speaks the other transport, set ${otherTransport}.`;
    return latest.ok && !isMismatch ? undefined : brief(detail) + (isMismatch ? hint : "");
  }

  async function end(): Promise<void> {
    if (transport instanceof StreamableHTTPClientTransport) {
      const goodbye = transport.terminateSession().catch(() => undefined);
      await Promise.race([goodbye, delay(GOODBYE_MS, undefined, { ref: false })]);
    }
    await transport.close();
  }

  const httpStatus = (): number | undefined => (latest instanceof Response && !latest.ok ? latest.status : undefined);
  return { transport, explain, httpStatus, end, log: () => "", warnings: () => [] };
}

function metered(response: Response, isAffordable: (bytes: number) => boolean): Response {
  const meter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      if (isAffordable(chunk.length)) controller.enqueue(chunk);
      else controller.terminate();
    },
  });
  return response.body ? new Response(response.body.pipeThrough(meter), response) : response;
}

/** `fetch` says only "fetch failed", and keeps the reason in `cause`. */
function causeOf({ cause, message }: Error): string {
  if (cause instanceof AggregateError) return messageOf(cause.errors[0]);
  return cause instanceof Error ? cause.message : message;
}

/** An error page is mostly markup. */
function brief(text: string): string {
  return text
    .replace(/<[^<>]{0,200}>/g, " ")
    .replace(/\s+/g, " ")
    .trim();
}
