/** Routes, as `plugwright.json` lists them: `POST shop.example/api/search`, where `*` stands for one segment. */
import { getOrAdd } from "../../base/memo";

/** In a text, what the code does not show. */
export const UNKNOWN_PART = "\0";

interface Addressed {
  readonly method: string;
  readonly url: string;
}

const URL_PARTS = /^(?:[a-z]+:\/\/)?(?:[^/?#]*@)?([^/?#]*)([^?#]*)(?:\?([^#]*))?/i;

const patterns = new Map<string, RegExp>();

/** The URL may have unknown parts, which `URL` would refuse. */
export function partsOf(url: string): { host: string; path: string; query: string } {
  const [, host = "", path = "", query = ""] = URL_PARTS.exec(url) ?? [];
  return { host: host.includes("${") ? host : host.toLowerCase(), path: path.replace(/\/$/, ""), query };
}

export function routeOf({ method, url }: Addressed): string {
  const { host, path } = partsOf(url);
  return `${method.toUpperCase()} ${host}${path}`.replace(/\0+/g, "*");
}

/** A route with no port fits any port. An unknown part of the request fits only a `*`. */
export function fitsRoute(route: string, request: Addressed): boolean {
  const { host, path } = partsOf(request.url);
  return getOrAdd(patterns, route, () => patternOf(route)).test(`${request.method.toUpperCase()} ${host}${path}`);
}

function patternOf(route: string): RegExp {
  const [method = "", address = ""] = route.trim().split(/\s+/);
  const { host, path } = partsOf(address);
  const [inHost, inPath] = [host, path].map((text) =>
    text.replace(/[\\^$.+?()[\]{}|]/g, "\\$&").replace(/\*+/g, "[^/]+"),
  );
  return new RegExp(`^${method.toUpperCase().replace(/\W/g, "")} ${inHost}(?::\\d+)?${inPath}$`);
}
