import path from "node:path";
import type { FetchLike } from "@modelcontextprotocol/sdk/shared/transport.js";
import { valueIn, type Variables } from "../processes/environment";
import type * as proxyClient from "./proxy-client";

export interface HttpProxy {
  readonly url: string;
  /** The variable that names it. */
  readonly variable: string;
}

/** Ravel's client sends both HTTP and HTTPS through the first of these that is set, loopback included. */
const PROXY_VARIABLES = ["https_proxy", "HTTPS_PROXY", "http_proxy", "HTTP_PROXY"];

export function proxyFor(target: URL, variables: Variables): HttpProxy | undefined {
  const firstSet = (names: readonly string[]): HttpProxy | undefined =>
    names.map((variable) => ({ variable, url: valueIn(variables, variable) ?? "" })).find(({ url }) => url !== "");
  const exempt = firstSet(["NO_PROXY", "no_proxy"])?.url ?? "";
  const isExempt = exempt === "*" || exempt.split(/[,\s]/).some((entry) => exempts(entry.toLowerCase(), target));
  return isExempt ? undefined : firstSet(PROXY_VARIABLES);
}

/** As in Ravel's client, an entry covers subdomains only if it starts with `.` or `*`. */
function exempts(entry: string, { hostname, port, protocol }: URL): boolean {
  const [, host = "", onlyPort] = /^(.*?)(?::(\d+))?$/.exec(entry) ?? [];
  if (onlyPort !== undefined && onlyPort !== (port || (protocol === "https:" ? "443" : "80"))) return false;
  return /^[.*]/.test(host) ? hostname.endsWith(host.replace(/^\*/, "")) : hostname === host;
}

export interface Route {
  readonly fetch: FetchLike;
  close(): Promise<void>;
}

export function routeThrough(proxy: HttpProxy | undefined): Route {
  if (!proxy) return { fetch, close: () => Promise.resolve() };
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- The build puts it beside this code's bundle.
  const undici = require(path.join(__dirname, "proxy-client.js")) as typeof proxyClient;
  const dispatcher = new undici.ProxyAgent(proxy.url);
  const proxied = undici.fetch as (target: string | URL, init: object) => Promise<Response>;
  return { fetch: (target, init) => proxied(target, { ...init, dispatcher }), close: () => dispatcher.destroy() };
}
