/** Which values are secrets. That follows from where a value came from and where it is going, not from how it looks. */
import { unescape } from "node:querystring";
import type { EnvSecrecy } from "../../schemas/settings";
import { findSecrets, isSecretName, secrecyByName } from "../base/secrets";
import { envChain } from "../model/team/env";
import { inlineSecrets } from "../model/team/inline-secrets";
import type { Agent } from "../model/team/team";
import type { DataDocument } from "../readers/document";
import type { EnvUse } from "../readers/tools-json";

/** A string is a credential for certain, such as a token from a vault. */
export type Secret = string | PossibleSecret;

/** The value of a variable that neither its name, nor its use, nor the project marks as secret or as public. */
export interface PossibleSecret {
  readonly variable: string;
  readonly value: string;
}

/** The secrets that code run for this agent can reach. `named` are the variables that the provider asks for. */
export function secretsAround(agent: Agent, named: readonly string[]): Secret[] {
  const { settings } = agent.team.project;
  const sentAsCredentials = new Set(agent.config?.envUses.filter(isSentAsCredential).map(({ key }) => key));
  const secrecyOf = (name: string): EnvSecrecy | undefined =>
    settings?.secrecyOf(name) ?? (sentAsCredentials.has(name) ? "secret" : secrecyByName(name));
  const fromFiles = envChain(agent).flatMap((file) => [...file.entries.values()]);
  return [
    ...fromFiles.flatMap(({ key, value }) => secretsInVariable(key, value, secrecyOf(key))),
    // Most of a machine's environment has nothing to do with the project, so only what is asked for is in doubt.
    ...Object.entries(process.env).flatMap(([key, value = ""]) =>
      secretsInVariable(key, value, secrecyOf(key) ?? (named.includes(key) ? undefined : "public")),
    ),
  ];
}

/** The credentials in a header, as it is sent. */
export function secretsIn(name: string, value: string): string[] {
  return isSecretName(name) ? [value, ...credentialsInside(value)] : credentialsInside(value);
}

/** The credentials that a file spells out against advice. */
export function secretsWrittenIn(document: DataDocument | undefined): string[] {
  return inlineSecrets(document?.root).flatMap(({ value }) => {
    const inside = credentialsInside(value);
    return inside.length > 0 ? inside : [value];
  });
}

function secretsInVariable(variable: string, written: string, secrecy: EnvSecrecy | undefined): Secret[] {
  const inside = credentialsInside(written);
  if (secrecy === "public") return inside;
  // Ravel keeps a trailing comment and its quotes in the value, but a server may strip them.
  const values = [written, written.replace(/\s+#.*/, "").replace(/^(["'])(.*)\1$/, "$2")];
  if (secrecy === "secret") return [...values, ...values.flatMap(privatePartsOfUrl), ...inside];
  const doubtful = values.flatMap((value) => (isWebUrl(value) ? privatePartsOfUrl(value) : value));
  return [...doubtful.map((value) => ({ variable, value })), ...inside];
}

/** In a header, a flag or a URL parameter that is named for a credential, or as a URL's password. */
function isSentAsCredential({ key, node, place }: EnvUse): boolean {
  if (place === "list") return false;
  if (place === "header" && isSecretName(String(node.key))) return true;
  const previous = typeof node.key === "number" ? node.parent?.get(node.key - 1).text()?.value : undefined;
  const lead = `${previous?.startsWith("-") ? previous : ""} ${node.value.split(`\${${key}`)[0] ?? ""}`.slice(-200);
  const label = /([\w-]+)[=: ]+$/.exec(lead)?.[1] ?? "";
  return (
    isSecretName(label) || /^(?:Bearer|Basic)$/i.test(label) || (/:\/\/[^/@]*:$/.test(lead) && node.value.includes("@"))
  );
}

const AFTER_SCHEME = /^(?:Bearer|Basic|Token|Bot|Key|ApiKey) +(\S+)/i;
const URL_PASSWORD = /:\/\/[^\s:/@]*:([^\s/]+)@/;
const NAMED_PART = /(?<![\w-])([\w-]+)(?:\s*=\s*|"\s*:\s*)(?:"([^"]*)"|'([^']*)'|\{([^}]*)\}|([^;&\s]+))/g;

/** What a header, a URL or a connection string itself labels as a credential. A server may repeat that part alone. */
function credentialsInside(value: string): string[] {
  const named = [...value.matchAll(NAMED_PART)].flatMap(([, name = "", ...spellings]) =>
    isSecretName(name) ? spellings.join("") : [],
  );
  const labelled = [AFTER_SCHEME, URL_PASSWORD].flatMap((pattern) => pattern.exec(value)?.[1] ?? []);
  const recognised = findSecrets(value).map(({ start, end }) => value.slice(start, end));
  return [...named, ...labelled, ...recognised].flatMap((part) => [part, unescape(part)]);
}

const API_ROOT = /^(?:\/(?:api|rest|admin|graphql|mcp|sse|v?\d[\d.-]{0,9}))*\/?$/;
const SHORTEST_PATH_TOKEN = 12;

/** A host and an API's root only say where a request goes. The rest may be all that guards a webhook. */
function privatePartsOfUrl(value: string): string[] {
  if (!isWebUrl(value)) return [];
  const { pathname, search, username } = new URL(value);
  if (API_ROOT.test(pathname)) return [username, search.slice(1)];
  const tokens = pathname.split("/").filter((segment) => segment.length >= SHORTEST_PATH_TOKEN);
  return [username, pathname.slice(1) + search, pathname.slice(1), ...tokens];
}

function isWebUrl(value: string): boolean {
  return /^(?:http|ws)s?:\/\//i.test(value) && URL.canParse(value);
}
