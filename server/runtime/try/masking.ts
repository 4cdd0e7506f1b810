/** Keeps credentials out of reports and saved calls: the project's own, and those that a call shows in its traffic. */
import { unescape } from "node:querystring";
import { REDACTED } from "../../../schemas/lock";
import type { SeenRequest, TryResult } from "../../../schemas/try";
import { isRecord } from "../../base/collections";
import { findSecrets, isSecretName, looksLikeCredential, secrecyByName } from "../../base/secrets";
import type { Caller } from "../../model/calls/callers";
import { Agent } from "../../model/team/team";
import { declaredVariables } from "../plugin";
import { Redactor } from "../redactor";
import { secretsAround, secretsIn, secretsWrittenIn } from "../secrets";

/** A shorter value is masked where it is named, but may be an ordinary word elsewhere. */
const SHORTEST_ECHO = 8;
const SESSION_NAME =
  /(?:^|[-_])(?:session(?:_?id|_?key)?|sid|jwt|bearer|[cx]srf|otp|pass|cookies|tokens|secrets|assertion)$/i;
/** Under a credential's other names, such as `tokens` or `session`, a number is a count or an id. */
const NUMERIC_SECRET_NAME = /(?:passw(?:or)?d|passcode|pwd|secret|api[-_]?key|otp)$/i;
/** In a URL or a form, in JSON that stayed text, in XML or HTML, in a file of settings, or in a multipart form. */
const VALUE_NAME =
  /(?<![\w-])([\w-]{1,60})(?: ?= ?\\?["']|=| = (?=[\w+/-]{0,60}\d)|\\?" (?:value|content)=\\?"|\\?"\s*:\s*\\?"|>|"\r\n\r\n)/g;
const VALUE_AFTER_NAME = /(?<=:\s*")(?:[^"\\]|\\.)+|(?<=\n)[^\r]+|[^\s&"'<>;,\\]+/y;
const QUERY_VALUE = /(?:^|[?&])[\w.-]+=([^&=\s]{8,})/g;
const COOKIE_VALUE = /(^|[;,]\s*)(?!(?:path|domain|expires|max-age|samesite)=)([^=;,\s]+)=([^;,]*)/gi;

/** A result as it may be shown. */
export function maskedResult(result: TryResult, caller: Caller): TryResult {
  const { observed, held, tool, call, agent, definition, policy, status, runs, reason, startedAt, location, stack } =
    result;
  const found: string[] = [];
  const requests = observed?.requests.map((request) => maskedRequest(request, found));
  const named = {
    ...result,
    held: held && maskedRequest(held, found),
    observed: observed && { ...observed, requests },
  };
  const redactor = redactorOf(caller, Object.keys(observed?.env ?? {}), found);
  // The redactor would drop the whole of a base64 text that holds a secret, and a replay needs the rest of an answer.
  for (const { response } of requests ?? [])
    if (response?.bodyBase64) response.bodyBase64 = rewrittenBytes(response.bodyBase64, redactor.text);
  const masked = redactor.data(named) as TryResult;
  return {
    ...masked,
    ...{ tool, call, agent, definition, policy, status, runs, reason, startedAt, location, stack },
    error: masked.error && withoutKnownFormats(masked.error),
    causes: masked.causes?.map(withoutKnownFormats),
    observed: observed && masked.observed && { ...masked.observed, env: maskedEnv(observed.env, redactor, caller) },
  };
}

/** For a file, which also loses what only its name or its format marks as a credential. */
export function maskedForFile<T>(value: T): T {
  const found: string[] = [];
  const named = maskedByName(value, found) as T;
  return new Redactor(found.filter(({ length }) => length >= SHORTEST_ECHO)).data(named);
}

function redactorOf(caller: Caller, variables: readonly string[], found: readonly string[]): Redactor {
  const known = (
    caller instanceof Agent
      ? secretsAround(caller, [...variables, ...(caller.plugin ? declaredVariables(caller.plugin) : [])])
      : secretsWrittenIn(caller.definition)
  ).map((secret) => (typeof secret === "string" ? secret : secret.value));
  // A request's query is reported one parameter at a time.
  const parameters = known.flatMap((secret) =>
    [...secret.matchAll(QUERY_VALUE)].map(([, value = ""]) => unescape(value)),
  );
  return new Redactor([...known, ...parameters, ...found.filter(({ length }) => length >= SHORTEST_ECHO)]);
}

/** An address keeps its form, so that the code can still use it in a replay. */
function maskedEnv(env: Readonly<Record<string, string>>, redactor: Redactor, caller: Caller): Record<string, string> {
  const settings = caller instanceof Agent ? caller.team.project.settings : undefined;
  const masked = (name: string, value: string): string => {
    const [, scheme, address, query] = /^(https?:\/\/)([^?]*)(\?.*)?$/.exec(value) ?? [];
    if (scheme === undefined)
      return (settings?.secrecyOf(name) ?? secrecyByName(name)) === "secret" ? REDACTED : redactor.text(value);
    const base = redactor.text(`${scheme}${address}`).replace(/^(?!http)/, scheme);
    return base + (query?.replace(/=([^&]*)/g, (_, part: string) => `=${redactor.text(part)}`) ?? "");
  };
  return Object.fromEntries(Object.entries(env).map(([name, value]) => [name, masked(name, value)]));
}

function maskedRequest(request: SeenRequest, found: string[]): SeenRequest {
  const { query, headers, body, bodyBase64, response } = request;
  const maskedBytes = (base64: string): string => rewrittenBytes(base64, (text) => maskedByName(text, found) as string);
  const parameters = Object.entries(query ?? {}).map(([name, value]) => [
    name,
    maskedByName(value, found, isCredentialName(name) ? "credential" : undefined),
  ]);
  return {
    ...request,
    query: query && (Object.fromEntries(parameters) as SeenRequest["query"]),
    headers: headers && maskedHeaders(headers, found),
    body: maskedByName(body, found),
    // No part of base64 can be left free to vary, so the whole is.
    bodyBase64: bodyBase64 && (maskedBytes(bodyBase64) === bodyBase64 ? bodyBase64 : REDACTED),
    response: response && {
      ...response,
      headers: response.headers && maskedHeaders(response.headers, found),
      body: maskedByName(response.body, found),
      bodyBase64: response.bodyBase64 && maskedBytes(response.bodyBase64),
    },
  };
}

/** A body that is not UTF-8 may still hold text, as a page in Latin-1 or a form with an image does. */
function rewrittenBytes(base64: string, rewrite: (text: string) => string): string {
  return Buffer.from(rewrite(Buffer.from(base64, "base64").toString("latin1")), "latin1").toString("base64");
}

function maskedHeaders(headers: Readonly<Record<string, string>>, found: string[]): Record<string, string> {
  const masked = (name: string, value: string): string => {
    if (name.endsWith("cookie")) {
      return value.replace(COOKIE_VALUE, (_, lead: string, cookie: string, secret: string) => {
        found.push(secret);
        return `${lead}${cookie}=${REDACTED}`;
      });
    }
    if (!isCredentialName(name)) return maskedByName(value, found) as string;
    found.push(value, ...secretsIn(name, value));
    return REDACTED;
  };
  return Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, masked(name, value)]));
}

