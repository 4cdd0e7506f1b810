/** What a regular expression says about special characters. Only its single characters and classes are ever run. */
import { getOrAdd } from "../../base/memo";
import { stringOf, type Value } from "../evaluator/values";
import { type Cleaning, PERHAPS_CLEAN, SPECIAL, specialWhere } from "./characters";

interface Pattern {
  readonly source: string;
  readonly flags: string;
  readonly tokens: readonly string[];
}

const TOKEN =
  /\[(?:\\.|[^\]\\])*\]|\\(?:[pPu]\{[^}]*\}|u\w{4}|x\w{2}|\.\\\.|.)|\(\?(?:<?[=!]|<\w+>|:)|\{\d+,?\d*\}|./gs;
const OPERATOR = /^(?:[\^$()|*+?]|\(\?.*|\{\d.*|\\[bB])$/;
const WILDCARD = /^(?:\.|\\S|\[(?:\^|\\s\\S)\])$/;
const ONE_CHARACTER = /^(?:\\?\W|\w)$/;
const TWO_DOTS = "\\.\\.";
const MOST_CACHED = 5000;

const matchedBy = new Map<string, string>();

/** Undefined for anything but a regular expression that is written out. */
export function patternIn(value: Value | undefined): Pattern | undefined {
  if (value?.kind !== "external" || value.path !== ".RegExp()") return undefined;
  const [text, ownFlags] = (value.args ?? []).map(stringOf);
  if (text === undefined) return undefined;
  // For a literal, the text still has its slashes and flags. For `new RegExp(…)`, it is the source alone.
  const [, source = text, flags = ownFlags ?? ""] =
    value.parent?.path === "" ? (/^\/(.*)\/(\w*)$/s.exec(text) ?? []) : [];
  return { source, flags, tokens: source.replace(":\\/\\/", ":").match(TOKEN) ?? [] };
}

/** What a test against the expression shows about a text. `absent` assumes a match, and `treated` only that it was tested. */
export function cleaningByMatch(expression: Value | undefined): Cleaning {
  const pattern = patternIn(expression);
  if (!pattern || /\(\?<?!/.test(pattern.source)) return PERHAPS_CLEAN;
  const fixesHost = pattern.source.startsWith("^") && pattern.tokens.includes("\\.") ? "@" : "";
  if (!coversWholeText(pattern)) return { absent: "", treated: soughtBy(pattern) + fixesHost };
  const atoms = pattern.tokens.filter((token) => !OPERATOR.test(token));
  const classes = atoms.filter((atom) => atom === "." || !ONE_CHARACTER.test(atom));
  const isFree = (among: readonly string[], character: string): boolean =>
    !among.some((atom) => matches(atom, pattern, character));
  return {
    absent: specialWhere((each) => isFree(atoms, each) && !(each === "/" && pattern.source.includes("\\/"))),
    // A separator that the pattern requires at a fixed place, as in `owner/name`, counts as checked.
    treated: specialWhere((each) => isFree(classes, each)) + fixesHost,
  };
}

/** The special characters that the expression looks for by name or by class. */
export function soughtBy(pattern: Pattern): string {
  // One dot is mostly that of a file's extension.
  const atoms = pattern.tokens.filter((token) => !OPERATOR.test(token) && !WILDCARD.test(token) && token !== "\\.");
  return specialWhere((each) => atoms.some((atom) => matches(atom, pattern, each)));
}

/** Whether each match is one character or a run of them, so that replacing all matches leaves none. */
export function isOneClass({ tokens: [atom, repeat = "+", ...more] }: Pattern): boolean {
  return atom !== TWO_DOTS && repeat === "+" && more.length === 0;
}

function coversWholeText({ tokens, flags }: Pattern): boolean {
  let depth = 0;
  const hasLooseBranch = tokens.some((token, index) => {
    depth += token.startsWith("(") ? 1 : token === ")" ? -1 : 0;
    return token === "|" && depth === 0 && !(tokens[index - 1] === "$" && tokens[index + 1] === "^");
  });
  return tokens[0] === "^" && tokens.at(-1) === "$" && !hasLooseBranch && !flags.includes("m");
}

function matches(atom: string, { flags }: Pattern, character: string): boolean {
  if (matchedBy.size > MOST_CACHED) matchedBy.clear();
  return getOrAdd(matchedBy, `${flags} ${atom}`, () => {
    try {
      const expression = new RegExp(atom === TWO_DOTS ? "\\." : atom, flags.replace(/[^suv]/g, ""));
      return specialWhere((each) => expression.test(each));
    } catch {
      return SPECIAL;
    }
  }).includes(character);
}
