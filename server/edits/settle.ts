import { groupBy } from "../base/collections";
import { type Location, startOf } from "../base/location";
import { getOrAdd } from "../base/memo";
import type { Change, Edit, Fix } from "./change";
import { lineStart } from "./text/style";

/** One fix may reveal the next, but never this many times over. */
const MOST_PASSES = 20;

/** Applies safe fixes until none is left, and returns them. `fixesNow` gives those for the text as it then stands. */
export function settle(fixesNow: () => readonly Fix[], apply: (change: Change) => void): Fix[] {
  const applied: Fix[] = [];
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const fixes = compatible(fixesNow().filter(({ isSafe, creates = [] }) => isSafe && creates.length === 0));
    if (fixes.length === 0) break;
    apply({ edits: fixes.flatMap(({ edits }) => edits) });
    applied.push(...fixes);
  }
  return applied;
}

/**
 * Of two fixes that touch, one waits for the next pass, since each was made without the other in mind. So does one
 * that lies between another's edits, which may indent the lines around it.
 */
export function compatible(fixes: readonly Fix[]): Fix[] {
  const taken = new Map<string, Location[]>();
  const isFree = (span: Location): boolean =>
    !taken.get(span.path)?.some(({ start, end }) => start <= span.end && span.start <= end);
  return fixes.filter(({ edits, creates = [] }) => {
    const touched = [...edits, ...creates.map(({ path }) => ({ at: startOf(path) }))];
    const spans = [...groupBy(touched, ({ at }) => at.path)].map(([path, inFile]) => ({
      path,
      start: Math.min(...inFile.map(({ at }) => at.start)),
      end: Math.max(...inFile.map(({ at }) => at.end)),
    }));
    if (!spans.every(isFree)) return false;
    for (const span of spans) getOrAdd(taken, span.path, () => []).push(span);
    return true;
  });
}

/** The one edit that turns a text into another, without the start and the end that they share. */
export function difference(path: string, before: string, after: string): Edit[] {
  const shortest = Math.min(before.length, after.length);
  let [start, tail] = [0, 0];
  while (start < shortest && before[start] === after[start]) start++;
  start = lineStart(before, start);
  while (start + tail < shortest && before.at(-tail - 1) === after.at(-tail - 1)) tail++;
  // Whole lines, so that neither end falls inside a line end or a surrogate pair.
  const lineEnd = before.indexOf("\n", before.length - tail);
  tail = lineEnd < 0 ? 0 : before.length - lineEnd - 1;
  const edit = { at: { path, start, end: before.length - tail }, text: after.slice(start, after.length - tail) };
  return before === after ? [] : [edit];
}
