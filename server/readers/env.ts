import type { Location } from "../base/location";
import { quote } from "../base/wording";
import type { Document, TextFile } from "./document";

export interface EnvEntry {
  readonly key: string;
  /** A secret. Only the code that starts a provider may use it. */
  readonly value: string;
  /** The key alone. */
  readonly at: Location;
  /** The line is written for dotenv, and Ravel takes another value from it than its author meant. */
  readonly misreading?: "trailing-comment" | "several-lines";
}

/** Ravel skips a line that it cannot read, so no `.env` is invalid. */
export interface EnvFile extends Document {
  readonly entries: ReadonlyMap<string, EnvEntry>;
  /** False when the file could not be read, so it may set anything. */
  readonly isComplete: boolean;
  /** False for UTF-16, in which Ravel finds no key. */
  readonly isText: boolean;
}

/** Reads `.env` as Ravel does, which is not as dotenv does: no `export`, no trailing comments, no multi-line values. */
export function readEnv({ path, text, obstacle }: TextFile): EnvFile {
  const entries = new Map<string, EnvEntry>();
  let openQuote: string | undefined;
  for (const { 0: line, index } of text.matchAll(/[^\n]+/g)) {
    // What looks like a key inside a value of several lines may be part of a secret, so no message may name it.
    const isInsideValue = openQuote !== undefined;
    if (openQuote !== undefined && line.includes(openQuote)) openQuote = undefined;
    const equals = line.indexOf("=");
    const key = line.slice(0, Math.max(equals, 0)).trim();
    if (key === "" || key.startsWith("#")) continue;
    const start = index + line.indexOf(key);
    const written = line.slice(equals + 1).trim();
    const value = written.replace(/^(["'])(.*)\1$/, "$2");
    const misreading = value === written && !isInsideValue && /^\w+$/.test(key) ? misreadingOf(written) : undefined;
    if (misreading === "several-lines") openQuote = /^["']/.exec(written)?.[0];
    entries.set(key, { key, value, at: { path, start, end: start + key.length }, misreading });
  }
  const isText = obstacle?.kind !== "not-text";
  return { path, problems: [], isBroken: false, entries, isText, isComplete: obstacle === undefined || !isText };
}

/** For a value that is not in quotes as a whole. Texts such as `Issue #12` and `#sales #ops` hold no comment. */
function misreadingOf(value: string): EnvEntry["misreading"] {
  if (/^(?:"[^"]*|'[^']*|[[{]|-----BEGIN [A-Z ]+-----)$/.test(value)) return "several-lines";
  return /(?:^|\s)#\s|^(?:"[^"]*"|'[^']*'|[^\s#]+)\s+#\D/.test(value) ? "trailing-comment" : undefined;
}

/** What Ravel makes of a line that it misreads, and what to do. It never holds the value. */
export function describeMisreading({ key, misreading }: EnvEntry): string | undefined {
  if (misreading === undefined) return undefined;
  return misreading === "trailing-comment"
    ? `In .env, Ravel takes the comment after ${quote(key)} as part of its value. Move the comment to a line of its own, or put the whole value in quotes if the "#" belongs to it.`
    : `In .env, Ravel reads only the first line of the value of ${quote(key)}. Write the value on one line, for example in base64.`;
}
