/** Finds the credentials in a call's data by the names that they stand under, and by their formats. */
import { isRecord } from "../../base/collections";
import { certaintyOf, secrecyByName } from "../../base/credential-names";
import { findSecrets, looksLikeCredential } from "../../base/secrets";
import { type Hide, rewrittenJson } from "./credential-parts";

/** A `parameter` is in a header, a query or a form. What is `inside` stands deeper below a credential's name. */
type Place = "body" | "parameter" | "inside";

/** In a URL or a form, in broken JSON, in XML or HTML, in a file of settings, or in a multipart form. */
const VALUE_NAME =
  /(?<![\w-])([\w-]{1,60})(?:(?:\]|%5D)?=(?! ?\\?["'])| ?= ?\\?["']| = (?=[\w+/-]{0,60}\d)|\\?" (?:value|content)=\\?"|\\?"\s*:\s*\\?"|>|"\r\n\r\n)/g;
const VALUE_AFTER_NAME = /(?<=:\s*")(?:[^"\\]|\\.)+|(?<=\n)[^\r]+|[^\s&"'<>;,\\]+/y;
const COOKIE_VALUE = /(^|[;,]\s*)(?!(?:path|domain|expires|max-age|samesite)=)([^=;,\s]+)=([^;,]+)/gi;
const LONG_AND_OPAQUE = /^[\w.+/=-]{20,}$/;
const KUBERNETES_SECRET = "secret data";
/** In a field called `token`, a value such as `USDC` is a currency, and no secret. */
const TICKER = /^[a-z]{0,3}[A-Z]{2,6}\d?$/;

export function withoutCredentials<T>(value: T, hide: Hide, label = "", place: Place = "body"): T {
  const masked = (item: unknown): unknown => {
    if (Array.isArray(item)) return item.map(masked);
    if (isRecord(item)) {
      const below = place === "inside" || certaintyOf(label) === "certain" ? "inside" : place;
      const entries = Object.entries(item).map(([key, each]) => [
        key,
        withoutCredentials(each, hide, labelOf(key, item, label), below),
      ]);
      return Object.fromEntries(entries);
    }
    if (typeof item === "number" && isSecretNumber(label)) {
      const hidden = hide(String(item), label);
      return /^\d+$/.test(hidden) ? Number(hidden) : hidden;
    }
    if (typeof item !== "string" || item === "") return item;
    if (/cookie$/i.test(label) && item.includes("="))
      return item.replace(
        COOKIE_VALUE,
        (_, lead: string, name: string, part: string) => `${lead}${name}=${hide(part, name)}`,
      );
    if (isCredential(label, item, place)) return hide(item, label);
    return rewrittenJson(item, masked) ?? withoutNamedValues(withoutKnownFormats(item, hide, label), hide);
  };
  return masked(value) as T;
}

/** A body that is not UTF-8 may still hold text, as a page in Latin-1 or a form with an image does. */
export function rewrittenBytes(base64: string, rewrite: (text: string) => string): string {
  return Buffer.from(rewrite(Buffer.from(base64, "base64").toString("latin1")), "latin1").toString("base64");
}

function isCredential(name: string, value: string, place: Place): boolean {
  const certainty = certaintyOf(name);
  if (/webhook/i.test(name) && /^https?:\/\/[^/]+\/.*[\w-]{20}/.test(value)) return true;
  // An answer that lists variables has names such as `STRIPE_KEY` and `TOKEN_FOR_SHOP`.
  if (/^[A-Z\d]+(?:_[A-Z\d]+)+$/.test(name) && secrecyByName(name) === "secret" && looksLikeCredential(value))
    return true;
  if (certainty === "certain") return !(/tokens?$/i.test(name) && TICKER.test(value));
  if (place === "parameter" && (certainty === "likely" || (certainty && value.length >= 6 && !/\s/.test(value))))
    return true;
  // In a body, a bare `key` is most often an issue's, a file's or a map's.
  const mustBeLong = certainty !== "likely" || /keys?$/i.test(name);
  if (mustBeLong && !(place === "inside" ? LONG_AND_OPAQUE : /^(?:[\w-]{24,}|[\w+/]{23,}=+)$/).test(value))
    return false;
  return (certainty !== undefined || place === "inside") && looksLikeCredential(value);
}

/** Under a name in the plural, or that of a token, a number is a count or an id. */
function isSecretNumber(name: string): boolean {
  return (
    certaintyOf(name) === "certain" && !/(?:token|secret(?=s)|credential|cookie|authorization|key(?=s))s?$/i.test(name)
  );
}

function withoutKnownFormats(text: string, hide: Hide, label: string): string {
  let [masked, done] = ["", 0];
  for (const { start, end } of findSecrets(text)) {
    if (start < done) continue;
    masked += text.slice(done, start) + hide(text.slice(start, end), label || "token");
    done = end;
  }
  return masked + text.slice(done);
}

/** It looks inside the value of any other name too, which may be an address with a token in its query. */
function withoutNamedValues(text: string, hide: Hide): string {
  let [masked, done] = ["", 0];
  for (const { 0: lead, 1: name = "", index } of text.matchAll(VALUE_NAME)) {
    if (index < done) continue;
    const start = (VALUE_AFTER_NAME.lastIndex = index + lead.length);
    const [secret] = ((certaintyOf(name) ?? name.includes("_")) && VALUE_AFTER_NAME.exec(text)) || [];
    const place = /[?&#]/.test(text.charAt(index - 1)) ? "parameter" : "body";
    if (secret === undefined || !isCredential(name, secret, place)) continue;
    masked += text.slice(done, start) + hide(secret, name);
    done = start + secret.length;
  }
  return masked + text.slice(done);
}

/** The name that says what a field holds. Some formats say it elsewhere than in the field's own. */
function labelOf(field: string, record: Readonly<Record<string, unknown>>, holder: string): string {
  if (holder === KUBERNETES_SECRET) return `${field} secret`;
  if (record.kind === "Secret" && /^(?:data|stringData)$/.test(field)) return KUBERNETES_SECRET;
  // A JSON Web Key.
  if ("kty" in record && /^(?:[dpqk]|d[pq]|qi)$/.test(field)) return "private key";
  if (!/value$/i.test(field)) return field;
  if (record.Type === "SecureString") return "secret";
  // A list of settings or headers names each value in a field beside it.
  const stem = field.slice(0, -"value".length).toLowerCase();
  const [, label] =
    Object.entries(record).find(([key]) =>
      ["name", "key", "label"].some((word) => key.toLowerCase() === stem + word),
    ) ?? [];
  return typeof label === "string" ? label : field;
}
