import {
  type External,
  external,
  GLOBAL,
  isWrittenOut,
  LOST,
  primitive,
  step,
  stringOf,
  UNKNOWN,
  type Value,
} from "./values";

const LONGEST_SUBJECT = 200;
const MOST_CHOICES = 2;

export const REGEXP_METHOD = /^\.RegExp\(\)\.(?:test|exec)$/;

export function regularExpression(literal: string): External {
  return step(external(GLOBAL), ".RegExp()", [primitive(literal)]);
}

/** The expression itself, if it is sure to be quick on this text: it has few ways to backtrack, and none nested. */
export function runnable(pattern: Value | undefined, text: string): RegExp | undefined {
  const [, source, flags] = /^\/(.+)\/([gi]*)$/.exec(literalOf(pattern)) ?? [];
  if (source === undefined || text.length > LONGEST_SUBJECT) return undefined;
  const outline = source.replace(/\\.|\[(?:\\.|[^\]\\])*\]/g, "x").replaceAll("(?:", "(");
  if (/\)[*+?{]/.test(outline) || outline.replace(/[^*+?{(]/g, "").length > MOST_CHOICES) return undefined;
  try {
    return new RegExp(source, flags);
  } catch {
    return undefined;
  }
}

/** Whether it is `/\s+/g` or the like, whose replacement by a space changes no word. */
export function matchesSpace(pattern: Value | undefined): boolean {
  return /^\/(?:\\[snt]|[ [\]+*]|\{2,\})+\/\w*$/.test(literalOf(pattern));
}

function literalOf(pattern: Value | undefined): string {
  return (pattern?.kind === "external" && pattern.path === ".RegExp()" && stringOf(pattern.args?.[0])) || "";
}

/** Calls `test` or `exec`, which `method` is. */
export function matchPattern(method: External, [subject = UNKNOWN]: readonly Value[]): Value {
  const text = stringOf(subject);
  const verdict =
    text !== undefined && method.path.endsWith("test") ? runnable(method.parent, text)?.test(text) : undefined;
  return verdict !== undefined ? primitive(verdict) : isWrittenOut(subject) ? LOST : UNKNOWN;
}
