import type * as ts from "typescript";
import { LIMITS } from "../../base/limits";
import { runCallbacks } from "./callbacks";
import type { Machine } from "./machine";
import { methodResult } from "./origins";
import { matchesSpace, runnable } from "./regexp";
import {
  type Constant,
  HOLE,
  isCallable,
  isWrittenOut,
  join,
  LOST,
  native,
  oneOf,
  optionsOf,
  patternOf,
  type Primitive,
  primitive,
  SOME_COUNT,
  stringOf,
  type Unknown,
  UNKNOWN,
  type Value,
} from "./values";

type Argument = Constant | RegExp;

/** Methods that are safe to run on constants: none can build a huge string cheaply. */
const FOLDED = new Set([
  ...["toLowerCase", "toUpperCase", "trim", "trimStart", "trimEnd", "slice", "substring", "charAt", "at"],
  ...["startsWith", "endsWith", "includes", "indexOf", "lastIndexOf", "concat", "split", "toString"],
  ...["replace", "replaceAll"],
]);
const KEEPS_PATTERN = new Set(["trim", "trimStart", "trimEnd", "toString"]);
/** A tagged query is followed as its text, and these lead to that text, as in `document.loc.source.body`. */
const TEXT_HOLDERS = new Set(["loc", "source", "body", "sql"]);
const LONGEST_FOLDED = 2000;
const MOST_VARIANTS = 8;

export function stringMember(machine: Machine, text: Primitive | Unknown, key: string | undefined): Value {
  const pattern = patternOf(text);
  const isExact = text.kind === "primitive";
  if (key === "length" || key === undefined || /^\d+$/.test(key)) {
    const constant = key === "length" ? pattern.length : pattern[Number(key)];
    if (isExact && key !== undefined) return primitive(constant);
    return key === "length" ? SOME_COUNT : methodResult(machine, UNKNOWN, { owner: text, name: "charAt", args: [] });
  }
  if (TEXT_HOLDERS.has(key)) return text;
  return native((args, site) => {
    const made = (result: Unknown): Unknown => methodResult(machine, result, { owner: text, name: key, args });
    const takesPattern = /^(?:split|replace)$/.test(key);
    const constants = args.flatMap((arg): Argument[] => {
      const expression = takesPattern ? runnable(arg, pattern) : undefined;
      return arg.kind === "primitive" ? [arg.value] : expression ? [expression] : [];
    });
    const isSmall = [pattern, ...constants].join("").length < LONGEST_FOLDED || KEEPS_PATTERN.has(key);
    const separator = key === "split" && args.length === 1 ? stringOf(args[0]) : undefined;
    if (!isExact && separator) {
      const leading = pattern.slice(0, pattern.indexOf(HOLE)).split(separator).slice(0, -1);
      return machine.array(
        leading.map((part) => primitive(part, site)),
        made(leading.length > 0 ? LOST : UNKNOWN),
      );
    }
    if (!isExact || !FOLDED.has(key) || constants.length < args.length || !isSmall) {
      if (KEEPS_PATTERN.has(key)) return text;
      if (key.startsWith("replace") && matchesSpace(args[0]) && stringOf(args[1]) === " ")
        return oneOf({ kind: "unknown", pattern }, [text]);
      runCallbacks(machine, args, site);
      const filled = isExact ? fillPlaceholder(pattern, key, args, site) : undefined;
      if (filled) return filled;
      // To fill in placeholders leaves the first word, which tells what SQL does.
      const [firstWord] = key.startsWith("replace") ? (/^\s*[A-Za-z]+\s/.exec(pattern) ?? []) : [];
      if (firstWord && !pattern.includes(";"))
        return made({ kind: "unknown", pattern: firstWord + HOLE, isLost: true });
      return made(isWrittenOut(text) && args.every((arg) => arg.kind !== "unknown") ? LOST : UNKNOWN);
    }
    machine.tick(pattern.length >> 6);
    const method = Reflect.get(String.prototype, key) as (...args: Argument[]) => Constant | string[];
    const result = method.apply(pattern, constants);
    return Array.isArray(result) ? machine.array(result.map((part) => primitive(part, site))) : primitive(result, site);
  });
}

/** For `template.replace("{id}", id)`. Undefined for any other call. */
function fillPlaceholder(
  template: string,
  method: string,
  [sought, filling]: readonly Value[],
  site: ts.Node,
): Value | undefined {
  const placeholder = method.startsWith("replace") ? stringOf(sought) : undefined;
  if (!placeholder || !filling || isCallable(filling)) return undefined;
  const [start = "", ...others] = template.split(placeholder);
  const ends = method === "replace" && others.length > 1 ? [others.join(placeholder)] : others;
  return concatenate([primitive(start), ...ends.flatMap((end) => [filling, primitive(end)])], site);
}

/** Joins pieces into a string, or into a pattern where some are not known. */
export function concatenate(pieces: readonly Value[], site: ts.Node): Value {
  let variants = [{ text: "", pieces: [] as Value[] }];
  for (const piece of pieces) {
    const options = optionsOf(piece);
    const choices = options.length * variants.length > MOST_VARIANTS || options.length === 0 ? [piece] : options;
    variants = variants.flatMap((start) =>
      choices.map((choice) => {
        const chosen = choices.length > 1 ? [...start.pieces] : start.pieces;
        chosen.push(choice);
        return { text: start.text + patternOf(choice), pieces: chosen };
      }),
    );
    if (variants.some(({ text }) => text.length > LIMITS.valueLength)) return UNKNOWN;
  }
  return join(
    variants.map(({ text, pieces: chosen }) =>
      text.includes(HOLE)
        ? { kind: "unknown", pattern: text, origin: { kind: "text", pieces: chosen, site } }
        : primitive(text, site),
    ),
  );
}

export function interleaved(texts: readonly Value[], between: readonly Value[]): Value[] {
  return texts.flatMap((text, index) => [text, ...between.slice(index, index + 1)]);
}
