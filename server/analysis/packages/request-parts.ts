/** The address, headers and body of a request, as far as a call shows them. */
import { isRecord } from "../../base/collections";
import {
  chainOf,
  type External,
  GLOBAL,
  HOLE,
  isNullish,
  optionsOf,
  patternOf,
  step,
  stringOf,
  UNKNOWN,
  type Value,
} from "../evaluator/values";
import { filled, joined, type PiecedText, piecedTexts, plainText, sideBySide, SOME_TEXT } from "../flows/texts";
import { partsOf } from "../requests/routes";
import { argumentsAt, type Call, valuesUnder } from "./call";

const URL_KEYS = ["url", "path", "pathname", "uri"];
const BASE_KEYS = ["baseURL", "baseUrl", "prefixUrl", "origin"];
const SCHEME = /^[a-z]+:\/\//i;
const DEEPEST_BODY = 3;
const MOST_SAMPLES = 16;

/** `first` is the URL or the options that hold it, and `options` are all of those, the deciding ones first. */
export function addressesOf(call: Call, first: Value | undefined, options: readonly Value[]): PiecedText[] {
  const given = valuesUnder(call, first, URL_KEYS).flatMap((value) => urlsOf(call, value));
  const setting = (keys: readonly string[]): PiecedText[] =>
    settingsOf(call, options, keys)
      .map((value) => urlsOf(call, value))
      .find((texts) => texts.length > 0) ?? [];
  const hosts = setting(["hostname", "host"]).map((host) => joined([plainText("https://"), host]));
  const bases = [setting(BASE_KEYS), hosts].find((some) => some.length > 0) ?? [SOME_TEXT];
  return (given.length > 0 ? given : [plainText("")]).flatMap((url) => {
    // Most clients take an absolute URL as it is, so one that starts with a hole may lead anywhere.
    const isAbsolute =
      SCHEME.test(url.pattern) || (url.pattern.startsWith(HOLE) && hosts.length + setting(["prefixUrl"]).length === 0);
    return isAbsolute ? [url] : bases.map((base) => below(base, url));
  });
}

/** What the call's own options, and then its client's, have under these keys. */
export function settingsOf(call: Call, options: readonly Value[], keys: readonly string[]): Value[] {
  const listedIn = (holders: readonly Value[]): Value[] =>
    holders
      .flatMap(optionsOf)
      .flatMap((each) =>
        keys.flatMap((key) => (each.kind === "object" && each.properties.has(key) ? call.member(each, key) : [])),
      );
  return [
    ...listedIn(options),
    ...chainOf(call.callee).flatMap((client) => [
      ...keys.flatMap((key) => call.assigned(step(step(client, ".defaults"), `.${key}`)) ?? []),
      ...listedIn(client.args ?? []),
    ]),
  ];
}

function below(base: PiecedText, path: PiecedText): PiecedText {
  const start = { ...base, pattern: base.pattern.replace(/\/$/, "") };
  return joined([start, { ...path, pattern: path.pattern.replace(/^\/?/, "/") }]);
}

function urlsOf(call: Call, value: Value): PiecedText[] {
  return piecedTexts(value).flatMap((text) => {
    const [first, ...others] = text.holes;
    const url = first && text.pattern.startsWith(HOLE) ? urlObjectIn(first.value) : undefined;
    if (!url) return [text];
    return urlObjectTexts(call, url).map((start) => joined([start, { pattern: text.pattern.slice(1), holes: others }]));
  });
}

function urlObjectIn(value: Value): External | undefined {
  const isUrl =
    value.kind === "external" &&
    [GLOBAL, "url"].includes(value.module) &&
    /^\.URL\(\)(?:\.href|\.toString\(\))?$/.test(value.path);
  return isUrl ? chainOf(value).find(({ path }) => path === ".URL()") : undefined;
}

function urlObjectTexts(call: Call, url: External): PiecedText[] {
  if (["href", "host", "hostname"].some((key) => call.assigned(step(url, `.${key}`)))) return [SOME_TEXT];
  const [own, base] = url.args ?? [];
  const texts = (own ? urlsOf(call, own) : []).flatMap((text) =>
    !base || SCHEME.test(text.pattern) || text.pattern.startsWith(HOLE)
      ? [text]
      : urlsOf(call, base).map((start) => below(text.pattern.startsWith("/") ? originOf(start) : start, text)),
  );
  const path = call.assigned(step(url, ".pathname"));
  return path ? texts.flatMap((text) => piecedTexts(path).map((end) => below(originOf(text), end))) : texts;
}

