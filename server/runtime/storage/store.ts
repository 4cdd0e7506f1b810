import { readFile, stat } from "node:fs/promises";
import stringify from "safe-stable-stringify";
import { type Contract, type Lock, LOCK_VERSION, type LockEntry } from "../../../schemas/lock";
import { type ProviderRecord, type State, STATE_VERSION } from "../../../schemas/state";
import { compareText } from "../../base/collections";
import { describeBytes, LIMITS } from "../../base/limits";
import { getOrAdd } from "../../base/memo";
import type { Project } from "../../model/team/project";
import { contractDigest } from "../../model/contracts/providers";
import { FILES } from "../../platform/files";
import type { TextFile } from "../../readers/document";
import { type LockDocument, readLock, readState } from "../../readers/lock";
import { removeLeftover, replaceFile } from "./replace-file";
import { isReadOnlyError, stateFolderIn, takeMutex } from "./state-folder";

const READ_ONLY = `${FILES.lock} was not updated, because it, its folder or the ${FILES.stateFolder} folder cannot be written. To compare without writing, run \`plugwright sync --frozen\`.`;

export interface EditableState {
  readonly records: Map<string, ProviderRecord>;
  readonly contracts: Map<string, Contract>;
}

/** Changes the state as it is on disk now, while no other run can. In a read-only checkout the change is not saved. */
export async function updateState<T>(
  project: Project,
  update: (state: EditableState, isWritable: boolean) => T | Promise<T>,
): Promise<T> {
  const folder = await stateFolderIn(project.root);
  if (folder === undefined) return update(await stateOnDisk(project), false);
  const release = await takeMutex(folder);
  try {
    removeLeftover(project.lockPath);
    const state = await stateOnDisk(project);
    const result = await update(state, true);
    replaceFile(project.statePath, serialized(stateJson(state)));
    return result;
  } finally {
    await release();
  }
}

async function stateOnDisk({ statePath }: Project): Promise<EditableState> {
  const file = await readIfThere(statePath);
  const saved = file && readState(file);
  return { records: new Map(saved?.records), contracts: new Map(saved?.contracts) };
}

/** Likewise for the lock, which is written only if an entry was set or deleted. */
export function updateLock<T>(
  project: Project,
  update: (entries: Map<string, LockEntry>, state: EditableState) => T,
): Promise<T> {
  return updateState(project, async (state, isWritable) => {
    const before = await lockEntriesOnDisk(project);
    const entries = new Map(before);
    const result = update(entries, state);
    if (entries.size === before.size && [...entries].every(([id, entry]) => before.get(id) === entry)) return result;
    if (!isWritable) throw new Error(READ_ONLY);
    const text = serialized(lockJson(entries));
    if (Buffer.byteLength(text) > LIMITS.lockBytes) {
      throw new Error(
        `${FILES.lock} would exceed the limit of ${describeBytes(LIMITS.lockBytes)}, so it was left as it is.`,
      );
    }
    try {
      replaceFile(project.lockPath, text);
    } catch (error) {
      throw isReadOnlyError(error) ? new Error(READ_ONLY) : error;
    }
    return result;
  });
}

/** Throws for a lock that cannot be read, so that it is never overwritten. */
export async function lockEntriesOnDisk({ lockPath }: Project): Promise<LockDocument["entries"]> {
  const file = await readIfThere(lockPath);
  const lock = file && readLock(file);
  const [problem] = lock?.problems ?? [];
  if (problem) {
    const place = file?.text ? ` at line ${file.text.slice(0, problem.at.start).split("\n").length}` : "";
    const advice = "It was left as it is. Fix it, restore it from git, or delete it to record every contract again.";
    throw new Error(`${FILES.lock} cannot be read${place}. ${problem.message} ${advice}`);
  }
  return lock?.entries ?? new Map();
}

export async function readIfThere(path: string, limit: number = LIMITS.lockBytes): Promise<TextFile | undefined> {
  try {
    if ((await stat(path)).size > limit)
      return { path, text: "", hasByteOrderMark: false, obstacle: { kind: "too-large", limit } };
    const text = new TextDecoder().decode(await readFile(path));
    const obstacle = text.slice(0, 16).includes("\0") ? ({ kind: "not-text" } as const) : undefined;
    return { path, text, hasByteOrderMark: false, obstacle };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}

/** A server that many agents share is written once, so that its drift is one diff to review. */
function lockJson(entries: ReadonlyMap<string, LockEntry>): Lock {
  const firstWith = new Map<string, string>();
  const providers = [...entries]
    .sort(([a], [b]) => compareText(a, b))
    .map(([id, entry]) => {
      const digest = entry.fingerprint + contractDigest(entry.contract);
      const first = getOrAdd(firstWith, digest, () => id);
      return [id, first === id ? entry : { sameAs: first }] as const;
    });
  return { version: LOCK_VERSION, providers: Object.fromEntries(providers) };
}

function stateJson({ records, contracts }: EditableState): State {
  const held = new Set([...records.values()].map(({ pending }) => pending?.contract));
  return {
    version: STATE_VERSION,
    providers: Object.fromEntries(records),
    contracts: Object.fromEntries([...contracts].filter(([digest]) => held.has(digest))),
  };
}

function serialized(value: Lock | State): string {
  return `${stringify(value, undefined, 2)}\n`;
}
