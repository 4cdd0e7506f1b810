/** Follows places in files from one version of their text to the next. */
import { isRecord } from "../../base/collections";
import type { Location } from "../../base/location";
import { getOrAdd } from "../../base/memo";
import { type Splice, spliceBetween } from "../../base/splice";

class Overwritten extends Error {}

export class Moves {
  private readonly splices = new Map<string, Splice | null>();

  constructor(
    private readonly before: ReadonlyMap<string, string>,
    private readonly after: ReadonlyMap<string, string>,
  ) {}

  hasChanged(path: string): boolean {
    return this.spliceIn(path) !== null;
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
    const splice = this.spliceIn(at.path);
    if (!splice || at.end < splice.start) return at;
    if (at.start <= splice.end) throw new Overwritten();
    return { path: at.path, start: at.start + splice.shift, end: at.end + splice.shift };
  }

  private spliceIn(path: string): Splice | null {
    return getOrAdd(this.splices, path, () => spliceBetween(this.before.get(path) ?? "", this.after.get(path) ?? ""));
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
