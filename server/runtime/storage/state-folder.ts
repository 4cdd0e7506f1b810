import { constants, existsSync } from "node:fs";
import { access, mkdir, mkdtemp, readdir, realpath, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import lockfile from "proper-lockfile";
import { canonical, child } from "../../base/paths";
import { FILES } from "../../platform/files";

const READ_ONLY_CODES = ["EACCES", "EPERM", "EROFS"];
/** No run takes this long, so an older work folder is one that a kill left behind. */
const ABANDONED_MS = 24 * 60 * 60 * 1000;
/** A run holds the mutex for milliseconds. One that was killed meanwhile loses it after `stale`. */
const MUTEX = { stale: 10_000, retries: { retries: 300, factor: 1, minTimeout: 100, randomize: true } };

/** Makes `.plugwright/` in a folder, with the file by which git ignores it. Undefined in a read-only checkout. */
export async function stateFolderIn(folder: string): Promise<string | undefined> {
  const stateFolder = child(folder, FILES.stateFolder);
  const ignoreFile = child(stateFolder, ".gitignore");
  try {
    if (!existsSync(stateFolder)) await access(folder, constants.W_OK);
    await mkdir(stateFolder, { recursive: true });
    await access(stateFolder, constants.W_OK);
    if (!existsSync(ignoreFile)) await writeFile(ignoreFile, "*\n");
    return stateFolder;
  } catch (error) {
    if (isReadOnlyError(error)) return undefined;
    throw error;
  }
}

export function isReadOnlyError(error: unknown): boolean {
  return READ_ONLY_CODES.includes((error as NodeJS.ErrnoException).code ?? "");
}

/** Waits until no other run is changing the files in a state folder. The result lets go of it again. */
export function takeMutex(stateFolder: string): Promise<() => Promise<void>> {
  return lockfile.lock(stateFolder, { ...MUTEX, lockfilePath: child(stateFolder, "mutex") });
}

/**
 * Lends an empty folder as deep inside the team as Ravel's `.ravel/agents/<id>`.
 * So a relative script path fails, and `npx` finds the team's packages, both as under Ravel.
 * A read-only checkout gets one of the system's temporary folders instead.
 */
export async function inWorkFolder<T>(teamFolder: string, use: (folder: string) => Promise<T>): Promise<T> {
  const folder = await makeWorkFolder(teamFolder);
  try {
    return await use(folder);
  } finally {
    await removeWorkFolder(folder);
  }
}

/** Its path has no link in it, so that the guard can tell what lies inside. */
export async function makeWorkFolder(teamFolder: string): Promise<string> {
  const stateFolder = await stateFolderIn(teamFolder);
  const parent = stateFolder === undefined ? canonical(tmpdir()) : child(stateFolder, "work");
  await mkdir(parent, { recursive: true });
  if (stateFolder !== undefined) await removeAbandoned(parent);
  return canonical(await realpath(await mkdtemp(child(parent, "run-"))));
}

export function removeWorkFolder(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true, maxRetries: 3 });
}

/** Another run may be removing the same folders, so a failure is no fault. */
async function removeAbandoned(parent: string): Promise<void> {
  const folders = (await readdir(parent)).map((name) => child(parent, name));
  await Promise.allSettled(
    folders.map(async (folder) => {
      if (Date.now() - (await stat(folder)).mtimeMs > ABANDONED_MS) await rm(folder, { recursive: true, force: true });
    }),
  );
}
