import { parse } from "jsonc-parser";
import { isRecord } from "../../base/collections";
import { memoByKey } from "../../base/memo";
import { child, parentOf, upward } from "../../base/paths";
import { FILES } from "../files";

/** All that resolution may ask about the disk. */
export interface FileAccess {
  /** Undefined when there is no such file. */
  readonly readFile: (path: string) => { readonly text: string } | undefined;
  readonly foldersIn: (folder: string) => readonly string[];
  readonly realPath: (path: string) => string;
}

export type JsonObject = Readonly<Record<string, unknown>>;

export interface NodePackage {
  readonly folder: string;
  readonly manifest: JsonObject;
}

/** Files and packages as a loader sees them. An edit to a module changes none of these answers. */
export class SourceTree {
  constructor(readonly files: FileAccess) {}

  readonly isFile = memoByKey((path) => this.files.readFile(path) !== undefined);

  /** Comments and trailing commas are let pass, and half-typed text gives what it has so far. */
  readonly json = memoByKey((path): JsonObject | undefined => {
    const file = this.files.readFile(path);
    try {
      return file && objectIn(parse(file.text));
    } catch (error) {
      if (error instanceof RangeError) return {};
      throw error;
    }
  });

  packageAt(folder: string): NodePackage | undefined {
    const manifest = this.json(child(folder, FILES.package));
    return manifest && { folder, manifest };
  }

  /** The packages at or above a folder, nearest first. */
  readonly packagesAround = collectUpward((folder) => this.packageAt(folder));

  /** The real folder of the package that Node would find from a folder. */
  installed(name: string, from: string): string | undefined {
    const folder = upward(from)
      .map((above) => child(above, `node_modules/${name}`))
      .find((candidate) => this.isFile(child(candidate, FILES.package)));
    return folder === undefined ? undefined : this.files.realPath(folder);
  }
}

/** What each folder has, from the given one to the top of the file system. */
export function collectUpward<T>(find: (folder: string) => T | undefined): (folder: string) => readonly T[] {
  const collect = memoByKey((folder): readonly T[] => {
    const own = find(folder);
    const above = parentOf(folder) === folder ? [] : collect(parentOf(folder));
    return own === undefined ? above : [own, ...above];
  });
  return collect;
}

export function objectIn(value: unknown): JsonObject {
  return isRecord(value) ? value : {};
}

/** A string, or the strings in a list. */
export function stringsIn(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === "string");
}
