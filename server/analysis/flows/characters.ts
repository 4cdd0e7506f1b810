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
  const absent = without(SPECIAL, allowed);
  return { absent, treated: absent };
}

/** For a value of which each holds. */
export function allOf(cleanings: readonly Cleaning[]): Cleaning {
  const inAny = (key: keyof Cleaning): string =>
    specialWhere((each) => cleanings.some((one) => one[key].includes(each)));
  return { absent: inAny("absent"), treated: inAny("treated") };
}

/** For a value of which only one is sure to hold. */
export function anyOf(cleanings: readonly Cleaning[]): Cleaning {
  const inAll = (key: keyof Cleaning): string =>
    specialWhere((each) => cleanings.every((one) => one[key].includes(each)));
  return { absent: inAll("absent"), treated: inAll("treated") };
}
