/** Follows places in files from one version of their text to the next. */
import { flatMap, groupBy, isRecord } from "../../base/collections";
import type { Location } from "../../base/location";
import { getOrAdd } from "../../base/memo";
import { type Splice, spliceBetween } from "../../base/splice";
import { DataNode } from "../../readers/data";
import { READ_ONLY_MARK } from "../comments";

interface ModuleEdit extends Splice {
  readonly path: string;
  /** The file has, or had, a comment that marks a call as only reading. It may stand far from that call. */
  readonly isMarked: boolean;
}

/** The text of each module of a plugin at one time. */
export class Texts {
  private readonly edits = new WeakMap<Texts, readonly ModuleEdit[]>();

  constructor(private readonly byPath: ReadonlyMap<string, string>) {}

  editsSince(earlier: Texts): readonly ModuleEdit[] {
    return getOrAdd(this.edits, earlier, () =>
      flatMap([...earlier.byPath], ([path, before]) => {
        const after = this.byPath.get(path) ?? "";
        const splice = spliceBetween(before, after);
        return splice
          ? [{ path, ...splice, isMarked: [before, after].some((text) => text.includes(READ_ONLY_MARK)) }]
          : [];
      }),
    );
  }
}

/** All the locations in some facts. They move in place, since to copy the facts takes as long as to read them again. */
export class Places {
  private readonly byPath: ReadonlyMap<string, readonly { start: number; end: number }[]>;

  /** `texts` are those that the locations point into. */
  constructor(
    facts: object,
    public texts: Texts,
  ) {
    this.byPath = groupBy(locationsIn(facts), ({ path }) => path);
  }

  /** False, with none moved, if an edit touches one of them. */
  moveTo(texts: Texts): boolean {
    const edits = texts.editsSince(this.texts);
    for (const { path, start, end, isMarked } of edits)
      if (this.byPath.get(path)?.some((at) => isMarked || (start <= at.end && at.start <= end))) return false;
    for (const { path, end, shift } of edits) {
      for (const at of this.byPath.get(path) ?? []) {
        if (at.start < end) continue;
        at.start += shift;
        at.end += shift;
      }
    }
    this.texts = texts;
    return true;
  }
}

/** Each once. */
function locationsIn(facts: object): Location[] {
  const locations: Location[] = [];
  const seen = new Set([facts]);
  for (const each of seen) {
    if (isLocation(each)) locations.push(each);
    else for (const part of partsOf(each)) if (typeof part === "object" && part) seen.add(part);
  }
  return locations;
}

function partsOf(data: object): readonly unknown[] {
  if (!(data instanceof DataNode)) return Object.values(data);
  // A rule may go from any field of a block to any other.
  return data.parent ? [data.parent] : everyPlaceIn(data);
}

function everyPlaceIn(node: DataNode): Location[] {
  const inner = [...node.items(), ...node.entries().map(([, each]) => each)];
  return [node.at, node.keyAt, ...inner.flatMap(everyPlaceIn)];
}

function isLocation(data: object): data is Location {
  return isRecord(data) && typeof data.path === "string" && typeof data.end === "number";
}
