/**
 * Where the cursor stands in half-typed text. Each syntax answers in the same way: it swaps the word at the cursor for
 * a mark, which mends what the typing broke, parses the result and looks for the mark.
 */
import type { Location } from "../base/location";
import type { DataNode } from "./data";
import type { TextFile } from "./document";

/** An identifier in TypeScript, and a plain scalar in YAML. */
export const MARK = "$plugwright$";

export type CursorReader = (file: TextFile, offset: number) => Cursor | undefined;

export interface Cursor {
  readonly syntax: "json" | "yaml" | "typescript";
  readonly token: Token;
  /** `member` follows a dot, or is taken out by destructuring. */
  readonly slot: "key" | "value" | "member";
  /** The mark, among the data around it. */
  readonly node: DataNode;
  /** The file with the mark in it. Offsets before the token are those of the real file. */
  readonly marked: TextFile;
  /** What follows the token: the colon of a key, a further item with no comma before it, or neither. */
  readonly next: "colon" | "item" | "end";
  /** Where the item before this one lacks its comma. */
  readonly missingComma?: number;
  /** In code, what the outermost literal is declared as or passed to, or the object whose member is read. */
  readonly context?: string;
}

/** The string or word at the cursor, which may be empty. */
export interface Token {
  /** Includes the quotes. */
  readonly at: Location;
  /** Empty for a bare word. */
  readonly quote: string;
  readonly text: string;
}

const STRING = /(?<!\w)(["'`])(?:\\.|(?!\1).)*(\1)?/g;
/** Inside `${…}` a template holds code again. */
const OPEN_SUBSTITUTION = /^`.*\$\{[^}"']*$/;
const AFTER_STRING = /^\s*(?:[,:;\]})#/+]|as\b|satisfies\b|$)/;

/** `word` is a global pattern for a bare word. Undefined just after a string, where nothing belongs. */
export function tokenAt({ path, text }: TextFile, offset: number, word: RegExp): Token | undefined {
  const lineStart = text.slice(0, offset).lastIndexOf("\n") + 1;
  const [line = ""] = text.slice(lineStart).split(/[\r\n]/, 1);
  const column = offset - lineStart;
  const matchAt = (pattern: RegExp, earliest: number): RegExpExecArray | undefined =>
    [...line.matchAll(pattern)].find(
      ({ 0: match, index }) => index + earliest <= column && column <= index + match.length,
    );
  const token = (start: number, end: number, quote = "", closing = ""): Token => ({
    at: { path, start: lineStart + start, end: lineStart + end },
    quote,
    text: line.slice(start + quote.length, end - closing.length),
  });

  const string = matchAt(STRING, 1) ?? matchAt(STRING, 0);
  if (!string || OPEN_SUBSTITUTION.test(line.slice(string.index, column))) {
    const { 0: bare = "", index = column } = matchAt(word, 0) ?? {};
    return token(index, Math.max(column, index + bare.trimEnd().length));
  }
  const { 0: whole, 1: quote, 2: closing, index } = string;
  const end = index + whole.length;
  if (column === index || (closing && column === end)) return undefined;
  // In `"cre, "policy"` the second quote opens the next string.
  if (closing && AFTER_STRING.test(line.slice(end))) return token(index, end, quote, closing);
  return token(index, column + line.slice(column).search(/[^\w-]|$/), quote);
}

export function withMark(file: TextFile, { at }: Token, mark: string): TextFile {
  return { ...file, text: file.text.slice(0, at.start) + mark + file.text.slice(at.end) };
}

export function findMark(node: DataNode): DataNode | undefined {
  if (node.key === MARK || node.value === MARK) return node;
  for (const inner of [...node.items(), ...node.entries().map(([, value]) => value)]) {
    const found = findMark(inner);
    if (found) return found;
  }
  return undefined;
}

/** `character` is the first one after the token that is neither blank nor in a comment. */
export function classifyNext(character: string): Cursor["next"] {
  return character === ":" ? "colon" : ",;)]}".includes(character) ? "end" : "item";
}
