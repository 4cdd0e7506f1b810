import { type LockEntry, lockSchema } from "../../schemas/lock";
import type { Document, TextFile } from "./document";
import { readJson } from "./json";
import { validated } from "./validate";

export interface LockDocument extends Document {
  /** Empty when the file has a problem. */
  readonly entries: ReadonlyMap<string, LockEntry>;
}

export function readLock(file: TextFile): LockDocument {
  const { path, problems, root } = validated(readJson(file), { schema: lockSchema });
  const isBroken = problems.length > 0;
  return {
    path,
    problems,
    isBroken,
    entries: new Map(isBroken ? [] : Object.entries(lockSchema.parse(root.value).providers)),
  };
}
