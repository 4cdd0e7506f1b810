/** The characters that give text a meaning to a shell, a database, a path or a URL. A string of them stands for a set. */
export const SPECIAL = "'\"`$;&|<>()\\/.@ \n-";

/** What is known about the special characters of a value. */
export interface Cleaning {
  /** Those that it provably does not hold, or holds only escaped. A verdict may rest on these. */
  readonly absent: string;
  /** Those that the code at least checks for or replaces. These only take an alarm off. */
  readonly treated: string;
}

export const RAW: Cleaning = { absent: "", treated: "" };
export const INERT: Cleaning = { absent: SPECIAL, treated: SPECIAL };
/** For what went through code whose result is not worked out. */
export const PERHAPS_CLEAN: Cleaning = { absent: "", treated: SPECIAL };

export function specialWhere(test: (character: string) => boolean): string {
  let found = "";
  for (const character of SPECIAL) if (test(character)) found += character;
  return found;
}

export function without(set: string, removed: string): string {
  return specialWhere((each) => set.includes(each) && !removed.includes(each));
}

/** For a value that may hold no special character but these. */
export function holdingOnly(allowed: string): Cleaning {
  const absent = /^\w*$/.test(allowed) ? SPECIAL : without(SPECIAL, allowed);
  return { absent, treated: absent };
}

/** Combines cleanings that were all applied to one value. */
export function allOf(cleanings: readonly Cleaning[]): Cleaning {
  return combined(cleanings, RAW, union);
}

/** Combines the cleanings of alternatives: only what all of them guarantee is kept. */
export function anyOf(cleanings: readonly Cleaning[]): Cleaning {
  return combined(cleanings, INERT, intersection);
}

function combined(
  cleanings: readonly Cleaning[],
  start: Cleaning,
  combine: (a: string, b: string) => string,
): Cleaning {
  let { absent, treated } = start;
  for (const each of cleanings) {
    absent = combine(absent, each.absent);
    treated = combine(treated, each.treated);
  }
  return { absent, treated };
}

function union(a: string, b: string): string {
  if (a === b || a === SPECIAL || b === "") return a;
  return b === SPECIAL || a === "" ? b : specialWhere((each) => a.includes(each) || b.includes(each));
}

function intersection(a: string, b: string): string {
  if (a === b || a === "" || b === SPECIAL) return a;
  return b === "" || a === SPECIAL ? b : specialWhere((each) => a.includes(each) && b.includes(each));
}