function originOf({ pattern, holes }: PiecedText): PiecedText {
  const [origin = ""] = /^(?:[a-z]+:\/\/)?[^/?#]*/i.exec(pattern) ?? [];
  return { pattern: origin, holes: holes.slice(0, origin.split(HOLE).length - 1) };
}

/** By their names in lower case. One that may have several values is not known. */
export function headersOf(call: Call, options: readonly Value[]): Record<string, string> {
  const headers = new Map<string, string>();
  for (const [name, value] of entriesIn(call, settingsOf(call, options, ["headers"]))) {
    const key = name.toLowerCase();
    headers.set(key, (headers.get(key) ?? value) === value ? value : HOLE);
  }
  return Object.fromEntries(headers);
}

/** What follows the path: the URL's own query, and what the options or `searchParams` add to it. */
export function queryOf(call: Call, url: PiecedText, address: Value | undefined, options: readonly Value[]): string {
  const decoded = filled(url, ({ value }) =>
    value.kind === "external" && value.path === ".encodeURIComponent()" ? patternOf(value.args?.[0] ?? UNKNOWN) : HOLE,
  );
  const objects = valuesUnder(call, address, URL_KEYS)
    .flatMap(piecedTexts)
    .flatMap(({ holes }) => holes.flatMap(({ value }) => urlObjectIn(value) ?? []));
  const added = objects
    .flatMap((each) => call.sources.additions.to(each))
    .map(([name, value]) => [patternOf(name), patternOf(value)]);
  const entries = [...entriesIn(call, settingsOf(call, options, ["params", "searchParams", "query"])), ...added];
  return [
    partsOf(decoded).query,
    ...entries.map((entry) => entry.join("=").replace(/[&#%+]/g, encodeURIComponent)),
  ].join("&");
}

/** Of objects, and of lists of pairs. */
function entriesIn(call: Call, values: readonly Value[]): [name: string, value: string][] {
  return values
    .flatMap((value) => samplesOf(call, value))
    .flatMap((sample): unknown[] => (isRecord(sample) ? Object.entries(sample) : Array.isArray(sample) ? sample : []))
    .map((entry) => [entry].flat())
    .map(([name, value]) => [String(name), typeof value === "string" ? value : HOLE]);
}

/** Plain data that the value may be, with a hole for what is not known. Each choice shows in one of them. */
export function samplesOf(call: Call, value: Value, depth = DEEPEST_BODY): unknown[] {
  const samples = optionsOf(value).flatMap((option): unknown[] => {
    if (isNullish(option)) return [undefined];
    if (option.kind === "primitive") return [option.value];
    if (option.kind === "unknown") return piecedTexts(option).map(({ pattern }) => pattern);
    if (option.kind === "external") return encodedSamples(call, option, depth);
    if (depth === 0) return [HOLE];
    if (option.kind === "array")
      return sideBySide(
        [...option.items, ...(option.rest ? [option.rest] : [])].map((item) => samplesOf(call, item, depth - 1)),
      );
    if (option.kind !== "object") return [HOLE];
    const fields = [...option.properties].map(([key, { value: inner }]) => [key, inner] as const);
    return recordSamples(call, fields, depth).map((record) => (option.isOpen ? { ...record, [HOLE]: HOLE } : record));
  });
  const distinct = [...new Set(samples)];
  return distinct.length === 0 || distinct.length > MOST_SAMPLES
    ? [...distinct.slice(0, MOST_SAMPLES), HOLE]
    : distinct;
}

function recordSamples(
  call: Call,
  fields: readonly (readonly [string, Value])[],
  depth: number,
): Record<string, unknown>[] {
  const choices = fields.map(([key, value]) =>
    samplesOf(call, value, depth - 1).map((sample) => [key, sample] as const),
  );
  return sideBySide(choices).map((entries) => Object.fromEntries(entries.filter(([, sample]) => sample !== undefined)));
}

function encodedSamples(call: Call, value: External, depth: number): unknown[] {
  const encoded = encodingIn(value);
  if (!encoded) return [HOLE];
  const [content] = encoded.args ?? [];
  const given = content ? samplesOf(call, content, depth) : [{}];
  const added = call.sources.additions.to(encoded).map(([name, entry]) => [stringOf(name) ?? HOLE, entry] as const);
  if (added.length === 0) return given;
  return given.flatMap((start) =>
    recordSamples(call, added, depth).map((more) => ({ ...(isRecord(start) ? start : { [HOLE]: HOLE }), ...more })),
  );
}

/** What was given to `JSON.stringify` or a form, or else the value itself. */
export function payloadsOf(body: Value): readonly Value[] {
  return optionsOf(body).flatMap((option) => {
    const encoded = option.kind === "external" ? encodingIn(option) : undefined;
    return encoded ? argumentsAt(encoded, /$/).slice(0, 1).flatMap(optionsOf) : [option];
  });
}

function encodingIn(value: External): External | undefined {
  const isEncoding =
    /^(?:globalThis\.(?:JSON\.stringify|URLSearchParams|Headers)|(?:qs|querystring)\.stringify)\(\)(?:\.toString\(\))?$/;
  return isEncoding.test(value.module + value.path) ? chainOf(value).findLast(({ args }) => args) : undefined;
}
