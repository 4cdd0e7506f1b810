/** A credential may be several in one, as a list, a JSON object or an address is, and code may use each part alone. */
import { isPublicPart, isSecretName } from "../../base/credential-names";
import { isRecord } from "../../base/collections";
import { isTooDeep, STRING_OR_NUMBER } from "../../base/exact-json";

/** Gives what is to stand in a secret's place. `label` is the variable or the field that held it. */
export type Hide = (secret: string, label: string) => string;

export const PRIVATE_KEY_HEAD = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY/;

const SCHEME = /^((?:Bearer|Basic|Token|Bot|Key|ApiKey) +)(\S+)$/i;
const URL_PARTS = /^([a-z][\w+.-]*:\/\/)(?:([^/?#]*)@)?([^/?#\s]*)\/?([^?#\s]*)(\S*)$/i;
const API_ROOT = /^(?:(?:api|rest|admin|graphql|mcp|sse|v?\d[\d.-]{0,9})(?:\/|$))*$/;
const SHORTEST_QUERY_SECRET = 8;

/** The credential with each secret part hidden, and with all that gives it its form. */
export function withoutParts(value: string, label: string, hide: Hide): string {
  const [, scheme, token] = SCHEME.exec(value) ?? [];
  if (token !== undefined) return `${scheme}${withoutParts(token, label, hide)}`;
  const json = rewrittenJson(value, (parsed) => withoutLeaves(parsed, label, hide));
  if (json !== undefined) return json;
  if (PRIVATE_KEY_HEAD.test(value)) return hide(value, label);
  return URL_PARTS.test(value) ? withoutUrlParts(value, label, hide) : withoutItems(value, label, hide);
}

/** A JSON text with some of its texts and numbers replaced, and its layout kept. Undefined for any other text. */
export function rewrittenJson(text: string, rewrite: (parsed: unknown) => unknown): string | undefined {
  const parsed = /^\s*[[{]/.test(text) ? parsedOrNothing(text) : undefined;
  if (parsed === undefined || isTooDeep(parsed)) return undefined;
  const replaced = new Map<unknown, unknown>();
  const compare = (old: unknown, now: unknown): void => {
    if (typeof old === "object" && old !== null)
      for (const [key, item] of Object.entries(old)) compare(item, Reflect.get(now as object, key));
    else if (old !== now) replaced.set(old, now);
  };
  compare(parsed, rewrite(parsed));
  if (replaced.size === 0) return text;
  return text.replace(STRING_OR_NUMBER, (token, index: number) => {
    const isKey = /^\s*:/.test(text.slice(index + token.length, index + token.length + 9));
    const now = isKey ? undefined : replaced.get(JSON.parse(token));
    return now === undefined ? token : JSON.stringify(now);
  });
}

function parsedOrNothing(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function withoutLeaves(value: unknown, label: string, hide: Hide, field = ""): unknown {
  if (Array.isArray(value))
    return value.map((item, index) => withoutLeaves(item, `${label}-${index + 1}`, hide, field));
  if (isRecord(value))
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, withoutLeaves(item, `${label}-${key}`, hide, key)]),
    );
  if (typeof value === "number") return isSecretName(field) ? hide(String(value), label) : value;
  if (typeof value !== "string" || (isPublicPart(field) && !URL_PARTS.test(value))) return value;
  // The address at which a service account signs in is public, but that of a webhook is not.
  return isPublicPart(field) && !/hook|secret/i.test(field) && !/[@?]/.test(value)
    ? value
    : withoutParts(value, label, hide);
}

/** A host and an API's root only say where a request goes. The rest may be all that guards a webhook. */
function withoutUrlParts(url: string, label: string, hide: Hide): string {
  const [, scheme = "", user, host = "", path = "", rest = ""] = URL_PARTS.exec(url) ?? [];
  const isWeb = /^(?:http|ws)s?:/i.test(scheme);
  const login = user?.replace(isWeb ? /[^:]+/g : /(?<=:).+/g, (part) => hide(part, label)).concat("@") ?? "";
  const slash = url.slice(0, url.length - path.length - rest.length).endsWith("/") && host ? "/" : "";
  const route = isWeb && !API_ROOT.test(path) ? path.replace(/^.*[^/]/, (part) => hide(part, label)) : path;
  const query = rest.replace(/(?<=[?&#])(?:([^=&]+)=)?([^&]+)/g, (pair, name: string | undefined, part: string) =>
    part.length >= SHORTEST_QUERY_SECRET || isSecretName(name ?? "")
      ? pair.slice(0, -part.length) + hide(part, `${label}-${name ?? "query"}`)
      : pair,
  );
  return scheme + login + host + slash + route + query;
}

/** A list of keys, a user with a password, or a connection string's `name=value` pairs. */
function withoutItems(value: string, label: string, hide: Hide): string {
  if (/^[\w ]+=[^;]+;\s*[\w ]+=/.test(value))
    return value.replace(/([\w ]+)=([^;]+)/g, (pair, name: string, part: string) =>
      isPublicPart(name) ? pair : `${name}=${hide(part, `${label}-${name.trim()}`)}`,
    );
  // The parameters of an `Authorization` header, such as AWS's signature.
  if (/^[\w-]+ \w+=/.test(value)) return value.replace(/(?<=\w="?)[^,"]+/g, (part) => hide(part, label));
  let items = 0;
  if (!/[,;|:]/.test(value)) return hide(value, label);
  return value.replace(/[^,;|:\s](?:[^,;|:]*[^,;|:\s])?/g, (item) => hide(item, `${label}-${++items}`));
}
