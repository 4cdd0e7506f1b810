/** Follows places in files from one version of their text to the next. */
import { isRecord } from "../../base/collections";
import type { Location } from "../../base/location";
import { type Splice, spliceBetween } from "../../base/splice";
import { DataNode } from "../../readers/data";

export type MovableLocation = { -readonly [Key in keyof Location]: Location[Key] };

/** What changed in each file whose text differs. */
export function splicesBetween(
  before: ReadonlyMap<string, string>,
  after: ReadonlyMap<string, string>,
): Map<string, Splice> {
  const splices = new Map<string, Splice>();
  for (const [path, text] of before) {
    const splice = spliceBetween(text, after.get(path) ?? text);
    if (splice) splices.set(path, splice);
  }
  return splices;
}

/** In place, since to copy the facts that hold them takes as long as to read them again. False if an edit touches one. */
export function move(locations: readonly MovableLocation[], path: string, { start, end, shift }: Splice): boolean {
  for (const at of locations) {
    if (at.path !== path || at.end < start) continue;
    if (at.start <= end) return false;
    at.start += shift;
    at.end += shift;
  }
  return true;
}

/** Each once. */
export function locationsIn(facts: unknown): Location[] {
  const found = new Set<Location>();
  const seen = new Set([facts]);
  for (const each of seen) {
    if (isLocation(each)) found.add(each);
    else for (const part of partsOf(each)) if (typeof part === "object") seen.add(part);
  }
  return [...found];
}

function partsOf(data: unknown): readonly unknown[] {
  if (data instanceof DataNode) return [data.at, data.keyAt, ...data.items(), ...data.entries()];
  return typeof data === "object" && data !== null ? Object.values(data) : [];
}

function isLocation(data: unknown): data is Location {
  return isRecord(data) && typeof data.path === "string" && typeof data.end === "number";
}
