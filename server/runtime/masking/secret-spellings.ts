/** Finds known values in a text, however they were escaped or encoded on the way. */
import { REDACTED } from "../../../schemas/lock";

/** A shorter value cannot be told from ordinary text. */
const SHORTEST_SECRET = 4;
const SHORTEST_BASE64 = 6;
/** Enough to identify a long value, such as a private key, inside base64. */
const LONGEST_BASE64 = 64;
/** A piece of a secret, such as a line of a key or what follows its prefix, is secret from this length. */
const SHORTEST_PIECE = 16;
const PIECE = new RegExp(`(?<!\\\\)[\\w+/-]{${SHORTEST_PIECE},}`, "g");
const MARK = String.raw`\[redacted[\w:-]*\]`;
const STOCK_WORDS = /^(?:true|false|none|null|password|secret|token)$/i;
const BASE64_RUN = /[\w+/-]+={0,2}/g;
const NAMED_ESCAPES: Readonly<Record<string, string>> = {
  " ": "\\+",
  "\n": "\\\\+n",
  "\r": "\\\\+r",
  "\t": "\\\\+t",
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&#39;",
};

/** `replace` is told which secret was found, and how it was written there. */
export function secretRemover(
  values: readonly string[],
  replace: (secret: string, written: string) => string = () => REDACTED,
): (text: string) => string {
  const secrets = [...new Set(values.map((value) => value.trim()))]
    .filter((secret) => secret.length >= SHORTEST_SECRET && secret !== REDACTED && !STOCK_WORDS.test(secret))
    .sort((a, b) => b.length - a.length);
  if (secrets.length === 0) return (text) => text;
  // A mark comes first, so that a second pass leaves it whole.
  const patterns = secrets.map((secret) => `(${patternFor(secret)})`);
  const written = new RegExp([MARK, ...patterns].join("|"), "g");
  const encoded = secrets.flatMap((secret) => base64Spellings(secret).map((spelling) => ({ secret, spelling })));
  const encodedIn = (text: string): string | undefined =>
    encoded.find(({ spelling }) => text.includes(spelling))?.secret;
  const long = secrets.filter(({ length }) => length > SHORTEST_PIECE);
  const pieceOf = (run: string): string | undefined =>
    /\d/.test(run) && /[a-z]/i.test(run)
      ? long.find((secret) => secret.includes(run) && !secret.includes("://"))
      : undefined;
  const replacing = (text: string, runs: RegExp, find: (run: string) => string | undefined): string =>
    text.replace(runs, (run) => {
      const secret = find(run);
      return secret === undefined ? run : replace(secret, run);
    });
  return (text) => {
    const whole = text.replace(written, (match, ...groups: unknown[]) => {
      const secret = secrets[groups.findIndex((group) => group !== undefined)];
      return secret === undefined ? match : replace(secret, match);
    });
    const rest = long.length > 0 ? replacing(whole, PIECE, pieceOf) : whole;
    return encodedIn(rest) === undefined ? rest : replacing(rest, BASE64_RUN, encodedIn);
  };
}

/** A password that is a plain word, such as `postgres`, must not be cut out of the tool `postgres_query`. */
function patternFor(secret: string): string {
  if (/^(?:[a-z]{1,11}|\d{1,7})$/i.test(secret)) return `(?<=^|\\W|%[\\dA-Fa-f]{2}|\\\\[nrt]| -p)${secret}\\b`;
  return secret.replace(/[^A-Za-z0-9]/gu, (character) => `(?:${spellingsOf(character).join("|")})`);
}

/** Escaped for a URL, for JSON or for HTML, or as it is. */
function spellingsOf(character: string): string[] {
  const hex = (code: number, digits: number): string =>
    code
      .toString(16)
      .padStart(digits, "0")
      .replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);
  const percent = [...Buffer.from(character)].map((byte) => `%(?:25)?${hex(byte, 2)}`);
  const unicode = character.split("").map((unit) => `\\\\+u${hex(unit.charCodeAt(0), 4)}`);
  const named = NAMED_ESCAPES[character];
  return [percent.join(""), unicode.join(""), ...(named ? [named] : []), `\\\\{0,3}${escaped(character)}`];
}

/** Base64 spells a value in one of three ways, by the length of what stands before it, such as a user name. */
function base64Spellings(secret: string): string[] {
  const bytes = Buffer.from(secret);
  return [0, 1, 2]
    .flatMap((offset) => {
      const shifted = Buffer.concat([Buffer.alloc(offset), bytes]);
      const [start, end] = [Math.ceil((offset * 4) / 3), Math.floor((shifted.length * 4) / 3)];
      return [shifted.toString("base64"), shifted.toString("base64url")].map((text) => text.slice(start, end));
    })
    .filter((spelling) => spelling.length >= SHORTEST_BASE64)
    .map((spelling) => spelling.slice(-LONGEST_BASE64));
}

function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
