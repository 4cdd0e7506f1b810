/** Compares what a call did with what was saved, of which parts may be free to vary. */
import { isDeepStrictEqual } from "node:util";
import { ANY, type SavedRequest } from "../../../schemas/calls";
import { REDACTED } from "../../../schemas/lock";
import { isRecord } from "../../base/collections";

/** A masked secret has another value in a replay, so it is free to vary too. */
const FREE_PARTS = [ANY, REDACTED];
/** Splits a text into words, ids and times, and what lies between them. */
const TOKEN_BORDERS = /([^\w.:%+-]+)/;

export function matches(saved: unknown, actual: unknown): boolean {
  return isDeepStrictEqual(plain(saved), plain(withFreeParts(saved, actual)));
}

export function isSameRequest(saved: SavedRequest, actual: SavedRequest): boolean {
  return matches(sentPartOf(saved), sentPartOf(actual));
}

export function sentPartOf({ method, url, query, body, bodyBase64 }: SavedRequest): SavedRequest {
  return { method, url, query, body, bodyBase64 };
}

/** The actual value, with the saved one's marks wherever they still fit, and its order of keys. */
export function withFreeParts(saved: unknown, actual: unknown): unknown {
  if (typeof saved === "string") {
    const isFree = FREE_PARTS.includes(saved) || (typeof actual === "string" && fits(saved, actual));
    return isFree && actual !== undefined ? saved : actual;
  }
  if (Array.isArray(saved) && Array.isArray(actual))
    return actual.map((item, index) => withFreeParts(saved[index], item));
  if (!isRecord(saved) || !isRecord(actual)) return actual;
  const keys = new Set([...Object.keys(saved).filter((key) => Object.hasOwn(actual, key)), ...Object.keys(actual)]);
  return Object.fromEntries([...keys].map((key) => [key, withFreeParts(saved[key], actual[key])]));
}

/** The first value, with a mark for each text or number that the second has otherwise. A difference in shape stays. */
export function markVarying(first: unknown, second: unknown): unknown {
  if (matches(first, second)) return first;
  if (typeof first === "number" && typeof second === "number") return ANY;
  if (typeof first === "string" && typeof second === "string") return markVaryingText(first, second);
  if (Array.isArray(first) && Array.isArray(second))
    return first.map((item, index) => markVarying(item, second[index]));
  if (!isRecord(first) || !isRecord(second)) return first;
  return Object.fromEntries(Object.entries(first).map(([key, item]) => [key, markVarying(item, second[key])]));
}

function markVaryingText(first: string, second: string): string {
  const [ours, theirs] = [first.split(TOKEN_BORDERS), second.split(TOKEN_BORDERS)];
  if (ours.length === theirs.length)
    return ours.map((token, index) => (token === theirs[index] ? token : ANY)).join("");
  // A random value may itself hold borders, as base64 does.
  const shared = Math.min(ours.length, theirs.length);
  let [head, tail] = [0, 0];
  while (head < shared && ours[head] === theirs[head]) head++;
  while (head + tail < shared && ours.at(-1 - tail) === theirs.at(-1 - tail)) tail++;
  return [...ours.slice(0, head), ANY, ...ours.slice(ours.length - tail)].join("");
}

/** As JSON holds it, with no `undefined`. */
export function plain<T>(value: T): T {
  return value === undefined ? value : (JSON.parse(JSON.stringify(value)) as T);
}

function fits(pattern: string, text: string): boolean {
  const [head = "", ...middle] = pattern.replaceAll(REDACTED, ANY).split(ANY);
  const tail = middle.pop();
  if (tail === undefined || !text.startsWith(head)) return pattern === text;
  let position = head.length;
  for (const part of middle) {
    const found = text.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  return text.length - tail.length >= position && text.endsWith(tail);
}
