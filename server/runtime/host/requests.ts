import { subscribe } from "node:diagnostics_channel";
import type { ClientRequest } from "node:http";
import type { Observations } from "../../../schemas/runs";

/** A list that grows with each request through `fetch`, undici or `node:http`, and so through any library on them. */
export function watchRequests(): Observations["requests"] {
  const requests: Observations["requests"][number][] = [];
  const note = (method: string, origin: string, path: string): void => {
    requests.push({ method, url: origin + path.replace(/\?.*/s, "") });
  };
  subscribe("undici:request:create", (message) => {
    const { method, origin, path } = (message as { request: Record<"method" | "origin" | "path", string> }).request;
    note(method, origin, path);
  });
  subscribe("http.client.request.start", (message) => {
    const { request } = message as { request: ClientRequest };
    note(request.method, `${request.protocol}//${String(request.getHeader("host") ?? request.host)}`, request.path);
  });
  return requests;
}
