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
  const shortest = Math.min(before.length, after.length);
  const start = longest(shortest, (length) => before.slice(0, length) === after.slice(0, length));
  const end = before.length - longest(shortest - start, (length) => before.slice(-length) === after.slice(-length));
  return { start, end, shift };
}

/** Where an offset lies after the edit. One inside the replaced text stays inside what replaced it. */
export function offsetAfter(offset: number, { start, end, shift }: Splice): number {
  return offset >= end ? offset + shift : offset <= start ? offset : Math.min(offset, end + shift);
}

/** By halving, since comparing whole strings is far quicker than a loop over their characters. */
function longest(most: number, isShared: (length: number) => boolean): number {
  let length = 0;
  for (let step = 2 ** Math.floor(Math.log2(most)); step >= 1; step /= 2)
    if (length + step <= most && isShared(length + step)) length += step;
  return length;
}
