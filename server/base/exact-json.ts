import { LIMITS } from "./limits";

export const STRING_OR_NUMBER = /"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g;

/** The first number in a JSON text that JavaScript cannot hold, such as a 64-bit id. */
export function inexactNumberIn(json: string): string | undefined {
  const digits = (number: string): string => number.replace(/e.*|[-.]/gi, "").replace(/^0+|0+$/g, "");
  for (const [token] of json.matchAll(STRING_OR_NUMBER))
    if (!token.startsWith('"') && digits(token) !== digits(String(Number(token)))) return token;
  return undefined;
}

/** The value of a JSON text. Any other text stays as it is, and so does one that would lose digits or is too deep to store. */
export function valueOrText(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    return inexactNumberIn(text) === undefined && !isTooDeep(value) ? value : text;
  } catch {
    return text;
  }
}

/** As `valueOrText`, for objects and lists alone, so that `textOrJson` can undo it. */
export function structureOrText(text: string): unknown {
  return /^\s*[[{]/.test(text) ? valueOrText(text) : text;
}

/** Whether a file of ours that held this value would pass the limit on nesting. */
export function isTooDeep(value: unknown): boolean {
  let level = [value];
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > LIMITS.toolNesting) return true;
    level = level.flatMap((each): unknown[] => (typeof each === "object" && each ? Object.values(each) : []));
  }
  return false;
}

export function textOrJson(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}
