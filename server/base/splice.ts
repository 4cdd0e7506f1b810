/** One edit: the text from `start` to `end` was replaced, and what follows moved by `shift`. */
export interface Splice {
  readonly start: number;
  readonly end: number;
  readonly shift: number;
}

/** The smallest edit that makes one text of another. Null when they are equal. */
export function spliceBetween(before: string, after: string): Splice | null {
  if (before === after) return null;
  const shift = after.length - before.length;
  let [start, end] = [0, before.length];
  while (before.charCodeAt(start) === after.charCodeAt(start)) start++;
  while (end > start && end + shift > start && before.charCodeAt(end - 1) === after.charCodeAt(end + shift - 1)) end--;
  return { start, end, shift };
}
