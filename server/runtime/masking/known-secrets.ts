/** Which values are secrets. That follows from where a value came from and where it is going, not from how it looks. */
import { unescape } from "node:querystring";
import type { EnvSecrecy } from "../../../schemas/settings";
import type { Observations } from "../../../schemas/try";
import { certaintyOf, isSecretName, secrecyByName } from "../../base/credential-names";
import { findSecrets, looksLikeCredential } from "../../base/secrets";
import { envChain } from "../../model/team/env";
import { inlineSecrets } from "../../model/team/inline-secrets";
import type { Agent } from "../../model/team/team";
import type { DataDocument } from "../../readers/document";
import type { EnvUse } from "../../readers/tools-json";
import { withoutParts } from "./credential-parts";
import { credentialsInFile, variablesInFile } from "./read-files";

/** A string is a credential for certain, such as a token from a vault. */
export type Secret = string | PossibleSecret;

/** The value of a variable that neither its name, nor its use, nor the project marks as secret or as public. */
export interface PossibleSecret {
  readonly variable: string;
  readonly value: string;
}

export interface Variable {
  readonly name: string;
  readonly value: string;
  /** Undefined when it is in doubt. */
  readonly secrecy: EnvSecrecy | undefined;
  /** The project calls it secret, or its name ends in a word such as `TOKEN`. `AUTH_USER` only contains such a word. */
  readonly isNamedSecret: boolean;
}

/** A shorter part of a secret may be an ordinary word. */
const SHORTEST_PART = 8;
const SHORTEST_PATH_TOKEN = 12;

/** The secrets that code run for this agent can reach. `named` are the variables that the provider asks for. */
export function secretsAround(agent: Agent, named: readonly string[]): Secret[] {
  return variablesAround(agent, [], (name, _, isInFile) => isInFile || named.includes(name)).flatMap((variable) => {
    const [secrets, certain] = [secretsInVariable(variable), credentialsInside(variable.value)];
    const isCertain = (value: string): boolean => variable.secrecy === "secret" || certain.includes(value);
    return secrets.map((value) => (isCertain(value) ? value : { variable: variable.name, value }));
  });
}

/** The variables whose values a call's data may hold. A plain value that the code never read is there by chance. */
export function variablesOfCall(agent: Agent, observed: Observations | undefined): Variable[] {
  const read = observed?.env ?? {};
  const files = observed?.otherEffects.flatMap(({ path }) => path ?? []) ?? [];
  const fromFiles = files.flatMap((path) => variablesInFile(path) ?? []);
  const mayBeInDoubt = (name: string, value: string, isInFile: boolean): boolean => {
    const isPlainSetting = /^(?:\d{1,5}|true|false|[^]{0,3})$/i.test(value);
    const mayBeRead = !observed || looksLikeCredential(value) || fromFiles.some(([key]) => key === name);
    return !isPlainSetting && (name in read || (isInFile && mayBeRead));
  };
  return [
    ...variablesAround(agent, [...Object.entries(read), ...fromFiles], mayBeInDoubt),
    ...files
      .flatMap(credentialsInFile)
      .map(([name, value]) => ({ name, value, secrecy: "secret" as const, isNamedSecret: true })),
  ];
}

/** Most of a machine's environment has nothing to do with the project, so the caller says what can be in doubt. */
function variablesAround(
  agent: Agent,
  first: readonly (readonly [name: string, value: string])[],
  mayBeInDoubt: (name: string, value: string, isInFile: boolean) => boolean,
): Variable[] {
  const { settings } = agent.team.project;
  const sentAsCredentials = new Set(agent.config?.envUses.filter(isSentAsCredential).map(({ key }) => key));
  const variable = (name: string, value: string, isInFile: boolean): Variable => {
    const declared = settings?.secrecyOf(name) ?? (sentAsCredentials.has(name) ? "secret" : undefined);
    const secrecy = declared ?? secrecyByName(name) ?? (mayBeInDoubt(name, value, isInFile) ? undefined : "public");
    return { name, value, secrecy, isNamedSecret: declared === "secret" || certaintyOf(name) !== undefined };
  };
  return [
    ...first.map(([name, value]) => variable(name, value, true)),
    ...envChain(agent).flatMap((file) =>
      [...file.entries.values()].map(({ key, value }) => variable(key, value, true)),
    ),
    ...Object.entries(process.env).map(([name, value = ""]) => variable(name, value, false)),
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

/** Its value and each part of it that code may use alone, unless it is public. */
export function secretsInVariable({ name, value: written, secrecy }: Variable): string[] {
  const secrets = credentialsInside(written);
  if (secrecy === "public") return secrets;
  // Ravel keeps a trailing comment and its quotes in the value, but a server may strip them.
  for (const value of new Set([written, written.replace(/\s+#.*/, "").replace(/^(["'])(.*)\1$/, "$2")])) {
    const isAddress = /^(?:http|ws)s?:\/\//i.test(value);
    if (secrecy === "secret" || !isAddress) secrets.push(value);
    withoutParts(value, name, (part) => {
      const segments = isAddress ? part.split("/").filter(({ length }) => length >= SHORTEST_PATH_TOKEN) : [];
      if (isAddress || part.length >= SHORTEST_PART) secrets.push(part, unescape(part), ...segments);
      return part;
    });
  }
  return secrets;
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
export function credentialsInside(value: string): string[] {
  const named = [...value.matchAll(NAMED_PART)].flatMap(([, name = "", ...spellings]) =>
    isSecretName(name) ? spellings.join("") : [],
  );
  const labelled = [AFTER_SCHEME, URL_PASSWORD].flatMap((pattern) => pattern.exec(value)?.[1] ?? []);
  const recognised = findSecrets(value).map(({ start, end }) => value.slice(start, end));
  return [...named, ...labelled, ...recognised].flatMap((part) => [part, unescape(part)]);
}
