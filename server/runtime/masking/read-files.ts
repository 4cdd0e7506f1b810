/** The secrets in the files that a call read, such as a second `.env` or a file of credentials. */
import { readFileSync, statSync } from "node:fs";
import { parseEnv } from "node:util";
import { certaintyOf } from "../../base/credential-names";
import { nameOf } from "../../base/paths";
import { withoutCredentials } from "./named-credentials";

/** A larger file holds data, and not settings. */
const LARGEST_BYTES = 64 * 1024;
const ENV_FILE = /^\.env\b|\.env$|^\.dev\.vars$/;

/** The entries of a file of variables. Undefined for any other file. */
export function variablesInFile(path: string): [name: string, value: string][] | undefined {
  return ENV_FILE.test(nameOf(path)) ? (Object.entries(parseEnv(textOf(path))) as [string, string][]) : undefined;
}

/** Each credential with the name that it stands under. A file such as `token.txt` names its own. */
export function credentialsInFile(path: string): [name: string, value: string][] {
  const [text, stem = ""] = [textOf(path).trim(), /[^.]+/.exec(nameOf(path))?.[0]];
  if (certaintyOf(stem) && /^\S+$/.test(text) && !/^[[{]/.test(text)) return [[stem, text]];
  const found: [string, string][] = [];
  withoutCredentials(text, (value, label) => (found.push([label, value]), value));
  return found;
}

function textOf(path: string): string {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= LARGEST_BYTES ? new TextDecoder().decode(readFileSync(path)) : "";
  } catch {
    return "";
  }
}
