/**
 * Sees each HTTP request of this process before any of it is written, and can stop it there. A request that is let
 * through is not touched, so its agent, proxy and TLS settings work as they do under Ravel.
 */
import { subscribe } from "node:diagnostics_channel";
import { ClientRequest } from "node:http";
import type { Socket } from "node:net";
import type { SeenRequest } from "../../../schemas/try";

/** An error stops the request, which then fails with it as if the network had. */
export type RequestGate = (request: SeenRequest) => Error | undefined;

/** Covers `fetch`, every copy of undici and `node:http(s)`, and so any library on them. */
export function interceptRequests(gate: RequestGate): void {
  interceptUndici(gate);
  interceptNodeHttp(gate);
}

interface UndiciRequest {
  readonly method: string;
  readonly origin: string | URL;
  readonly path: string;
  readonly aborted: boolean;
  readonly onError?: (error: Error) => void;
  /** The name of `onError` since undici 8. */
  readonly onResponseError?: (error: Error) => void;
}

/** undici announces a request before it queues it, and never writes one that has failed. */
function interceptUndici(gate: RequestGate): void {
  subscribe("undici:request:create", (message) => {
    const { request } = message as { request: UndiciRequest };
    const error = gate(seen(request.method, String(request.origin), request.path));
    if (!error) return;
    try {
      (request.onError ?? request.onResponseError)?.call(request, error);
    } finally {
      // With an undici that cannot be told to drop the request, only this keeps it from being sent.
      if (!request.aborted) process.exit(1);
    }
  });
}

/** Nothing is written until a request is given its socket, whichever agent makes that. */
function interceptNodeHttp(gate: RequestGate): void {
  const onSocket = Reflect.get(ClientRequest.prototype, "onSocket");
  ClientRequest.prototype.onSocket = function (this: ClientRequest, ...args: [Socket]): void {
    const error = gate(
      seen(this.method, `${this.protocol}//${String(this.getHeader("host") ?? this.host)}`, this.path),
    );
    if (error) this.destroy(error);
    onSocket.apply(this, args);
  };
}

/** Through a proxy the path is a whole address. */
function seen(method: string, origin: string, path: string): SeenRequest {
  const address = /^https?:\/\//.test(path) ? path : origin.replace(/\/$/, "") + path;
  return { method, url: address.replace(/\?.*/s, "") };
}
