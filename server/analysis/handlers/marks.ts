/** Which calls a `plugwright-read-only` comment speaks for. */
import { covers, type Location, locationKey } from "../../base/location";
import type { Effect } from "../../readers/facts/code";

/** A call that writes or was not read, with the calls that lead to it. */
export interface OpenQuestion extends Pick<Effect, "at" | "path"> {
  readonly isProven: boolean;
}

/**
 * What a comment at `place` marks as reading: the first unsettled call there. On a helper's call, it hides no second
 * proven write.
 */
export function markedOn<T extends OpenQuestion>(place: Location, found: readonly T[]): T[] {
  const [first] = found
    .flatMap(callsTo)
    .filter(({ path, start, end }) => covers(place, path, start) || covers(place, path, end))
    .sort((a, b) => a.start - b.start || a.end - b.end);
  if (!first) return [];
  const through = found.filter((each) => callsTo(each).some((call) => locationKey(call) === locationKey(first)));
  const isOneCall = new Set(through.map(({ at }) => locationKey(at))).size === 1;
  return through.filter((each) => isOneCall || !each.isProven);
}

/**
 * For each question, where a comment would answer it and no other: as near to the handler as that allows, since other
 * tools may use the same helper in other ways.
 */
export function placesToMark(found: readonly OpenQuestion[]): (question: OpenQuestion) => Location {
  const ends = new Map<string, string | undefined>();
  for (const each of found) {
    const end = locationKey(each.at);
    for (const call of callsTo(each).map(locationKey))
      ends.set(call, ends.has(call) && ends.get(call) !== end ? undefined : end);
  }
  return (question) => callsTo(question).find((call) => ends.get(locationKey(call)) !== undefined) ?? question.at;
}

function callsTo({ at, path }: OpenQuestion): Location[] {
  return [...path.map((step) => step.at), at];
}
