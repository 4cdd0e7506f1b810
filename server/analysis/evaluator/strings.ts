import type * as ts from "typescript";
import { LIMITS } from "../../base/limits";
import { runCallbacks } from "./callbacks";
import type { Machine } from "./machine";
import { matchesSpace, runnable } from "./regexp";
import {
  type Constant,
  HOLE,
  isWrittenOut,
  join,
  LOST,
  native,
  optionsOf,
  patternOf,
  type Primitive,
  primitive,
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
    return isExact && key !== undefined ? primitive(constant) : UNKNOWN;
  }
  if (TEXT_HOLDERS.has(key)) return text;
  return native((args, site) => {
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
        leading.length > 0 ? LOST : UNKNOWN,
      );
    }
    if (!isExact || !FOLDED.has(key) || constants.length < args.length || !isSmall) {
      if (KEEPS_PATTERN.has(key)) return text;
      if (key.startsWith("replace") && matchesSpace(args[0]) && stringOf(args[1]) === " ")
        return { kind: "unknown", pattern };
      runCallbacks(machine, args, site);
      // To fill in placeholders leaves the first word, which tells what SQL does.
      const [firstWord] = key.startsWith("replace") ? (/^\s*[A-Za-z]+\s/.exec(pattern) ?? []) : [];
      if (firstWord && !pattern.includes(";")) return { kind: "unknown", pattern: firstWord + HOLE, isLost: true };
      return isWrittenOut(text) && args.every((arg) => arg.kind !== "unknown") ? LOST : UNKNOWN;
    }
    machine.tick(pattern.length >> 6);
    const method = Reflect.get(String.prototype, key) as (...args: Argument[]) => Constant | string[];
    const result = method.apply(pattern, constants);
    return Array.isArray(result) ? machine.array(result.map((part) => primitive(part, site))) : primitive(result, site);
  });
}

/** Joins pieces into a string, or into a pattern where some are not known. */
export function concatenate(pieces: readonly Value[], site: ts.Node): Value {
  let variants = [""];
  for (const piece of pieces) {
    const options = optionsOf(piece);
    const texts =
      options.length * variants.length > MOST_VARIANTS || options.length === 0 ? [HOLE] : options.map(patternOf);
    variants = variants.flatMap((start) => texts.map((text) => start + text));
    if (variants.some((text) => text.length > LIMITS.valueLength)) return UNKNOWN;
  }
  return join(
    variants.map((text) => (text.includes(HOLE) ? { kind: "unknown", pattern: text } : primitive(text, site))),
  );
}
