import { isRecord } from "../base/collections";
import { findSecrets, isSecretName, looksLikeCredential, maskSecrets } from "../base/secrets";
import { printable } from "../base/wording";
import { inlineSecrets } from "../model/team/inline-secrets";
import type { DataDocument } from "../readers/document";

const MARK = "[redacted]";
/** A shorter value cannot be told from ordinary text. */
const SHORTEST_SECRET = 4;

/** Takes known secrets out of whatever a provider says, since a server or a plugin may echo them. */
export class Redactor {
  private readonly pattern: RegExp | undefined;

  constructor(secrets: readonly string[]) {
    const spellings = secrets.filter((secret) => secret.length >= SHORTEST_SECRET).flatMap(spellingsOf);
    const alternatives = [...new Set(spellings)].sort((a, b) => b.length - a.length).map(patternFor);
    this.pattern = alternatives.length > 0 ? new RegExp(alternatives.join("|"), "g") : undefined;
  }

  text(text: string): string {
    return this.pattern ? text.replace(this.pattern, MARK) : text;
  }

  data<T>(value: T): T {
    return mapText(value, (text) => this.text(text));
  }

  /** For an error or a log, which also loses what merely looks like a credential, and control characters. */
  message(text: string): string {
    return printable(maskSecrets(this.text(text)).replaceAll("\r\n", "\n"));
  }
}

/** The secrets in a variable or header. A setting such as `REGION=production` is none, and must survive in contracts. */
export function secretsIn(name: string, value: string): string[] {
  const embedded = embeddedSecrets(value);
  const isNamedSecret = isSecretName(name) || /(?:^|[-_])(?:key|pass|pat|dsn|webhook)(?:$|[-_]url$)|secret/i.test(name);
  const isOpaque = value.length >= 16 && /^\S+$/.test(value) && !/^[./~]|^[a-z]:\\|:\/\//i.test(value);
  const isSecret = isNamedSecret ? !/^(?:true|false|none)$/i.test(value) : isOpaque || looksLikeCredential(value);
  return isSecret ? [value, value.replace(/^\w+ +/, ""), ...embedded] : embedded;
}

/** The credentials that a file spells out against advice. */
export function secretsWrittenIn(document: DataDocument | undefined): string[] {
  return inlineSecrets(document?.root).flatMap(({ value }) => {
    const embedded = embeddedSecrets(value);
    return embedded.length > 0 ? embedded : secretsIn("secret", value);
  });
}

function embeddedSecrets(text: string): string[] {
  return findSecrets(text).map(({ start, end }) => text.slice(start, end));
}

/** Rewrites every string in a JSON value, keys too. */
export function mapText<T>(value: T, rewrite: (text: string) => string): T {
  if (typeof value === "string") return rewrite(value) as T;
  if (Array.isArray(value)) return value.map((item: unknown) => mapText(item, rewrite)) as T;
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [rewrite(key), mapText(item, rewrite)])) as T;
}

function spellingsOf(secret: string): string[] {
  const base64 = Buffer.from(secret).toString("base64").replace(/=+$/, "");
  return [secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret), base64];
}

/** A password that is a plain word, such as `postgres`, must not be cut out of the tool `postgres_query`. */
function patternFor(spelling: string): string {
  return /^[a-z]{1,11}$/i.test(spelling) ? `\\b${spelling}\\b` : spelling.replace(/[^\w\s]/g, "\\$&");
}
