/** Follows places in files from one version of their text to the next. */
import { isRecord } from "../../base/collections";
import type { Location } from "../../base/location";
import { type Splice, spliceBetween } from "../../base/splice";

class Overwritten extends Error {}

export class Moves {
  /** The paths of the files whose text differs. */
  readonly changed: readonly string[];
  private readonly splices = new Map<string, Splice>();

  constructor(before: ReadonlyMap<string, string>, after: ReadonlyMap<string, string>) {
    for (const [path, text] of before) {
      const splice = spliceBetween(text, after.get(path) ?? "");
      if (splice) this.splices.set(path, splice);
    }
    this.changed = [...this.splices.keys()];
  }

  /** A copy of plain data with each location in it moved. Undefined if the edit touches one of them. */
  applyTo<T>(data: T): T | undefined {
    try {
      return this.copy(data) as T;
    } catch (error) {
      if (error instanceof Overwritten) return undefined;
      throw error;
    }
  }

  private copy(data: unknown): unknown {
    if (Array.isArray(data)) return data.map((item) => this.copy(item));
    if (!isRecord(data)) return data;
    if (isLocation(data)) return this.moved(data);
    const copy: Record<string, unknown> = {};
    for (const key in data) copy[key] = this.copy(data[key]);
    return copy;
  }

  private moved(at: Location): Location {
    const splice = this.splices.get(at.path);
    if (!splice || at.end < splice.start) return at;
    if (at.start <= splice.end) throw new Overwritten();
    return { path: at.path, start: at.start + splice.shift, end: at.end + splice.shift };
  }
}

/** The files of all the locations in plain data. */
export function pathsIn(data: unknown): string[] {
  if (typeof data !== "object" || data === null) return [];
  return isLocation(data) ? [data.path] : [...new Set(Object.values(data).flatMap(pathsIn))];
}

function isLocation(data: object): data is Location {
  return "end" in data;
}
