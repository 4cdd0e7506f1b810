/** Text as the code pieces it together, with the value that fills each hole. */
import type * as ts from "typescript";
import { getOrAdd } from "../../base/memo";
import { maskSecrets } from "../../base/secrets";
import { HOLE, isNullish, optionsOf, patternOf, UNKNOWN, type Value } from "../evaluator/values";
import { quoteAddedBy } from "./transforms";

export interface PiecedText {
  /** It has one `HOLE` for each of `holes`. */
  readonly pattern: string;
  readonly holes: readonly Hole[];
}

export interface Hole {
  readonly value: Value;
  /** The templates and sums that put it here, the first one first. */
  readonly way: readonly ts.Node[];
}

const LONG_TOKEN = /(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{20,}/gi;
const MOST_TEXTS = 100;
const FEW_TEXTS = 4;
const DEEPEST = 200;

const textsByValue = new WeakMap<Value, PiecedText[]>();

export const SOME_TEXT: PiecedText = { pattern: HOLE, holes: [{ value: UNKNOWN, way: [] }] };

/** Texts that the value may be. Each piece that it may hold is in one of them, though not in every combination. */
export function piecedTexts(value: Value | undefined): PiecedText[] {
  return value ? getOrAdd(textsByValue, value, () => spelledOut(value)) : [];
}

function spelledOut(value: Value): PiecedText[] {
  const seen = new Map<Value, PiecedText[]>();
  const spell = (part: Value, depth: number): PiecedText[] => {
    const known = seen.get(part);
    // Text that is built up under many conditions repeats its earlier parts, so a part that was seen is expanded only once.
    if (known) return known.length > FEW_TEXTS ? known.slice(0, 1) : known;
    const isShown =
      part.kind === "union" && part.options.length > FEW_TEXTS && part.options.every((each) => seen.has(each));
    if (isShown) return spell(part.options[0] ?? UNKNOWN, depth).slice(0, 1);
    const texts = depth > DEEPEST ? [SOME_TEXT] : textsOf(part, (inner) => spell(inner, depth + 1));
    const kept = atMostMany(texts);
    seen.set(part, kept);
    return kept;
  };
  return atMostMany(optionsOf(value).flatMap((option) => (isNullish(option) ? [] : spell(option, 0))));
}

function atMostMany(texts: PiecedText[]): PiecedText[] {
  return texts.length > MOST_TEXTS ? [...texts.slice(0, MOST_TEXTS), SOME_TEXT] : texts;
}

function textsOf(value: Value, spell: (part: Value) => PiecedText[]): PiecedText[] {
  if (value.kind === "primitive") return [plainText(String(value.value))];
  const origin = value.kind === "unknown" ? value.origin : undefined;
  const options = value.kind === "union" ? value.options : origin?.kind === "choice" ? origin.options : undefined;
  if (options) return options.length > 0 ? options.flatMap(spell) : [plainText("")];
  const quote = value.kind === "external" && value.args && value.parent ? quoteAddedBy(value.parent) : undefined;
  if (quote) return [{ pattern: quote + HOLE + quote, holes: [{ value, way: [] }] }];
  if (origin?.kind !== "text") {
    const pattern = patternOf(value);
    return [
      {
        pattern,
        holes: pattern
          .split(HOLE)
          .slice(1)
          .map(() => ({ value, way: [] })),
      },
    ];
  }
  return sideBySide(origin.pieces.map(spell)).map((pieces) => {
    const { pattern, holes } = joined(pieces);
    return { pattern, holes: holes.map((hole) => ({ ...hole, way: [...hole.way, origin.site] })) };
  });
}

/**
 * Zips the lists, repeating the shorter ones, so that each item appears without forming every combination. No list may
 * be empty.
 */
export function sideBySide<T>(lists: readonly (readonly T[])[]): T[][] {
  const length = lists.reduce((most, list) => Math.max(most, list.length), 1);
  return Array.from({ length }, (_, index) => lists.map((list) => list[index % list.length] as T));
}

export function plainText(text: string): PiecedText {
  return { pattern: text.replaceAll(HOLE, " "), holes: [] };
}

export function joined(texts: readonly PiecedText[], separator = ""): PiecedText {
  return { pattern: texts.map(({ pattern }) => pattern).join(separator), holes: texts.flatMap(({ holes }) => holes) };
}

/** The text with something else for each hole. */
export function filled({ pattern, holes }: PiecedText, fill: (hole: Hole, index: number) => string): string {
  return pattern
    .split(HOLE)
    .map((part, index) => {
      const hole = holes[index];
      return hole ? part + fill(hole, index) : part;
    })
    .join("");
}

/** How the path of a folder from `mkdtemp` starts, as a pattern. */
export const SCRATCH_FOLDER = `${HOLE}scratch${HOLE}`;
/** The same for the system's folder of temporary files. */
export const TEMPORARY_FOLDER = `${HOLE}tmp${HOLE}`;

/** With `${NAME}` for each hole that is a variable's value. The other holes stay. */
export function withVariables(text: PiecedText): string {
  return filled(text, ({ value }) => {
    const name = variableIn(value);
    return name === undefined ? HOLE : `\${${name}}`;
  })
    .replaceAll(SCRATCH_FOLDER, HOLE)
    .replaceAll(TEMPORARY_FOLDER, "${TMPDIR}");
}

/** As an effect names its target. What may be a credential, such as a webhook's key, counts as not known. */
export function asTarget(pattern: string): string {
  return (
    maskSecrets(pattern)
      .replace(LONG_TOKEN, HOLE)
      .replace(/\0[\0*]*|\*{3,}/g, "*") || "*"
  );
}

/** The variable whose value this is, as it is or with only a last slash taken off. */
export function variableIn(value: Value): string | undefined {
  if (value.kind === "external") {
    const variable = /^(?:globalThis\.)?process\.env\.(\w+)(?:\.(?:trim|replace)\(\))*$/.exec(
      value.module + value.path,
    );
    return variable?.[1];
  }
  const origin = value.kind === "unknown" ? value.origin : undefined;
  if (origin?.kind === "method" && origin.name === "replace") return variableIn(origin.owner);
  if (origin?.kind === "parsed") return variableIn(origin.value);
  if (origin?.kind === "member" && isEnvironment(origin.owner)) return origin.key;
  return origin?.kind === "variable" ? origin.name : undefined;
}

/** `process.env` as a whole, or what a schema has made of it. */
export function isEnvironment(value: Value): boolean {
  if (value.kind === "external") return /^(?:globalThis\.)?process\.env$/.test(value.module + value.path);
  const origin = value.kind === "unknown" || value.kind === "object" ? value.origin : undefined;
  return origin?.kind === "variables" || (origin?.kind === "parsed" && isEnvironment(origin.value));
}