/** A `credential` stands under a credential's name, and what is `inside` one stands deeper below such a name. */
function maskedByName(value: unknown, found: string[], place?: "credential" | "inside"): unknown {
  const hide = (secret: string): string => {
    found.push(secret, unescape(secret));
    return REDACTED;
  };
  if (Array.isArray(value)) return value.map((item) => maskedByName(item, found, place));
  if (isRecord(value)) {
    const masked = (label: string, item: unknown): unknown =>
      typeof item === "number" && NUMERIC_SECRET_NAME.test(label)
        ? hide(String(item))
        : maskedByName(item, found, namesCredential(label, item) ? "credential" : place && "inside");
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, masked(labelOf(name, value), item)]));
  }
  if (typeof value !== "string" || value === "") return value;
  if (place === "credential" || (place === "inside" && /^[\w.+/=-]{20,}$/.test(value) && looksLikeCredential(value)))
    return hide(value);
  found.push(...findSecrets(value).map(({ start, end }) => value.slice(start, end)));
  return withNamedValues(withoutKnownFormats(value), hide);
}

/** It looks inside the value of any other name too, which may be an address with a token in its query. */
function withNamedValues(text: string, hide: (secret: string) => string): string {
  let [masked, done] = ["", 0];
  for (const { 0: lead, 1: name = "", index } of text.matchAll(VALUE_NAME)) {
    if (index < done || !isCredentialName(name)) continue;
    const start = (VALUE_AFTER_NAME.lastIndex = index + lead.length);
    const [secret] = VALUE_AFTER_NAME.exec(text) ?? [];
    if (secret === undefined || !namesCredential(name, secret)) continue;
    masked += text.slice(done, start) + hide(secret);
    done = start + secret.length;
  }
  return masked + text.slice(done);
}

/** A list of settings or headers names each value in a field beside it. */
function labelOf(field: string, record: Readonly<Record<string, unknown>>): string {
  if (!/^value$/i.test(field)) return field;
  const label = record.name ?? record.key ?? record.Name ?? record.Key;
  return typeof label === "string" ? label : field;
}

function isCredentialName(name: string): boolean {
  return isSecretName(name) || SESSION_NAME.test(name.replace(/([a-z])([A-Z])/g, "$1_$2"));
}

/** In a body, a bare `key` is most often an issue's, a file's or a map's. */
function namesCredential(name: string, value: unknown): boolean {
  // A header's cookies are masked one by one, so that their names stay.
  if (name === "set-cookie" && String(value).includes(`=${REDACTED}`)) return false;
  // A `pass` is as often a verdict or a ticket.
  if (/(?:^|[-_])pass$/i.test(name)) return typeof value === "string" && looksLikeCredential(value);
  if (name.toLowerCase() !== "key") return isCredentialName(name);
  return typeof value === "string" && /^[\w-]{24,}$/.test(value) && looksLikeCredential(value);
}

function withoutKnownFormats(text: string): string {
  const secrets = findSecrets(text).map(({ start, end }) => text.slice(start, end));
  return secrets.reduce((masked, secret) => masked.replaceAll(secret, REDACTED), text);
}
