/** Compares what a call did with what was saved, of which parts may be free to vary. */
import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { ANY, type SavedRequest } from "../../../schemas/calls";
import { REDACTED } from "../../../schemas/lock";
import { isRecord } from "../../base/collections";
import { isSecretName } from "../../base/credential-names";

/** Version 1 kept nothing of a masked value, so its mark is free to vary too. */
const FREE_PARTS = [ANY, REDACTED];
const MARKS = /(\{\{any\}\}|\[redacted(?::[\w-]*:[\da-f]{4})?\])/;
/** These describe the client or the transfer, and change with a package's version or with the machine. */
const INCIDENTAL_HEADER =
  /^(?:accept(?:-.*)?|content-type|te|expect|date|priority|baggage|sec-.*|proxy-.*)$|agent|client|sdk|stainless|version|telemetry|trace|runtime|platform/;

export function matches(saved: unknown, actual: unknown): boolean {
  return isDeepStrictEqual(plain(saved), plain(withFreeParts(saved, actual)));
}

export function isSameRequest(saved: SavedRequest, actual: SavedRequest): boolean {
  if (saved.method !== actual.method || !matches(saved.url, actual.url)) return false;
  const expected =
    saved.headers &&
    Object.fromEntries(Object.entries(saved.headers).map(([name, value]) => [name.toLowerCase(), value]));
  const headers = expected && decidingHeaders(actual, Object.keys(expected));
  return matches(withBytesAsText({ ...saved, headers: expected }), withBytesAsText({ ...actual, headers }));
}

export function sentPartOf({ method, url, query, headers, body, bodyBase64 }: SavedRequest): SavedRequest {
  return { method, url, query, headers, body, bodyBase64 };
}

/** The headers that are saved and compared. `named` are compared in any case. */
export function decidingHeaders({ headers = {} }: SavedRequest, named: readonly string[]): Record<string, string> {
  const decides = (name: string): boolean =>
    !INCIDENTAL_HEADER.test(name) || isSecretName(name) || named.includes(name);
  // AWS signs the incidental headers too, so only the key's id is kept.
  const kept = Object.entries(headers).map(
    ([name, value]) => [name, value.replace(/, ?SignedHeaders=.*/, "")] as const,
  );
  return Object.fromEntries(kept.filter(([name]) => decides(name)));
}

/** So that a mark inside a binary body counts. */
export function withBytesAsText(request: SavedRequest): SavedRequest {
  const { bodyBase64: bytes } = request;
  const isEncoded = bytes !== undefined && !FREE_PARTS.includes(bytes);
  return { ...sentPartOf(request), bodyBase64: isEncoded ? Buffer.from(bytes, "base64").toString("latin1") : bytes };
}

/** Stands for a secret in what a call must do. Any other value in its place fails the step. */
export function fingerprintMark(label: string, secret: string): string {
  return `[redacted:${label}:${digestOfSecret(secret)}]`;
}

/** The hash is so short that thousands of passwords share it, so it reveals none. */
export function digestOfSecret(secret: string): string {
  return createHash("sha256").update(secret).digest("hex").slice(0, 4);
}

/** The actual value, with the saved one's marks wherever they still fit, and its order of keys. */
export function withFreeParts(saved: unknown, actual: unknown): unknown {
  if (typeof saved === "string") {
    const text = typeof actual === "number" && saved.startsWith("[redacted:") ? String(actual) : actual;
    const isFree = FREE_PARTS.includes(saved) || (typeof text === "string" && fits(saved, text));
    return isFree && actual !== undefined ? saved : actual;
  }
  if (Array.isArray(saved) && Array.isArray(actual))
    return actual.map((item, index) => withFreeParts(saved[index], item));
  if (!isRecord(saved) || !isRecord(actual)) return actual;
  const keys = new Set([...Object.keys(saved).filter((key) => Object.hasOwn(actual, key)), ...Object.keys(actual)]);
  return Object.fromEntries([...keys].map((key) => [key, withFreeParts(saved[key], actual[key])]));
}

/** As JSON holds it, with no `undefined`. */
export function plain<T>(value: T): T {
  return value === undefined ? value : (JSON.parse(JSON.stringify(value)) as T);
}

function fits(pattern: string, text: string): boolean {
  const [head = "", ...rest] = pattern.split(MARKS);
  if (pattern === text || rest.length === 0 || !text.startsWith(head)) return pattern === text;
  // Each place in the text up to which the pattern so far can reach.
  let reached = [head.length];
  for (let index = 0; index < rest.length && reached.length > 0; index += 2) {
    const [mark = "", literal = ""] = rest.slice(index, index + 2);
    const isLast = index + 2 === rest.length;
    const from = reached[0] ?? 0;
    const ends = isLast
      ? [text.length - literal.length].filter((end) => end >= from && text.endsWith(literal))
      : placesOf(literal, text, from);
    const isSecret = (end: number): boolean =>
      reached.some((start) => start < end && mark.endsWith(`:${digestOfSecret(text.slice(start, end))}]`));
    reached = (FREE_PARTS.includes(mark) ? ends : ends.filter(isSecret)).map((end) => end + literal.length);
  }
  return reached.length > 0;
}

function placesOf(literal: string, text: string, from: number): number[] {
  const places: number[] = [];
  for (let at = text.indexOf(literal, from); at >= 0 && at < text.length; at = text.indexOf(literal, at + 1))
    places.push(at);
  return places;
}
