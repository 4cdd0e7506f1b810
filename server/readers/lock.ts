import { LOCK_VERSION, type LockEntry, lockSchema } from "../../schemas/lock";
import { type ProviderRecord, type State, stateSchema } from "../../schemas/state";
import type { Document, Problem, TextFile } from "./document";
import { readJson } from "./json";
import { invalid, validate } from "./validate";

export interface LockDocument extends Document {
  /** Empty when the file has a problem. */
  readonly entries: ReadonlyMap<string, LockEntry>;
  /** For each of those, the id under which its contract is written: its own, or the one in its `sameAs`. */
  readonly writtenUnder: ReadonlyMap<string, string>;
}

export function readLock(file: TextFile): LockDocument {
  const { path, root, problems } = readJson(file, `{ "version": ${LOCK_VERSION}, "providers": {} }`);
  const broken = (faults: readonly Problem[]): LockDocument => ({
    path,
    problems: faults,
    isBroken: true,
    entries: new Map(),
    writtenUnder: new Map(),
  });
  if (problems.length > 0) return broken(problems);
  const version = root.get("version");
  if (typeof version.value === "number" && version.value > LOCK_VERSION) {
    const message = `The lock has version ${version.value}, from a newer Plugwright than this one. Update Plugwright.`;
    return broken([invalid(version, message)]);
  }
  const lock = lockSchema.safeParse(root.value).data;
  if (!lock) return broken(validate(root, { schema: lockSchema }));

  const written = new Map(Object.entries(lock.providers));
  const entries = new Map<string, LockEntry>();
  const writtenUnder = new Map<string, string>();
  for (const [id, own] of written) {
    const holder = "sameAs" in own ? own.sameAs : id;
    const entry = written.get(holder);
    // A merge can drop the entry that others refer to. They then count as never synced.
    if (!entry || !("contract" in entry)) continue;
    entries.set(id, entry);
    writtenUnder.set(id, holder);
  }
  return { path, problems, isBroken: false, entries, writtenUnder };
}

export interface SyncState {
  readonly records: ReadonlyMap<string, ProviderRecord>;
  readonly contracts: ReadonlyMap<string, State["contracts"][string]>;
}

/** The next run rebuilds the state, so one that cannot be read counts as empty. */
export function readState(file: TextFile): SyncState {
  const state = stateSchema.safeParse(readJson(file).root.value).data;
  return {
    records: new Map(Object.entries(state?.providers ?? {})),
    contracts: new Map(Object.entries(state?.contracts ?? {})),
  };
}
