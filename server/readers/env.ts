import type { Location } from "../base/location";
import type { TextFile } from "./document";

export interface EnvEntry {
  readonly key: string;
  /** A secret. Only the code that starts a provider may use it. */
  readonly value: string;
  /** The key alone. */
  readonly at: Location;
}

export interface EnvFile {
  readonly path: string;
  readonly entries: ReadonlyMap<string, EnvEntry>;
  /** False when the file could not be read, so it may set anything. */
  readonly isComplete: boolean;
  /** False for UTF-16, in which Ravel finds no key. */
  readonly isText: boolean;
}

/** Reads `.env` as Ravel does, which is not as dotenv does: no `export`, no trailing comments, no multi-line values. */
export function readEnv({ path, text, obstacle }: TextFile): EnvFile {
  const entries = new Map<string, EnvEntry>();
  for (const { 0: line, index } of text.matchAll(/[^\n]+/g)) {
    const equals = line.indexOf("=");
    const key = line.slice(0, Math.max(equals, 0)).trim();
    if (key === "" || key.startsWith("#")) continue;
    const start = index + line.indexOf(key);
    const value = line
      .slice(equals + 1)
      .trim()
      .replace(/^(["'])(.*)\1$/, "$2");
    entries.set(key, { key, value, at: { path, start, end: start + key.length } });
  }
  const isText = obstacle?.kind !== "not-text";
  return { path, entries, isText, isComplete: obstacle === undefined || !isText };
}
